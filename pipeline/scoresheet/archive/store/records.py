"""The `records` table: each game's moves and tags as they now stand, and the status that follows."""

import json
from collections.abc import Iterable

from scoresheet.archive.store.cache import reader_version
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.decisions import load_decisions
from scoresheet.archive.store.games import games_in_seat, get_entry, seat_of_game
from scoresheet.archive.store.keys import seat_of, sort_key
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.doubts import open_doubts
from scoresheet.tags import known, round_and_board

_FACTS = (
    "open_ended",
    "unpaired",
    "difference",
    "tag_conflicts",
    "breaches",
    "fixed",
    "waiting",
    "illegal",
    "comments",
)
_MOST_RIVALS = 3
"""Named in a doubt."""


def store_conclusion(archive: Archive, game: int, revision: int, conclusion: Conclusion) -> None:
    """Keep what was worked out from this revision of a game, unless there is a newer revision by now."""
    record, report = conclusion.record, conclusion.record.to_dict()
    tags = report["tags"]
    event, (round, board) = known(tags, "Event"), round_and_board(tags)
    first, second = (known(tags, side) for side in get_game(record.game).sides)
    seat = "" if conclusion.problem else seat_of(record.game, conclusion.pairing, tags)
    facts = {name: getattr(conclusion, name) for name in _FACTS}
    with archive.transaction():
        entry, old_seat = get_entry(archive, game), seat_of_game(archive, game)
        if entry.revision != revision or entry.status == "empty":
            return
        archive.update(
            "games",
            game,
            pairing=conclusion.pairing,
            seat=seat,
            event=event,
            round=round,
            section=known(tags, "Section"),
            board=board,
            first=first,
            second=second,
            result=tags.get("Result", "*"),
            plies=len(record.moves),
            dispute=conclusion.dispute,
            problem=conclusion.problem,
            place=sort_key(event, round, known(tags, "Section"), board),
            breaks=json.dumps(conclusion.breaks) if conclusion.breaks else None,
            faults=json.dumps(conclusion.faults) if conclusion.faults else None,
        )
        archive.write(
            """INSERT OR REPLACE INTO records (game, reader, pages, report, results, facts)
               VALUES (?, ?, ?, ?, ?, ?)""",
            *(game, reader_version()),
            *map(json.dumps, (conclusion.pages, report, dict(conclusion.results), facts)),
        )
        _store_status(archive, game)
        for one in {seat, old_seat}:
            _judge_rival(archive, one, game)


def judge_rivals(archive: Archive, games: Iterable[int]) -> None:
    """For games that may have lost their last page: another may now have their board to itself."""
    for game in games:
        _judge_rival(archive, seat_of_game(archive, game), game)


def is_outdated(archive: Archive, game: int) -> bool:
    """Whether a game's record has the cell numbers of another version's reading."""
    return bool(archive.row("SELECT 1 FROM records WHERE game = ? AND reader != ?", game, reader_version()))


def draw_breaches(archive: Archive) -> dict[int, list[str]]:
    """`Conclusion.breaches`, for the games that have any."""
    rows = archive.rows(
        "SELECT game, json_extract(facts, '$.breaches') FROM records"
        " WHERE json_array_length(facts, '$.breaches')"
    )
    return {game: json.loads(lines) for game, lines in rows}


def load_conclusion(archive: Archive, game: int) -> Conclusion | None:
    """The last that was stored for a game, with what is now confirmed and who now shares its board."""
    row = archive.row(
        """SELECT report, pages, results, facts, dispute, problem, pairing, breaks, faults, seat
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
        confirmed=load_decisions(archive, pages_of_game(archive, game)).confirmed,
        seat=row["seat"],
        rivals=[rival.title for rival in games_in_seat(archive, row["seat"], game, _MOST_RIVALS)],
        **json.loads(row["facts"]),
    )


def _store_status(archive: Archive, game: int) -> None:
    if conclusion := load_conclusion(archive, game):
        doubts = open_doubts(conclusion)
        settled = "ready" if conclusion.record.moves else "result"
        status = "unreadable" if conclusion.problem else "review" if doubts else settled
        archive.update("games", game, status=status, doubts=len(doubts))


def _judge_rival(archive: Archive, seat: str, game: int) -> None:
    """A game that comes or goes only matters to one that is otherwise alone on the board."""
    rivals = games_in_seat(archive, seat, game, 2)
    if len(rivals) == 1 and rivals[0].status != "pending":
        _store_status(archive, rivals[0].id)
