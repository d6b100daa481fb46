"""An Othello result: Black's discs, then White's."""

from __future__ import annotations

from collections.abc import Sequence

from scoresheet.games.othello.rules import replay
from scoresheet.tags import parse_count


def final_score(moves: Sequence[str]) -> str | None:
    """The count at the end of a finished game, such as `33-31`."""
    position = replay(moves)
    return "{}-{}".format(*position.score()) if position.is_over() else None


def parse_score(text: str) -> str | None:
    """A written count in its usual form, or None if the text is not one that a board can hold."""
    black, white = parse_count(text) or (0, 0)
    # The shortest game ends with 13 discs; this also keeps a chess-style 1-0 from passing as a count.
    return f"{black}-{white}" if 13 <= black + white <= 64 else None
