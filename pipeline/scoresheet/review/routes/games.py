"""Checking one game. Each change returns the game as it then is."""

from typing import Annotated

from fastapi import APIRouter, Body

from scoresheet.archive.boards import open_boards, paired_board
from scoresheet.archive.editing import moves, sources, tags
from scoresheet.archive.editing.accepting import Accepted
from scoresheet.archive.editing.commit import check_seen
from scoresheet.archive.index import conclusion_of
from scoresheet.archive.store.edits import Edit, log
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import get_entry, load_facts
from scoresheet.event.board import with_sides
from scoresheet.games import game_of, get_game
from scoresheet.games.protocol import BoardMove
from scoresheet.reading.answers import Action
from scoresheet.reading.meanings import meanings
from scoresheet.review.shared import Asked, Id, MaybeNumber, Number, Opened, Shared, Text, Whole, Words
from scoresheet.review.views import View
from scoresheet.review.views.game import Game, game_view
from scoresheet.review.views.history import Told, history
from scoresheet.review.views.rows import Logged, Row, board_row
from scoresheet.review.views.steps import Position, position_before

Tags = Annotated[dict[Text, Text], Body()]
api = APIRouter(prefix="/api")


class OtherBoard(View):
    row: Row
    tags: dict[str, str]


@api.get("/games/{game}")
def _game(db: Opened, game: Id) -> Game:
    return game_view(db, game)


@api.get("/games/{game}/log")
def _log(db: Opened, game: Id) -> list[Told]:
    return history(db, log(db, game))


@api.get("/games/{game}/positions/{ply}")
def _position(db: Opened, game: Id, ply: Id) -> Position:
    return position_before(conclusion_of(db, game).record, ply)


@api.get("/games/{game}/meanings/{ply}")
def _meanings(db: Opened, game: Id, ply: Id, text: Asked, language: Asked = "") -> list[BoardMove]:
    """`language` is the person's own."""
    line = conclusion_of(db, game).line
    rules = game_of(line.record)
    languages = [line.record.language, *[language] * (language in rules.languages)]
    return meanings(rules, line.moves[: max(ply - 1, 0)], text, languages)


@api.get("/games/{game}/boards")
def _other_boards(db: Opened, game: Id) -> list[OtherBoard]:
    """Those that have no game, and all the others of its round."""
    facts, entry, free = load_facts(db, game), get_entry(db, game), {one.id for one in open_boards(db)}
    boards = (one for one in load_event(db).paired if one.id in free or one.round == entry.round)
    return [
        OtherBoard(row=board_row(one), tags=with_sides(one.tags, get_game(facts.kind).sides))
        for one in boards
        if one.kind in facts.kinds and one.id != entry.pairing
    ]


@api.post("/games/{game}/accept")
def _accept(
    review: Shared,
    db: Opened,
    game: Id,
    revision: Number,
    plies: Annotated[list[Whole], Body()],
    typed: Annotated[Tags, Body(alias="tags")],
    pairing: MaybeNumber = None,
    end: MaybeNumber = None,
) -> Game:
    review.archive.accept(game, Accepted(revision, plies, end, pairing, typed))
    return game_view(db, game)


@api.post("/games/{game}/moves")
def _answer(
    review: Shared,
    db: Opened,
    game: Id,
    digest: Words,
    action: Annotated[Action, Body()],
    ply: Number,
    move: Annotated[str, Body(max_length=2000)] = "",
) -> Game:
    review.archive.correct(game, ply, move, action=action, seen=digest)
    return game_view(db, game)


@api.post("/games/{game}/tags")
def _tags(
    review: Shared, db: Opened, game: Id, typed: Annotated[Tags, Body(alias="tags")], seen: Tags
) -> Game:
    """`seen` is what those tags were when the person saw them. Any other change meanwhile holds too."""

    def act(edit: Edit) -> None:
        tags.check_unchanged(edit, game, seen)
        tags.tag_games(edit, [game], typed)

    review.archive.edit(act)
    return game_view(db, game)


@api.post("/games/{game}/confirm")
def _confirm(review: Shared, db: Opened, game: Id, revision: Number, kind: Words) -> Game:
    review.archive.edit(tags.confirm, game, kind, revision)
    return game_view(db, game)


@api.post("/games/{game}/join")
def _join(review: Shared, db: Opened, game: Id, other: Number) -> Game:
    review.archive.edit(sources.join_games, game, other)
    return game_view(db, other)


@api.post("/games/{game}/reread")
def _reread(review: Shared, db: Opened, game: Id) -> Game:
    """It may take minutes. The page does not wait for it, and any answer in the game ends it."""
    moves.reread(db, review.archive.searches, game)
    return game_view(db, game)


@api.post("/games/{game}/offer")
def _take_offer(review: Shared, db: Opened, game: Id, digest: Words) -> Game:
    moves.take_offer(db, review.archive.searches, game, digest)
    return game_view(db, game)


@api.post("/games/{game}/undo")
def _undo(
    review: Shared, db: Opened, game: Id, edit: MaybeNumber = None, revision: MaybeNumber = None
) -> Game:
    check_seen(db, game, None if edit else revision)
    review.archive.undo(edit, game=game)
    return game_view(db, game)


@api.post("/games/{game}/redo")
def _redo(review: Shared, db: Opened, game: Id, revision: MaybeNumber = None) -> Game:
    check_seen(db, game, revision)
    review.archive.redo(game=game)
    return game_view(db, game)


@api.post("/boards/{pairing}")
def _type_in(
    review: Shared, db: Opened, pairing: Id, moves: Annotated[str, Body()] = "", result: Words = ""
) -> Logged:
    """Give a board that has no game one."""
    return Logged.model_validate(
        review.archive.edit(sources.type_in, paired_board(db, pairing), moves, result)
    )
