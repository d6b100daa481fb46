"""Dates that are found in whole lines of text: those with a month's name, and those without a label."""

import re
from collections.abc import Sequence
from itertools import chain

from scoresheet.forms.geometry import Box
from scoresheet.forms.labels import bare, vocabulary
from scoresheet.recognition.header import ocr
from scoresheet.recognition.header.figures import ANY_ORDER, Order, playable_day
from scoresheet.recognition.header.labels import Label, Print, in_line
from scoresheet.recognition.header.lines import Line, read_line
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.header.strip import LINE, Strip
from scoresheet.recognition.header.values import read_figures
from scoresheet.recognition.header.writing import Views
from scoresheet.tags.dates import misread_month

_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?", r"(?P<month>[^\W\d]\w+?[^\W\d])"
_YEAR = r"(?P<year>(?:19|20)\d\d|(?<!\d)\d\d)(?=\D*$)"
_IN_WORDS = [
    re.compile(rf"(?<![\d-]){_DAY}\W*(?:de(?![csz]e?m)|of)?{_MONTH}(?:del?)?\W*{_YEAR}", re.I),
    re.compile(rf"{_MONTH}\W*{_DAY}\W*{_YEAR}", re.I),
]
"""In text without spaces, which the reader drops and adds."""
_IN_FIGURES = re.compile(r"(?!1.?2.?1.?2$)(\d{1,4}([./-])\d\d?\2|\d\d?/\d\d?1|\d\d?1\d\d?/)\d{2,4}")
"""One slash may have been read as a 1. Two halves are no date."""
_AS_LETTERS = str.maketrans("0156", "olsb")
_LEAST_CHANCE = 0.8
"""Of each digit of a sure date in words. Those of three real dates had 0.96 or more."""
_MARGINS = (-0.12, 0.0, 0.15)
"""Against its height: a line is read with each of these around it, and the readings must agree."""
_AMERICAN, _MOST_TITLES = re.compile("uscf|^uschess|wwwuschess|unitedstateschess"), 8
_WIDEST_GAP, _MOST_PARTS = LINE * 1.5, 3
"""Between the parts of one date; and how many the detector may make of it."""
_ENGLISH, _YEAR_FIRST = ("date", "round", "rd", "rnd"), ("nianyueri", "riqi", "rifu", "rond", "fordulo")
"""Labels of dates and rounds, bare. The second are Japanese, Chinese, Swedish and Hungarian."""


def date_orders(labels: Sequence[Label]) -> tuple[Order, ...]:
    """The orders of day, month and year that are usual in the language of a form's labels."""
    words = {label.text for label in labels if label.meaning in ("Date", "Round")}
    if words.intersection(_YEAR_FIRST):
        return "ymd", "dmy"
    return ("dmy",) if words.difference(_ENGLISH) else ANY_ORDER


def read_date(strip: Strip, found: Print, models: Sequence[Sequence[Views]]) -> FieldValue | None:
    """In figures. Where the day and the month could change places, the print may show a form is American."""
    orders = date_orders(found.labels)
    date = read_figures("Date", models, orders)
    if date and not date.sure and orders == ANY_ORDER and int(date.text[-2:]) <= 12:
        titles = (read_line(strip.picture, box)[0] for box in found.unread[:_MOST_TITLES])
        if any(_AMERICAN.search(bare(line.text)) for line in chain(found.lines, titles)):
            return read_figures("Date", models, ("mdy",))
    return date


def date_in_words(lines: Sequence[Line], span: Box) -> FieldValue | None:
    """From several readings of `span`. Sure if two give it, one with clear digits, and none differs."""
    found = [value for line in lines if (value := _in_words(line, span))]
    best = max(found, key=lambda value: value.sure, default=None)
    return best and FieldValue(
        best.text, best.sure and len(found) > 1 and len({one.text for one in found}) == 1
    )


def _in_words(line: Line, span: Box) -> FieldValue | None:
    kept = [
        n
        for n, middle in enumerate(line.middles)
        if span.x < middle < span.right and line.text[n] not in " _"
    ]
    text = "".join(line.text[n] for n in kept)
    for match in filter(None, (shape.search(text) for shape in _IN_WORDS)):
        for date in playable_day(
            match["year"], str(misread_month(match["month"].translate(_AS_LETTERS))), match["day"]
        ):
            digits = [kept[n] for part in ("day", "year") for n in range(*match.span(part))]
            # Other figures may be the first of a span of days.
            alone = not re.search(r"\d", text[: match.start()])
            return FieldValue(date, alone and bool(line.chances[digits].min() > _LEAST_CHANCE))
    return None


def unlabelled_date(strip: Strip, found: Print) -> FieldValue | None:
    """A date that stands by itself above the table. Two of them give only a guess."""
    dates = []
    for box, text in _runs([line for line in found.lines if line.box.centre[1] < strip.foot_top]):
        in_words = any(shape.fullmatch(text) for shape in _IN_WORDS)
        if not (in_words or _IN_FIGURES.fullmatch(text)):
            continue
        read = [read_line(strip.picture, box.inset(-4, -margin * box.height), 1.2) for margin in _MARGINS]
        if in_words:
            date = date_in_words([line for line, _ in read], box.inset(-4, 0))
        else:
            date = read_date(strip, found, [[Views([frames for _, frames in read], ocr.alphabet())]])
        dates += [date] if date else []
    return FieldValue(dates[0].text, dates[0].sure and len(dates) == 1) if dates else None


def _runs(lines: Sequence[Line]) -> list[tuple[Box, str]]:
    """The text between labels, without spaces. The detector parts a line at any wide gap."""
    runs: list[tuple[Box, str]] = []
    open_runs: list[tuple[Box, str, int]] = []
    for line in sorted(lines, key=lambda line: line.box):
        box, text = line.box, line.text
        for word in re.finditer(r"[^\W\d]{3,}", text):
            if word.start() and bare(word[0]) in vocabulary("on_forms"):
                box, text = box._replace(width=line.middles[word.start() - 1] - box.x), text[: word.start()]
                break
        text = text.replace(" ", "").strip("._")
        ending = [(box, text, 1)] + [
            (one.joined(box), words + text, parts + 1)
            for one, words, parts in open_runs
            if in_line(one, box) and abs(box.x - one.right) < _WIDEST_GAP
        ]
        runs += [(one, words) for one, words, _ in ending]
        open_runs += [run for run in ending if run[2] < _MOST_PARTS]
    # `5 May 2024` is also found within `15 May 2024`.
    texts = {text for _, text in runs if text[:1].isdigit()}
    return [(box, text) for box, text in runs if not any(one != text and one.endswith(text) for one in texts)]
