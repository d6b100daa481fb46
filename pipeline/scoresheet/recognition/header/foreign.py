"""The header of a form that we did not print: find its labels, then read what is written by each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.recognition import tesseract
from scoresheet.recognition.header.choices import find_choices, read_choice
from scoresheet.recognition.header.labels import Label, find_labels
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.header.strip import LINE, Picture, Strip, cut_strip, print_only, window
from scoresheet.recognition.header.values import read_value, strokes_in
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.grid import Grid

_REACH = {"Round": 3.0, "Board": 3.0, "Result": 9.0, "Date": 7.0, "White": 12.0, "Black": 12.0}
"""How far to the right of its label a value may run, in lines."""
_LEAST_HEIGHT = LINE * 0.25
_FILLERS = ("Number", "Name")
"""What may stand between a label and its value, as in `Round No.` and `White player`."""
_ENGLISH = ("date", "round", "rd", "rnd")


def read_foreign(
    grey: Picture,
    flat: Picture,
    grid: Grid,
    reader: Reader | None,
    players: Sequence[str],
    sides: Sequence[str],
) -> dict[str, FieldValue]:
    """Nothing without Tesseract."""
    strip = cut_strip(grey, flat, grid) if tesseract.is_installed() else None
    if strip is None or (printed := print_only(strip)) is None:
        return {}
    labels, values = find_labels(printed), {}
    if choices := find_choices(labels):
        results = choices["1-0"]
        labels = [replace(one, meaning="Other") if _in_line(one.box, results) else one for one in labels]
        if chosen := read_choice(strip, choices):
            values["Result"] = chosen
    if reader is None:
        return values
    writing = strip.ink & (1 - strip.frames)
    for label in labels:
        writing[window(label.box.inset(-4, -2))] = 0
    fields = _Fields(strip, writing, labels, reader, players)
    light = next(side for side in sides if side != "Black")
    for label in labels:
        # White and Black also head the columns of moves, and the signatures below them.
        heads_moves = label.meaning in ("White", "Black") and label.box.bottom > strip.table_top - LINE * 1.1
        tag = light if label.meaning == "White" else label.meaning
        wanted = label.meaning in _REACH and not heads_moves and tag not in values
        if wanted and (value := fields.read(label, tag)):
            values[tag] = value
    return values


def _in_line(a: Box, b: Box) -> bool:
    return abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) * 0.8


@dataclass(frozen=True, eq=False)
class _Fields:
    """A strip's labels, and the ink that is not a label or a line."""

    strip: Strip
    writing: Picture
    labels: Sequence[Label]
    reader: Reader
    players: Sequence[str]

    def read(self, label: Label, tag: str) -> FieldValue | None:
        for band in self._bands(label):
            if not (clusters := self._clusters(band, 2.0 if label.meaning in ("White", "Black") else 1.0)):
                continue
            written = clusters[0]
            if self._is_leftover(written):
                continue
            band = band._replace(width=written.right + 2 - band.x)
            value = self._value(tag, band)
            if tag == "Result" and not (value and value.sure):
                value = self._two_scores(band, written) or value
            if value is None:
                continue
            beyond = Box(written.right, written.y, LINE * 0.6, written.height)
            cut_off = self.strip.off_paper[window(beyond)].any()
            # More ink in the line may be the other printed results; and a disc count is no result in chess.
            odd = tag == "Result" and (len(clusters) > 1 or value.text not in CIRCLED_RESULTS)
            # What is left of an upright rule reads as a 1.
            ruled = any(box.width < box.height * 0.3 for box in self._strokes(band))
            return FieldValue(value.text, value.sure and not (cut_off or odd or ruled))
        return None

    def _in_line_with(self, box: Box) -> list[Label]:
        return [label for label in self.labels if _in_line(label.box, box)]

    def _is_leftover(self, stroke: Box) -> bool:
        """Whether this is a piece of a box's wall, or a label's bracket or colon."""
        near = stroke.inset(-8, -4)
        ends_label = any(near.x < one.box.right < near.right for one in self._in_line_with(stroke))
        return stroke.width < LINE / 6 and (ends_label or bool(self.strip.frames[window(near)].any()))

    def _value(self, tag: str, band: Box) -> FieldValue | None:
        # Only English forms may put the month first.
        day_first = any(one.meaning in ("Date", "Round") and one.text not in _ENGLISH for one in self.labels)
        picture = self.strip.picture
        return read_value(
            tag, picture, self.writing, band, _LEAST_HEIGHT, self.reader, self.players, day_first
        )

    def _two_scores(self, band: Box, written: Box) -> FieldValue | None:
        """A result in two boxes: White's score, and Black's under it."""
        below = Box(written.x - LINE * 0.4, written.bottom + 4, written.width + LINE * 0.8, LINE * 1.4)
        if written.width > LINE * 1.2 or not self._clusters(below, 1.0):
            return None
        first, second = self._value("Score", band), self._value("Score", below)
        if first and second and (result := f"{first.text}-{second.text}") in CIRCLED_RESULTS:
            return FieldValue(result, first.sure and second.sure)
        return None

    def _strokes(self, band: Box) -> list[Box]:
        return sorted(box for box in strokes_in(self.writing, band)[1] if box.height >= _LEAST_HEIGHT)

    def _clusters(self, band: Box, gap: float) -> list[Box]:
        """The writing in a band, from the left, split at gaps of more than `gap` lines."""
        clusters: list[Box] = []
        for stroke in self._strokes(band):
            if clusters and stroke.x - clusters[-1].right <= gap * LINE:
                stroke = clusters.pop().joined(stroke)
            clusters.append(stroke)
        return clusters

    def _bands(self, label: Label) -> Iterator[Box]:
        """Where the value may be: after the label, or else under it."""
        box, reach = label.box, _REACH[label.meaning] * LINE
        others = [one.box for one in self.labels if one is not label and one.meaning not in _FILLERS]
        start = box.right
        for filler in sorted(one.box for one in self._in_line_with(box) if one.meaning in _FILLERS):
            start = filler.right if start - 2 < filler.x < start + LINE * 0.8 else start
        end = min([start + reach, *(other.x for other in others if _in_line(other, box) and other.x > box.x)])
        # The wall of the label's box ends the value, unless it is where the value's own box begins.
        ahead = Box(start + LINE * 0.6, box.y, end - start - LINE * 0.6, box.height * 0.7)
        walls = np.flatnonzero(self.strip.frames[window(ahead)].all(axis=0))
        if len(walls) and label.meaning != "Date":
            end = ahead.x + walls[0]
        yield Box(start + 2, box.y - LINE * 0.35, end - start - 2, box.height + LINE * 0.55)
        under = Box(
            box.x - LINE * 0.4, box.bottom, max(box.width + LINE, min(end - box.x, reach / 2)), LINE * 1.15
        )
        blocked = any(
            under.x < o.right and o.x < under.right and 0 < o.y - box.bottom < LINE * 0.8 for o in others
        )
        # Ink that runs over the band's ends is other print, which Tesseract was not shown or could not read.
        runs = self._clusters(under.inset(-LINE, 0), 0.4)
        blocked |= label.meaning in ("Round", "Board") and any(run.width > under.width * 0.9 for run in runs)
        if not blocked and not box.y < self.strip.table_top < under.bottom + LINE * 0.4:
            yield under
