"""One game of a round, and the tidying that every file format's values get."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from scoresheet.errors import PairingsError
from scoresheet.forms.code import SIDES, plain
from scoresheet.games.results import worded_result
from scoresheet.tags.dates import UNKNOWN_DATE, parse_date
from scoresheet.tags.results import DRAW, event_result, parse_count

DISCS = range(13, 65)
"""How many the two players of a finished Othello game have together."""


class Numbering(IntEnum):
    """How far a board's number can be trusted."""

    GUESSED = 0
    """The file has no order of boards."""
    COUNTED = 1
    """It is the game's place in its table."""
    GIVEN = 2


@dataclass(frozen=True)
class Pairing:
    """`tags` holds what is known of Event, Site, Section, Date, Round, Board and TimeControl, and each side's
    name, Elo, FideId, NationalId, Title and Team.

    `Round` is the round alone, and `Board` is like `12` or, in a team match, `1.2`.
    """

    tags: Mapping[str, str]
    result: str | None = None
    """As `read_result` writes it, with the side that moves first in front."""
    numbering: Numbering = Numbering.GIVEN
    notes: tuple[str, ...] = ()
    """What had to be assumed, for the person who gave the file."""
    points: tuple[int, int] | None = None
    """While a file is being read, a result such as `2:0` or `33-31`, which the other games' may explain."""

    @property
    def round(self) -> int | None:
        return int(self.tags["Round"]) if re.fullmatch("[0-9]{1,4}", self.tags.get("Round", "")) else None

    @property
    def board(self) -> str | None:
        return self.tags.get("Board")

    @property
    def section(self) -> str:
        """Empty in an event of one section. Each section numbers its own boards."""
        return self.tags.get("Section", "")


def implied_tags(pairings: Sequence[Pairing]) -> dict[str, str]:
    """Pairings of a single event, or round, say which one the sheets that come with them are from."""
    values = {name: {pairing.tags.get(name, "") for pairing in pairings} for name in ("Event", "Round")}
    return {name: found.pop() for name, found in values.items() if len(found) == 1 and "" not in found}


def player_names(pairings: Sequence[Pairing]) -> list[str]:
    return list(
        dict.fromkeys(pairing.tags[side] for pairing in pairings for side in SIDES if side in pairing.tags)
    )


def listed_result(text: str) -> str | None:
    """A pairing's `result`, from its result as written."""
    bare = _untimed(re.sub(r"(?<=\S)\s*\([^\d()]*\)$", "", text))
    result = event_result(text) or event_result(bare) or worded_result(bare)
    return None if result == "*" else result


def no_result(text: str) -> str:
    """The note on a result that is not understood."""
    return f"{text!r} is not a result, and is left out"


def listed_points(text: str) -> tuple[int, int] | None:
    """A pairing's `points`, from its result as written."""
    return None if listed_result(text) else parse_count(_untimed(text))


def with_points(pairings: Sequence[Pairing], two_for_a_win: bool) -> list[Pairing]:
    """With the results that their points give: discs, or xiangqi's 2:0, 1:1 and 0:2.

    `1:1` is a draw only where a win counts two, as two games of chess may also end so.
    """
    results = {(2, 0): "1-0", (0, 2): "0-1"}
    if two_for_a_win or any(one.points in results for one in pairings):
        results[1, 1] = DRAW

    def settled(one: Pairing, first: int, second: int) -> Pairing:
        result = f"{first}-{second}" if first + second in DISCS else results.get((first, second))
        notes = () if result else (no_result(f"{first}-{second}"),)
        return replace(one, result=result, points=None, notes=(*one.notes, *notes))

    return [settled(one, *one.points) if one.points else one for one in pairings]


def _untimed(text: str) -> str:
    """A spreadsheet takes 1:0 and 0:2 for times of day."""
    return re.sub(r"^0?([012]):0([012])(:00)?$", r"\1-\2", text)


def known(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags that say something: no blanks, question marks or ratings of 0."""
    kept = {}
    for name, value in tags.items():
        value = plain(value)
        if name.endswith(("Elo", "FideId")):
            value = whole_number(value) or ""
        if value.strip("?.-"):
            kept[name] = value
    return kept


def whole_number(text: str) -> str | None:
    """The digits of a number above 0, as a spreadsheet or rating list may write it: 2,100, 2100.0, 1850 F."""
    number = re.fullmatch(r"\W?([0-9]{1,3}(?:[,.' ][0-9]{3})+|[0-9]+)(?:[.,]0{1,2})?\.? ?[A-Za-z*]?\)?", text)
    return (re.sub(r"\D", "", number[1]).lstrip("0") or None) if number else None


def board_number(text: str) -> str | None:
    """`12`, or `1.2` from 1.2, 1,2, 1/2 or 1-2. None for anything else."""
    number = re.fullmatch(r"#?0*([0-9]{1,4})(?: ?[.,/-] ?(?:0+|0*([0-9]{1,2})))?\.?", text.strip())
    return ".".join(filter(None, number.groups())) if number else None


def full_date(text: str, source: str = "", day_first: bool | None = None) -> str:
    """yyyy.mm.dd, or "" for none. Raises PairingsError where the day cannot be told."""
    date, whole = parse_date(text, day_first, recent=True)
    if not whole:
        cause = "could be day or month first" if re.match(r"\d\d?[/-]\d\d?[/-]\d", text) else "is not a date"
        remedy = "write it as 2025-03-31, or give the date with --tag Date=..."
        raise PairingsError(f"{text!r} {cause}", source=source, remedy=remedy)
    return "" if date == UNKNOWN_DATE else date
