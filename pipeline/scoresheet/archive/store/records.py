"""Each game's moves and tags as they now stand, and the columns that list it."""

from __future__ import annotations

import json

from scoresheet.archive.listing import known, round_and_board, sort_key
from scoresheet.archive.store.database import Archive
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.doubts import open_doubts


def store_record(archive: Archive, game: int, revision: int, conclusion: Conclusion) -> None:
    """Keep what was worked out from this revision of a game, unless there is a newer revision by now."""
    record, doubts = conclusion.record, len(open_doubts(conclusion))
    report = record.to_dict()
    tags = report["tags"]
    event, (round, board) = known(tags, "Event"), round_and_board(tags)
    first, second = (known(tags, side) for side in get_game(record.game).sides)
    columns = {
        "status": "unreadable" if conclusion.problem else "review" if doubts else "ready",
        "pairing": conclusion.pairing,
        "event": event,
        "round": round,
        "board": board,
        "first": first,
        "second": second,
        "result": tags.get("Result", "*"),
        "plies": len(record.moves),
        "doubts": doubts,
        "dispute": conclusion.dispute,
        "problem": conclusion.problem,
        "place": sort_key(event, round, board),
        "breaks": json.dumps(conclusion.breaks) if conclusion.breaks else None,
    }
    with archive.transaction():
        if archive.row(
            "SELECT 1 FROM games WHERE id = ? AND revision = ? AND status != 'empty'", game, revision
        ):
            assignments = ", ".join(f"{name} = ?" for name in columns)
            archive.write(f"UPDATE games SET {assignments} WHERE id = ?", *columns.values(), game)
            stored = map(json.dumps, (conclusion.pages, report, dict(conclusion.results)))
            archive.write("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", game, *stored)


def load_record(archive: Archive, game: int) -> Conclusion | None:
    """The last that was stored for a game."""
    row = archive.row("SELECT * FROM records JOIN games ON game = id WHERE id = ?", game)
    if row is None:
        return None
    return Conclusion(
        GameRecord.from_dict(json.loads(row["report"])),
        tuple(json.loads(row["pages"])),
        json.loads(row["results"]),
        row["dispute"],
        row["problem"],
        row["pairing"],
        tuple(json.loads(row["breaks"] or "[]")),
    )
