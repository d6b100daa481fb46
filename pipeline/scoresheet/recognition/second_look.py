"""A hard page read again, through the windows that really hold its writing."""

from dataclasses import replace

import numpy as np

from scoresheet.evidence import Evidence, Looks
from scoresheet.recognition.drift import Legibility, cut_windows
from scoresheet.recognition.large_reader import with_large_reader
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.writing import GridPicture

MOST_LOOKS, LEAST_WEIGHT = 5, 0.03
"""A cell keeps so many of its windows, if they have this share of its weight."""
CELLS_PAST_THE_END = 4
"""Writing that drifts may have left its last cells looking empty."""
CLEAR = 0.7
"""As in `large_reader`, but higher: on a hard page the small reader is more often sure and wrong."""


def look_again(page: Evidence, picture: GridPicture, reader: Reader, legibility: Legibility) -> Evidence:
    """The page with each written cell read through its likeliest windows."""
    cells = min(page.written_cells + CELLS_PAST_THE_END, len(page.log_probs))
    windows = cut_windows(picture, page, cells, reader, legibility)
    near = windows.near.reshape(len(windows.near), -1)
    legible, chances = windows.legible.reshape(near.shape), windows.chances().reshape(near.shape)
    best = np.argsort(-chances, axis=1, kind="stable")[:, :MOST_LOOKS]
    kept = np.take_along_axis(chances, best, 1)
    kept *= kept >= LEAST_WEIGHT * chances.sum(1, keepdims=True)
    cell, rank = np.nonzero(kept)
    window = near[cell, best[cell, rank]]
    looks = Looks(cell, (kept / kept.sum(1, keepdims=True))[cell, rank], windows.log_probs[window])
    unclear = np.take_along_axis(legible, best[:, :1], 1)[:, 0] < CLEAR
    return replace(
        page, looks=with_large_reader(looks, unclear, reader, lambda at: windows.crops[window[at]])
    )
