"""Measuring the writing in a page's cells, so that small writing can be enlarged before it is read."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.cells import ABOVE, BELOW, CROP_HEIGHT, PADDING, PAPER, cut_cells, quad_sizes
from scoresheet.scanning.grid import Grid, Quads

_ROW = CROP_HEIGHT / (1 + ABOVE + BELOW)
_INSIDE = slice(round((ABOVE + 0.08) * _ROW), round((ABOVE + 0.94) * _ROW))
_GRAIN = 14
"""Grey levels by which a crop's paper may be darker by chance."""
_USUAL_SPREAD = 0.17
"""In rows: the deviation of ink about its centre line that is read best, by the development sheets."""
_LEAST_ZOOM, _MOST_ZOOM = 1.1, 1.6
_ROW_CENTRE = 0.55
"""In rows below a cell's top: the middle of its writing, as the reader expects it."""
_MOST_DRIFT = 0.12
"""Rows by which one cell's centre line may differ from the page's."""
_KEPT_ROW, _KEPT_MARGIN = 52, 1.7
"""A compact picture has so many pixels to a line of writing, and so many rows around its grid."""
_WORD_INK = 15_000
"""The sum of an ink profile. Most written cells have more, and empty ones on shaded forms up to 12,000."""
_OPENING_CELLS = 24
"""The writing is measured in the first cells, which are nearly always written."""


def ink_profiles(crops: NDArray[np.uint8]) -> NDArray[np.float64]:
    """The ink at each height between a cell's rules. Level and upright lines count for little."""
    inner = crops[:, _INSIDE].astype(np.int16)
    padding = (inner == PADDING).all(1, keepdims=True)
    inner[np.broadcast_to(padding, inner.shape)] = PAPER
    upright = np.sort(inner, axis=1)[:, -3, None]
    level = np.sort(inner, axis=2)[:, :, inner.shape[2] * 2 // 5, None]
    return np.asarray(np.maximum(np.minimum(upright, level) - inner - _GRAIN, 0).sum(2), np.float64)


def inked_cells(flat: NDArray[np.uint8], grid: Grid) -> int:
    """How many cells hold as much ink as a short move."""
    return int((ink_profiles(cut_cells(flat, grid.cells)).sum(1) > _WORD_INK).sum())


@dataclass(frozen=True, eq=False)
class GridPicture:
    """A page's cells, and the band of each row in which its writing is read."""

    flat: NDArray[np.uint8]
    grid: Grid
    crop_width: int
    centre: float = _ROW_CENTRE
    height: float = 1.0
    """Like `centre`, in rows."""

    def crops(self, cells: NDArray[np.intp]) -> NDArray[np.uint8]:
        """Of these cells, for a reader."""
        quads = bands(self.grid.cells[cells], np.full(len(cells), self.centre), self.height)
        return cut_cells(self.flat, quads, self.crop_width)

    def compact(self) -> Self:
        """The grid alone, no finer than it is read and in fewer greys, so that it is cheap to keep."""
        row = float(np.median(quad_sizes(self.grid.cells)[1]))
        corners, size = self.grid.cells.reshape(-1, 2), np.array(self.flat.shape[::-1])
        start = np.clip(corners.min(0) - _KEPT_MARGIN * row, 0, size - 1).astype(int)
        end = np.clip(corners.max(0) + _KEPT_MARGIN * row, start + 1, size).astype(int)
        size = np.ceil((end - start) * min(1.0, _KEPT_ROW / (row * self.height))).astype(int)
        flat = cv2.resize(self.flat[start[1] : end[1], start[0] : end[0]], size, interpolation=cv2.INTER_AREA)
        cells = ((self.grid.cells - start + 0.5) * size / (end - start) - 0.5).astype(np.float32)
        return replace(
            self, flat=np.bitwise_or(flat, 3, dtype=np.uint8), grid=replace(self.grid, cells=cells)
        )


def bands(quads: Quads, centres: NDArray[np.float64], height: float) -> Quads:
    """The quads made `height` rows high, around writing that lies `centres` rows below their tops."""
    top, down = quads[:, :2], quads[:, :1:-1] - quads[:, :2]
    above = centres[:, None, None] - _ROW_CENTRE * height
    return np.concatenate([top + down * above, (top + down * (above + height))[:, ::-1]], 1, dtype=np.float32)


def enlarged(picture: GridPicture, crops: NDArray[np.uint8]) -> tuple[GridPicture, NDArray[np.uint8]]:
    """The picture and its `crops` as they are, or closer around the line of writing if that is small."""
    profiles = ink_profiles(crops) + 1e-6
    heights = (np.arange(_INSIDE.start, _INSIDE.stop) + 0.5) / _ROW - ABOVE
    centres = profiles @ heights / profiles.sum(1)
    spreads = np.sqrt((profiles * (heights - centres[:, None]) ** 2).sum(1) / profiles.sum(1))
    zoom = min(_USUAL_SPREAD / max(float(np.median(spreads[:_OPENING_CELLS])), 0.01), _MOST_ZOOM)
    if zoom < _LEAST_ZOOM:
        return picture, crops
    usual, quads = float(np.median(centres[:_OPENING_CELLS])), picture.grid.cells
    closer = bands(quads, np.clip(centres, usual - _MOST_DRIFT, usual + _MOST_DRIFT), 1 / zoom)
    natural = float(np.median(np.divide(*quad_sizes(quads)))) * zoom * _ROW
    width = int(np.clip(natural, crops.shape[2], crops.shape[2] * zoom)) // 8 * 8
    picture = replace(picture, crop_width=width, centre=usual, height=1 / zoom)
    return picture, cut_cells(picture.flat, closer, width)
