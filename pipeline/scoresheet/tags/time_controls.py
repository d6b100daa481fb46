"""Time controls: from `90'+30"`, `1:30+30` or `40/90, SD/30;+30` to PGN's periods in seconds.

`90+30` counts minutes from a person and seconds in a PGN file. Where the two can meet, a tag first goes
through `typed_time_control` or `pgn_time_control`, which give a text that has only one meaning.
"""

import re
from collections.abc import Mapping
from itertools import zip_longest

_SHORTEST_SECONDS = 180
"""Nobody keeps a scoresheet in a game shorter than this, so a smaller bare number is typed for minutes."""
_MOST_HOURS = 3
"""In `40/2`, a time up to this counts hours."""

_PERIOD = r"(?:\d{1,3}/)?\d{1,7}(?:\+\d{1,5})?"
_FIRST_TIME = r"^((?:\d{1,3}/)?(\d+))"
_CLOCK = re.compile(r"(?<![\d/+:])(\d\d?):([0-5]\d)(?::(00))?(?![\d:/])")
_HOURS = re.compile(
    r"(\d(?:[.,]5)?) ?(?:h(?:ours?|eures?|oras?|rs?)?|std\.?|stunden?)(?![a-z])(?: ?(\d\d)\b)?"
)
_UNITS = {
    "s": r"''|[\"″”]|s(?:e[ckg]\w*)?\b|с(?:ек\w*)?\b",
    "x": r"(?:moves|züge\w*|coups|jugadas|mosse|zetten|ход\w+)\b",
    "m": r"['′’]|m(?:in\w*|n)?\b|мин\w*",
}
_FROM_THE_START = re.compile(r"(?:from|ab|dès le|desde la) (?:move|zug|coup|jugada) 1\b|;? ?d/?0\b")
_NOT_IN_PGN = re.compile(r"delay|bronstein|byo|(?<![a-z])d ?/?\d|\d ?d\b|\dm *(?:/|per|a) ?move|\d{4}")
_AMOUNT = re.compile(r"(\+|inc[a-z]*)?[ ./:]*(\d+)(?:([msx])\b|(/)(?=\d)|(?! ?(?!inc|sd|g\b)[^\W\d])(?!\d))")


def time_control(text: str, *, on_sheet: bool = False) -> str | None:
    """PGN's form, or None where it has none, as for a delay, or where the text is not understood.

    Figures that are in PGN's form already count seconds, unless a person wrote them, as `on_sheet`.
    """
    text = text.strip().lower()
    if re.fullmatch(r"[-?]|\*\d+", text):
        return text
    if on_sheet and _has_two_meanings(text):
        periods = [re.split(r"(\d+)(?=\+|$)", period, maxsplit=1) for period in text.split(":")]
        return ":".join(f"{moves}{_seconds(int(time), bool(moves))}{more}" for moves, time, more in periods)
    return _in_pgn_form(text) or _spoken(_in_units(text))


def typed_time_control(text: str) -> str:
    """A person's `90+30` as `5400+30`. A text with one meaning stays, so it is safe to do this twice."""
    if not _has_two_meanings(text.strip()):
        return text
    return pgn_time_control(time_control(text, on_sheet=True) or text)


def with_typed_time_control(tags: Mapping[str, str]) -> dict[str, str]:
    return {name: typed_time_control(text) if name == "TimeControl" else text for name, text in tags.items()}


def pgn_time_control(text: str) -> str:
    """A PGN file's `60+0` as `60s+0`, which nobody takes for minutes. Any other text stays."""
    return re.sub(_FIRST_TIME, r"\1s", text.strip()) if _has_two_meanings(text.strip()) else text


def with_pgn_time_control(tags: Mapping[str, str]) -> dict[str, str]:
    return {name: pgn_time_control(text) if name == "TimeControl" else text for name, text in tags.items()}


def shown_time_control(text: str) -> str:
    """As it is printed: `90 min + 30 s` for `5400+30`, `90+30` or `5400s+30`. Other spellings stay."""

    def period(match: re.Match[str]) -> str:
        minutes, seconds = divmod(int(match[1]), 60)
        time = f"{match[1]} s" if seconds else f"{minutes} min"
        return time + (f" + {match[2]} s" if match[2] else "")

    if not (bare := _in_pgn_form(typed_time_control(text))):
        return text
    return re.sub(r"(\d++)(?!/)(?:\+(\d+))?", period, bare).replace(":", ", ")


def _in_pgn_form(text: str) -> str | None:
    """Without the mark that `pgn_time_control` adds, if it is then PGN's."""
    return bare if _is_pgn(bare := re.sub(rf"{_FIRST_TIME}s", r"\1", text)) else None


def _is_pgn(text: str) -> bool:
    return bool(re.fullmatch(rf"{_PERIOD}(:{_PERIOD})*", text) and not _CLOCK.match(text))


def _has_two_meanings(text: str) -> bool:
    return _is_pgn(text) and int(re.findall(_FIRST_TIME, text)[0][1]) < _SHORTEST_SECONDS


def _seconds(time: int, may_be_hours: bool) -> int:
    return time * (3600 if may_be_hours and time <= _MOST_HOURS else 60)


def _in_units(text: str) -> str:
    """With one letter after each number that has a unit: m for minutes, s for seconds and x for moves."""
    text = _CLOCK.sub(_clock_minutes, _FROM_THE_START.sub("", text))
    text = re.sub(r"(?<=h)( ?\d\d) ?(?:min\w*|m\b|')", r"\1", text)
    text = _HOURS.sub(lambda time: f"{float(time[1].replace(',', '.')) * 60 + int(time[2] or 0):.0f}m ", text)
    for letter, unit in _UNITS.items():
        text = re.sub(rf"(?<=\d) ?(?:{unit})", f"{letter} ", text)
    return text


def _clock_minutes(clock: re.Match[str]) -> str:
    """1:30 is hours and minutes, and 15:00 minutes and seconds. 5:00 could be either, and stays."""
    first, second = int(clock[1]), int(clock[2])
    if clock[3] or first < _MOST_HOURS:
        return f"{first * 60 + second}m "
    return f"{first}m " if first >= 10 and not second else clock[0]


def _spoken(text: str) -> str | None:
    amounts = _AMOUNT.findall(text)
    if _NOT_IN_PGN.search(text) or len(amounts) != len(re.findall(r"\d+", text)):
        return None
    moves, times, increments = [], [], set()
    for at, (plus, number, unit, slash) in enumerate(amounts, 1):
        if unit == "s" or (plus and not unit and not slash and at == len(amounts)):
            increments.add(int(number))
        elif unit == "x" or slash or (not unit and re.search(rf"\dm */ ?{number}\b", text)):
            moves.append(f"{number}/")
        else:
            times.append(_seconds(int(number), not unit and bool(moves)))
    if not times or len(increments) > 1 or len(times) - len(moves) not in (0, 1):
        return None
    more = f"+{increments.pop()}" if increments else "" if moves else "+0"
    return ":".join(f"{count}{time}{more}" for count, time in zip_longest(moves, times, fillvalue=""))
