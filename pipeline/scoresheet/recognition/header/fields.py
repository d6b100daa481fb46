"""Where the writing that belongs to a foreign form's label is, and what it says."""

from collections.abc import Iterator, Sequence

import numpy as np

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.recognition.header.labels import Label, in_line
from scoresheet.recognition.header.names import read_name
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.header.strip import LINE, Strip, window
from scoresheet.recognition.header.values import FIGURE_TAGS, read_figures
from scoresheet.recognition.header.writing import strokes_in, writing_in
from scoresheet.recognition.reader import Reader

_SIZES = {
    "Round": (3.5, 1.0),
    "Board": (3.5, 1.0),
    "Elo": (5.0, 1.0),
    "Result": (9.0, 2.2),
    "Date": (9.0, 2.2),
}
_NAME_SIZE = (14.0, 2.2)
"""In lines: how far to the right of its label a value may run, and the widest gap within it."""
_LEAST_HEIGHT = LINE * 0.25
_FILLERS = ("Number", "Name")
"""What may stand between a label and its value, as in `Round No.` and `White player`."""
_ENGLISH = ("date", "round", "rd", "rnd")


class Fields:
    """A strip with its labels."""

    def __init__(self, strip: Strip, labels: Sequence[Label], reader: Reader, players: Sequence[str]) -> None:
        self._strip, self._labels, self._reader, self._players = strip, labels, reader, players
        self._ink, self._picture = strip.ink & (1 - strip.frames), strip.undotted.copy()
        for label in labels:
            area = window(label.box.inset(-3, -2))
            self._ink[area], self._picture[area] = 0, self._picture[area].max(initial=0)
        # Only English forms may put the month first.
        self._day_first = any(one.meaning in ("Date", "Round") and one.text not in _ENGLISH for one in labels)

    def read(self, label: Label, tag: str) -> FieldValue | None:
        reach, gap = _SIZES.get(label.meaning, _NAME_SIZE)
        for band in self._bands(label, reach * LINE):
            if not (clusters := self._clusters(band, gap)):
                continue
            written = clusters[0]
            if (top := written.y + written.height * 0.2) < band.y and tag == "Date":
                band = band.joined(band._replace(y=top))  # tall writing often climbs
                written = self._clusters(band, gap)[0]
            if written.y > label.box.bottom and written.height < label.box.height * 1.15:
                continue  # a label that is not known
            band = band._replace(x=written.x - 2, width=written.width + 4)
            value = self._value(tag, band)
            if tag == "Result" and not (value and value.sure):
                value = self._two_scores(label, band, written) or value
            if value is None:
                continue
            beyond = Box(written.right, written.y, LINE * 0.6, written.height)
            cut_off = self._strip.off_paper[window(beyond)].any()
            # More ink in the line may be the other printed results; and a disc count is no result in chess.
            odd = tag == "Result" and (len(clusters) > 1 or value.text not in CIRCLED_RESULTS)
            ruled = tag != "Date" and any(map(self._hangs_from_rule, self._strokes(band)))
            return FieldValue(value.text, value.sure and not (cut_off or odd or ruled))
        return None

    def _value(self, tag: str, band: Box) -> FieldValue | None:
        if (writing := writing_in(self._picture, self._ink, band, _LEAST_HEIGHT)) is None:
            return None
        if tag.endswith(FIGURE_TAGS):
            return read_figures(tag, [writing.as_line(), writing.as_cell(self._reader)], self._day_first)
        return read_name(writing.as_line(sizes=1), self._players)

    def _two_scores(self, label: Label, band: Box, written: Box) -> FieldValue | None:
        """A result in two boxes, White's above Black's: both beside the label, or with the label between."""
        if written.width > LINE * 1.2:
            return None
        column = Box(written.x - LINE * 0.4, written.bottom + 4, written.width + LINE * 0.8, LINE * 1.4)
        bands = [band, column]
        if not self._strokes(column) and written.y > label.box.bottom:
            bands = [column._replace(y=label.box.y - column.height), band]
        first, second = (self._value("Score", band) for band in bands)
        if first and second and (result := f"{first.text}-{second.text}") in CIRCLED_RESULTS:
            return FieldValue(result, first.sure and second.sure)
        return None

    def _hangs_from_rule(self, stroke: Box) -> bool:
        """What is left of an upright rule reads as a 1."""
        above = window(Box(stroke.x - 4, stroke.y - 5, stroke.width + 8, 7))
        ruled = self._strip.rules[above].any() or self._strip.frames[above].any()
        return bool(ruled) and stroke.width < stroke.height * 0.25

    def _is_leftover(self, stroke: Box) -> bool:
        """Whether this is a piece of a box's wall, or of a label's last letter."""
        labels = (one.box for one in self._in_line_with(stroke))
        ends_label = any(abs(stroke.x - box.right) < 5 and stroke.height < box.height * 1.2 for box in labels)
        beside = window(stroke.inset(-4, stroke.height * 0.3))
        return stroke.width < LINE / 6 and (ends_label or bool(self._strip.frames[beside].any()))

    def _in_line_with(self, box: Box) -> list[Label]:
        return [label for label in self._labels if in_line(label.box, box)]

    def _strokes(self, band: Box) -> list[Box]:
        strokes = strokes_in(self._ink, band)[1]
        return sorted(box for box in strokes if box.height >= _LEAST_HEIGHT and not self._is_leftover(box))

    def _clusters(self, band: Box, gap: float) -> list[Box]:
        """The writing in a band, from the left, split at gaps of more than `gap` lines."""
        clusters: list[Box] = []
        for stroke in self._strokes(band):
            if clusters and stroke.x - clusters[-1].right <= gap * LINE:
                stroke = clusters.pop().joined(stroke)
            clusters.append(stroke)
        return clusters

    def _bands(self, label: Label, reach: float) -> Iterator[Box]:
        """Where the value may be: after the label, or else under it."""
        box, start = label.box, label.box.right
        fillers = []
        for one in sorted(self._in_line_with(box), key=lambda one: one.box):
            if one.meaning in _FILLERS and box.x < one.box.x < start + LINE * 0.8:
                start = max(start, one.box.right)
                fillers.append(one)
        # A lone letter among the writing is often taken for the N of a number.
        others = [one.box for one in self._labels if one not in (label, *fillers) and len(one.text) > 1]
        end = min([start + reach, *(other.x for other in others if in_line(other, box) and other.x > box.x)])
        # The wall of the label's box ends the value, unless it is where the value's own box begins.
        ahead = Box(start + LINE * 0.6, box.y, end - start - LINE * 0.6, box.height * 0.7)
        walls = np.flatnonzero(self._strip.frames[window(ahead)].all(axis=0))
        if len(walls) and label.meaning != "Date":
            end = ahead.x + walls[0]
        yield Box(start + 2, box.y - LINE * 0.35, end - start - 2, box.height + LINE * 0.6)
        under = Box(box.x, box.bottom, max(box.width + LINE * 0.6, min(end - box.x, reach * 0.7)), LINE * 1.2)
        under = under.joined(under._replace(x=box.x - LINE * 0.4))
        if label.meaning == "Result":
            under = under.joined(Box(box.x - LINE * 1.3, box.bottom, box.width + LINE * 2.6, LINE * 1.6))
        has_line = self._is_ruled(Box(start + LINE * 0.3, 0, LINE, 0), box) and not self._is_ruled(box, box)
        in_table = box.y < self._strip.table_top < box.bottom + LINE * 1.2
        if not (has_line or in_table or self._is_taken(under, others)):
            yield under

    def _is_ruled(self, span: Box, label: Box) -> bool:
        """Whether there is a line to write on, along the span, at the label's foot."""
        area = window(Box(span.x, label.bottom - 4, span.width, LINE * 0.3))
        columns = (self._strip.rules[area] | self._strip.frames[area]).any(axis=0)
        return bool(columns.sum() > span.width * 0.35)

    def _is_taken(self, band: Box, labels: Sequence[Box]) -> bool:
        """Whether the band under a label is another field's: that one's label or writing lies across it."""
        runs = self._clusters(band.inset(-LINE, 0), 0.4)
        if any(run.x < edge < run.right for run in runs for edge in (band.x - 8, band.right + 8)):
            return True
        reach = max((stroke.centre[1] for stroke in self._strokes(band)), default=band.y) + LINE * 0.3
        return any(
            band.x - LINE * 0.5 < box.right and box.x < band.right and band.y < box.y < reach
            for box in labels
        )
