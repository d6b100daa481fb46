"""Measuring the writing in a page's cells, so that small writing can be enlarged before it is read."""

import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.cells import ABOVE, BELOW, CROP_HEIGHT, PADDING, cut_cells, quad_sizes
from scoresheet.scanning.grid import Quads

_ROW = CROP_HEIGHT / (1 + ABOVE + BELOW)
_INSIDE = slice(round((ABOVE + 0.08) * _ROW), round((ABOVE + 0.94) * _ROW))
_PAPER, _GRAIN = 245, 14
"""Grey levels of a crop: its paper, and how much darker that may be by chance."""
_USUAL_SPREAD = 0.17
"""In rows: the deviation of ink about its centre line that is read best, by the development sheets."""
_LEAST_ZOOM, _MOST_ZOOM = 1.1, 1.6
_MOST_DRIFT = 0.12
"""Rows by which one cell's centre line may differ from the page's."""
_OPENING_CELLS = 24
"""The writing is measured in the first cells, which are nearly always written."""


def ink_profiles(crops: NDArray[np.uint8]) -> NDArray[np.float64]:
    """The ink at each height between a cell's rules. Level and upright lines count for little."""
    inner = crops[:, _INSIDE].astype(np.int16)
    padding = (inner == PADDING).all(1, keepdims=True)
    inner[np.broadcast_to(padding, inner.shape)] = _PAPER
    upright = np.sort(inner, axis=1)[:, -3, None]
    level = np.sort(inner, axis=2)[:, :, inner.shape[2] * 2 // 5, None]
    return np.asarray(np.maximum(np.minimum(upright, level) - inner - _GRAIN, 0).sum(2), np.float64)


def enlarged(flat: NDArray[np.uint8], quads: Quads, crops: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """`crops` as they are, or cut again closer around the line of writing if that is small."""
    profiles = ink_profiles(crops) + 1e-6
    heights = (np.arange(_INSIDE.start, _INSIDE.stop) + 0.5) / _ROW - ABOVE
    centres = profiles @ heights / profiles.sum(1)
    spreads = np.sqrt((profiles * (heights - centres[:, None]) ** 2).sum(1) / profiles.sum(1))
    zoom = min(_USUAL_SPREAD / max(float(np.median(spreads[:_OPENING_CELLS])), 0.01), _MOST_ZOOM)
    if zoom < _LEAST_ZOOM:
        return crops
    usual = np.median(centres[:_OPENING_CELLS])
    centres = np.clip(centres, usual - _MOST_DRIFT, usual + _MOST_DRIFT)[:, None, None]
    top, down = quads[:, :2], quads[:, :1:-1] - quads[:, :2]
    band = np.concatenate(
        [top + down * (centres - 0.55 / zoom), (top + down * (centres + 0.45 / zoom))[:, ::-1]], 1
    )
    natural = float(np.median(np.divide(*quad_sizes(quads)))) * zoom * _ROW
    width = int(np.clip(natural, crops.shape[2], crops.shape[2] * zoom)) // 8 * 8
    return cut_cells(flat, band.astype(np.float32), width)
