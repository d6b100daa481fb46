"""Tags, dates and results: from the ways people write them to the way PGN does."""

import datetime
import re
import unicodedata
from collections.abc import Mapping

UNKNOWN_DATE = "????.??.??"
DRAW = "1/2-1/2"

_HALF = r"(?:½|1\s?[/⁄]\s?2|0?[.,]5)"
_TO = r"[^\S\n]*(?:-{1,2}|[:：‐‑‒–—−])[^\S\n]*"
RESULT_PATTERN = rf"1{_TO}[0Oo]|[0Oo]{_TO}1|{_HALF}{_TO}{_HALF}|={_TO}=|½|1[/⁄]2|\*"
"""A result in figures, as a regular expression without groups."""

DRAW_WORDS = r"draw(?:n| agreed)?|stalemate|remise?|patta?|pat|tablas|nulle|empate|ничья|和[棋局]?"
COUNT_PATTERN = rf"([0-9][0-9]?){_TO}([0-9][0-9]?)"
"""Each side's discs or points."""

_MONTHS = (
    "jan ene gen янв",
    "feb fev фев",
    "mar maa mrz мар",
    "apr avr abr апр",
    "may mai mei maj mag мая маи",
    "jun juin giu июн",
    "jul juil lug июл",
    "aug aou ago авг",
    "sep set сен",
    "oct okt ott out окт",
    "nov ноя",
    "dec dez dic дек",
)
"""How each month's name starts, without accents."""
_USUAL_NAMES = {
    name.lower(): name
    for name in (
        *("Event", "Site", "Date", "Round", "White", "Black", "Red", "Result", "Board", "TimeControl"),
        *("WhiteElo", "BlackElo", "FEN", "SetUp", "Variant", "ECO", "Opening"),
    )
}


def parse_result(text: str) -> str | None:
    """`1-0`, `0-1`, `1/2-1/2` or `*` for any usual way to write one, or None."""
    text = text.strip().lower()
    if text in ("", "?", "-", "*"):
        return "*"
    if not re.fullmatch(rf"{RESULT_PATTERN}|=|0[.,]5|{DRAW_WORDS}", text):
        return None
    return {"10": "1-0", "01": "0-1"}.get(re.sub(_TO, "", text).replace("o", "0"), DRAW)


def parse_count(text: str) -> tuple[int, int] | None:
    """The two numbers of a result such as `33-31`, or None."""
    count = re.fullmatch(COUNT_PATTERN, text.strip())
    return (int(count[1]), int(count[2])) if count else None


def parse_date(text: str) -> tuple[str, bool]:
    """A date as yyyy.mm.dd with `??` for what is unknown, and whether that is all that the text says.

    Dots mean day first, as everywhere that they are used. 01/02/2024 could be either, so only its year
    is taken.
    """
    text = unicodedata.normalize("NFKD", text).lower()
    text = "".join(char for char in text if not unicodedata.combining(char))
    text = re.sub(r"[t\s]\s*\d{1,2}:\d\d.*", "", text)
    text = re.sub(r"^\s*(\d{4})(\d\d)(\d\d)\s*$", r"\1.\2.\3", text)
    fields = re.findall(r"\d+|\?+", text)
    if not any(field.strip("?0") for field in fields):
        return UNKNOWN_DATE, not any(char.isalpha() for char in text)
    years = [field for field in fields if len(field) == 4]
    if len(years) != 1 or any(len(field) > 2 for field in fields if field not in years):
        return UNKNOWN_DATE, False
    year = years[0]
    rest = [int(field) if field.isdecimal() else 0 for field in fields if field != year]
    if month := _named_month(text):
        orders = [[month, *rest]]
    elif fields[0] == year:
        orders = [rest]
    else:
        orders = [rest[::-1], rest]
    dates = [date for order in orders if (date := _date(year, order))]
    if dates and (len(set(dates)) == 1 or "." in text):
        return dates[0], True
    return f"{year}.??.??", False


def _named_month(text: str) -> int:
    # The last such word, because a weekday comes first and "mardi" starts as March does.
    for word in reversed(re.findall(r"[^\W\d]+", text)):
        for month, starts in enumerate(_MONTHS, 1):
            if word.startswith(tuple(starts.split())):
                return month
    return 0


def _date(year: str, month_and_day: list[int]) -> str | None:
    if len(month_and_day) > 2:
        return None
    month, day = [*month_and_day, 0, 0][:2]
    try:
        datetime.date(int(year) if year.isdecimal() else 2000, month or 1, day or 1)
    except ValueError:
        return None
    return ".".join([year, *(f"{part:02}" if part else "??" for part in (month, day))])


def tag_name(name: str) -> str:
    """A name that PGN allows, in its usual capitals where it is a well-known one."""
    name = re.sub(r"[^A-Za-z0-9_]", "", unicodedata.normalize("NFKD", name)).lstrip("_") or "Tag"
    return _USUAL_NAMES.get(name.lower(), name)


def one_line(text: str) -> str:
    """Text without line breaks, tabs or control characters, and with nothing that UTF-8 cannot hold."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text).strip()


def export_tags(tags: Mapping[str, str], sides: tuple[str, str], decided: str | None) -> dict[str, str]:
    """The Seven Tag Roster in its order, then the other tags in theirs.

    `decided` is the result that the final position forces; it beats the tag. A date or result that cannot
    be put in PGN's form is kept as WrittenDate or WrittenResult.
    """
    given = {tag_name(name): one_line(value) for name, value in tags.items()}
    roster = {name: given.pop(name, "") for name in ("Event", "Site", "Date", "Round", *sides, "Result")}
    date, whole = parse_date(roster["Date"])
    if not whole:
        given.setdefault("WrittenDate", roster["Date"])
    result = parse_result(roster["Result"])
    if result is None and roster["Result"] != decided:
        given.setdefault("WrittenResult", roster["Result"])
    roster |= {"Date": date, "Result": decided or result or "*"}
    return {name: value or "?" for name, value in roster.items()} | given
