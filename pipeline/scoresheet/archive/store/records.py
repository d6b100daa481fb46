"""Each game's moves and tags as they now stand, and the columns that list it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from scoresheet.archive.listing import known, round_and_board, sort_key
from scoresheet.archive.store.database import Archive
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord


@dataclass(frozen=True)
class Settled:
    """What follows from a game's pages and decisions."""

    record: GameRecord
    pages: tuple[int, ...]
    """The id of each page that the record's page indexes stand for."""
    results: Mapping[str, str] = field(default_factory=dict)
    """The result that each witness gives."""
    dispute: str = ""
    problem: str = ""
    """Why no game could be read."""
    pairing: int | None = None
    breaks: tuple[int, ...] = ()
    """The plies at which a copy fills its last page."""

    @property
    def doubts(self) -> int:
        """How many questions a person has still to answer."""
        flagged = sum(move.flagged for move in self.record.moves)
        return flagged + (not self.record.complete) + bool(self.dispute)


def store_record(archive: Archive, game: int, revision: int, settled: Settled) -> None:
    """Keep what was worked out from this revision of a game, unless there is a newer revision by now."""
    record = settled.record
    report = record.to_dict()
    tags = report["tags"]
    event, (round, board) = known(tags, "Event"), round_and_board(tags)
    first, second = (known(tags, side) for side in get_game(record.game).sides)
    columns = {
        "status": "unreadable" if settled.problem else "review" if settled.doubts else "ready",
        "pairing": settled.pairing,
        "event": event,
        "round": round,
        "board": board,
        "first": first,
        "second": second,
        "result": tags.get("Result", "*"),
        "plies": len(record.moves),
        "doubts": settled.doubts,
        "dispute": settled.dispute,
        "problem": settled.problem,
        "place": sort_key(event, round, board),
        "breaks": json.dumps(settled.breaks) if settled.breaks else None,
    }
    with archive.transaction():
        if archive.row(
            "SELECT 1 FROM games WHERE id = ? AND revision = ? AND status != 'empty'", game, revision
        ):
            assignments = ", ".join(f"{name} = ?" for name in columns)
            archive.write(f"UPDATE games SET {assignments} WHERE id = ?", *columns.values(), game)
            stored = map(json.dumps, (settled.pages, report, dict(settled.results)))
            archive.write("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", game, *stored)


def load_record(archive: Archive, game: int) -> Settled | None:
    """The last that was stored for a game."""
    row = archive.row("SELECT * FROM records JOIN games ON game = id WHERE id = ?", game)
    if row is None:
        return None
    return Settled(
        GameRecord.from_dict(json.loads(row["report"])),
        tuple(json.loads(row["pages"])),
        json.loads(row["results"]),
        row["dispute"],
        row["problem"],
        row["pairing"],
        tuple(json.loads(row["breaks"] or "[]")),
    )
