"""The pairings that an archive has been given, and which of them still have no game."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from scoresheet.games import get_game
from scoresheet.tournament import edits
from scoresheet.tournament.archive import Archive
from scoresheet.tournament.listing import describe, fold, known, round_and_board, sort_key

if TYPE_CHECKING:
    from scoresheet.tournament.pairings import Pairing


class Board(NamedTuple):
    """A pairing's line in a list."""

    name: str
    tags: Mapping[str, str]


def store_pairings(archive: Archive, kind: str, pairings: Sequence[Pairing]) -> None:
    """Add pairings, or bring them up to date, and have the games that they may concern settled again.

    A board of the same event and round that had other players was paired anew, and is replaced.
    """
    with archive.transaction():
        before = {row["id"]: tuple(row) for row in archive.rows("SELECT * FROM pairings")}
        taken: list[int] = []
        for pairing in pairings:
            taken.append(_store(archive, kind, pairing, taken))
        changed = [
            row for row in archive.rows("SELECT * FROM pairings") if before.get(row["id"]) != tuple(row)
        ]
        for row in changed:
            edits.unsettle(archive, archive.column("SELECT id FROM games WHERE pairing = ?", row["id"]))
        if rounds := {row["round"] for row in changed}:
            _read_unpaired_again(archive, kind, rounds)


def pairings_for(archive: Archive, kind: str, tags: Mapping[str, str]) -> dict[int, Pairing]:
    """By id, the pairings that a game with these tags could be. An unlisted event rules none out."""
    from scoresheet.tournament.pairings import Pairing

    round, event = round_and_board(tags)[0], fold(known(tags, "Event"))
    rows = archive.rows(
        "SELECT * FROM pairings WHERE kind = ? AND (?2 = '' OR round IN (?2, ''))", kind, round
    )
    rows = [row for row in rows if event and fold(row["event"]) == event] or rows
    return {row["id"]: Pairing(json.loads(row["tags"]), row["result"], bool(row["forfeit"])) for row in rows}


def missing_boards(archive: Archive) -> list[Board]:
    """The games that were played and have no sheet, in the rounds of which any sheet has come."""
    rounds = set(archive.column("SELECT DISTINCT round FROM games WHERE status != 'empty'"))
    rounds |= set(archive.column("SELECT DISTINCT json_extract(options, '$.tags.Round') FROM pages"))
    boards = open_boards(archive)
    return [board for board in boards if round_and_board(board.tags)[0] in {"", *rounds}]


def open_boards(archive: Archive, kind: str | None = None) -> list[Board]:
    """The pairings that no game is matched with, forfeits aside, in order."""
    rows = archive.rows(
        """SELECT event, round, board, first, second, tags FROM pairings
           WHERE NOT forfeit AND coalesce(?, kind) = kind
           AND NOT EXISTS (SELECT 1 FROM games WHERE pairing = pairings.id AND status != 'empty')""",
        kind,
    )
    rows.sort(key=lambda row: sort_key(*row[:3]))
    return [Board(describe(*row[1:5]), json.loads(row["tags"])) for row in rows]


def _store(archive: Archive, kind: str, pairing: Pairing, taken: Sequence[int]) -> int:
    round, board = round_and_board(pairing.tags)
    first, second = (known(pairing.tags, side) for side in get_game(kind).sides)
    event = known(pairing.tags, "Event")
    # Files without an event's name may be different sections, so there only the players tell.
    same = archive.column(
        """SELECT id FROM pairings WHERE kind = ? AND round = ? AND event = ?
           AND ((first = ?4 AND second = ?5) OR (board = ?6 AND '' NOT IN (event, round, board)))
           ORDER BY first = ?4 AND second = ?5 DESC, board = ?6 DESC""",
        *(kind, round, event, first, second, board),
    )
    # Sections of one file may each have a board 1.
    id = next((id for id in same if id not in taken), None)
    values = (id, kind, round, first, second, event, board, json.dumps(dict(pairing.tags)))
    return archive.write(
        "INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(*values, pairing.result, pairing.forfeit),
    )


def _read_unpaired_again(archive: Archive, kind: str, rounds: set[str]) -> None:
    """A handwritten name can only be read against a list of players, and now there is a new one."""
    unpaired = archive.rows(
        "SELECT id, round FROM games WHERE kind = ? AND pairing IS NULL AND status != 'empty'", kind
    )
    games = [game for game, round in unpaired if not round or rounds & {round, ""}]
    edits.unsettle(archive, games)
    archive.write_many(
        "UPDATE pages SET state = 'new' WHERE game = ? AND code IS NULL", [(id,) for id in games]
    )
