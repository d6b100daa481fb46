"""The `records` table: each game's moves and tags as they now stand."""

import json

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import get_entry
from scoresheet.archive.store.keys import known, round_and_board, sort_key
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.doubts import open_doubts


def store_conclusion(archive: Archive, game: int, revision: int, conclusion: Conclusion) -> None:
    """Keep what was worked out from this revision of a game, unless there is a newer revision by now."""
    record, doubts = conclusion.record, open_doubts(conclusion)
    report = record.to_dict()
    tags = report["tags"]
    event, (round, board) = known(tags, "Event"), round_and_board(tags)
    first, second = (known(tags, side) for side in get_game(record.game).sides)
    with archive.transaction():
        entry = get_entry(archive, game)
        if entry.revision != revision or entry.status == "empty":
            return
        archive.update(
            "games",
            game,
            status="unreadable" if conclusion.problem else "review" if doubts else "ready",
            pairing=conclusion.pairing,
            event=event,
            round=round,
            board=board,
            first=first,
            second=second,
            result=tags.get("Result", "*"),
            plies=len(record.moves),
            doubts=len(doubts),
            dispute=conclusion.dispute,
            problem=conclusion.problem,
            place=sort_key(event, round, board),
            breaks=json.dumps(conclusion.breaks) if conclusion.breaks else None,
            faults=json.dumps(conclusion.faults) if conclusion.faults else None,
        )
        archive.write(
            "INSERT OR REPLACE INTO records (game, pages, report, results) VALUES (?, ?, ?, ?)",
            *(game, *map(json.dumps, (conclusion.pages, report, dict(conclusion.results)))),
        )


def load_conclusion(archive: Archive, game: int) -> Conclusion | None:
    """The last that was stored for a game."""
    row = archive.row(
        """SELECT report, pages, results, dispute, problem, pairing, breaks, faults
           FROM records JOIN games ON game = id WHERE id = ?""",
        game,
    )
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
        tuple(json.loads(row["faults"] or "[]")),
    )


def sections_of_games(archive: Archive) -> dict[int, str]:
    """By id, for the games that are in one."""
    query = (
        "SELECT game, json_extract(report, '$.tags.Section') FROM records WHERE instr(report, '\"Section\"')"
    )
    return {game: section for game, section in archive.rows(query) if section}
