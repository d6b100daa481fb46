"""What the figures written in a header field can mean."""

import datetime
import re
from contextlib import suppress
from itertools import combinations

from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.tags import DRAW, parse_count
from scoresheet.tags.dates import full_year

_PATTERNS = {
    "Round": r"[1-9]|[12]\d",
    "Board": r"[1-9]\d{0,2}|[1-9]\d?\.[1-9]",
    "Elo": r"[12]\d{3}|[4-9]\d\d",
}
_HALF = r"([1/]{1,2}2|0?\.5)"
_RESULTS = {"1-0": r"[1/][.-]*0", "0-1": r"0[.-]*[1/]", DRAW: rf"1/2|{_HALF}[.-]*{_HALF}"}
"""A 1 and a slash look alike."""
_RARE = {
    ("Round", ".."): 0.1,
    ("Board", r".*\..*"): 0.05,
    ("Board", ".."): 0.4,
    ("Board", "..."): 0.1,
    ("Elo", "..."): 0.1,
    ("Date", "(19|200).*"): 0.1,
}
"""Rough shares, which decide between readings such as 1 and 11."""
_EARLIEST_YEAR = 1950


def parse_figures(tag: str, text: str, day_first: bool = False) -> FieldValue | None:
    """The value that written figures stand for, if the tag can have it; not sure if they could mean two."""
    text = text.strip(".-").replace("½", "1/2").replace("M", "11")
    if tag == "Date":
        return _date(text, day_first)
    if tag == "Score":
        return FieldValue(text, True) if text in ("0", "1", "1/2") else None
    if tag == "Result":
        return _result(text)
    text = text if tag == "Board" and "." in text else text.replace(".", "")
    text = re.sub(r"^/|/$", "1", text)
    pattern = next(pattern for ending, pattern in _PATTERNS.items() if tag.endswith(ending))
    return FieldValue(text.lstrip("0"), True) if re.fullmatch(pattern, text.lstrip("0")) else None


def usualness(tag: str, value: str) -> float:
    """How often the tag has a value of this shape, against its commonest."""
    rare = (
        share
        for (ending, shape), share in _RARE.items()
        if tag.endswith(ending) and re.fullmatch(shape, value)
    )
    return next(rare, 1.0)


def _result(text: str) -> FieldValue | None:
    for result, pattern in _RESULTS.items():
        if re.fullmatch(pattern, text):
            return FieldValue(result, True)
    discs = parse_count(text)
    return FieldValue(text, True) if discs and 20 <= sum(discs) <= 64 else None


def _date(text: str, day_first: bool) -> FieldValue | None:
    """The reader often misses a small dot, so the digits are split in every way that the seen marks allow."""
    dotless = text.replace(".", "")
    if slashed := re.fullmatch(r"([0-3/][\d/])[1/]([0-3/][\d/])[1/]((?:20)?\d\d)", dotless):
        text = "/".join(part.replace("/", "1") for part in slashed.groups())
    elif len(re.findall("[/-]+", dotless)) == 2:
        text = dotless  # the dots are the line that it is written on
    parts = re.split("[./-]+", text)
    digits = "".join(parts)
    seen = {len("".join(parts[: count + 1])) for count in range(len(parts) - 1)}
    day_first = day_first or "." in text
    dates = []
    # A day of two digits comes first: 2052025 is sooner 20.5 than 2.05.
    for cuts in reversed(list(combinations(range(1, len(digits)), 2))) if len(digits) <= 8 else ():
        first, second, last = digits[: cuts[0]], digits[cuts[0] : cuts[1]], digits[cuts[1] :]
        if not seen <= set(cuts) or len(second) > 2:
            continue
        if len(first) == 4 and len(last) == len(second) == 2:
            dates += _day(first, second, last)
        elif len(first) <= 2 and (
            len(last) == 4 or (len(last) == 2 and (len(digits) == 6 or len(seen) == 2))
        ):
            european = _day(last, second, first)
            dates += european + ([] if european and day_first else _day(last, first, second))
            # Two 1s side by side are often read as one.
            dates += _day(last, "11", first) if european and second == "1" and len(seen) < 2 else []
    return FieldValue(dates[0], len(set(dates)) == 1) if dates else None


def _day(year: str, month: str, day: str) -> list[str]:
    """The date, if a game can have been played on it."""
    with suppress(ValueError):
        date = datetime.date(full_year(year), int(month), int(day))
        if _EARLIEST_YEAR <= date.year <= datetime.date.today().year:
            return [f"{date:%Y.%m.%d}"]
    return []
