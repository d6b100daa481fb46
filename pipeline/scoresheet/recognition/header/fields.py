"""Where the writing that belongs to a foreign form's label is, and what it says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import CIRCLED_RESULTS, Box
from scoresheet.forms.labels import bare
from scoresheet.recognition.header import ocr
from scoresheet.recognition.header.dates import date_in_words, read_date
from scoresheet.recognition.header.labels import Label, Print, in_line
from scoresheet.recognition.header.lines import Line, figures_after, read_line
from scoresheet.recognition.header.names import read_name
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.header.strip import LINE, Picture, Strip, window
from scoresheet.recognition.header.values import FIGURE_TAGS, read_figures
from scoresheet.recognition.header.writing import Views, strokes_in, writing_in
from scoresheet.recognition.reader import Reader

_LIKE_LABEL = 0.8
"""One wrong letter in five."""
_SIZES = {
    "Round": (3.5, 1.0),
    "Board": (3.5, 1.0),
    "Elo": (5.0, 1.0),
    "Result": (9.0, 2.2),
    "Date": (12.0, 2.2),
}
_NAME_SIZE = (14.0, 2.2)
"""In lines: how far to the right of its label a value may run, and the widest gap within it."""
_LEAST_HEIGHT = LINE * 0.25
_FILLERS = ("Number", "Name")
"""What may stand between a label and its value, as in `Round No.` and `White player`."""
_MARGINS, _WIDENED = (0.15, 0.3), 1.2
"""A label and its value are read together, with these shares of their height above and below, and widened
so that each thin figure has a frame to itself."""


def _without_ones(strip: Strip, labels: Sequence[Label]) -> Picture:
    """The frames, less each 1 that reaches from its line to the one above.

    A wall has another in its row, or a label close behind it.
    """
    frames = strip.frames.copy()
    for label in (label for label in labels if label.meaning in ("Round", "Board")):
        rows = window(label.box.inset(0, label.box.height * 0.2))[0]
        columns = np.flatnonzero(frames[rows].all(axis=0))
        if len(columns) and np.ptp(columns) < LINE / 3:
            one = Box(int(columns[0]), label.box.y, int(np.ptp(columns)) + 1, label.box.height)
            if not any(in_line(other.box, one) and 0 < other.box.x - one.x < LINE for other in labels):
                frames[window(one.inset(-3, -LINE * 0.6))] = 0
    return frames


class Fields:
    """A strip with its labels."""

    def __init__(self, strip: Strip, found: Print, reader: Reader, players: Sequence[str]) -> None:
        self._found, self._labels, self._reader, self._players = found, found.labels, reader, players
        self._strip = strip = replace(strip, frames=_without_ones(strip, found.labels))
        self._ink, self._picture = strip.ink & (1 - strip.frames), strip.undotted.copy()
        for label in found.labels:
            area = window(label.box.inset(-3, -2))
            self._ink[area], self._picture[area] = 0, self._picture[area].max(initial=0)

    def read(self, label: Label, tag: str) -> FieldValue | None:
        value = self._by_label(label, tag)
        if tag == "Result" and not (value and value.sure):
            return self._two_scores(label) or value
        return value

    def _by_label(self, label: Label, tag: str) -> FieldValue | None:
        reach, gap = _SIZES.get(label.meaning, _NAME_SIZE)
        passed_over = False
        for band in self._bands(label, reach * LINE):
            if not (clusters := self._clusters(band, gap)):
                continue
            written = clusters[0]
            if (top := written.y + written.height * 0.2) < band.y and tag == "Date":
                band = band.joined(band._replace(y=top))  # tall writing often climbs
                written = self._clusters(band, gap)[0]
            if written.y > label.box.bottom and written.height < label.box.height * 1.15:
                continue  # a label that is not known
            if not tag.endswith(FIGURE_TAGS):
                value = self._name(label, band._replace(x=written.x - 2, width=written.width + 4))
            else:
                value = self._figures(tag, label, band, written)
            if value is None:
                passed_over = True  # what is under the label may then be another field's
                continue
            beyond = Box(written.right, written.y, LINE * 0.6, written.height)
            cut_off = self._strip.off_paper[window(beyond)].any()
            # More ink in the line may be the other printed results; and a disc count is no result in chess.
            odd = tag == "Result" and (len(clusters) > 1 or value.text not in CIRCLED_RESULTS)
            return FieldValue(value.text, value.sure and not (cut_off or odd or passed_over))
        return None

    def _name(self, label: Label, band: Box) -> FieldValue | None:
        writing = writing_in(self._picture, self._ink, band, _LEAST_HEIGHT)
        name = read_name(writing.as_line(sizes=1), self._players) if writing else None
        # Under an empty field, its label comes again as the heading of a column.
        is_heading = (
            name and not name.sure and get_close_matches(bare(name.text), [label.text], 1, _LIKE_LABEL)
        )
        return None if is_heading else name

    def _figures(self, tag: str, label: Label, band: Box, written: Box) -> FieldValue | None:
        """Read in its line as that stands, and cut out of it. Cleaning can take away part of a figure."""
        read = self._in_context(label, band, written)
        if tag == "Date" and (date := date_in_words([line for line, _ in read], band)):
            return date
        start = band.x if band.x > label.box.right else 0
        has_digit = any(char.isdigit() for line, _ in read for char in line.text)
        if written.right < start + LINE * 0.4 and not has_digit:
            return None  # the label's own last letter, whose stem would be read as a 1
        whole = Views([figures_after(*one, label.text, start) for one in read], ocr.alphabet())
        band = band._replace(x=written.x - 2, width=written.width + 4)
        if (writing := writing_in(self._picture, self._ink, band, _LEAST_HEIGHT)) is None:
            return None
        models = [[whole, writing.as_line()], [writing.as_cell(self._reader)]]
        if tag == "Date":
            return read_date(self._strip, self._found, models)
        value = read_figures(tag, models)
        has_dash = tag == "Result" and "-" in models[1][0].text()
        if value and value.text in ("1-0", "0-1") and not (has_dash or "-" in whole.text()):
            return FieldValue(value.text, False)  # one player's score, and its correction
        if value and any(map(self._hangs_from_rule, self._strokes(band))):
            # In a whole line, a rule is seldom read as a digit; and no dash follows one.
            return FieldValue(
                value.text, value.sure and (has_dash or all("1" in line.text for line, _ in read))
            )
        return value

    def _in_context(self, label: Label, band: Box, written: Box) -> list[tuple[Line, NDArray[np.float32]]]:
        """Two readings of the writing with the label before it: one as high as the detector's line."""
        # The last figure may have been taken for part of the box's wall.
        whole = written._replace(
            width=max(written.width, min(written.width + LINE / 2, band.right - written.x))
        )
        whole = (whole.joined(label.box) if band.x > label.box.right else whole).inset(-LINE / 6, 0)
        close, wide = (whole.inset(0, -margin * whole.height) for margin in _MARGINS)
        x, y = written.centre
        for box in (line.box for line in self._found.lines):
            if box.x < x < box.right and box.y < y < box.bottom:
                wide = whole._replace(y=box.y, height=box.height)
        return [
            read_line(self._strip.undotted, close, _WIDENED),
            read_line(self._strip.picture, wide, _WIDENED),
        ]

    def _two_scores(self, label: Label) -> FieldValue | None:
        """A result in two boxes, White's above Black's: beside the label, under it, or either side of it."""
        box = label.box
        beside = Box(box.right + 2, box.y - LINE * 0.6, LINE * 1.6, LINE * 2.4)
        under = Box(box.centre[0] - LINE * 0.8, box.bottom, LINE * 1.6, LINE * 3.4)
        around = under._replace(y=box.y - LINE * 1.5, height=box.height + LINE * 3)
        results = [result for column in (beside, under, around) if (result := self._scores_in(column))]
        best = max(results, key=lambda result: result.sure, default=None)
        return best and FieldValue(best.text, best.sure and all(one.text == best.text for one in results))

    def _scores_in(self, column: Box) -> FieldValue | None:
        boxes: list[Box] = []
        for stroke in sorted(self._strokes(column), key=lambda stroke: stroke.y):
            boxes.append(boxes.pop().joined(stroke) if boxes and stroke.y < boxes[-1].bottom - 4 else stroke)
        if len(boxes) != 2 or max(box.width for box in boxes) > LINE * 1.2:
            return None
        first, second = (
            writing and read_figures("Score", [[writing.as_line()], [writing.as_cell(self._reader)]])
            for writing in (
                writing_in(self._picture, self._ink, box.inset(-2, -2), _LEAST_HEIGHT) for box in boxes
            )
        )
        if first and second and (result := f"{first.text}-{second.text}") in CIRCLED_RESULTS:
            return FieldValue(result, first.sure and second.sure)
        return None

    def _hangs_from_rule(self, stroke: Box) -> bool:
        """What is left of an upright rule reads as a 1."""
        above = window(Box(stroke.x - 4, stroke.y - 5, stroke.width + 8, 7))
        ruled = self._strip.rules[above].any() or self._strip.frames[above].any()
        return bool(ruled) and stroke.width < stroke.height * 0.25

    def _is_leftover(self, stroke: Box) -> bool:
        """Whether this is a piece of a box's wall, of the paper's edge, or of a label's last letter."""
        labels = (one.box for one in self._in_line_with(stroke))
        ends_label = any(abs(stroke.x - box.right) < 5 and stroke.height < box.height * 1.2 for box in labels)
        beside = window(stroke.inset(-4, stroke.height * 0.3))
        at_edge = self._strip.off_paper[window(stroke.inset(-LINE / 2, 0))].any()
        return stroke.width < LINE / 6 and bool(ends_label or at_edge or self._strip.frames[beside].any())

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
        in_table = any(
            box.y < y < box.bottom + LINE * 1.2 for y in (self._strip.table_top, self._strip.foot_top)
        )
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
