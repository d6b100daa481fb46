"""The page's requests. They are the page's own business, not a public interface."""

import mimetypes
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

import fastapi
from fastapi import APIRouter, Body, Depends, FastAPI, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from scoresheet import pairings
from scoresheet.archive.boards import open_boards
from scoresheet.archive.editing.answers import Answer
from scoresheet.archive.editing.editor import ChangedError, GameEditor
from scoresheet.archive.export import games_text, results_table, select_games
from scoresheet.archive.ingest.background import Background
from scoresheet.archive.ingest.batch import has_work
from scoresheet.archive.ingest.importer import Importer
from scoresheet.archive.ingest.workers import Workers, local_workers
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import get_entry
from scoresheet.archive.store.pages import Options, get_page
from scoresheet.archive.store.records import load_conclusion
from scoresheet.archive.store.refusals import dismiss_refusals, replace_refusals
from scoresheet.errors import ArchiveError, LimitError, OptionError, ScoresheetError
from scoresheet.games import game_of, get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.meanings import meanings
from scoresheet.review import views
from scoresheet.review.guard import Access, Guard
from scoresheet.review.pictures import Pictures
from scoresheet.review.steps import View
from scoresheet.review.uploads import MAX_UPLOAD_BYTES, received
from scoresheet.tags import one_line

_STATIC = Path(__file__).with_name("static")
_STATUS_CODES = {ChangedError: 409, LimitError: 413, ArchiveError: 503}


@dataclass(frozen=True)
class Review:
    """What the requests of one server share."""

    folder: Path
    editor: GameEditor
    pictures: Pictures
    background: Background


def create_app(
    folder: Path, access: Access, workers: Callable[[], AbstractContextManager[Workers]] = local_workers
) -> FastAPI:
    """The page for an archive that exists."""
    review = Review(folder, GameEditor(), Pictures(), Background(folder, workers))

    @asynccontextmanager
    async def resume(_: FastAPI) -> AsyncIterator[None]:
        # While one connection stays open, SQLite does not fold and delete its log after every request.
        with Archive(folder):
            review.background.wake()
            yield

    # Windows takes these from its registry, where scripts may be plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(openapi_url=None, lifespan=resume, exception_handlers={ScoresheetError: _explain})
    app.state.review = review
    app.add_middleware(Guard, access=access)
    app.include_router(_api)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_api_route("/", lambda: FileResponse(_STATIC / "index.html"))
    return app


async def _explain(_: Request, error: Exception) -> Response:
    status = next((code for kind, code in _STATUS_CODES.items() if isinstance(error, kind)), 422)
    return JSONResponse({"detail": one_line(str(error))}, status)


async def _shared(request: Request) -> Review:
    review: Review = request.app.state.review
    return review


Shared = Annotated[Review, Depends(_shared)]


def _opened(review: Shared) -> Iterator[Archive]:
    with Archive(review.folder) as archive:
        yield archive


Opened = Annotated[Archive, Depends(_opened)]
_MAX_ID = 2**62
Id = Annotated[int, fastapi.Path(ge=0, le=_MAX_ID)]
Number = Annotated[int, Body(embed=True, ge=0, le=_MAX_ID)]
MaybeNumber = Annotated[int | None, Body(embed=True, ge=0, le=_MAX_ID)]
Text = Annotated[str, Field(max_length=255)]
Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]
_api = APIRouter(prefix="/api")


@_api.get("/queue")
def _queue(
    review: Shared,
    archive: Opened,
    words: str = "",
    round: str = "",
    status: str | None = None,
    open: Annotated[int | None, Query(ge=0, le=_MAX_ID)] = None,
) -> Response:
    progress = review.background.progress
    with archive.transaction(writing=False):
        view = views.queue_view(archive, words, round, status)
        view["open"] = open and get_entry(archive, open)._asdict()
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
    action: Annotated[Literal["move", "insert", "delete", "end"], Body()],
    ply: Number,
    move: Annotated[Text, Body()] = "",
) -> Response:
    review.editor.answer(archive, game, revision, Answer(action, ply, move))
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
    to: Annotated[Literal["new", "none"] | Annotated[int, Field(ge=0, le=_MAX_ID)], Body(embed=True)],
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


@_api.post("/uploads")
async def _upload(
    review: Shared,
    archive: Opened,
    request: Request,
    name: Annotated[Text, Query()],
    game: str = "chess",
    size: int = 0,
) -> View:
    """`size` stands for a file that the page does not send, as it is too large."""
    importer, name = Importer(archive, Options(get_game(game).name)), one_line(name)
    try:
        async with received(request, name, MAX_UPLOAD_BYTES, size) as path:
            await run_in_threadpool(importer.add_file, path, name)
    except LimitError as error:
        await run_in_threadpool(replace_refusals, archive, name, [str(error)])
        raise
    review.background.wake()
    receipt = importer.receipt
    problems = [*receipt.refused, *(f"{skipped}: is not a scan" for skipped in receipt.skipped)]
    await run_in_threadpool(replace_refusals, archive, name, problems)
    return {"added": len(receipt.added), "known": len(receipt.known), "problems": problems}


@_api.post("/refusals/dismiss")
def _dismiss(archive: Opened, lines: Annotated[list[str], Body(embed=True)]) -> None:
    dismiss_refusals(archive, lines)


@_api.post("/sheets")
async def _sheets(
    request: Request,
    name: Annotated[str, Query(alias="pairings")] = "",
    round: int | None = None,
    paper: str = "a4",
    game: str = "chess",
    start: str = "",
) -> Response:
    from scoresheet.printing import print_sheets

    async with received(request, name, pairings.MAX_BYTES) as path:
        try:
            file = path if name else None
            printout = await run_in_threadpool(
                print_sheets, game=game, paper=paper, pairings=file, round=round, tags={"FEN": start}
            )
        except ScoresheetError as error:
            raise error.reworded(source=error.source.replace(str(path), name)) from error
    return _download(printout.pdf, "scoresheets.pdf", "application/pdf", "; ".join(printout.warnings))


@_api.get("/export")
def _export(
    archive: Opened,
    form: Literal["games", "results"] = "games",
    round: str = "",
    game: str = "",
    all: bool = False,
) -> Response:
    with archive.transaction(writing=False):
        selection = select_games(
            archive, round=round, kind=get_game(game).name if game else None, doubtful=all
        )
        if not selection.games:
            raise OptionError(selection.summary)
        if form == "results":
            return _download(
                results_table(archive, selection).encode(), "results.csv", "text/csv", selection.summary
            )
        return _download(
            games_text(archive, selection).encode(), "games.pgn", "text/plain", selection.summary
        )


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


def _download(content: bytes, name: str, kind: str, summary: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "X-Summary": quote(summary)}
    return Response(content, media_type=kind, headers=headers)
