"""The page's requests about many games at once, and about boards and players rather than moves."""

from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Body, Query, Request, Response

from scoresheet.archive.editing.editor import GameEditor
from scoresheet.archive.editing.stacks import Source, set_boards
from scoresheet.archive.erasure import erase_player, plan_erasure
from scoresheet.archive.listing import find_games
from scoresheet.archive.store import edits
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.archive.store.players import known_players
from scoresheet.errors import OptionError
from scoresheet.review.pictures import Pictures
from scoresheet.review.shared import Id, Opened, Shared, Text, Whole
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


@api.post("/boards/{pairing}")
def _type_in(
    review: Shared, archive: Opened, pairing: Id, moves: Annotated[str, Body()] = "", result: Words = ""
) -> View:
    return {"game": review.editor.type_in(archive, pairing, moves, result)}


@api.post("/tags")
def _tag_games(review: Shared, archive: Opened, games: list[Whole], tags: dict[Text, Text]) -> None:
    review.editor.tag_games(archive, games, tags)


@api.post("/games/{game}/remove")
def _remove_game(review: Shared, archive: Opened, game: Id) -> View:
    return asdict(review.editor.remove_game(archive, game))


@api.post("/pages/{page}/remove")
def _remove_page(review: Shared, archive: Opened, page: Id) -> View:
    return asdict(review.editor.remove_page(archive, page))


@api.get("/erasure")
def _plan_erasure(archive: Opened, player: Annotated[Text, Query()]) -> list[str]:
    try:
        return list(plan_erasure(archive, player).lines())
    except OptionError as error:
        raise error.reworded(source="") from error


@api.post("/erasure")
def _erase(review: Shared, archive: Opened, request: Request, response: Response, player: Words) -> None:
    """The pictures that the server and this browser have kept go too."""
    erase_player(archive, player)
    request.app.state.review = replace(review, editor=GameEditor(), pictures=Pictures())
    response.headers["Clear-Site-Data"] = '"cache"'
    review.background.wake()
