"""The pairings that an archive has been given, and which of them still have no game."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from scoresheet.archive.listing import describe, fold, known, round_and_board, sort_key
from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.games import get_game

if TYPE_CHECKING:
    from scoresheet.pairings import Pairing


class Board(NamedTuple):
    """A pairing's line in a list."""

    name: str
    tags: Mapping[str, str]


def store_pairings(archive: Archive, kind: str, pairings: Sequence[Pairing]) -> None:
    """Add pairings, or bring them up to date, and have the games that they may concern settled again."""
    with archive.transaction():
        before = {row["id"]: tuple(row) for row in archive.rows("SELECT * FROM pairings")}
        given: set[int] = set()
        for pairing in pairings:
            given.add(_store(archive, kind, pairing, given))
        rows = archive.rows("SELECT * FROM pairings")
        changed = [row for row in rows if before.get(row["id"]) != tuple(row)]
        replaced = _replaced([row for row in rows if row["id"] not in given], changed)
        for id in [*(row["id"] for row in changed), *replaced]:
            edits.unsettle(archive, archive.column("SELECT id FROM games WHERE pairing = ?", id))
        for id in replaced:
            archive.write("UPDATE games SET pairing = NULL WHERE pairing = ?", id)
            archive.write("DELETE FROM pairings WHERE id = ?", id)
        if rounds := {row["round"] for row in changed}:
            _read_unpaired_again(archive, kind, rounds)


def pairings_for(archive: Archive, kind: str, tags: Mapping[str, str]) -> dict[int, Pairing]:
    """By id, the pairings that a game with these tags could be. An unlisted event rules none out."""
    from scoresheet.pairings import Pairing

    round, event = round_and_board(tags)[0], fold(known(tags, "Event"))
    rows = archive.rows(
        "SELECT * FROM pairings WHERE kind = ? AND (?2 = '' OR round IN (?2, ''))", kind, round
    )
    rows = [row for row in rows if event and fold(row["event"]) == event] or rows
    return {row["id"]: Pairing(json.loads(row["tags"]), row["result"], bool(row["forfeit"])) for row in rows}


def missing_boards(archive: Archive) -> list[Board]:
    """The games that were played and have no sheet, in the rounds of which any sheet has come."""
    begun = archive.rows(
        """SELECT event, round FROM games WHERE status != 'empty' UNION
           SELECT json_extract(options, '$.tags.Event'), json_extract(options, '$.tags.Round') FROM pages"""
    )
    rounds = {(event or "", round) for event, round in begun} | {("", "")}

    def is_due(board: Board) -> bool:
        round = round_and_board(board.tags)[0]
        return any((event, round) in rounds for event in ("", known(board.tags, "Event")))

    return list(filter(is_due, open_boards(archive)))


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


def _store(archive: Archive, kind: str, pairing: Pairing, given: set[int]) -> int:
    """The players say which pairing this is: sections of one event may each have a board 1."""
    first, second = (known(pairing.tags, side) for side in get_game(kind).sides)
    earlier = archive.rows(
        """SELECT id, tags FROM pairings WHERE kind = ? AND first = ? AND second = ?
           AND (round IN (?4, '') OR ?4 = '') AND (event IN (?5, '') OR ?5 = '') ORDER BY id""",
        *(kind, first, second, round_and_board(pairing.tags)[0], known(pairing.tags, "Event")),
    )
    id, stored = next((row for row in earlier if row["id"] not in given), (None, "{}"))
    tags = {**json.loads(stored), **pairing.tags}
    round, board = round_and_board(tags)
    values = (id, kind, round, first, second, known(tags, "Event"), board, json.dumps(tags))
    statement = "INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return archive.write(statement, *values, pairing.result, pairing.forfeit)


def _replaced(earlier: Sequence[sqlite3.Row], new: Sequence[sqlite3.Row]) -> list[int]:
    """The earlier pairings of players who now have another game in the same round: it was paired anew."""

    def seats(row: sqlite3.Row) -> set[tuple[str, ...]]:
        return {(row["kind"], row["event"], row["round"], row[side]) for side in ("first", "second")}

    taken = {seat for row in new if row["round"] for seat in seats(row)}
    return [row["id"] for row in earlier if seats(row) & taken]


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
