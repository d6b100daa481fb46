"""Dates. dateparser knows the months' names; what is unknown or could be two days is never guessed."""

import datetime
import difflib
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module

UNKNOWN_DATE = "????.??.??"

_LANGUAGES = [
    *("en", "de", "fr", "es", "it", "pt", "ca", "nl", "da", "nb", "sv", "fi", "is"),
    *("pl", "cs", "sk", "hu", "ro", "tr", "ru", "uk", "el"),
]
_LONGEST_DATE = 60
"""Characters, with a weekday and a time."""
_SHORTEST_MISREAD, _LEAST_LIKENESS = 5, 0.8
"""A word of this many letters may be a month's name misread, if difflib finds the two this much alike."""
_TIME = re.compile(r"(?:t|,?\s+(?:at|um|à|a las)\s|,?\s)\s*\d{1,2}[:h]\d\d.*")
_SHORT_YEAR = re.compile(r"^(?![\W_]*\d+[\W_]+\d+$)(\D*\d\d?\D+(?:\d\d?\D+)?)(\d\d)$")
"""After a day and a month. In `5.12` there is none."""

_DAY, _MONTH, _YEAR = r"\d\d?(?:st|nd|rd|th|er|º)?", r"[^\W\d]{3,}\.?", r"(?:19|20)\d\d"
_SHAPES = (
    r"\d{4}[./-] ?\d\d?[./-] ?\d\d?|\d\d?[./-] ?\d\d?[./-] ?(?:\d{4}|\d\d)|20\d{6}",
    r"\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日",
    rf"{_DAY}[ ./-]*(?:de |of )?{_MONTH}[ ,/-]*(?:de )?{_YEAR}",
    rf"{_YEAR}[ ./-]+{_MONTH}[ /-]+\d\d?",
    rf"{_MONTH}[ /-]{_DAY},?[ /-]{_YEAR}",
    rf"\d\d?(?:[/-]{_MONTH}[/-]|\.? {_MONTH} )\d\d",
)
# Not the tail of a word or of a span of days, and not up to the hour of a time.
_IN_TEXT = [re.compile(rf"(?<![a-z\d])(?<!\d[-–/])(?:{shape})(?![\d:])", re.I) for shape in _SHAPES]


@lru_cache(maxsize=1024)
def parse_date(text: str, day_first: bool | None = None, *, recent: bool = False) -> tuple[str, bool]:
    """A date as yyyy.mm.dd with `??` for what is unknown, and whether that is all that the text says.

    Dots mean day first, as everywhere that they are used. 01/02/2024 could be either, so only its year is
    taken, unless `day_first` says. A year of two figures counts only in a `recent` date: see `full_year`.
    """
    text = _TIME.sub("", unicodedata.normalize("NFKC", text).lower().strip())
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1.\2.\3", text)
    if recent and not re.search(r"\d{4}", text):
        text = _SHORT_YEAR.sub(lambda date: f"{date[1]}{full_year(date[2])}", text)
    fields = re.findall(r"\d+|\?+", text)
    if not any(field.strip("?0") for field in fields):
        return UNKNOWN_DATE, not any(char.isalpha() for char in text)
    years = [field for field in fields if len(field) == 4]
    if len(years) != 1 or any(len(field) > 2 for field in fields if field not in years):
        return UNKNOWN_DATE, False
    year = years[0]
    rest = [int(field) if field.isdecimal() else 0 for field in fields if field != year]
    if len(rest) < 2 and re.search(r"[^\W\d]{3}", text):
        orders = [[month, *rest]] if (month := _named_month(text)) else []
    elif re.search(r"[^\W\d]{3}", text[text.index(fields[0]) : text.rindex(fields[-1])]):
        orders = []  # as in 7-8 June 2025
    elif fields[0] == year:
        orders = [rest]
    elif day_first is None or "." in text:
        orders = [rest[::-1], rest]
    else:
        orders = [rest[::-1] if day_first else rest]
    dates = [date for order in orders if (date := _date(year, order))]
    if dates and (len(set(dates)) == 1 or "." in text):
        return dates[0], True
    return f"{year}.??.??", False


def full_year(figures: str) -> int:
    """A year of two figures is the latest that ends in them and is not after next year."""
    latest = datetime.date.today().year + 1
    return latest - (latest - int(figures)) % 100 if len(figures) == 2 else int(figures)


def find_date(text: str) -> str:
    """The first part of a line that is a date, or has the figures of one. Empty if none has."""

    def found() -> Iterator[re.Match[str]]:
        for shape in _IN_TEXT:
            for match in shape.finditer(text):
                if not re.search(_MONTH, match[0]) or parse_date(match[0], recent=True)[1]:
                    yield match

    return min(((match.start(), match[0]) for match in found()), default=(0, ""))[1]


def misread_month(word: str) -> int:
    """The month that a word names though a letter or so is wrong. 0 if it could be none, or two."""
    names, word = _month_names(), word.lower()
    alike = [word] if word in names else []
    if not alike and len(word) >= _SHORTEST_MISREAD:
        alike = difflib.get_close_matches(word, names, cutoff=_LEAST_LIKENESS)
    months = {month for name in alike for month in names[name]}
    return months.pop() if len(months) == 1 else 0


@cache
def _month_names() -> dict[str, set[int]]:
    keys = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ]
    names: dict[str, set[int]] = {}
    for language in _LANGUAGES:
        words = import_module(f"dateparser.data.date_translation_data.{language}").info
        for month, key in enumerate(keys, 1):
            for name in words[key]:
                names.setdefault(name, set()).add(month)
    return names


def _named_month(text: str) -> int:
    if len(text) > _LONGEST_DATE:
        return 0
    from dateparser.date import DateDataParser

    settings = {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["year", "month"]}
    date = DateDataParser(_LANGUAGES, settings=settings).get_date_data(text.replace("?", "")).date_obj
    return date.month if date else 0


def _date(year: str, month_and_day: list[int]) -> str | None:
    if len(month_and_day) > 2:
        return None
    month, day = [*month_and_day, 0, 0][:2]
    try:
        datetime.date(int(year) if year.isdecimal() else 2000, month or 1, day or 1)
    except ValueError:
        return None
    return ".".join([year, *(f"{part:02}" if part else "??" for part in (month, day))])
