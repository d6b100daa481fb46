"""A foreign form's printed results, one of which is ringed or has its box ticked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.recognition.header_labels import Word
from scoresheet.recognition.header_marks import Reading, choose_marked, ink_length

_BOX_OUTLINE, _LEAST_MARK = 2.5, 1.6
"""Lengths of stroke in heights of the print: under that of an empty box, and that of a small tick."""


def find_choices(words: Sequence[Word]) -> dict[str, Box]:
    """The three results on one line, or nothing. One that a mark made unreadable is placed by the others."""
    named = [(word.meaning, word.box) for word in words if word.meaning in ("1-0", "0-1")]
    named += [("1/2-1/2", word.box) for word in words if word.meaning == "Draw"]
    for side, won in permutations(words, 2):
        near = (
            abs(won.box.x - side.box.right) < side.box.height * 1.5
            and abs(won.box.y - side.box.y) < side.box.height
        )
        if near and side.meaning in ("White", "Black") and won.meaning == "Won":
            result = "1-0" if side.meaning == "White" else "0-1"
            named.append((result, side.box._replace(width=won.box.right - side.box.x)))
    for _, first in named:
        line = {
            str(result): box for result, box in named if abs(box.centre[1] - first.centre[1]) < first.height
        }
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


def read_choice(ink: NDArray[np.uint8], choices: Mapping[str, Box]) -> Reading | None:
    """`ink` has the form's rules taken out."""
    size = float(np.median([box.height for box in choices.values()]))

    def length(x: float, y: float, width: float, height: float) -> float:
        top, bottom, left, right = (max(0, round(edge)) for edge in (y, y + height, x, x + width))
        return ink_length(ink[top:bottom, left:right]) / size

    boxes, gap = list(choices.values()), size * 0.25
    above = [length(box.x, box.y - gap - size, box.width, size) for box in boxes]
    below = [length(box.x, box.bottom + gap, box.width, size) for box in boxes]
    before = [length(box.x - gap - 2.6 * size, box.y - size * 0.7, 2.6 * size, size * 2.4) for box in boxes]
    after = [length(box.right + gap, box.y - size * 0.7, 2.6 * size, size * 2.4) for box in boxes]
    # Tick boxes stand on the side where every choice has one. What all three have is print.
    ticks = max(before, after, key=min)
    parts = np.array([above, below, ticks] if min(ticks) > _BOX_OUTLINE else [above, below])
    marks = (parts - parts.min(axis=1, keepdims=True)).sum(axis=0)
    return choose_marked(dict(zip(choices, marks.tolist(), strict=True)), _LEAST_MARK)
