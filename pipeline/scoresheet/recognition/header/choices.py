"""A foreign form's printed results, one of which is ringed or has its box ticked."""

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.recognition.header.labels import Label
from scoresheet.recognition.header.pen_marks import FieldValue, choose_marked, ink_length
from scoresheet.recognition.header.strip import Picture, Strip, window
from scoresheet.recognition.header.writing import strokes_in

_LEAST_TICK, _LEAST_ARC = 0.25, 0.35
"""Lengths of stroke: against the side of a box, and against the width of the ringed words."""


def find_choices(labels: Sequence[Label]) -> dict[str, Box]:
    """The three results on one line, or nothing. One that a mark made unreadable is placed by the others."""
    named = [(label.meaning, label.box) for label in labels if label.meaning in ("1-0", "0-1")]
    named += [("1/2-1/2", label.box) for label in labels if label.meaning == "Draw"]
    for side, won in permutations(labels, 2):
        across, down = abs(won.box.x - side.box.right), abs(won.box.y - side.box.y)
        near = across < side.box.height * 1.5 and down < side.box.height
        if near and side.meaning in ("White", "Black") and won.meaning == "Won":
            result = "1-0" if side.meaning == "White" else "0-1"
            named.append((result, side.box._replace(width=won.box.right - side.box.x)))
    for _, first in named:
        line = {result: box for result, box in named if abs(box.centre[1] - first.centre[1]) < first.height}
        if len(line) >= 2:
            return _completed(line)
    return {}


def _completed(line: dict[str, Box]) -> dict[str, Box]:
    white, draw, black = (line.get(result) for result in CIRCLED_RESULTS)
    if white and black and not draw:
        line["1/2-1/2"] = white._replace(x=(white.x + black.x) / 2).inset(-white.height * 0.4, 0)
    elif draw and (known := white or black) and not (white and black):
        line["0-1" if white else "1-0"] = known._replace(x=2 * draw.centre[0] - known.right)
    return line


def read_choice(strip: Strip, choices: Mapping[str, Box]) -> FieldValue | None:
    """Sure for one ticked box, or one ring; a mark on only one side of a choice is a guess."""
    size = float(np.median([box.height for box in choices.values()]))
    has_boxes = False
    for before in (True, False):
        ticks = {result: _tick(strip.ink, box, size, before) for result, box in choices.items()}
        lengths = {result: length for result, length in ticks.items() if length is not None}
        has_boxes |= len(lengths) == len(choices)
        if len(lengths) == len(choices) and (ticked := choose_marked(lengths, _LEAST_TICK)):
            return ticked
    writing, gap = strip.ink & (1 - strip.frames), size * 0.2
    sides = {
        result: [
            ink_length(writing[window(Box(box.x - size, y, box.width + 2 * size, size * 1.4))]) / box.width
            for y in (box.y - gap - size * 1.4, box.bottom + gap)
        ]
        for result, box in choices.items()
    }
    # What all three have above or below them is print.
    marks = {
        result: np.subtract(both, np.min(list(sides.values()), axis=0)) for result, both in sides.items()
    }
    ringed = choose_marked({result: float(both.sum()) for result, both in marks.items()}, 2 * _LEAST_ARC)
    if ringed is None or marks[ringed.text].min() > _LEAST_ARC:
        return ringed
    return None if has_boxes else FieldValue(ringed.text, False)


def _tick(ink: Picture, choice: Box, size: float, before: bool) -> float | None:
    """The stroke in the middle of the box beside a choice, against the box's side. None without a box."""
    left = choice.x - size * 2.8 if before else choice.right + size * 0.1
    _, strokes = strokes_in(ink, Box(left, choice.y - size * 0.5, size * 2.7, size * 2))
    box = max(strokes, key=lambda stroke: stroke.width * stroke.height, default=None)
    if box is None or min(box.width, box.height) < size * 0.9:
        return None
    middle = box.inset(box.width * 0.27, box.height * 0.27)
    return ink_length(ink[window(middle)]) / min(box.width, box.height)
