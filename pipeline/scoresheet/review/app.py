"""The page's requests. They are the page's own business, not a public interface."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Body, FastAPI, Query
from fastapi.responses import JSONResponse, Response
from pydantic import Field

from scoresheet.archive.boards import open_boards
from scoresheet.archive.editing.answers import Answer
from scoresheet.archive.editing.editor import ChangedError, GameEditor
from scoresheet.archive.ingest.background import Background
from scoresheet.archive.ingest.batch import has_work
from scoresheet.archive.ingest.workers import Workers, local_workers
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import get_entry
from scoresheet.archive.store.pages import get_page
from scoresheet.archive.store.records import load_conclusion
from scoresheet.errors import OptionError
from scoresheet.games import game_of
from scoresheet.games.record import GameRecord
from scoresheet.reading.meanings import meanings
from scoresheet.review import event, files, views, welcome
from scoresheet.review.access import Access
from scoresheet.review.overview import queue_view
from scoresheet.review.pictures import Pictures
from scoresheet.review.shared import Id, MaybeNumber, Number, Opened, Review, Shared, Text, Whole
from scoresheet.review.site import create_site
from scoresheet.review.steps import View
from scoresheet.review.uploads import MAX_UPLOAD_BYTES


def create_app(
    folder: Path, access: Access, workers: Callable[[], AbstractContextManager[Workers]] = local_workers
) -> FastAPI:
    """The page for an archive that exists."""
    review = Review(folder, GameEditor(), Pictures(), Background(folder, workers))

    @asynccontextmanager
    async def resume(_: FastAPI) -> AsyncIterator[None]:
        review.background.wake()
        yield

    app = create_site("index.html", (_api, event.api, files.api, welcome.api), access, resume)
    app.state.review = review
    return app


Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]
_api = APIRouter(prefix="/api")


@_api.get("/queue")
def _queue(
    review: Shared,
    archive: Opened,
    words: str = "",
    round: str = "",
    section: str = "",
    status: str | None = None,
    open: Annotated[Whole | None, Query()] = None,
) -> Response:
    progress = review.background.progress
    with archive.transaction(writing=False):
        view = queue_view(archive, words, round, section, status)
        view["open"] = open and _entry_or_erased(archive, open)
        progress = progress or ("Pages are waiting to be read" if has_work(archive) else None)
    return JSONResponse(
        view | {"progress": progress, "failure": review.background.failure, "upload_limit": MAX_UPLOAD_BYTES}
    )


@_api.get("/games/{game}")
def _game(review: Shared, archive: Opened, game: Id) -> Response:
    review.editor.refresh(archive, game)
    return _show(archive, game)


@_api.post("/games/{game}/ahead")
def _look_ahead(review: Shared, archive: Opened, game: Id, ply: Number) -> None:
    review.editor.look_ahead(archive, game, ply)


@_api.get("/games/{game}/board/{ply}")
def _board(archive: Opened, game: Id, ply: Id) -> Response:
    return JSONResponse(views.board_view(_record(archive, game), max(ply, 1)))


@_api.get("/games/{game}/meanings/{ply}")
def _meanings(archive: Opened, game: Id, ply: Id, text: Annotated[Text, Query()]) -> list[View]:
    record = _record(archive, game)
    before = [move.move for move in record.moves[: max(ply - 1, 0)]]
    meant = meanings(game_of(record), before, text, record.language)
    return [{"move": move, "text": words} for move, words in meant.items()]


@_api.get("/games/{game}/pairings")
def _pairings(archive: Opened, game: Id) -> list[View]:
    return [board._asdict() for board in open_boards(archive, game)]


@_api.post("/games/{game}/moves")
def _answer(
    review: Shared,
    archive: Opened,
    game: Id,
    revision: Number,
    action: Annotated[Literal["move", "insert", "delete", "end", "played"], Body()],
    ply: Number,
    move: Annotated[Text, Body()] = "",
) -> Response:
    review.editor.answer(archive, game, revision, Answer(action, ply, move))
    return _show(archive, game)


@_api.post("/games/{game}/comment")
def _comment(
    review: Shared,
    archive: Opened,
    game: Id,
    revision: Number,
    ply: Number,
    text: Annotated[str, Body(max_length=2000)],
) -> Response:
    review.editor.comment(archive, game, revision, ply, text)
    return _show(archive, game)


@_api.post("/games/{game}/tags")
def _tags(
    review: Shared, archive: Opened, game: Id, revision: Number, tags: Annotated[dict[Text, Text], Body()]
) -> Response:
    review.editor.set_tags(archive, game, revision, tags)
    return _show(archive, game)


@_api.post("/games/{game}/faults")
@_api.post("/games/{game}/confirm")
def _confirm(
    review: Shared, archive: Opened, game: Id, revision: Number, about: Annotated[Text, Body()] = "picture"
) -> Response:
    review.editor.confirm(archive, game, revision, about)
    return _show(archive, game)


@_api.post("/games/{game}/redo")
def _redo(review: Shared, archive: Opened, game: Id, revision: MaybeNumber = None) -> Response:
    _check_seen(archive, game, revision)
    review.editor.redo(archive, game=game)
    return _show(archive, game)


@_api.post("/games/{game}/undo")
def _undo_in_game(
    review: Shared, archive: Opened, game: Id, edit: MaybeNumber = None, revision: MaybeNumber = None
) -> Response:
    _check_seen(archive, game, None if edit else revision)
    review.editor.undo(archive, edit=edit, game=game)
    return _show(archive, game)


@_api.post("/undo")
def _undo(review: Shared, archive: Opened, edit: Number) -> View:
    return {"game": review.editor.undo(archive, edit=edit).game}


@_api.get("/pages/{page}")
def _layout(review: Shared, archive: Opened, page: Id) -> Response:
    return JSONResponse(review.pictures.layout(archive, get_page(archive, page)))


@_api.get("/pages/{page}/picture")
def _picture(review: Shared, archive: Opened, page: Id) -> Response:
    return _jpeg(review.pictures.whole(get_page(archive, page)))


@_api.get("/pages/{page}/header")
def _header(review: Shared, archive: Opened, page: Id) -> Response:
    return _jpeg(review.pictures.header(archive, get_page(archive, page)))


@_api.get("/pages/{page}/cells/{cell}")
def _cell(review: Shared, archive: Opened, page: Id, cell: Id) -> Response:
    return _jpeg(review.pictures.cell(archive, get_page(archive, page), cell))


@_api.post("/pages/{page}/game")
def _move_page(
    review: Shared,
    archive: Opened,
    page: Id,
    to: Annotated[Literal["new", "none"] | Whole, Body(embed=True)],
) -> View:
    return {"game": review.editor.move_page(archive, page, to)}


@_api.post("/pages/{page}/corners")
def _corners(
    review: Shared,
    archive: Opened,
    page: Id,
    corners: Annotated[list[tuple[Pixel, Pixel]], Body(embed=True, min_length=4, max_length=4)],
) -> View:
    game = review.editor.mark_corners(archive, page, corners)
    review.background.wake()  # It may be a continuation page.
    return {"game": game}


def _entry_or_erased(archive: Archive, game: int) -> View:
    try:
        return get_entry(archive, game)._asdict()
    except OptionError:
        return {"id": game, "status": "erased"}


def _check_seen(archive: Archive, game: int, revision: int | None) -> None:
    """The last edit must be the one that the reviewer means, not one made in another tab."""
    if revision not in (None, get_entry(archive, game).revision):
        raise ChangedError


def _record(archive: Archive, game: int) -> GameRecord:
    if (conclusion := load_conclusion(archive, game)) is None:
        raise OptionError(f"game {game} has not been read")
    return conclusion.record


def _show(archive: Archive, game: int) -> Response:
    with archive.transaction(writing=False):
        return JSONResponse(views.game_view(archive, game))


def _jpeg(picture: bytes) -> Response:
    # The page adds a version to each picture's address.
    return Response(picture, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
