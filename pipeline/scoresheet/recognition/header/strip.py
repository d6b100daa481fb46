"""What lies above and below a foreign form's table, straightened, and sorted into rules and print."""

from dataclasses import dataclass
from typing import Any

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
"""The width that a table is scaled to. Labels are then 12 to 30 pixels high, which Tesseract reads."""
_ROW_LINES = (0.6, 1.15)
"""But a row of moves stays within these heights, so that a narrow form is not blown up."""
_ABOVE, _BELOW, _BESIDE = 9, 3, 2
_LONGEST_LABEL, _MOST_PRINT = 17, 130
"""In heights of the print. A longer run is an address or a slogan; the total bounds Tesseract's time."""
_WORD_GAP = LINE // 2
_HEADING = LINE * 2 // 3
"""Just above the table are only the headings of its columns."""
_MOST_LETTERS = 2000
_COARSE = 8
_DARKEST_PAPER = 0.5
"""Against the paper in the table. What is darker is the desk; few shadows are."""


@dataclass(frozen=True, eq=False)
class Strip:
    """The head of the form, with its foot joined on at `table_top`. Masks are 0 or 1."""

    picture: Picture
    table_top: int
    ink: Picture
    """Without the long rules."""
    frames: Picture
    """Upright rules, dotted lines and the outlines of boxes to write in."""
    off_paper: Picture


def window(box: Box) -> tuple[slice, slice]:
    top, bottom, left, right = (max(0, round(edge)) for edge in (box.y, box.bottom, box.x, box.right))
    return slice(top, bottom), slice(left, right)


def cut_strip(grey: Picture, flat: Picture, grid: Grid) -> Strip | None:
    """None where the grid is not a table of rows."""
    cells, rows = grid.cells, grid.block_rows[0]
    if len(cells) != 2 * sum(grid.block_rows):
        return None
    full = max(index for index, count in enumerate(grid.block_rows) if count == rows)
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
    frames = _walls(ink, level) | _boxes(ink) | _dotted(ink & (1 - level))
    return Strip(picture, top, ink & (1 - level), frames, off_paper)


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
    dots = ((stats[:, cv2.CC_STAT_HEIGHT] <= 5)[labels] & (ink > 0)).astype(np.uint8)
    joined = np.asarray(cv2.morphologyEx(dots, cv2.MORPH_CLOSE, np.ones((1, 11), np.uint8)), np.uint8)
    return dots & grown(rules_of(joined, LINE * 3 // 4))


def print_only(strip: Strip) -> Picture | None:
    """The strip with nothing but its shortest runs of print: Tesseract's time goes by the letter."""
    labels, stats = pieces_of(strip.ink & (1 - strip.frames))
    small = (stats[:, cv2.CC_STAT_HEIGHT] < LINE * 0.95) & (stats[:, cv2.CC_STAT_WIDTH] <= LINE * 3)
    letters = _letters(stats, small)[labels].astype(np.uint8)
    letters[strip.table_top - _HEADING : strip.table_top] = 0
    runs = cv2.dilate(letters, np.ones((1, _WORD_GAP), np.uint8))
    run_of, spans = pieces_of(runs)
    height = spans[:, cv2.CC_STAT_HEIGHT]
    length = (spans[:, cv2.CC_STAT_WIDTH] - _WORD_GAP) / height
    possible = np.flatnonzero((length > 1.2) & (length < _LONGEST_LABEL) & (height < LINE * 1.1))
    possible = possible[np.argsort(length[possible] * np.where(spans[possible, 1] < strip.table_top, 1, 1.5))]
    wanted = np.zeros(len(spans), bool)
    wanted[possible[np.cumsum(length[possible]) < _MOST_PRINT]] = True
    if wanted.sum() < 2:
        return None
    shown = np.zeros(len(stats), bool)
    parts, their_runs = labels[wanted[run_of]], run_of[wanted[run_of]]
    # A ticked box or a ring may touch a run of print, and is taller.
    shown[parts[stats[parts, cv2.CC_STAT_HEIGHT] <= height[their_runs] * 1.3]] = True
    near = grown((shown & small)[labels].astype(np.uint8))
    # Pale print is darkened, as Tesseract has one threshold for the whole picture.
    darkness = (255 - strip.picture) * near
    return 255 - np.asarray(
        cv2.divide(darkness, cv2.dilate(darkness, np.ones((15, 15), np.uint8)), scale=255), np.uint8
    )


def _letters(stats: NDArray[Any], small: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A printed letter stands on one line with a neighbour of about its size, or has run into it."""
    sized = np.flatnonzero(small & (stats[:, cv2.CC_STAT_HEIGHT] >= LINE * 0.16))[:_MOST_LETTERS]
    x, y, width, height = stats[sized, :4].T.astype(np.float32)
    gap = np.abs((x + width / 2)[:, None] - (x + width / 2)) - (width[:, None] + width) / 2
    level = np.abs((y + height)[:, None] - (y + height)) <= 1 + 0.08 * height
    alike = np.abs(np.log(height[:, None] / height)) < 0.45
    is_letter = np.zeros(len(stats), bool)
    is_letter[sized] = ((level & alike & (gap < 1.1 * height)).sum(axis=1) > 1) | (width > 2 * height)
    return is_letter
