"""The header of a form that we did not print: find its labels, then read what is written by each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box
from scoresheet.recognition.header_choices import find_choices, read_choice
from scoresheet.recognition.header_labels import Word, find_words, has_tesseract
from scoresheet.recognition.header_marks import Reading, ink_of, rules_of
from scoresheet.recognition.header_values import read_value, strokes_in
from scoresheet.scanning.cells import quad_sizes, straighten

if TYPE_CHECKING:
    from scoresheet.recognition.reader import Reader
    from scoresheet.scanning.grid import Grid

Picture = NDArray[np.uint8]

_ROW = 48
"""Pixels to a row of moves. Labels are then 12 to 24 high, which Tesseract reads."""
_ROWS_ABOVE, _ROWS_BELOW, _ROWS_BESIDE = 9, 3.5, 1.8
_WIDEST = 2000
_REACH = {"Round": 3.0, "Board": 3.0, "Result": 9.0, "Date": 7.0, "White": 12.0, "Black": 12.0}
"""How far to the right of its label a value may run, in rows."""
_ENGLISH_DATE = "date"


def read_foreign(
    flat: Picture, grid: Grid, reader: Reader | None, players: Sequence[str], sides: Sequence[str]
) -> dict[str, Reading]:
    """Nothing without Tesseract."""
    if not has_tesseract() or (strips := _strips(flat, grid)) is None:
        return {}
    picture, table_top = strips
    ink = ink_of(picture, speck=5)
    uprights = rules_of(ink, _ROW * 9 // 10, upright=True)
    ink &= 1 - (rules_of(ink, _ROW * 3 // 2) | uprights)
    words = _labels(picture, ink)
    readings = {}
    if choices := find_choices(words):
        words = [replace(w, meaning="Other") if _in_line(w.box, choices["1-0"]) else w for w in words]
        if chosen := read_choice(ink, choices):
            readings["Result"] = chosen
    for word in words:
        ink[_slices(word.box.inset(-2, -2))] = 0
    day_first = any(word.meaning == "Round" and word.text not in ("round", "rd", "rnd") for word in words)
    for word in _field_labels(words, table_top):
        tag = (
            next(side for side in sides if side != "Black") if word.meaning == "White" else str(word.meaning)
        )
        if reader is None or tag in readings:
            continue
        for band, alone in _bands(word, words, ink, uprights, table_top):
            european = day_first or word.text != _ENGLISH_DATE
            if reading := read_value(tag, picture, ink, band, _ROW * 0.25, reader, players, european):
                # A disc count is no result on a chess form, and foreign forms do not say their game.
                odd = tag == "Result" and not (alone and reading.text in ("1-0", "0-1", "1/2-1/2"))
                readings[tag] = Reading(reading.text, reading.sure and not odd)
                break
    return readings


def _strips(flat: Picture, grid: Grid) -> tuple[Picture, int] | None:
    """What lies above the table and what lies below it, straightened and stacked; and where they meet."""
    cells, rows = grid.cells, min(grid.block_rows)
    if len(cells) != 2 * sum(grid.block_rows):
        return None
    last = 2 * sum(grid.block_rows[:-1]) + 1
    corners = np.array([cells[0, 0], cells[last, 1], cells[last + 2 * rows - 2, 2], cells[2 * rows - 2, 3]])
    across, down = quad_sizes(corners[None])
    width, height = float(across[0] / down[0]) * rows * _ROW, rows * _ROW
    beside, above, below = (round(count * _ROW) for count in (_ROWS_BESIDE, _ROWS_ABOVE, _ROWS_BELOW))
    if not _ROW <= width <= _WIDEST or not cv2.isContourConvex(corners):
        return None
    size = round(width) + 2 * beside
    head = straighten(flat, corners, (beside, above, beside + width, above + height), (size, above))
    foot = straighten(flat, corners, (beside, -height, beside + width, 0), (size, below))
    return np.concatenate([head, foot]), above


def _labels(picture: Picture, ink: Picture) -> list[Word]:
    """Tesseract's time goes into what it cannot read, so it is shown only strokes of the size of print."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    heights, widths = stats[:, cv2.CC_STAT_HEIGHT], stats[:, cv2.CC_STAT_WIDTH]
    small = (heights <= _ROW * 0.62) & (widths <= _ROW * 3)
    letters = (small & (heights >= _ROW * 0.14))[labels] & (ink > 0)
    joined = cv2.morphologyEx(letters.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((1, _ROW // 5), np.uint8))
    _, labels_of_words, spans, _ = cv2.connectedComponentsWithStats(joined)
    wordlike = spans[:, cv2.CC_STAT_WIDTH] >= 1.3 * spans[:, cv2.CC_STAT_HEIGHT]
    wordlike[0] = False
    if wordlike.sum() < 2:
        return []
    around = cv2.dilate(wordlike[labels_of_words].astype(np.uint8), np.ones((7, 11), np.uint8))
    shown = cv2.dilate(around & ink & small[labels], np.ones((3, 3), np.uint8))
    return [word for word in find_words(np.where(shown, picture, np.uint8(255))) if word.meaning]


def _field_labels(words: Sequence[Word], table_top: int) -> Iterator[Word]:
    for word in words:
        # White and Black also head the columns of moves, and the signatures below them.
        heads_moves = word.meaning in ("White", "Black") and word.box.bottom > table_top - _ROW * 1.1
        if word.meaning in _REACH and not heads_moves:
            yield word


def _in_line(a: Box, b: Box) -> bool:
    return abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) * 0.8


def _slices(box: Box) -> tuple[slice, slice]:
    top, bottom, left, right = (max(0, round(edge)) for edge in (box.y, box.bottom, box.x, box.right))
    return slice(top, bottom), slice(left, right)


def _bands(
    label: Word, words: Sequence[Word], ink: Picture, uprights: Picture, table_top: int
) -> Iterator[tuple[Box, bool]]:
    """Where the value may be, after the label or else under it; and whether nothing else is written there."""
    box, reach = label.box, _REACH[str(label.meaning)] * _ROW
    others = [word.box for word in words if word is not label and word.meaning != "Number"]
    fillers = [w.box.right for w in words if w.meaning == "Number" and _in_line(w.box, box)]
    start = box.right
    for right in sorted(fillers):
        start = right if start < right < start + _ROW * 1.6 else start
    end = min([start + reach, *(other.x for other in others if _in_line(other, box) and other.x > box.x)])
    walls = np.flatnonzero(
        uprights[_slices(Box(start + _ROW, box.centre[1], end - start - _ROW, 1))].any(axis=0)
    )
    end = start + _ROW + walls[0] if len(walls) else end
    top, bottom = box.y - _ROW * 0.35, box.bottom + _ROW * 0.2
    after = Box(start + 2, top, end - start - 2, bottom - top)
    under = Box(
        box.x - _ROW * 0.4, box.bottom, max(box.width + _ROW * 1.2, min(end - box.x, reach / 2)), _ROW * 1.15
    )
    blocked = any(
        under.x < other.right and other.x < under.right and 0 < other.y - box.bottom < under.height
        for other in others
    )
    for band in (after,) if blocked or box.y < table_top < under.bottom + _ROW else (after, under):
        strokes = sorted(stroke for stroke in strokes_in(ink, band)[1] if stroke.height >= _ROW * 0.25)
        if strokes:
            gap = _ROW * (2.0 if label.meaning in ("White", "Black") else 1.0)
            ends = np.maximum.accumulate([stroke.right for stroke in strokes])
            breaks = [end for end, after in zip(ends, strokes[1:], strict=False) if after.x - end > gap]
            yield band._replace(width=breaks[0] - band.x) if breaks else band, not breaks
