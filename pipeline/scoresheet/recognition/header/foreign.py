"""The header of a form that we did not print: find its labels, then read what is written by each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoresheet.forms.geometry import CIRCLED_RESULTS
from scoresheet.recognition.header.choices import find_choices, read_choice
from scoresheet.recognition.header.dates import unlabelled_date
from scoresheet.recognition.header.fields import Fields
from scoresheet.recognition.header.labels import Label, find_labels, in_line
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.header.strip import LINE, Picture, cut_strip
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.grid import Grid


def read_foreign(
    grey: Picture, flat: Picture, grid: Grid, reader: Reader, players: Sequence[str], sides: Sequence[str]
) -> dict[str, FieldValue]:
    if (strip := cut_strip(grey, flat, grid)) is None:
        return {}
    found, values = find_labels(strip), {}
    labels = found.labels
    if choices := find_choices(labels):
        results = choices["1-0"]
        labels = [replace(one, meaning="Other") if in_line(one.box, results) else one for one in labels]
        if chosen := read_choice(strip, choices, labels):
            values["Result"] = chosen
    # Any other result among the labels is written by hand.
    labels = [label for label in labels if label.meaning not in CIRCLED_RESULTS]
    fields = Fields(strip, replace(found, labels=labels), reader, players)
    light = next(side for side in sides if side != "Black")
    above = [label for label in labels if label.box.y < strip.foot_top]
    wanted = [
        (label, label.meaning) for label in labels if label.meaning in ("Round", "Board", "Date", "Result")
    ]
    readings = {tag: [value] for tag, value in values.items()}
    for label, tag in (*wanted, *_players(above, light)):
        if value := fields.read(label, tag):
            readings.setdefault(tag, []).append(value)
    values = {tag: _agreed(some) for tag, some in readings.items()}
    if "Date" not in values and (date := unlabelled_date(strip, found)):
        # On a printed form, this may be some other date, such as the event's first day.
        is_form = any(one.meaning in ("Date", "Round", "Board", "Event") for one in labels)
        values["Date"] = FieldValue(date.text, date.sure and not is_form)
    return values


def _agreed(values: Sequence[FieldValue]) -> FieldValue:
    """A tag may have two labels, one of them misread. Two sure values that differ give only a guess."""
    sure = list(dict.fromkeys(value.text for value in values if value.sure))
    return FieldValue(sure[0], len(sure) == 1) if sure else values[0]


def _players(labels: Sequence[Label], light: str) -> Iterator[tuple[Label, str]]:
    """The labels of each side's name and rating, with their tags. Of two alike, the first is White's."""
    colours = [label for label in labels if label.meaning in ("White", "Black")]
    names = [
        label
        for label in labels
        if label.meaning == "Name"
        and not any(in_line(one.box, label.box) and _gap(one, label) < LINE for one in colours)
    ]
    if len(names) == 2:
        yield from zip(_in_order(*names), (light, "Black"), strict=True)
    else:
        # The colours come again above the columns of moves.
        first = {label.meaning: label for label in reversed(colours)}
        yield from ((label, light if colour == "White" else colour) for colour, label in first.items())
    if len(ratings := [label for label in labels if label.meaning == "Elo"]) == 2:
        yield from zip(_in_order(*ratings), (f"{light}Elo", "BlackElo"), strict=True)


def _gap(a: Label, b: Label) -> float:
    return max(a.box.x - b.box.right, b.box.x - a.box.right)


def _in_order(upper: Label, lower: Label) -> tuple[Label, Label]:
    """Side by side, either may be a little higher."""
    return (
        (lower, upper)
        if lower.box.right < upper.box.x and lower.box.y < upper.box.y + LINE * 0.7
        else (upper, lower)
    )
