"""An archive's games as PGN or as a web page."""

import re
from dataclasses import replace

from scoresheet.archive.export.selection import Selection
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.records import load_conclusion
from scoresheet.games import game_of
from scoresheet.games.record import GameRecord, games_file
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.doubts import open_doubts
from scoresheet.tags import known, round_and_board

_UNCHECKED = "scoresheet: not checked"
_MOST_NAMED = 8
"""Doubts in the tag, which then stays within the 140 characters that Lichess lets a person edit."""


def games_text(
    archive: Archive, selection: Selection, format: str | None = None, *, plain: bool = False
) -> str:
    """PGN, or the game's own usual format."""
    return games_file(_records(archive, selection, plain), format, plain=plain)


def games_page(archive: Archive, selection: Selection, *, plain: bool = False) -> str:
    """One HTML file with a board for each game."""
    from scoresheet.publishing.web_page import web_page

    return web_page(_records(archive, selection, plain), plain=plain)


def _records(archive: Archive, selection: Selection, plain: bool) -> list[GameRecord]:
    conclusions = (load_conclusion(archive, game.id) for game in selection.games if game.status != "result")
    return [for_databases(conclusion, plain=plain) for conclusion in conclusions if conclusion]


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
    # A game that was exported with its doubts, and then ingested, brings the old note along.
    theirs = re.sub(rf"^{_UNCHECKED} \([^()]*\)(; )?", "", tags.pop("Annotator", ""))
    if annotator := "; ".join(filter(None, ("" if plain else _unchecked(conclusion), theirs))):
        tags["Annotator"] = annotator
    note = (f"results disagree: {conclusion.dispute}",) if conclusion.dispute else ()
    return replace(record, tags=tags, comments=record.comments + note)


def _unchecked(conclusion: Conclusion) -> str:
    game, doubts = game_of(conclusion.record), open_doubts(conclusion)
    words = {"break": "incomplete", "copies": "may be two games", "answers": "corrections"}
    named = [words.get(one.about, one.about) for one in doubts if one.about != "move"]
    named = [*dict.fromkeys(named), *(game.label(one.ply) for one in doubts if one.about == "move")]
    more = f" and {len(named) - _MOST_NAMED} more" * (len(named) > _MOST_NAMED)
    return f"{_UNCHECKED} ({', '.join(named[:_MOST_NAMED])}{more})" if named else ""
