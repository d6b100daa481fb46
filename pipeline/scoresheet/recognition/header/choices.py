"""A foreign form's printed results, one of which is ringed or has its box ticked."""

from collections.abc import Mapping, Sequence

import numpy as np

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.recognition.header.labels import Label, in_line
from scoresheet.recognition.header.pen_marks import FieldValue, choose_marked, ink_length
from scoresheet.recognition.header.strip import Picture, Strip, window
from scoresheet.recognition.header.writing import strokes_in
from scoresheet.tags.results import DRAW

_LEAST_TICK, _LEAST_ARC = 0.25, 0.35
"""Lengths of stroke: against the side of a box, and against the width of the ringed words."""
_RING_REACHES = (1.4, 4.0)
"""Against the height of the print: how far from its words a close ring lies, and a wide one."""
_FILLED, _FILLED_MARK = 0.65, 2.0
"""A box is filled in if its middle is darker than this against the paper. It counts as a cross that long."""
_WINNERS = {"White": "1-0", "Black": "0-1"}


def find_choices(labels: Sequence[Label]) -> dict[str, Box]:
    """The three results on one line, or nothing. One that a mark made unreadable is placed by the others."""
    named = [(label.meaning, label.box) for label in labels if label.meaning in CIRCLED_RESULTS]
    named += [(DRAW, label.box) for label in labels if label.meaning == "Draw"]
    sides = [label for label in labels if label.meaning in _WINNERS]
    for side in sides:
        box = side.box
        for won in (label.box for label in labels if label.meaning == "Won"):
            if abs(won.x - box.right) < box.height * 1.5 and abs(won.y - box.y) < box.height:
                box = box._replace(width=won.right - box.x)
        # `White`, `Black` and `Draw` need no more words.
        alongside = {one.meaning for one in labels if in_line(one.box, box)}
        if box != side.box or alongside >= {"Draw", *_WINNERS}:
            named.append((_WINNERS[side.meaning], box))
    for _, first in named:
        # The foot of a page is often curled.
        line = {
            result: box
            for result, box in named
            if abs(box.centre[1] - first.centre[1]) < first.height + abs(box.x - first.x) * 0.02
        }
        if len(line) >= 2:
            return _completed(line)
    return {}


def _completed(line: dict[str, Box]) -> dict[str, Box]:
    white, draw, black = (line.get(result) for result in CIRCLED_RESULTS)
    if white and black and not draw:
        # Without room between the two, the draw comes last.
        x = (white.x + black.x) / 2 if black.x - white.right > white.height * 4 else 2 * black.x - white.x
        line[DRAW] = white._replace(x=x).inset(-white.height * 0.4, 0)
    elif draw and (known := white or black) and not (white and black):
        line["0-1" if white else "1-0"] = known._replace(x=2 * draw.centre[0] - known.right)
    return line


def read_choice(strip: Strip, choices: Mapping[str, Box], labels: Sequence[Label]) -> FieldValue | None:
    """Sure for one ticked box, or one ring; a mark on only one side of a choice is a guess."""
    size = float(np.median([box.height for box in choices.values()]))
    ink = strip.ink.copy()
    for label in labels:
        ink[window(label.box.inset(-1, -2))] = 0
    # The head and the foot of the form only touch in the strip.
    is_foot = min(box.y for box in choices.values()) > strip.foot_top
    ink[slice(strip.foot_top) if is_foot else slice(strip.foot_top, None)] = 0
    boxes = _tick_boxes(ink, choices, size)
    ticks = {result: _tick(strip, box) for result, box in boxes.items()}
    if ticked := choose_marked(ticks, _LEAST_TICK):
        return ticked
    writing, guess = ink & (1 - strip.frames), None
    # A neighbour's box is not the side of a ring.
    for box in boxes.values():
        writing[window(box.inset(-2, -2))] = 0
    for reach in _RING_REACHES:
        ringed = _ringed(writing, choices, size, reach * size)
        if ringed and ringed.sure:
            return ringed
        guess = guess or (ringed if reach == _RING_REACHES[0] else None)
    return None if boxes else guess


def _ringed(writing: Picture, choices: Mapping[str, Box], size: float, reach: float) -> FieldValue | None:
    def arcs(box: Box) -> list[float]:
        wide, tall = box.inset(-size, 0), box.inset(0, -size * 0.2)
        level = (wide._replace(y=y, height=reach) for y in (tall.y - reach, tall.bottom))
        upright = (tall._replace(x=x, width=reach + size) for x in (box.x - reach - size, box.right))
        lengths = [ink_length(writing[window(side)]) for side in (*level, *upright)]
        return list(np.divide(lengths, [box.width, box.width, size * 2, size * 2]))

    # What all three have on one side of them is print.
    sides = np.array([arcs(box) for box in choices.values()])
    marks = dict(zip(choices, sides - sides.min(axis=0), strict=True))
    ringed = choose_marked({result: float(four[:2].sum()) for result, four in marks.items()}, _LEAST_ARC)
    if ringed is None:
        return None
    # A ring's top or bottom is often lost in a rule, or off the photo. Print above and below has no sides.
    seen = marks[ringed.text] > _LEAST_ARC
    return FieldValue(ringed.text, ringed.sure and bool(seen.sum() > 2))


def _tick_boxes(ink: Picture, choices: Mapping[str, Box], size: float) -> dict[str, Box]:
    """A box before each choice, or else one after each, or nothing."""
    before: dict[str, Box] = {}
    after: dict[str, Box] = {}
    for result, choice in choices.items():
        for boxes, left in ((before, choice.x - size * 2.8), (after, choice.right + size * 0.1)):
            strokes = strokes_in(ink, Box(left, choice.y - size * 0.5, size * 2.7, size * 2))[1]
            box = max(strokes, key=lambda stroke: stroke.width * stroke.height, default=None)
            if box and min(box.width, box.height) >= size * 0.8:
                boxes[result] = box
    if len(before) == 2 and len(after) < 2:
        # A box that is filled in has no outline. It lies as the others do.
        result, box = next(iter(before.items()))
        for other in choices.keys() - before.keys():
            x, y = np.subtract(choices[other][:2], choices[result][:2])
            before[other] = box._replace(x=box.x + x, y=box.y + y)
    return next((boxes for boxes in (before, after) if len(boxes) == len(choices)), {})


def _tick(strip: Strip, box: Box) -> float:
    """The stroke in the middle of a box, against the box's side."""
    middle = window(box.inset(box.width * 0.27, box.height * 0.27))
    paper = np.percentile(strip.picture[window(box.inset(-box.width, 0))], 80)
    if np.percentile(strip.picture[middle], 80) < _FILLED * paper:
        return _FILLED_MARK
    return ink_length(strip.ink[middle]) / min(box.width, box.height)
