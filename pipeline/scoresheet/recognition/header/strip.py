"""What lies above and below a foreign form's table, straightened, and sorted into rules and ink."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box
from scoresheet.recognition.header.pen_marks import grown, ink_of, pieces_of, rules_of
from scoresheet.scanning.cells import quad_sizes, straighten
from scoresheet.scanning.grid import Grid

Picture = NDArray[np.uint8]

LINE = 48
"""Pixels: the usual height of a header's line, and the unit of every length in a strip."""
_TABLE_LINES = 24
"""The width that a table is scaled to. Labels are then 12 to 30 pixels high."""
_ROW_LINES = (0.6, 1.15)
"""But a row of moves stays within these heights, so that a narrow form is not blown up."""
_ABOVE, _BELOW, _BESIDE = 11, 3, 2
_DOT = 6
_COARSE = 8
_DARKEST_PAPER = 0.5
"""Against the paper in the table. What is darker is the desk; few shadows are."""


@dataclass(frozen=True, eq=False)
class Strip:
    """The head of the form, with its foot joined on at `table_top`. Masks are 0 or 1."""

    picture: Picture
    undotted: Picture
    """Without dotted lines, which the models take for writing. Thin print may have lost its feet too."""
    table_top: int
    ink: Picture
    """Without the long rules."""
    rules: Picture
    frames: Picture
    """Upright rules, dotted lines and the outlines of boxes to write in."""
    off_paper: Picture


def window(box: Box) -> tuple[slice, slice]:
    top, bottom, left, right = (max(0, round(edge)) for edge in (box.y, box.bottom, box.x, box.right))
    return slice(top, bottom), slice(left, right)


def cut_strip(grey: Picture, flat: Picture, grid: Grid) -> Strip | None:
    """None where the grid is not a table of rows."""
    cells = grid.cells
    if len(cells) != 2 * sum(grid.block_rows):
        return None
    # The last block may be short, and any may have been given a row too many.
    full = max(index for index, count in enumerate(grid.block_rows) if count > grid.block_rows[0] * 0.8)
    rows = min(grid.block_rows[0], grid.block_rows[full])
    last = 2 * sum(grid.block_rows[:full]) + 1
    corners = np.array([cells[0, 0], cells[last, 1], cells[last + 2 * rows - 2, 2], cells[2 * rows - 2, 3]])
    aspect = float(np.divide(*quad_sizes(corners[None]))[0])
    if not (0.1 < aspect * rows < 3 * _TABLE_LINES and cv2.isContourConvex(corners)):
        return None
    height = rows * LINE * float(np.clip(_TABLE_LINES / (aspect * rows), *_ROW_LINES))
    left, right, top = _BESIDE * LINE, _BESIDE * LINE + height * aspect, _ABOVE * LINE
    parts = [((left, top, right, top + height), top), ((left, -height, right, 0), _BELOW * LINE)]
    width = round(right + left)
    picture = np.concatenate([straighten(flat, corners, table, (width, tall)) for table, tall in parts])
    off_paper = np.concatenate([_off_paper(grey, corners, table, (width, tall)) for table, tall in parts])
    ink = ink_of(picture, speck=4) & (1 - off_paper)
    level = rules_of(ink, LINE * 3 // 2)
    dots = _dotted(ink & (1 - level))
    undotted = np.where(
        grown(dots) > grown(ink & (1 - dots)), np.uint8(np.median(picture[::4, ::4])), picture
    )
    frames = _walls(ink, level) | _boxes(ink) | dots
    return Strip(picture, undotted, top, ink & (1 - level), level, frames, off_paper)


def _off_paper(
    grey: Picture, corners: NDArray[np.float32], table: tuple[float, ...], size: tuple[int, int]
) -> Picture:
    left, top, right, bottom = (edge / _COARSE for edge in table)
    target = np.array(Box(left, top, right - left, bottom - top).corners(), np.float32)
    coarse = (max(1, size[0] // _COARSE), size[1] // _COARSE)
    small = cv2.warpPerspective(grey, cv2.getPerspectiveTransform(corners, target), coarse)
    small = cv2.morphologyEx(cv2.medianBlur(small, 3), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    off = small < _DARKEST_PAPER * np.percentile(small[-4:] if top > 0 else small[:4], 70)
    return np.asarray(cv2.resize(off.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST), np.uint8)


def _walls(ink: Picture, level: Picture) -> Picture:
    """Upright lines that are too long for writing, or that join two level rules."""
    labels, stats = pieces_of(rules_of(ink, LINE * 3 // 5, upright=True))
    is_wall = np.zeros(len(stats), np.uint8)
    for number, (x, y, width, height, _) in enumerate(stats[1:].tolist(), 1):
        ends = (level[window(Box(x - 3, end - 5, width + 6, 10))].any() for end in (y, y + height))
        is_wall[number] = height > LINE * 1.7 or all(ends)
    return grown(is_wall[labels])


def _boxes(ink: Picture) -> Picture:
    outlines = np.zeros_like(ink)
    holes, tree = cv2.findContours(
        cv2.dilate(ink, np.ones((2, 2), np.uint8)), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE
    )
    for hole, (*_, parent) in zip(holes, tree[0] if holes else (), strict=True):
        if parent >= 0 and min(cv2.boundingRect(hole)[2:]) > LINE * 0.4:
            hull = cv2.convexHull(hole)
            if cv2.contourArea(hull) > 0.92 * np.prod(cv2.minAreaRect(hull)[1]):
                cv2.polylines(outlines, [hull], True, (1,), 7)
    # A stroke right across a box also closes a shape, but is seldom straight.
    straight = rules_of(ink, LINE * 2 // 5) | rules_of(ink, LINE * 2 // 5, upright=True)
    return outlines & grown(straight)


def _dotted(ink: Picture) -> Picture:
    labels, stats = pieces_of(ink)
    dots = ((stats[:, cv2.CC_STAT_HEIGHT] <= _DOT)[labels] & (ink > 0)).astype(np.uint8)
    joined = np.asarray(cv2.morphologyEx(dots, cv2.MORPH_CLOSE, np.ones((1, 21), np.uint8)), np.uint8)
    # Between the strokes written on it, too little of a line may show for it to be found there.
    return dots & np.asarray(cv2.dilate(rules_of(joined, LINE), np.ones((7, LINE * 12))), np.uint8)
