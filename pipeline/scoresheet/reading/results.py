"""Results: who says what, and whether they agree."""

from collections.abc import Mapping

from scoresheet.tags import DRAW
from scoresheet.tags.results import read_result

FINAL_POSITION = "the final position"
PAIRINGS = "the pairings"
OUTCOMES = ("1-0", DRAW, "0-1")


def outcome(result: str) -> str | None:
    """Who won, as one of OUTCOMES. None for an unknown result or a double loss."""
    read = read_result(result)
    if read is None or read in ("*", "0-0"):
        return None
    if read == DRAW:
        return DRAW
    first, second = map(int, read.split("-"))
    return "1-0" if first > second else "0-1" if second > first else DRAW


def choose_result(claims: Mapping[str, str]) -> str | None:
    """The final position's, or else the pairings', or else the one that the sheets agree on."""
    on_sheets = None if dispute(claims) else next(iter(claims.values()), None)
    return claims.get(FINAL_POSITION) or claims.get(PAIRINGS) or on_sheets


def dispute(claims: Mapping[str, str]) -> str:
    """Each source's result, if any two differ. A count agrees with a plain result that has its winner."""
    counts = set(claims.values()) - set(OUTCOMES)
    if len({outcome(result) for result in claims.values()}) < 2 and len(counts) < 2:
        return ""
    return ", ".join(f"{result} by {source}" for source, result in claims.items())
