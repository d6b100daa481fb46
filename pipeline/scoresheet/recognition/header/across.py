"""A result written across the grid after the last move, often several rows high."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.games.results import handwritten_result
from scoresheet.recognition.header.pen_marks import FieldValue, grown, pieces_of
from scoresheet.recognition.header.strip import Picture, window
from scoresheet.recognition.header.values import read_figures
from scoresheet.recognition.header.writing import Writing
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import quad_sizes, straighten
from scoresheet.scanning.grid import Grid, Quads

_ROW = 36
"""Pixels, and the unit of every length here."""
_ROWS = 12
"""So far after the last move, a result of any size is looked for. Beyond, it is at least a row high."""
_FAR_INK = 30
"""Grey levels below the paper, in the middle of a far cell. Rows without such ink are left out, for speed."""
_MARGIN = _ROW // 3
_FAINTEST_INK = 10
"""Grey levels below the paper: a carbon copy's strokes."""
_ABOVE_GRAIN, _SOMEWHERE = 3.5, 1.8
"""Ink is also this many times as dark as most of the grain, and somewhere this many times darker yet."""
_LEAST_FIGURE, _MOST_FIGURE = _ROW * 0.4, _ROW * 4
_NARROWEST = 0.6
"""Against its height. What is narrower is a single stroke, which is not worth reading."""
_MOST_TRIES = 4
_LEAST_MOVES = 0.4
"""The share of cells that read like moves, in any last stretch of a game."""


def read_across(flat: Picture, grid: Grid, readings: Sequence[str], reader: Reader) -> FieldValue | None:
    """`readings` are the cells' texts, which show where the moves end.

    A result in words is only a guess: `Resigns` does not say who did, and `Draw` may be an offer.
    """
    last = _last_move(readings)
    if not 1 < last < len(grid.cells) - 1 or len(grid.cells) != 2 * sum(grid.block_rows):
        return None
    depth = _without_rules(_inked(_rows(flat, grid.cells[last - last % 2 :])))
    guess = None
    for writing in islice(_lines(depth, black_moved=last % 2 == 1), _MOST_TRIES):
        line = writing.as_line()
        value = read_figures("Result", [[line], [writing.as_cell(reader)]])
        if value and value.text in CIRCLED_RESULTS:
            if value.sure:
                return value
            guess = guess or value
        elif re.search(r"[^\W\d]{4}", text := line.text()) and (
            said := handwritten_result(text, last % 2 == 1)
        ):
            guess = guess or FieldValue(said, False)
    return guess


def _last_move(readings: Sequence[str]) -> int:
    """The end of the run of cells that read like moves. A word is none, and later strays do not count."""
    like = [
        bool(re.search(r"[^\W\dDOo]\w|\w[^\W\dDOo]", text)) and not re.fullmatch(r"[^\W\d]{5,}", text)
        for text in readings
    ]
    return int(np.argmax(np.cumsum(np.subtract(like, _LEAST_MOVES)))) if like else 0


def _inked(rows: Picture) -> Picture:
    """The rows near the last move, and those further on that have ink or are next to one that has."""
    each = rows.reshape(-1, _ROW, rows.shape[1])
    halves = np.split(each[:, _ROW // 4 : -_ROW // 4, _MARGIN:-_MARGIN], 2, axis=2)
    middles = np.concatenate([half[:, :, _MARGIN:-_MARGIN] for half in halves], axis=2)
    inked = middles.mean(axis=(1, 2)) - middles.min(axis=(1, 2)) > _FAR_INK
    kept = np.convolve(inked, np.ones(3))[1:-1] > 0
    kept[: _ROWS + 1] = True
    return each[kept].reshape(-1, rows.shape[1])


def _rows(flat: Picture, cells: Quads) -> Picture:
    """The cells side by side and one row under the other, whatever block they are in."""
    width = round(_ROW * float(np.clip(np.median(np.divide(*quad_sizes(cells))), 1, 8)))
    halves = [
        straighten(flat, cell, (left, 0, left + width, _ROW), (width + _MARGIN, _ROW))
        for cell, left in zip(cells, (_MARGIN, 0) * (len(cells) // 2), strict=True)
    ]
    return np.hstack([np.vstack(halves[0::2]), np.vstack(halves[1::2])])


def _without_rules(rows: Picture) -> Picture:
    """How much darker than the paper each pixel is, less the rules. A stroke that crosses one is mended."""
    depth = cv2.morphologyEx(cv2.GaussianBlur(rows, (0, 0), 0.8), cv2.MORPH_BLACKHAT, np.ones((11, 11)))
    level = cv2.morphologyEx(
        cv2.dilate(depth, np.ones((3, 5))), cv2.MORPH_OPEN, np.ones((1, _ROW * 3 // 2 | 1))
    )
    upright = cv2.morphologyEx(cv2.dilate(depth, np.ones((5, 5))), cv2.MORPH_OPEN, np.ones((_ROW * 3 | 1, 1)))
    # Where a rule is due, a much shorter line is one.
    due = np.abs(np.arange(depth.shape[1])[:, None] - np.linspace(_MARGIN, depth.shape[1] - _MARGIN, 3))
    short = cv2.morphologyEx(cv2.dilate(depth, np.ones((3, 3))), cv2.MORPH_OPEN, np.ones((_ROW * 3 // 4, 1)))
    upright = np.maximum(upright, short * (due.min(axis=1) < _ROW / 4))
    left = cv2.subtract(depth, np.maximum(level, upright))
    mended = cv2.morphologyEx(cv2.dilate(left, np.ones((1, 3))), cv2.MORPH_CLOSE, np.ones((11, 1)))
    return np.asarray(np.maximum(left, np.minimum(mended, depth)), np.uint8)


def _lines(depth: Picture, black_moved: bool) -> Iterator[Writing]:
    """The lines of writing, from the top."""
    faintest = max(_FAINTEST_INK, _ABOVE_GRAIN * np.percentile(depth, 70))
    ink = (depth > faintest) & (depth > cv2.dilate(depth, np.ones((15, 15))) // 3)
    pieces, stats = pieces_of(grown(ink.astype(np.uint8)))
    boxes = dict(enumerate(map(Box._make, stats[1:, :4].tolist()), 1))
    # A stain is never much darker than the faintest ink, but a stroke is somewhere.
    dark = np.bincount(pieces[depth > _SOMEWHERE * faintest], minlength=len(stats)) > _ROW // 8
    width = depth.shape[1]
    strokes = {
        number: box
        for number, box in boxes.items()
        if dark[number] and _may_be_figure(box, width, black_moved)
    }
    while strokes:
        seed = min(strokes.values(), key=lambda box: box.centre[1])
        line = {number: box for number, box in strokes.items() if _beside(seed, box)}
        strokes = {number: box for number, box in strokes.items() if number not in line}
        # Large halves have their 2s on a level of their own.
        feet = {n: box for n, box in strokes.items() if any(_beside(one, box) for one in line.values())}
        for chosen in (line, line | feet)[: 1 + bool(feet)]:
            figures = _figures(chosen.values())
            if len(figures) > 2:
                figures = [box for box in figures if 2 * _MARGIN < box.centre[0] < width - 2 * _MARGIN]
            if sum(box.width / box.height for box in figures) > _NARROWEST:
                others = [n for n, box in boxes.items() if n not in chosen and box.height > _ROW * 0.5]
                yield _closed_up(depth * ~np.isin(pieces, others), figures)


def _may_be_figure(stroke: Box, width: int, black_moved: bool) -> bool:
    """It is not part of the last move, which is in the first row, or of a printed number in the margin."""
    below = stroke.y > _ROW * 0.5 and stroke.centre[1] > _ROW * 1.25
    below |= not black_moved and stroke.x > width / 2
    least = _LEAST_FIGURE if stroke.y < _ROW * (_ROWS + 1) else _ROW * 0.9
    within = _MARGIN < stroke.centre[0] < width - _MARGIN
    whole = stroke.height > _ROW or 0 < stroke.x < width - stroke.width
    return below and within and whole and least < stroke.height < _MOST_FIGURE


def _beside(seed: Box, box: Box) -> bool:
    """Whether two strokes are of one line. The second score may stand a row lower, and so may a half's 2."""
    return box.y < seed.bottom + _ROW * 0.5 and box.centre[1] < seed.bottom + max(seed.height, _ROW)


def _figures(strokes: Iterable[Box]) -> list[Box]:
    """From the left. Close strokes are joined, and what is far smaller than the rest is a stray mark."""
    figures: list[Box] = []
    for box in sorted(strokes):
        close = figures and box.x < figures[-1].right + _ROW * 0.4
        figures.append(figures.pop().joined(box) if close else box)
    return [box for box in figures if box.height > 0.4 * max(other.height for other in figures)]


def _closed_up(depth: Picture, figures: Sequence[Box]) -> Writing:
    """The figures on one level, equally dark and high, and close together: as both models know them."""
    parts = []
    for box in figures:
        swell = max(1, round(box.height / _ROW))
        part = cv2.dilate(depth[window(box)], np.ones((swell, swell)))
        part = cv2.resize(
            part, (max(1, round(box.width * _ROW / box.height)), _ROW), interpolation=cv2.INTER_AREA
        )
        part = cv2.convertScaleAbs(part, alpha=220 / max(float(np.percentile(part, 97)), 1))
        parts.append(np.pad(part, ((0, 0), (2, 2))))
    joined = np.hstack(parts)
    picture = np.asarray(255 - np.pad(joined, _ROW), np.uint8)
    return Writing(picture, picture, Box(_ROW, _ROW + 1, joined.shape[1], _ROW - 2))
