"""The printed labels of a foreign form's header."""

import difflib
import re
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from scoresheet.forms.geometry import Box
from scoresheet.forms.labels import bare, vocabulary
from scoresheet.recognition.header import ocr
from scoresheet.recognition.header.lines import Line, read_line
from scoresheet.recognition.header.strip import LINE, Strip, window
from scoresheet.tags.results import DRAW

_DETECTOR_SCALE = 0.6
"""The least at which the smallest labels of real forms were still found."""
_STRAY_INK = 4
"""Pixels in a row of the strip: less than two strokes."""
_SQUEEZES, _LETTER_WIDTH = (0.85, 1.5), 0.4
"""A line is narrowed to save time, or widened, within these factors: until a letter has this share of its
height, which is two or three of the recogniser's frames."""
_MOST_PRINT = 110
"""The length of the lines that are read, in their own heights. It bounds the time."""
_SHORTEST_PROSE = 13
"""In its own heights."""
_NEAR_FOOT = LINE * 2
"""Further below the table, only a result is looked for."""
_TITLE_GAP = LINE * 2
"""What stands this far above the topmost labels is the form's title."""
_TALL_LINE = 2.8
"""Against the letters of a label. A line of print alone is up to 2.5 times as high."""
_LEAST_HEADINGS = 4
"""So many words just above the table are the headings of its columns."""
_SHORTEST_MISREAD, _LEAST_LIKENESS = 5, 0.8
"""A label of this many letters may have been misread as a word, if difflib finds the two this much alike."""
_HALF = "(?:1?½2?|1/?2|%)"
_RESULT = f"{_HALF} ?[-–—:]+ ?{_HALF}|[1lI] ?[-–—:]+ ?[0O]|[0O] ?[-–—:]+ ?[1lI]"
_WORD = re.compile(rf"(?<!\d)(?:{_RESULT})(?!\w|/\d)|[A-Z]{{3,}}(?=[A-Z][a-z]{{2}})|[^\W\d_º]+")
_PUNCTUATION = re.compile(r"\.?\s?[°º]?\s?(\([^()]{5,}\))?\s?[:;：#)]?")
"""What is printed after a label's word, as in `Nr.:` and `White (name of player)`."""


@dataclass(frozen=True)
class Label:
    """`meaning` is a result, or a key of forms/labels.toml."""

    text: str
    box: Box
    meaning: str


@dataclass(frozen=True)
class Print:
    """What the detector found in a strip."""

    labels: list[Label]
    """From the top down."""
    lines: list[Line]
    unread: list[Box]
    """Titles, addresses and the like."""


def in_line(a: Box, b: Box) -> bool:
    return abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) * 0.8


def find_labels(strip: Strip) -> Print:
    labels: list[Label] = []
    lines, unread = [], []
    length = 0.0
    for box in _lines(strip):
        passed = _is_prose(strip, box) or _is_beyond(strip, box, labels)
        if passed or (length := length + box.width / box.height) >= _MOST_PRINT:
            unread.append(box)
        else:
            lines.append(_read(strip, box))
            labels += _labels_in(strip, lines[-1])
    labels += _overwritten(strip, lines, labels)
    return Print(sorted(labels, key=lambda label: label.box.y), lines, unread)


def _read(strip: Strip, box: Box) -> Line:
    letters = sum(stroke.height > LINE * 0.15 for stroke in strip.strokes_in(box))
    roomy = letters * _LETTER_WIDTH * box.height / box.width
    return read_line(strip.picture, box, float(np.clip(roomy, *_SQUEEZES)))[0]


def _overwritten(strip: Strip, lines: Sequence[Line], labels: Sequence[Label]) -> list[Label]:
    """Small labels that were lost in a line of large writing. They are as high as the others in their row."""
    missing = {"Round", "Board", "Date"} - {label.meaning for label in labels}
    found = []
    for line in lines if missing else ():
        row = [one.box for one in labels if line.box.y < one.box.centre[1] < line.box.bottom]
        near = min(row, key=lambda box: abs(box.x - line.box.x), default=None)
        if near and near.height * _TALL_LINE < line.box.height < line.box.width / 2:
            box = line.box._replace(y=near.y, height=near.height).inset(0, -near.height * 0.35)
            box = box._replace(width=min(box.width, box.height * 6))
            found += [one for one in _labels_in(strip, _read(strip, box)) if one.meaning in missing]
    return found


def _is_beyond(strip: Strip, line: Box, labels: Sequence[Label]) -> bool:
    """Whether the labels found so far show this line to be the form's title, or below its last field."""
    if line.centre[1] > strip.foot_top:
        results = [label.box for label in labels if label.meaning in ("Result", "Won", "Draw")]
        if line.y > strip.foot_top + _NEAR_FOOT and any(box.y < strip.foot_top for box in results):
            return True
        return any(strip.foot_top < box.centre[1] < line.y - LINE * 0.5 for box in results)
    usual = [label for label in labels if label.meaning in ("Round", "Board", "Date", "Event")]
    found = len({label.meaning for label in usual})
    gap = min((label.box.y for label in usual), default=0) - line.bottom
    return (found > 1 and gap > _TITLE_GAP) or (found == 4 and gap > 0 and line.height > LINE * 0.9)


def _lines(strip: Strip) -> list[Box]:
    """The lines that may hold a label: from the table's head upwards, and then from its foot downwards."""
    ink = strip.ink > strip.frames
    columns = np.flatnonzero(ink.any(axis=0))
    # The detector's time goes by the area, so bare rows are left out.
    rows = np.flatnonzero(np.convolve(ink.sum(axis=1) > _STRAY_INK, np.ones(LINE // 2 + 1), "same"))
    if not len(rows):
        return []
    left = max(0, int(columns[0]) - LINE // 4)
    found = []
    for box in ocr.find_lines(strip.undotted[rows, left : columns[-1] + LINE // 4], _DETECTOR_SCALE):
        middle = rows[min(round(box.centre[1]), len(rows) - 1)]
        found.append(box._replace(x=box.x + left, y=float(middle) - box.height / 2))
    lines = [line for line in found if line.width > line.height * 0.9 > LINE * 0.27]
    headings = [line for line in lines if 0 < strip.table_top - line.centre[1] < LINE * 0.8]
    if len(headings) >= _LEAST_HEADINGS and max(line.width for line in headings) < LINE * 4:
        lines = [line for line in lines if line not in headings]
    return sorted(lines, key=lambda one: (one.centre[1] > strip.foot_top, abs(one.y - strip.table_top)))


def _is_prose(strip: Strip, line: Box) -> bool:
    """Whether this is an address or a slogan: long, small and without a gap to write in."""
    if line.width < line.height * _SHORTEST_PROSE or line.height > LINE * 0.85:
        return False
    inked = np.flatnonzero(strip.ink[window(line.inset(0, line.height * 0.3))].any(axis=0))
    return bool(np.diff(inked).max(initial=0) < line.height * 0.6)


def _labels_in(strip: Strip, line: Line) -> Iterator[Label]:
    text, middles, step = line.text, line.middles, line.step
    for start, end, meaning in _known_words(re.sub("(?<=[EÉ])(1[06oöő]|[lL]0)", "lo", text)):
        half = (middles[end - 1] - middles[start]) / (end - start - 1) / 2 if end > start + 1 else step
        word = line.box._replace(x=middles[start] - half, width=middles[end - 1] - middles[start] + 2 * half)
        box = _fitted(strip, word)
        marks = _PUNCTUATION.match(text, end)
        if marks and (last := end + len(marks[0].rstrip(". ")) - 1) >= end:
            close = middles[last] - word.right < 2.5 * half * (last - end + 1.5)
            box = box._replace(width=max(box.right, middles[last] + step / 2) - box.x) if close else box
        yield Label(bare(text[start:end]), box, meaning)


def _known_words(text: str) -> Iterator[tuple[int, int, str]]:
    """Each label's start, end and meaning."""
    spans = [span for found in _WORD.finditer(text) for span in _unglued(text, *found.span())]
    while spans:
        start, end = spans.pop(0)
        meaning = _meaning(text[start:end])
        # The reader adds spaces too.
        if spans and text[end : spans[0][0]] == " " and not (meaning or _meaning(text[slice(*spans[0])])):
            meaning = _meaning(text[start : spans[0][1]])
            end = spans.pop(0)[1] if meaning else end
        if meaning:
            yield start, end, meaning


def _unglued(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The reader drops spaces, so a label may run into the next word, or into the writing before it."""
    known = vocabulary("on_forms")
    for cut in range(start + 2, end) if bare(text[start:end]) not in known else ():
        first, second = known.get(bare(text[start:cut])), known.get(bare(text[cut:end]))
        new_word = text[cut].isupper() and (text[cut - 1].islower() or (second and end - cut > 3))
        if new_word or (first and second in ("Number", "Won") and cut > start + 2):
            return [(start, cut), *_unglued(text, cut, end)]
    return [(start, end)]


def _meaning(word: str) -> str | None:
    if re.fullmatch(_RESULT, word):
        return "0-1" if word[0] in "0O" else "1-0" if word[-1] in "0O" else DRAW
    known, letters = vocabulary("on_forms"), bare(word)
    if letters in known or len(letters) < _SHORTEST_MISREAD - 1:
        return known.get(letters)
    alike = [one for one in known if len(one) >= _SHORTEST_MISREAD and abs(len(one) - len(letters)) < 2]
    # A word in small letters is prose, unless the edge of the photo took its capital.
    alike = alike if word[0].isupper() else [one for one in alike if one[1:] == letters]
    return next((known[one] for one in difflib.get_close_matches(letters, alike, 1, _LEAST_LIKENESS)), None)


def _fitted(strip: Strip, word: Box) -> Box:
    """A word's box drawn close around its letters.

    Its line's is as tall as any writing beside it, and its ends may be out by a letter.
    """
    near = strip.strokes_in(word.inset(-LINE * 0.5, 0))
    near = sorted(box for box in near if LINE * 0.15 < box.height < word.height)
    inside = [box for box in near if word.x < box.centre[0] < word.right > box.right - box.height * 0.6]
    if not inside:
        return word.inset(0, word.height * 0.2)
    top = sorted(box.y for box in inside)[len(inside) // 4]
    height = statistics.median(box.bottom for box in inside) - top
    fitted = Box(inside[0].x, top, max(box.right for box in inside) - inside[0].x, height)
    for box in near:
        level = box.y > top - 3 and abs(box.bottom - fitted.bottom) < 3
        if level and max(box.x - fitted.right, fitted.x - box.right) < height * 0.25:
            fitted = fitted.joined(box._replace(y=top, height=height))
    # A letter that a pen stroke touches is not among them.
    left = word.x - height * 0.3 if fitted.x > word.x + height * 0.3 else fitted.x
    return Box(left, top, max(fitted.right, word.right - height * 0.5) - left, height)
