"""The large reader, for the cells that the small one does not read clearly. It takes three times as long."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import Evidence, Looks
from scoresheet.recognition.drift import Legibility
from scoresheet.recognition.reader import Reader, written_spans
from scoresheet.scanning.writing import GridPicture

# These were chosen on real sheets, by the likelihood of the moves played.
CLEAR = 0.5
"""A crop that reads as one move with this chance is left to the small reader. Reading the others again brings
nearly all that reading every cell would."""
LARGE_SHARE = 0.7
"""The large reader's weight in a cell that both have read."""
LEAST_WEIGHT = 0.25
"""Of a cell's other looks, it reads those that have this weight."""
_CELLS_PAST_THE_END = 2


def with_large_reader(
    looks: Looks,
    unclear: NDArray[np.bool_],
    reader: Reader,
    crops: Callable[[NDArray[np.intp]], NDArray[np.uint8]],
) -> Looks:
    """The looks, after the large reader's. `unclear` is by cell; `crops` takes indexes of looks."""
    is_best = np.diff(looks.cell, prepend=-1) > 0
    chosen = np.flatnonzero(unclear[looks.cell] & (is_best | (looks.weight >= LEAST_WEIGHT)))
    if not (len(chosen) and reader.has_large):
        return looks
    cells, weights = looks.cell[chosen], looks.weight[chosen]
    large = LARGE_SHARE * weights / np.bincount(cells, weights)[cells]
    small = looks.weight * (1 - LARGE_SHARE * unclear[looks.cell])
    order = np.argsort(cell := np.append(cells, looks.cell), kind="stable")
    again = reader.read_large(crops(chosen), written_spans(looks.log_probs[chosen]))
    log_probs = np.concatenate([again, looks.log_probs])
    return Looks(cell[order], np.append(large, small)[order], log_probs[order])


def read_closely(page: Evidence, picture: GridPicture, reader: Reader, legibility: Legibility) -> Evidence:
    """The page with its unclear cells read by the large reader too."""
    first = page.log_probs[: page.written_cells + _CELLS_PAST_THE_END]
    looks = Looks(np.arange(len(first)), np.ones(len(first)), first)
    unclear = (legibility(first) < CLEAR) & ~np.isin(looks.cell, list(page.hidden))
    return replace(page, looks=with_large_reader(looks, unclear, reader, picture.crops))
