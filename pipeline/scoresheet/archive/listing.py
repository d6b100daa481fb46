"""Finding games in the archive."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from scoresheet.archive.store.database import Archive

_UNMARKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
"""Letters whose mark Unicode does not split off."""


class Entry(NamedTuple):
    """A game's line in a list. What is unknown is empty."""

    id: int
    kind: str
    status: str
    event: str
    round: str
    board: str
    first: str
    second: str
    result: str
    plies: int
    doubts: int
    dispute: str
    problem: str
    revision: int

    @property
    def title(self) -> str:
        """The game as a person would name it."""
        return f"game {self.id}" + (f" ({name})" if (name := describe(*self[4:8])) else "")


def describe(round: str, board: str, first: str, second: str) -> str:
    """`round 3, board 12, A - B`, or as much of it as is known."""
    players = f"{first or '?'} - {second or '?'}" if first or second else ""
    return ", ".join(filter(None, (round and f"round {round}", board and f"board {board}", players)))


def known(tags: Mapping[str, str], name: str) -> str:
    """A tag's value, or nothing where PGN would write that it is unknown."""
    value = tags.get(name, "").strip()
    return value if value.strip("?.-") else ""


def round_and_board(tags: Mapping[str, str]) -> tuple[str, str]:
    """The round and the board, from `Round "3.12"` or from tags of their own."""
    round, _, board = known(tags, "Round").partition(".")
    return _unpadded(round.strip("?")), _unpadded(known(tags, "Board") or board)


def sort_key(event: str, round: str, board: str) -> str:
    """Text that sorts by event, round and board, with 2 before 10 and the unknown last."""
    parts = (re.sub(r"\d+", lambda n: n[0].zfill(8), fold(part)) for part in (event, round, board))
    return "\x01".join(f"0{part}" if part else "1" for part in parts)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Text without case or accents, for searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNMARKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def find_games(
    archive: Archive,
    words: str = "",
    *,
    event: str = "",
    round: str = "",
    player: str = "",
    status: str | None = None,
    kind: str | None = None,
) -> list[Entry]:
    """The games that fit everything given, in event, round and board order.

    `words` may be anywhere in the event or the names. Case, accents and word order do not matter.
    """
    rows = archive.rows(
        f"""SELECT {", ".join(Entry._fields)} FROM games WHERE status != 'empty'
            AND ?1 IN ('', round) AND coalesce(?2, status) = status AND coalesce(?3, kind) = kind
            ORDER BY place, id""",
        *(_unpadded(round), status, kind),
    )
    games = [Entry(*row) for row in rows]
    if event:
        games = [game for game in games if _holds(game.event, event)]
    if player:
        games = [game for game in games if _holds(game.first, player) or _holds(game.second, player)]
    if words:
        games = [game for game in games if _holds(f"{game.event} {game.first} {game.second}", words)]
    return games


def _holds(text: str, words: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in fold(words).replace(",", " ").split())


def _unpadded(number: str) -> str:
    return re.sub(r"^0+(?=\d)", "", number.strip())
