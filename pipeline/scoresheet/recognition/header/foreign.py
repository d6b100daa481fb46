"""The header of a form that we did not print: find its labels, then read what is written by each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.recognition.header.choices import find_choices, read_choice
from scoresheet.recognition.header.labels import Word, find_words, has_tesseract
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.header.strip import LINE, Picture, Strip, cut_strip, print_only, window
from scoresheet.recognition.header.values import read_value, strokes_in

if TYPE_CHECKING:
    from scoresheet.recognition.reader import Reader
    from scoresheet.scanning.grid import Grid

_REACH = {"Round": 3.0, "Board": 3.0, "Result": 9.0, "Date": 7.0, "White": 12.0, "Black": 12.0}
"""How far to the right of its label a value may run, in lines."""
_LEAST_HEIGHT = LINE * 0.25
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
    strip = cut_strip(grey, flat, grid) if has_tesseract() else None
    if strip is None or (printed := print_only(strip)) is None:
        return {}
    words = [word for word in find_words(printed) if word.meaning]
    readings = {}
    if choices := find_choices(words):
        words = [replace(w, meaning="Other") if _in_line(w.box, choices["1-0"]) else w for w in words]
        if chosen := read_choice(strip, choices):
            readings["Result"] = chosen
    if reader is None:
        return readings
    writing = strip.ink & (1 - strip.frames)
    for word in words:
        writing[window(word.box.inset(-4, -2))] = 0
    fields = _Fields(strip, writing, words, reader, players)
    for word in words:
        # White and Black also head the columns of moves, and the signatures below them.
        heads_moves = word.meaning in ("White", "Black") and word.box.bottom > strip.table_top - LINE * 1.1
        tag = (
            next(side for side in sides if side != "Black") if word.meaning == "White" else str(word.meaning)
        )
        if (
            word.meaning in _REACH
            and not heads_moves
            and tag not in readings
            and (value := fields.read(word, tag))
        ):
            readings[tag] = value
    return readings


def _in_line(a: Box, b: Box) -> bool:
    return abs(a.centre[1] - b.centre[1]) < max(a.height, b.height) * 0.8


@dataclass(frozen=True, eq=False)
class _Fields:
    """A strip's labels, and the ink that is not a label or a line."""

    strip: Strip
    writing: Picture
    words: Sequence[Word]
    reader: Reader
    players: Sequence[str]

    def read(self, label: Word, tag: str) -> FieldValue | None:
        for band in self._bands(label):
            if not (clusters := self._clusters(band, 2.0 if label.meaning in ("White", "Black") else 1.0)):
                continue
            written = clusters[0]
            if self._is_leftover(written):
                continue
            band = band._replace(width=written.right + 2 - band.x)
            reading = self._value(tag, band)
            if tag == "Result" and not (reading and reading.sure):
                reading = self._two_scores(band, written) or reading
            if reading is None:
                continue
            cut_off = self.strip.off_paper[
                window(Box(written.right, written.y, LINE * 0.6, written.height))
            ].any()
            # More ink in the line may be the other printed results; and a disc count is no result in chess.
            odd = tag == "Result" and (len(clusters) > 1 or reading.text not in CIRCLED_RESULTS)
            # What is left of an upright rule reads as a 1.
            ruled = any(box.width < box.height * 0.3 for box in self._strokes(band))
            return FieldValue(reading.text, reading.sure and not (cut_off or odd or ruled))
        return None

    def _is_leftover(self, stroke: Box) -> bool:
        """Whether this is a piece of a box's wall, or a label's bracket or colon."""
        near = stroke.inset(-8, -4)
        ends_label = any(_in_line(w.box, stroke) and near.x < w.box.right < near.right for w in self.words)
        return stroke.width < LINE / 6 and (ends_label or bool(self.strip.frames[window(near)].any()))

    def _value(self, tag: str, band: Box) -> FieldValue | None:
        # Only English forms may put the month first.
        day_first = any(
            word.meaning in ("Date", "Round") and word.text not in _ENGLISH for word in self.words
        )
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
                last = clusters.pop()
                top, right, bottom = (
                    min(last.y, stroke.y),
                    max(last.right, stroke.right),
                    max(last.bottom, stroke.bottom),
                )
                stroke = Box(last.x, top, right - last.x, bottom - top)
            clusters.append(stroke)
        return clusters

    def _bands(self, label: Word) -> Iterator[Box]:
        """Where the value may be: after the label, or else under it."""
        box, reach = label.box, _REACH[str(label.meaning)] * LINE
        others = [word.box for word in self.words if word is not label and word.meaning != "Number"]
        start = box.right
        for filler in sorted(w.box for w in self.words if w.meaning == "Number" and _in_line(w.box, box)):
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
