"""What the page asks when it opens, and then every few seconds."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query
from fastapi.responses import FileResponse

from scoresheet.archive.ingest.batch import READING, has_work
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import entries
from scoresheet.archive.store.refusals import dismiss_refusals
from scoresheet.files.shipped import shipped_folder
from scoresheet.games import GAME_NAMES, get_game
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.protocol import BoardSet
from scoresheet.review import uploads
from scoresheet.review.shared import Asked, IsPhone, Opened, OrderKind, Shared, Text, Whole
from scoresheet.review.views import View
from scoresheet.review.views.overview import Overview, names_in, overview

api = APIRouter(prefix="/api")


class Site(View):
    is_phone: bool
    start_page: str | None
    kinds: list[str]
    letters: dict[str, tuple[str, ...]]
    """Each language's, for the pawn, knight, bishop, rook, queen and king."""
    upload_limit: int


class Progress(View):
    stage: str
    done: int
    total: int | None


class Standing(View):
    path: Path
    round: str
    failure: str


class State(Overview):
    progress: Progress | None
    failure: str | None
    open_revision: int | None
    """That of the open game, which the filters may leave out."""
    phones: bool
    orders: dict[OrderKind, Standing]


@api.get("/site")
def _site(review: Shared, is_phone: IsPhone) -> Site:
    return Site(
        is_phone=is_phone,
        start_page=None if is_phone else review.start_page,
        kinds=list(GAME_NAMES),
        letters={code: language.pieces for code, language in LANGUAGES.items()},
        upload_limit=uploads.MAX_UPLOAD_BYTES,
    )


@api.get("/overview")
def _overview(
    review: Shared,
    db: Opened,
    is_phone: IsPhone,
    words: Asked = "",
    round: Annotated[Text | None, Query()] = None,
    section: Asked = "",
    status: Asked = "",
    open: Annotated[Whole, Query()] = 0,
) -> State:
    progress, orders = review.background.progress, {} if is_phone else dict(review.orders)
    with db.transaction(writing=False):
        progress = progress or ((READING, 0, None) if has_work(db) else None)
        return State(
            **dict(overview(db, words, round, section, status)),
            progress=progress and Progress(stage=progress[0], done=progress[1], total=progress[2]),
            failure=review.background.failure,
            open_revision=next((game.revision for game in entries(db, id=open)), None),
            phones=bool(review.phones.urls),
            orders={kind: Standing.model_validate(order) for kind, order in orders.items()},
        )


@api.get("/players")
def _players(db: Opened) -> list[str]:
    """Those of the pairings and lists, and those that have been used in a game."""
    return list(dict.fromkeys([*load_event(db).names, *sorted(names_in(entries(db)))]))


@api.get("/board-set")
def _board_set(kind: Asked) -> BoardSet:
    return get_game(kind).board_set()


@api.post("/refusals/dismiss")
def _dismiss(db: Opened, lines: Annotated[list[str], Body(embed=True)]) -> None:
    dismiss_refusals(db, lines)


@api.get("/samples/{name}")
def _sample(name: Literal["photo.jpg", "scan.png"]) -> FileResponse:
    return FileResponse(shipped_folder("samples") / name)
