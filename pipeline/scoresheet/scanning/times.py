"""Where a move's clock time may be written: in a column after its cell, or in the cell after the move."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.cells import ABOVE, BELOW, BESIDE, CROP_HEIGHT, finish_crop, quad_sizes, used_width
from scoresheet.scanning.grid import Quads
from scoresheet.scanning.writing import GridPicture

_ROW = 44
"""Pixels, in the strips that are searched. All other lengths are in rows."""
_LEAST_COLUMN = 0.9
_PAST_THE_EDGE = 0.45
"""A time that is squeezed in after a move may run so far into the next cell."""
_LAST_LETTER = 0.1
"""A move ends at least so far past the place where the reader saw its last letter."""
_SPACE = 0.3
"""Wider than the gaps inside a time."""
_WIDTHS = 0.35, 3.0
_SMALLEST_FIGURES = 0.25
_INK_SHARE, _SHADING_SHARE = 0.4, 0.15
"""Of the depth of the page's writing: what counts as ink, and what is taken off to clear shaded paper."""
_CROP_WIDTH = 112


@dataclass(frozen=True, eq=False)
class Jotting:
    """Writing that may be the time of the move in a cell."""

    cell: int
    depth: NDArray[np.uint8]
    """Its ink alone, in a strip one row high."""
    top: float
    bottom: float
    """Of the figures, in pixels."""
    stands_apart: bool
    """False if it may have lost its first figure to the move."""

    def crop(self, height: float) -> NDArray[np.uint8]:
        """For the reader, with figures `height` rows high."""
        row, width = CROP_HEIGHT / (1 + ABOVE + BELOW), self.depth.shape[1]
        scale = height * row / max(self.bottom - self.top, _SMALLEST_FIGURES * _ROW)
        across = min(1.2 * scale, (_CROP_WIDTH - row) / width)
        middle = (ABOVE + 0.55) * row - scale * (self.top + self.bottom) / 2
        place = np.array([[across, 0, (_CROP_WIDTH - across * width) / 2], [0, scale, middle]])
        drawn = cv2.warpAffine(cv2.GaussianBlur(self.depth, (3, 3), 0.6), place, (_CROP_WIDTH, CROP_HEIGHT))
        return finish_crop(255 - drawn, _CROP_WIDTH)


def find_jottings(picture: GridPicture, ends: dict[int, float]) -> list[Jotting]:
    """A cell may have several. `ends` says where each move's last letter is in its crop, from 0 to 1."""
    if not ends:
        return []
    cells, column = picture.grid.cells[list(ends)], _column_width(picture)
    aspects = np.divide(*quad_sizes(cells))
    strips = _strips(picture.flat, cells, aspects, float(aspects.max()) + max(column, _PAST_THE_EDGE))
    deepest = float(np.quantile(strips[:, ::3, ::3], 0.99))
    found = []
    for (cell, end), aspect, strip in zip(ends.items(), aspects.tolist(), strips, strict=True):
        ink = strip[:, : round((aspect + (column or _PAST_THE_EDGE)) * _ROW)] > _INK_SHARE * deepest
        runs = _runs(ink)
        if column:
            spans = _in_column(runs, aspect)
        else:
            spans = _after_move(runs, aspect, _place_in_cell(end, aspect, picture) + _LAST_LETTER)
        for left, right, stands_apart in spans:
            if _WIDTHS[0] < (right - left) / _ROW < _WIDTHS[1]:
                top, bottom = np.quantile(np.nonzero(ink[:, left:right])[0], (0.02, 0.98)).tolist()
                depth = np.maximum(strip[:, left - 1 : right + 1] - _SHADING_SHARE * deepest, 0)
                found.append(Jotting(cell, depth.astype(np.uint8), top, bottom, stands_apart))
    return found


def _column_width(picture: GridPicture) -> float:
    """Of the room between a row's two moves, or 0. Numbers that were read show that no times come first."""
    cells = picture.grid.cells
    across = cells[::2, 1] - cells[::2, 0]
    gaps = ((cells[1::2, 0] - cells[::2, 1]) * across).sum(1) / np.linalg.norm(across, axis=1)
    gap = float(np.median(gaps / quad_sizes(cells[::2])[1]))
    return gap if gap > _LEAST_COLUMN and picture.grid.first_number is not None else 0.0


def _strips(
    flat: NDArray[np.uint8], cells: Quads, aspects: NDArray[np.float32], width: float
) -> NDArray[np.uint8]:
    """Cells × down × across: the depth of the ink from each cell's left edge on, less the rules."""
    across, down = (cells[:, 1] - cells[:, 0]) / aspects[:, None], cells[:, 3] - cells[:, 0]
    size = round(width * _ROW), _ROW
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    maps = np.stack([across / _ROW, down / _ROW, cells[:, 0]], 2)
    stacked = np.vstack([cv2.warpAffine(flat, one, size, flags=flags, borderValue=(255,)) for one in maps])
    depth = cv2.subtract(np.full_like(stacked, np.median(stacked[::4, ::4])), stacked)

    def lines(height: float, length: float) -> NDArray[np.uint8]:
        thick = cv2.dilate(depth, np.ones((3, 1) if length else (1, 3), np.uint8))
        kernel = np.ones((int(height * _ROW) | 1, int(length * _ROW) | 1), np.uint8)
        return np.asarray(cv2.morphologyEx(thick, cv2.MORPH_OPEN, kernel), np.uint8)

    # A box that is drawn inside its cell has short sides, which only their place tells from a 1.
    at_edge = np.repeat(np.abs(np.arange(size[0]) / _ROW - aspects[:, None]) < 0.2, _ROW, 0)
    rules = np.maximum(lines(0, 0.9), np.where(at_edge, lines(0.6, 0), lines(0.95, 0)))
    strips = np.asarray(cv2.subtract(depth, rules), np.uint8).reshape(len(cells), _ROW, -1)
    strips[:, :3] = strips[:, -1:] = 0
    return strips


def _place_in_cell(place: float, aspect: float, picture: GridPicture) -> float:
    """From a share of the crop's width to rows from the cell's left."""
    shown = aspect / picture.height
    used = used_width(shown, picture.crop_width) / picture.crop_width
    return (place / used * (shown + 2 * BESIDE) - BESIDE) * picture.height


def _runs(ink: NDArray[np.bool_]) -> list[list[int]]:
    """The left and right of each inked stretch."""
    sums = np.append(0, ink.sum(0).cumsum())
    runs = np.flatnonzero(np.diff(np.diff(sums) > 0, prepend=False, append=False)).reshape(-1, 2)
    return list(runs[sums[runs[:, 1]] - sums[runs[:, 0]] > _ROW / 4].tolist())


def _in_column(runs: list[list[int]], aspect: float) -> Iterator[tuple[int, int, bool]]:
    if inside := [run for run in runs if sum(run) / 2 > aspect * _ROW]:
        yield max(inside[0][0], 1), inside[-1][1], True


def _after_move(runs: list[list[int]], aspect: float, move_end: float) -> Iterator[tuple[int, int, bool]]:
    """The move may end at either of two gaps, and what lies past the cell's edge may be the next move."""
    starts = [(left, left - before[1]) for before, (left, _) in pairwise(runs) if left > move_end * _ROW]
    inside = [right for left, right in runs if left < (aspect - 0.1) * _ROW]
    for left, gap in starts[:2] if inside else ():
        yield from (
            (left, right, gap > _SPACE * _ROW) for right in {inside[-1], runs[-1][1]} if left < inside[-1]
        )
