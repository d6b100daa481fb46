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
from scoresheet.recognition.header.strip import LINE, Strip, window
from scoresheet.recognition.header.writing import strokes_in

_DETECTOR_SCALE = 0.6
"""The least at which the smallest labels of real forms were still found."""
_SQUEEZES, _LETTER_WIDTH = (0.85, 1.5), 0.4
"""A line is narrowed to save time, or widened, within these factors: until a letter has this share of its
height, which is two or three of the recogniser's frames."""
_MOST_PRINT = 110
"""The length of the lines that are read, in their own heights. It bounds the time."""
_SHORTEST_PROSE = 13
"""In its own heights."""
_TITLE_GAP = LINE * 2
"""What stands this far above the topmost labels is the form's title."""
_LEAST_HEADINGS = 4
"""So many words just above the table are the headings of its columns."""
_SHORTEST_MISREAD, _LEAST_LIKENESS = 5, 0.8
"""A word of this many letters may be a label misread, if difflib finds the two this much alike."""
_RESULT = "[1lI][-–—:]+[0O]|[0O][-–—:]+[1lI]"
_WORD = re.compile(rf"(?:{_RESULT})\b|[A-Z]{{3,}}(?=[A-Z][a-z]{{2}})|[^\W\d_º]+")
_PUNCTUATION = re.compile(r"\.?\s?[°º]?\s?(\([^()]{5,}\))?\s?[:;：#)]?")
"""What is printed after a label's word, as in `Nr.:` and `White (name of player)`."""


@dataclass(frozen=True)
class Label:
    """`meaning` is a result, or a key of forms/labels.toml."""

    text: str
    box: Box
    meaning: str


def in_line(a: Box, b: Box) -> bool:
    return abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) * 0.8


def find_labels(strip: Strip) -> list[Label]:
    """From the top down."""
    labels: list[Label] = []
    length = 0.0
    for line in _lines(strip):
        if (
            not _is_beyond(strip, line, labels)
            and (length := length + line.width / line.height) < _MOST_PRINT
        ):
            labels += _labels_in(strip, line)
    return sorted(labels, key=lambda label: label.box.y)


def _is_beyond(strip: Strip, line: Box, labels: Sequence[Label]) -> bool:
    """Whether the labels found so far show this line to be the form's title, or below its last field."""
    if line.centre[1] > strip.table_top:
        results = (label.box for label in labels if label.meaning in ("Result", "Won", "Draw"))
        return any(strip.table_top < box.centre[1] < line.y - LINE * 0.5 for box in results)
    usual = [label for label in labels if label.meaning in ("Round", "Board", "Date", "Event")]
    found = len({label.meaning for label in usual})
    gap = min((label.box.y for label in usual), default=0) - line.bottom
    return (found > 1 and gap > _TITLE_GAP) or (found == 4 and gap > 0 and line.height > LINE * 0.9)


def _lines(strip: Strip) -> list[Box]:
    """The lines that may hold a label: from the table's head upwards, and then from its foot downwards."""
    rows = np.flatnonzero(strip.ink.any(axis=1))
    if not len(rows) or rows[-1] - rows[0] < LINE / 4:
        return []
    top = max(0, int(rows[0]) - LINE // 4)
    found = ocr.find_lines(strip.undotted[top : rows[-1] + LINE // 4], _DETECTOR_SCALE)
    lines = [line._replace(y=line.y + top) for line in found if line.width > line.height * 0.9 > LINE * 0.27]
    headings = [line for line in lines if 0 < strip.table_top - line.centre[1] < LINE * 0.8]
    if len(headings) >= _LEAST_HEADINGS and max(line.width for line in headings) < LINE * 4:
        lines = [line for line in lines if line not in headings]
    lines = [line for line in lines if not _is_prose(strip, line)]
    return sorted(lines, key=lambda one: (one.centre[1] > strip.table_top, abs(one.y - strip.table_top)))


def _is_prose(strip: Strip, line: Box) -> bool:
    """Whether this is an address or a slogan: long, small and without a gap to write in."""
    if line.width < line.height * _SHORTEST_PROSE or line.height > LINE * 0.85:
        return False
    inked = np.flatnonzero(strip.ink[window(line.inset(0, line.height * 0.3))].any(axis=0))
    return bool(np.diff(inked).max(initial=0) < line.height * 0.6)


def _labels_in(strip: Strip, line: Box) -> Iterator[Label]:
    picture = strip.picture[window(line)]
    letters = sum(box.height > LINE * 0.15 for box in strokes_in(strip.ink, line)[1])
    roomy = letters * _LETTER_WIDTH * line.height / line.width
    path = ocr.read_line(picture, float(np.clip(roomy, *_SQUEEZES))).argmax(axis=1)
    frames = np.flatnonzero((path > 0) & (np.diff(path, prepend=0) != 0))
    text = "".join(ocr.alphabet()[index - 1] for index in path[frames])
    step = picture.shape[1] / len(path)
    middles = max(line.x, 0) + (frames + 0.5) * step
    for start, end, meaning in _known_words(re.sub("(?<=[EÉ])1[06oöő]", "lo", text)):
        half = (middles[end - 1] - middles[start]) / (end - start - 1) / 2 if end > start + 1 else step
        word = Box(middles[start] - half, line.y, middles[end - 1] - middles[start] + 2 * half, line.height)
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
        return "0-1" if word[0] in "0O" else "1-0"
    known, letters = vocabulary("on_forms"), bare(word)
    if letters in known or len(letters) < _SHORTEST_MISREAD or not word[0].isupper():
        return known.get(letters)
    alike = (one for one in known if abs(len(one) - len(letters)) < 2)
    return next((known[one] for one in difflib.get_close_matches(letters, alike, 1, _LEAST_LIKENESS)), None)


def _fitted(strip: Strip, word: Box) -> Box:
    """A word's box drawn close around its letters.

    Its line's is as tall as any writing beside it, and its ends may be out by a letter.
    """
    near = strokes_in(strip.ink, word.inset(-LINE * 0.5, 0))[1]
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
