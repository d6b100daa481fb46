"""The page's requests. They are the page's own business, not a public interface."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager

from fastapi import APIRouter, Depends, FastAPI

from scoresheet.archive.ingest.background import Background
from scoresheet.archive.ingest.batch import Progress
from scoresheet.archive.ingest.workers import Workers, local_workers
from scoresheet.archive.public import Archive
from scoresheet.review.access import Access
from scoresheet.review.phones import Phones
from scoresheet.review.routes import (
    devices,
    event,
    folders,
    games,
    overview,
    pages,
    printing,
    publishing,
    uploads,
)
from scoresheet.review.shared import Review, refuse_phones
from scoresheet.review.site import create_site

_for_everyone, _at_the_computer = APIRouter(), APIRouter(dependencies=[Depends(refuse_phones)])
for _routes in (overview, games, pages, uploads):
    _for_everyone.include_router(_routes.api)
for _routes in (event, printing, publishing, devices, folders):
    _at_the_computer.include_router(_routes.api)
ROUTERS = (_for_everyone, _at_the_computer)


def create_app(
    archive: Archive,
    access: Access,
    phones: Phones | None = None,
    start_page: str | None = None,
    workers: Callable[[], AbstractContextManager[Workers]] = local_workers,
) -> FastAPI:
    def work(progress: Progress) -> None:
        with workers() as started:
            archive.work(started, progress)

    review = Review(archive, Background(work), phones or Phones(access), start_page)

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        review.background.wake()
        yield
        review.phones.shut_out()
        for kind in list(review.orders):
            review.cancel(kind)

    app = create_site("index.html", ROUTERS, access, running)
    app.state.review = review
    return app
