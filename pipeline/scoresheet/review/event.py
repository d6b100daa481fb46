"""The page's requests about many games at once, and about boards and players rather than moves."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Body

from scoresheet.archive.editing.stacks import Source, set_boards
from scoresheet.archive.listing import find_games
from scoresheet.archive.store import edits
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.archive.store.players import known_players
from scoresheet.errors import OptionError
from scoresheet.review.shared import Opened, Shared, Text
from scoresheet.review.steps import View

_MOST_EDITS = 200
"""Shown of the whole archive's log. An earlier one is in its own game's."""
Words = Annotated[Text, Body(embed=True)]
api = APIRouter(prefix="/api")


@api.get("/players")
def _players(archive: Opened) -> list[str]:
    return known_players(archive)


@api.get("/log")
def _log(archive: Opened) -> list[View]:
    return [asdict(edit) for edit in edits.log(archive)[-_MOST_EDITS:]]


@api.post("/stack")
def _stack(
    review: Shared, archive: Opened, source: Annotated[Source, Body()], round: Words = "", section: Words = ""
) -> list[str]:
    """The stack is the round's files that hold a game with no board. Returns the notes."""
    games = [game for game in find_games(archive, round=round) if not game.board]
    games = [game for game in games if game.section in ("", section or game.section)]
    pages = sorted(
        (page for game in games for page in pages_of_game(archive, game.id)), key=lambda one: one.id
    )
    if not pages:
        raise OptionError("every game here has its board")
    batch = {tag: value for tag, value in (("Round", round), ("Section", section)) if value}
    notes = set_boards(archive, [page.file for page in pages], source, batch)
    review.background.wake()
    return notes
