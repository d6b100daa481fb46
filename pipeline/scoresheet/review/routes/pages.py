"""One page of a scan: its pictures, its corners, and the game that it is in."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response
from pydantic import Field

from scoresheet.archive.editing import sources
from scoresheet.archive.store.sources import get_source
from scoresheet.review.pictures import Layout
from scoresheet.review.shared import Id, Opened, Shared, Whole
from scoresheet.review.views import View

Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]
api = APIRouter(prefix="/api/pages/{page}")


class Moved(View):
    game: int | None
    """The one that the page is now in."""


@api.get("")
def _layout(review: Shared, db: Opened, page: Id) -> Layout:
    return review.pictures.layout(db, get_source(db, page))


@api.get("/picture")
def _picture(review: Shared, db: Opened, page: Id) -> Response:
    return _jpeg(review.pictures.whole(get_source(db, page)))


@api.get("/head")
def _head(review: Shared, db: Opened, page: Id) -> Response:
    return _jpeg(review.pictures.header(db, get_source(db, page), with_foot=False))


@api.get("/header")
def _header(review: Shared, db: Opened, page: Id) -> Response:
    return _jpeg(review.pictures.header(db, get_source(db, page), with_foot=True))


@api.get("/cells/{cell}")
def _cell(review: Shared, db: Opened, page: Id, cell: Id) -> Response:
    return _jpeg(review.pictures.cell(db, get_source(db, page), cell))


@api.post("/game")
def _move(
    review: Shared, db: Opened, page: Id, to: Annotated[Literal["new", "none"] | Whole, Body(embed=True)]
) -> Moved:
    review.archive.edit(sources.move_source, page, to)
    return Moved(game=get_source(db, page).game)


@api.post("/corners")
def _corners(
    review: Shared,
    db: Opened,
    page: Id,
    corners: Annotated[list[tuple[Pixel, Pixel]], Body(embed=True, min_length=4, max_length=4)],
) -> Moved:
    review.archive.edit(sources.mark_corners, sources.read_within(db, page, corners))
    review.background.wake()  # It may be a continuation page.
    return Moved(game=get_source(db, page).game)


def _jpeg(picture: bytes) -> Response:
    # The page adds a version to each picture's address.
    return Response(picture, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
