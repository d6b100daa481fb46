"""A game, a board, a page or an edit as one line of a list."""

from collections.abc import Mapping
from typing import Literal

from scoresheet.archive.listing import board_entry
from scoresheet.archive.store.cache import page_version
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.games import Entry
from scoresheet.archive.store.sources import StoredSource, sources_of_game
from scoresheet.event.board import Board
from scoresheet.review.views import View

Status = Literal["review", "unreadable", "pending", "missing", "ready", "result", "forfeit", "empty"]


class Row(View):
    """A board that has no game has the id 0."""

    id: int
    pairing: int | None
    kind: str
    status: Status
    event: str
    round: str
    section: str
    board: str
    first: str
    second: str
    result: str
    date: str
    opening: str
    doubts: int
    revision: int
    file: str = ""
    """What a game with no names goes by."""


class Page(View):
    id: int
    name: str
    state: str
    problem: str
    version: str
    """It changes when the picture or its cells do."""
    edit: int | None
    """Its last, which can be undone."""
    player_copy: int | None = None
    """Which player's copy it belongs to, if the game was read from it."""


class Logged(View):
    id: int
    time: str
    game: int | None
    undone: bool
    stands: bool


def game_row(db: Database, game: Entry) -> Row:
    row = Row.model_validate(game._asdict())
    if game.id and not (game.first or game.second):
        row.file = next((page.name for page in sources_of_game(db, game.id)), "")
    return row


def board_row(board: Board) -> Row:
    return Row.model_validate(board_entry(board)._asdict())


def page_row(page: StoredSource, last_edits: Mapping[int, int], player_copy: int | None = None) -> Page:
    return Page(
        id=page.id,
        name=page.name,
        state=page.state,
        problem=page.problem,
        version=page_version(page),
        edit=last_edits.get(page.id),
        player_copy=player_copy,
    )
