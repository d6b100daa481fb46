"""What the figures written in a header field can mean."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Literal

from scoresheet.tags.dates import full_year
from scoresheet.tags.results import DRAW, parse_count

Order = Literal["dmy", "mdy", "ymd"]
ANY_ORDER: tuple[Order, ...] = ("dmy", "mdy")

_PATTERNS = {
    "Round": r"[1-9]|[12]\d",
    "Board": r"0|[1-9]\d{0,2}|[1-9]\d?\.[1-9]",
    "Elo": r"[12]\d{3}|[4-9]\d\d",
}
_HALF = r"([1/]{1,2}2|0?\.5)"
_RESULTS = {"1-0": r"[1/][.-]*0", "0-1": r"0[.-]*[1/]", DRAW: rf"1/2|{_HALF}[.-]*{_HALF}"}
"""A 1 and a slash look alike."""
_RARE = {
    ("Round", ".."): 0.1,
    ("Board", r".*\..*"): 0.05,
    ("Board", "0"): 0.1,
    ("Board", ".."): 0.4,
    ("Board", "..."): 0.1,
    ("Elo", "..."): 0.1,
    ("Date", "(19|200).*"): 0.1,
}
"""Rough shares, which decide between readings such as 1 and 11."""
_EARLIEST_YEAR = 1950


def parse_figures(tag: str, text: str, orders: Sequence[Order] = ANY_ORDER) -> list[str]:
    """The values of the tag that written figures can stand for, the likeliest first."""
    text = text.strip(".-").replace("½", "1/2").replace("M", "11")
    if tag == "Date":
        return list(dict.fromkeys(_dates(text, orders)))
    if tag == "Score":
        return [text] if text in ("0", "1", "1/2") else []
    if tag == "Result":
        return _results(text)
    text = text if tag == "Board" and "." in text else text.replace(".", "")
    text = re.sub(r"^0+(?=[1-9])", "", re.sub(r"^/|/$", "1", text))
    pattern = next(pattern for ending, pattern in _PATTERNS.items() if tag.endswith(ending))
    return [text] if re.fullmatch(pattern, text) else []


def usualness(tag: str, value: str) -> float:
    """How often the tag has a value of this shape, against its commonest."""
    rare = (
        share
        for (ending, shape), share in _RARE.items()
        if tag.endswith(ending) and re.fullmatch(shape, value)
    )
    return next(rare, 1.0)


def _results(text: str) -> list[str]:
    if results := [result for result, pattern in _RESULTS.items() if re.fullmatch(pattern, text)]:
        return results[:1]
    discs = parse_count(text)
    return [text] if discs and 20 <= sum(discs) <= 64 else []


def _dates(text: str, orders: Sequence[Order]) -> Iterator[str]:
    dotless = text.replace(".", "")
    if len(re.findall("[/-]+", dotless)) == 2 or ("/" in dotless and len(orders) > 1):
        text = dotless  # the dots are the line that it is written on
    if "." in text and "dmy" in orders:
        orders = [order for order in orders if order != "mdy"]
    for parts, are_parted in _splits(text):
        if len(parts[0]) == 4:
            yield from playable_day(*parts) if are_parted or len(parts[1]) == len(parts[2]) == 2 else ()
        elif len(parts[2]) == 4 or (len(parts[2]) == 2 and (are_parted or len("".join(parts)) == 6)):
            # A visitor's order counts only where the local one gives no date.
            usual, other = (
                [day for order in some for day in playable_day(*(parts[order.index(n)] for n in "ymd"))]
                for some in (orders, ANY_ORDER)
            )
            yield from usual or other
            # Two 1s side by side are often read as one.
            if parts[1] == "1" and not are_parted:
                yield from playable_day(parts[2], "11", parts[0])


def _splits(text: str) -> Iterator[tuple[tuple[str, str, str], bool]]:
    """Each way to cut the text in three, and whether there was a mark at both cuts.

    The reader often misses a small dot, and takes a slash and a 1 for each other.
    """
    if plain := re.fullmatch(r"(\d+)[./-]+(\d\d?)[./-]+(\d+)", text):
        yield (plain[1], plain[2], plain[3]), True
    elif slashed := re.fullmatch(r"([0-3/][\d/])[1/]([0-3/][\d/])[1/](\d\d|20\d\d)", text.replace(".", "")):
        yield (slashed[1].replace("/", "1"), slashed[2].replace("/", "1"), slashed[3]), True
    if not plain and 5 <= len(text := re.sub(r"[.-]+", ".", text)) <= 10:
        marks = "." if "." in text else "1/"
        # A day of two digits comes first: 2052025 is sooner 20.5 than 2.05.
        for size, middle, tail in product((4, 2, 1), (2, 1), (4, 2, 1)):
            spare = len(text) - size - middle - tail
            for gap in {0: (0,), 1: (0, 1), 2: (1,)}.get(spare, ()):
                end = size + gap + middle
                cuts = text[size : size + gap] + text[end:-tail]
                parts = text[:size], text[size + gap : end], text[-tail:]
                first, second, last = (part.replace("/", "1") if spare == 2 else part for part in parts)
                # Where a 1 is taken for a slash, the other slash is not missing too.
                if not cuts.strip(marks) and cuts != "1" and (first + second + last).isdecimal():
                    yield (first, second, last), spare == 2


def playable_day(year: str, month: str, day: str) -> list[str]:
    """The date, if a game can have been played on it."""
    with suppress(ValueError):
        date = datetime.date(full_year(year), int(month), int(day))
        if _EARLIEST_YEAR <= date.year <= datetime.date.today().year:
            return [f"{date:%Y.%m.%d}"]
    return []
