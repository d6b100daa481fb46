"""Reading a grid's cells with a handwriting model."""

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import Evidence
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import CROP_WIDTH, cut_cells, quad_sizes, used_width
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.hidden import hidden_cells
from scoresheet.scanning.writing import GridPicture, enlarged, ink_profiles

_RUN = 16
"""Cells read at a time. After a run this long with nothing in it, the game is probably over."""
_SURELY_EMPTY = -0.1
"""The log-probability of reading nothing."""
_INK_SLACK = 1.25
"""Past the game's end, a cell is still read if it has this many times the ink of those that read as empty."""


def read_handwriting(
    source: str, flat: NDArray[np.uint8], grid: Grid, reader: Reader
) -> tuple[Evidence, GridPicture]:
    """The evidence of every cell. Inkless cells past the game's end are not put to the model: it is slow."""
    wanted = used_width(float(np.median(np.divide(*quad_sizes(grid.cells)))), reader.widest_crop)
    picture = GridPicture(flat, grid, max(CROP_WIDTH, wanted // 8 * 8))
    crops = cut_cells(flat, grid.cells, picture.crop_width)
    waiting, ink = np.arange(len(crops)), ink_profiles(crops).sum(1)
    picture, crops = enlarged(picture, crops)
    done = []
    while len(waiting):
        run, waiting = waiting[:_RUN], waiting[_RUN:]
        log_probs, features = reader.read(crops[run])
        done.append((run, log_probs, features))
        if (log_probs[:, :, 0].sum(1) > _SURELY_EMPTY).all():
            waiting = waiting[ink[waiting] > _INK_SLACK * np.median(ink[run]) + 150]
    read, read_log_probs, read_features = (np.concatenate(part) for part in zip(*done, strict=True))
    log_probs = reader.nothing(len(crops), read_log_probs.shape[1])
    features = np.zeros((len(crops), *read_features.shape[1:]), np.float32)
    # An archive's cache keeps half precision, and `read` must find the same game as `ingest`.
    log_probs[read], features[read] = read_log_probs.astype(np.float16), read_features.astype(np.float16)
    hidden = frozenset(np.flatnonzero(hidden_cells(flat, grid) & ~log_probs.argmax(2).any(1)).tolist())
    return Evidence(source, reader.alphabet, log_probs, grid.first_number, features, hidden=hidden), picture
