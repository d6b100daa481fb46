"""An archive's games as they are published."""

import re
from dataclasses import replace

from scoresheet.archive.export.selection import Selection
from scoresheet.archive.index import conclusion_of
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import Entry
from scoresheet.event.board import with_sides
from scoresheet.event.matching import Event
from scoresheet.games import game_of, get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.tags import known, round_and_board

_UNCHECKED = "scoresheet: not checked"
_NOTED = ("results_differ", "against_position", "signed_result")
"""The findings that become a comment."""
_MOST_NAMED = 8
"""Doubts in the tag, which then stays within the 140 characters that Lichess lets a person edit."""


def records(db: Database, selection: Selection, *, plain: bool) -> list[GameRecord]:
    event = load_event(db)
    return [published(db, event, game, plain=plain) for game in selection.games]


def published(db: Database, event: Event, game: Entry, *, plain: bool = False) -> GameRecord:
    """A game as it is exported. A board that has none, or one not yet read, has only its tags."""
    if game.id and game.status != "pending":
        return for_databases(conclusion_of(db, game.id, event), plain=plain)
    rules, tags = get_game(game.kind), event.boards[game.pairing].tags if game.pairing else {}
    return GameRecord(
        game.kind, rules.languages[0], (), {**with_sides(tags, rules.sides), "Result": game.result}
    )


def for_databases(conclusion: Conclusion, *, plain: bool = False) -> GameRecord:
    """The record with its tags as Lichess and ChessBase take them, and a disputed result noted.

    Lichess drops the comments of a broadcast, and most tags, so open doubts are named in Annotator too.
    """
    record = conclusion.record
    tags = {name: value for name, value in record.tags.items() if known(record.tags, name)}
    round, board = round_and_board(tags)
    if board:
        tags["Board"] = board
    if round.isdecimal() and re.fullmatch(r"\d+(\.\d+)?", board):
        # ChessBase keeps a round and one subround; a team's board 1.2 gives it the match.
        tags["Round"] = f"{round}.{board.partition('.')[0]}"
    for name in [name for name in tags if name.endswith(("Elo", "FideId"))]:
        if not re.fullmatch("0*[1-9][0-9]*", tags[name]):
            del tags[name]
    if (result := conclusion.result) and not result.played and result.outcome and record.moves:
        tags |= {"Result": result.outcome, "WrittenResult": result.text}
    # A game that was exported with its doubts, and then ingested, brings the old note along.
    theirs = re.sub(rf"^{_UNCHECKED} \([^()]*\)(; )?", "", tags.pop("Annotator", ""))
    if annotator := "; ".join(filter(None, ("" if plain else _unchecked(conclusion), theirs))):
        tags["Annotator"] = annotator
    notes = (str(one) for one in (*record.findings, *conclusion.warnings) if one.kind in _NOTED)
    return replace(record, tags=tags, comments=tuple(dict.fromkeys((*record.comments, *notes))))


def _unchecked(conclusion: Conclusion) -> str:
    game, doubts = game_of(conclusion.record), conclusion.record.findings
    words = {"break": "incomplete", "copies": "may be two games", "answers": "corrections"}
    named = [words.get(one.topic, one.topic) for one in doubts if one.topic != "move"]
    named = [*dict.fromkeys(named), *(game.label(one.ply) for one in doubts if one.topic == "move")]
    more = f" and {len(named) - _MOST_NAMED} more" * (len(named) > _MOST_NAMED)
    return f"{_UNCHECKED} ({', '.join(named[:_MOST_NAMED])}{more})" if named else ""
