"""Tags, dates, results and time controls: from the ways people write them to the way PGN does."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from scoresheet.tags.dates import parse_date
from scoresheet.tags.results import parse_result

ADJUDICATED = "adjudication"
"""PGN's Termination for a result that a third party has decided."""
_UNMARKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
"""Letters whose mark Unicode does not split off."""
_USUAL_NAMES = {
    name.lower(): name
    for name in (
        *("Event", "Site", "Date", "Round", "White", "Black", "Red", "Result", "Board", "TimeControl"),
        *("WhiteElo", "BlackElo", "FEN", "SetUp", "Variant", "ECO", "Opening", "Section"),
    )
}


def known(tags: Mapping[str, str], name: str) -> str:
    """A tag's value, or nothing where PGN would write that it is unknown."""
    value = tags.get(name, "").strip()
    return value if value.strip("?.-") else ""


def round_and_board(tags: Mapping[str, str]) -> tuple[str, str]:
    """The round and the board, from `Round "3.12"` or from tags of their own."""
    round, _, board = known(tags, "Round").partition(".")
    return unpadded(round.strip("?")), unpadded(known(tags, "Board") or board)


def unpadded(number: str) -> str:
    """`3` from `03`."""
    return re.sub(r"^0+(?=\d)", "", number.strip())


@lru_cache(maxsize=16384)
def folded(text: str) -> str:
    """Text without case or accents, for comparing and searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNMARKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(*where: str) -> str:
    """Text that sorts by each part in turn, with 2 before 10 and the unknown last."""
    parts = (re.sub(r"\d+", lambda n: n[0].zfill(8), folded(part)) for part in where)
    return "\x01".join(f"0{part}" if part else "1" for part in parts)


def describe(round: str, section: str, board: str, first: str, second: str) -> str:
    """`round 3, Open, board 12, A - B`, or as much of it as is known."""
    players = f"{first or '?'} - {second or '?'}" if first or second else ""
    return ", ".join(filter(None, (round and f"round {round}", section, board and f"board {board}", players)))


def tag_name(name: str) -> str:
    """A name that PGN allows, in its usual capitals where it is a well-known one."""
    name = re.sub(r"[^A-Za-z0-9_]", "", unicodedata.normalize("NFKD", name)).lstrip("_") or "Tag"
    return _USUAL_NAMES.get(name.lower(), name)


def one_line(text: str) -> str:
    """Text without line breaks, tabs or control characters, and with nothing that UTF-8 cannot hold."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text).strip()


def is_adjudicated(tags: Mapping[str, str]) -> bool:
    """Whether the Result is an arbiter's, which stands whatever the final position is."""
    return tags.get("Termination") == ADJUDICATED and bool(known(tags, "Result").strip("*"))


def export_tags(tags: Mapping[str, str], sides: tuple[str, str], decided: str | None) -> dict[str, str]:
    """The Seven Tag Roster in its order, then the other tags in theirs.

    `decided` is the result that the final position forces; it beats the tag, unless that is adjudicated.
    A date or result that cannot be put in PGN's form is kept as WrittenDate or WrittenResult.
    """
    decided = None if is_adjudicated(tags) else decided
    given = {tag_name(name): one_line(value) for name, value in tags.items()}
    roster = {name: given.pop(name, "") for name in ("Event", "Site", "Date", "Round", *sides, "Result")}
    date, whole = parse_date(roster["Date"])
    if not whole:
        given.setdefault("WrittenDate", roster["Date"])
    result = parse_result(roster["Result"])
    if result is None and roster["Result"] != decided:
        given.setdefault("WrittenResult", roster["Result"])
    if not given.get("FEN", "").strip("? "):
        given = {name: value for name, value in given.items() if name not in ("FEN", "SetUp")}
    roster |= {"Date": date, "Result": decided or result or "*"}
    return {name: value or "?" for name, value in roster.items()} | given
