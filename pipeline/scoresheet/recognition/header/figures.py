"""What the figures written in a header field can mean."""

import datetime
import re
from contextlib import suppress
from itertools import combinations

from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.tags import parse_result

_PATTERNS = {
    "Round": r"[1-9]|[12]\d",
    "Board": r"[1-9]\d{0,2}|[1-9]\d?\.[1-9]",
    "Elo": r"[12]\d{3}|[4-9]\d\d",
}
_EARLIEST_YEAR = 1950


def parse_figures(tag: str, text: str, day_first: bool = False) -> FieldValue | None:
    """The value that written figures stand for, if the tag can have it; not sure if they could mean two."""
    text = text.strip(".-")
    if tag == "Date":
        return _date(text, day_first)
    if tag == "Score":
        return FieldValue(text, True) if text in ("0", "1", "1/2") else None
    if tag == "Result":
        discs = re.fullmatch(r"(\d\d?)-(\d\d?)", text)
        counted = discs and 20 <= int(discs[1]) + int(discs[2]) <= 64
        result = text if counted else parse_result(re.sub(r"^(1/2)(1/2)$|^([01])([01])$", r"\1\3-\2\4", text))
        # A lone half in a box of two may be one player's score, or a 1 beside a stroke.
        return FieldValue(result, "-" in text) if result and result != "*" else None
    pattern = next(pattern for ending, pattern in _PATTERNS.items() if tag.endswith(ending))
    return FieldValue(text.lstrip("0"), True) if re.fullmatch(pattern, text.lstrip("0")) else None


def _date(text: str, day_first: bool) -> FieldValue | None:
    """The reader often misses a small dot, so the digits are split in every way that the seen marks allow."""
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
    return FieldValue(dates[0], len(set(dates)) == 1) if dates else None


def _day(year: str, month: str, day: str) -> list[str]:
    """The date, if a game can have been played on it."""
    with suppress(ValueError):
        date = datetime.date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
        if _EARLIEST_YEAR <= date.year <= datetime.date.today().year + 1:
            return [f"{date:%Y.%m.%d}"]
    return []
