"""What lies above and below a foreign form's table, straightened, and sorted into rules and ink."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box
from scoresheet.recognition.header.pen_marks import bounds_of, grown, ink_of, pieces_of, rules_of
from scoresheet.scanning.cells import quad_sizes, straighten
from scoresheet.scanning.grid import Grid

Picture = NDArray[np.uint8]

LINE = 48
"""Pixels: the usual height of a header's line, and the unit of every length in a strip."""
_TABLE_LINES = 24
"""The width that a table is scaled to. Labels are then 12 to 30 pixels high."""
_ROW_LINES = (0.6, 1.15)
"""But a row of moves stays within these heights, so that a narrow form is not blown up."""
_ABOVE, _BELOW, _BESIDE = 11, 6, 14
"""Lines: how far the strip follows the paper. Sideways it reaches a block of the table that was not found,
or a scorebook's facing page."""
_FACING_WIDTH, _FACING_DROP = 8, 3
"""Lines: so much paper beside the table may be a facing page, and its head may reach this much lower."""
_MOST_BEND = 0.7
"""Rows: how far the curl of a page may take a table's far corner from the mean slope of its cells."""
_LEAST_SLANT = 0.09
"""Across over down, to the right. The walls of real forms differed from their median by less."""
_DOT = 6
_COARSE = 8
_DARKEST_PAPER = 0.5
"""Against the paper in the table. What is darker is the desk; few shadows are."""


@dataclass(frozen=True, eq=False)
class Strip:
    """The head of the form, with its foot joined on at `foot_top`. Masks are 0 or 1."""

    picture: Picture
    undotted: Picture
    """Without dotted lines, which the models take for writing. Thin print may have lost its feet too."""
    table_top: int
    foot_top: int
    """Lower than the table's top only where there is a facing page, whose head may lie lower."""
    ink: Picture
    """Without the long rules."""
    rules: Picture
    frames: Picture
    """Upright rules, dotted lines and the outlines of boxes to write in."""
    off_paper: Picture

    @cached_property
    def _strokes(self) -> NDArray[np.int32]:
        return pieces_of(self.ink)[1][1:, :4]

    def strokes_in(self, band: Box) -> list[Box]:
        """The connected pieces of ink whose middles lie in the band."""
        middles = self._strokes[:, :2] + self._strokes[:, 2:] / 2
        inside = np.all((middles >= band[:2]) & (middles < (band.right, band.bottom)), axis=1)
        return list(map(Box._make, self._strokes[inside].tolist()))


def window(box: Box) -> tuple[slice, slice]:
    top, bottom, left, right = (max(0, round(edge)) for edge in (box.y, box.bottom, box.x, box.right))
    return slice(top, bottom), slice(left, right)


def cut_strip(grey: Picture, flat: Picture, grid: Grid) -> Strip | None:
    """None where the grid is not a table of rows."""
    if len(grid.cells) != 2 * sum(grid.block_rows):
        return None
    corners, rows = _outline(grid)
    aspect = float(np.divide(*quad_sizes(corners[None]))[0])
    if not (0.1 < aspect * rows < 3 * _TABLE_LINES and cv2.isContourConvex(corners)):
        return None
    height = rows * LINE * float(np.clip(_TABLE_LINES / (aspect * rows), *_ROW_LINES))
    table = Box(_BESIDE * LINE, _ABOVE * LINE, height * aspect, height)
    picture, off_paper, top, foot = _head_and_foot(grey, flat, corners, table)
    ink = ink_of(picture, speck=4) & (1 - off_paper)
    level = rules_of(ink, LINE * 3 // 2)
    dots = _dotted(ink & (1 - level))
    undotted = np.where(
        grown(dots) > grown(ink & (1 - dots)), np.uint8(np.median(picture[::4, ::4])), picture
    )
    frames = _without_slanted(_walls(ink, level) | _boxes(ink), ink & (1 - level)) | dots
    return Strip(picture, undotted, top, foot, ink & (1 - level), level, frames, off_paper)


def _head_and_foot(
    grey: Picture, flat: Picture, corners: NDArray[np.float32], table: Box
) -> tuple[Picture, Picture, int, int]:
    """As far as the paper reaches: the picture, what is off the paper, and where the table and foot begin."""
    beside, top = round(table.x), round(table.y)
    width = round(table.width) + 2 * beside
    head = _off_paper(grey, corners, table, (width, top + _FACING_DROP * LINE))
    foot = _off_paper(grey, corners, table._replace(y=-table.height), (width, _BELOW * LINE))
    left, right = _paper_span(head[top - 4 * LINE : top], beside)
    has_facing = min(left, width - right) < (_BESIDE - _FACING_WIDTH) * LINE
    first = int(np.flatnonzero(~head[:, left:right].all(axis=1)).min(initial=top - LINE))
    last = int(np.flatnonzero(~foot[:, left:right].all(axis=1)).max(initial=LINE))
    head, foot = head[first : None if has_facing else top, left:right], foot[:last, left:right]
    table = table._replace(x=beside - left, y=top - first)
    picture = np.concatenate(
        [
            straighten(flat, corners, (table.x, y, table.right, y + table.height), part.shape[::-1])
            for y, part in ((table.y, head), (-table.height, foot))
        ]
    )
    picture[window(table._replace(height=len(head) - table.y).inset(-LINE, 0))] = np.median(picture[::8, ::8])
    return picture, np.concatenate([head, foot]), top - first, len(head)


def _outline(grid: Grid) -> tuple[NDArray[np.float32], int]:
    """The table's corners, clockwise from the top left, and the number of its rows."""
    # The last block may be short, and any may have been given a row too many.
    full = max(index for index, count in enumerate(grid.block_rows) if count > grid.block_rows[0] * 0.8)
    rows = min(grid.block_rows[0], grid.block_rows[full])
    first, last = (grid.cells[2 * sum(grid.block_rows[:block]) :][: 2 * rows] for block in (0, full))
    corners = np.array([first[0, 0], last[1, 1], last[-1, 2], first[-2, 3]])
    # A block that starts a row early or late would tilt the strip against the slope of its own cells.
    for left, right, end in ((0, 1, slice(6)), (3, 2, slice(-6, None))):
        cells = np.concatenate([first[end], last[end]])
        along, down = (cells[:, 1] - cells[:, 0]).mean(axis=0), (last[end, 2] - last[end, 1]).mean(axis=0)
        (_, astray), *_ = np.linalg.lstsq(np.stack([along, down], axis=1), corners[right] - corners[left])
        corners[right] -= down * round(astray) * (abs(astray) > _MOST_BEND)
    return corners, rows


def _paper_span(off_paper: Picture, beside: int) -> tuple[int, int]:
    """The columns as far as paper goes on to either side of the table, which has `beside` on each."""
    bare = np.flatnonzero(off_paper.all(axis=0))
    width = off_paper.shape[1]
    left = bare[bare < beside - LINE].max(initial=0)
    right = bare[bare > width - beside + LINE].min(initial=width)
    return max(0, int(left) - LINE), min(width, int(right) + LINE)


def _off_paper(grey: Picture, corners: NDArray[np.float32], table: Box, size: tuple[int, int]) -> Picture:
    target = np.array(table.corners(), np.float32) / np.float32(_COARSE)
    coarse = (max(1, size[0] // _COARSE), size[1] // _COARSE)
    small = cv2.warpPerspective(grey, cv2.getPerspectiveTransform(corners, target), coarse)
    small = cv2.morphologyEx(cv2.medianBlur(small, 3), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    next_to_table = small[window(Box(target[0, 0], max(target[0, 1] - 4, 0), table.width / _COARSE, 4))]
    off = small < _DARKEST_PAPER * np.percentile(next_to_table, 70)
    return np.asarray(cv2.resize(off.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST), np.uint8)


def _walls(ink: Picture, level: Picture) -> Picture:
    """Upright lines that are too long for writing, or that join two level rules."""
    walls = rules_of(ink, LINE * 3 // 5, upright=True)
    for box in bounds_of(walls):
        ends = (
            level[window(Box(box.x - 3, end - 5, box.width + 6, 10))].any() for end in (box.y, box.bottom)
        )
        if box.height <= LINE * 1.7 and not all(ends):
            walls[window(box)] = 0
    return grown(walls)


def _without_slanted(frames: Picture, ink: Picture) -> Picture:
    """A 1 that reaches right across its box is no wall: it leans, against the walls."""
    uprights = rules_of(frames & ink, LINE * 2 // 5, upright=True)
    slants = {}
    for box in bounds_of(uprights):
        if (moments := cv2.moments(uprights[window(box)] & ink[window(box)]))["mu02"]:
            slants[box] = moments["mu11"] / moments["mu02"]
    usual = np.median([*slants.values(), 0])
    for box, slant in slants.items():
        if usual - slant > _LEAST_SLANT and box.height < LINE * 1.7:
            frames[window(box.inset(-4, 0))] = 0
    return frames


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
    dots, inked = np.zeros_like(ink), ink > 0
    dots[inked] = stats[labels[inked], cv2.CC_STAT_HEIGHT] <= _DOT
    joined = np.asarray(cv2.morphologyEx(dots, cv2.MORPH_CLOSE, np.ones((1, 21), np.uint8)), np.uint8)
    # Between the strokes written on it, too little of a line may show for it to be found there.
    return dots & np.asarray(cv2.dilate(rules_of(joined, LINE), np.ones((7, LINE * 12))), np.uint8)
