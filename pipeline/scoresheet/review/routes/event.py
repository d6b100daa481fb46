"""Changes to many games at once, to the lists of pairings, and whatever removes something."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from scoresheet.archive.editing import commit, lists, sources, tags
from scoresheet.archive.editing.stacks import Filing, set_boards
from scoresheet.archive.erasure import plan_erasure
from scoresheet.archive.listing import Choice, find_games
from scoresheet.archive.store import edits
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.sources import sources_of_game
from scoresheet.errors import OptionError
from scoresheet.phrases import Phrase
from scoresheet.review.pictures import Pictures
from scoresheet.review.shared import Asked, Id, Number, Opened, Shared, Text, Whole, Words
from scoresheet.review.views import View
from scoresheet.review.views.history import Told, history
from scoresheet.review.views.rows import Logged

_MOST_EDITS = 200
"""Shown of the whole archive's log. An earlier one is in its own game's."""
api = APIRouter(prefix="/api")


class RoundList(View):
    id: int
    event: str
    round: str
    section: str
    boards: int


@api.get("/log")
def _log(db: Opened) -> list[Told]:
    return history(db, edits.log(db)[-_MOST_EDITS:])


@api.post("/undo")
def _undo(review: Shared, edit: Number) -> Logged | None:
    return _logged(review.archive.edit(commit.undo, edit, None))


@api.get("/lists")
def _lists(db: Opened) -> list[RoundList]:
    return [
        RoundList(id=id, event=one.event, round=one.round, section=one.section, boards=1 + len(more))
        for id, (one, *more) in lists.round_lists(load_event(db)).items()
    ]


@api.post("/lists/{id}")
def _move_list(review: Shared, id: Id, event: Words, round: Words, section: Words) -> Logged | None:
    return _logged(review.archive.edit(lists.move_list, id, event=event, round=round, section=section))


@api.post("/lists/{id}/remove")
def _remove_list(review: Shared, id: Id) -> Logged | None:
    return _logged(review.archive.edit(lists.remove_list, id))


@api.post("/stack")
def _stack(
    review: Shared, db: Opened, source: Annotated[Filing, Body()], round: Words = "", section: Words = ""
) -> list[str]:
    """The stack is the round's files that hold a game with no board. Returns the notes."""
    games = [game for game in find_games(db, Choice(round=round)) if not game.board]
    games = [game for game in games if game.section in ("", section or game.section)]
    if not (files := [page.file for game in games for page in sources_of_game(db, game.id)]):
        raise OptionError("every game here has its board")
    batch, notes = (
        {tag: value for tag, value in (("Round", round), ("Section", section)) if value},
        list[str](),
    )
    review.archive.edit(lambda edit: notes.extend(set_boards(edit, files, source, batch, {})))
    return notes


@api.post("/tags")
def _tag_games(
    review: Shared, games: list[Whole], typed: Annotated[dict[Text, Text], Body(alias="tags")]
) -> Logged | None:
    return _logged(review.archive.edit(tags.tag_games, games, typed))


@api.post("/games/{game}/remove")
def _remove_game(review: Shared, game: Id) -> Logged | None:
    return _logged(review.archive.edit(sources.remove_game, game))


@api.post("/pages/{page}/remove")
def _remove_page(review: Shared, page: Id) -> Logged | None:
    return _logged(review.archive.edit(sources.remove_source, page))


@api.get("/erasure")
def _plan_erasure(review: Shared, player: Asked) -> list[Phrase]:
    try:
        with review.archive.snapshot() as db:
            return list(plan_erasure(db, player).lines())
    except OptionError as error:
        raise error.reworded(source="") from error


@api.post("/erasure")
def _erase(review: Shared, response: Response, player: Words) -> None:
    """The pictures that the server and this browser have kept go too."""
    review.archive.erase(player)
    review.pictures = Pictures()
    response.headers["Clear-Site-Data"] = '"cache"'


def _logged(edit: edits.Logged | None) -> Logged | None:
    return Logged.model_validate(edit) if edit else None
