"""The start page, which lists archives, makes new ones and opens them. One runs for each user."""

import os
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Depends, FastAPI, Request
from filelock import FileLock, Timeout

from scoresheet.errors import OptionError, OutputError
from scoresheet.files.output import write_atomically
from scoresheet.files.places import DATABASE, events_folder, state_folder
from scoresheet.files.private import make_private_folder
from scoresheet.review.access import Access
from scoresheet.review.listening import Listener
from scoresheet.review.recent import new_event, own_games, recent_archives, remember
from scoresheet.review.routes import folders
from scoresheet.review.routes.folders import typed_path
from scoresheet.review.server import Server
from scoresheet.review.site import create_site
from scoresheet.review.views import View

Text = Annotated[str, Body(embed=True, max_length=4096)]
Name = Annotated[str, Body(embed=True, max_length=255)]


class KnownEvent(View):
    name: str
    folder: Path
    used: float
    """When it was last opened or changed, in seconds since 1970."""


class Events(View):
    home: Path
    events: list[KnownEvent]


class Address(View):
    url: str


class StartPage(Listener):
    """Serves each archive on a port of its own."""

    def __init__(self, port: int | None = None) -> None:
        self._reviews: dict[Path, Server] = {}
        self._opening = threading.Lock()
        self._running = ExitStack()
        super().__init__("127.0.0.1", port)
        self.serve(self._create_app)

    def _create_app(self, access: Access) -> FastAPI:
        @asynccontextmanager
        async def end_reviews(_: FastAPI) -> AsyncIterator[None]:
            with self._running:
                yield

        app = create_site("start.html", [api, folders.api], access, end_reviews)
        app.state.start = self
        return app

    def review(self, folder: Path) -> Address:
        folder = folder.resolve()
        with self._opening:
            if folder not in self._reviews:
                server = self._reviews[folder] = Server(folder, port=0, start_page=self.url)
                thread = threading.Thread(target=server.run, daemon=True)
                thread.start()
                self._running.callback(thread.join)
                self._running.callback(server.stop)
            remember(folder)
            return Address(url=self._reviews[folder].url)


def _start(request: Request) -> StartPage:
    page: StartPage = request.app.state.start
    return page


Start = Annotated[StartPage, Depends(_start)]
api = APIRouter(prefix="/api")


@api.get("/events")
def _events() -> Events:
    known = [KnownEvent(name=folder.name, folder=folder, used=used) for folder, used in recent_archives()]
    return Events(home=events_folder(), events=known)


@api.post("/events")
def _new(start: Start, name: Name) -> Address:
    return start.review(new_event(name))


@api.post("/own-games")
def _own_games(start: Start, name: Name) -> Address:
    return start.review(own_games(name))


@api.post("/events/open")
def _open(start: Start, folder: Text) -> Address:
    path = typed_path(folder, events_folder())
    path = path.parent if path.name == DATABASE else path
    if not os.path.isfile(path / DATABASE):  # noqa: PTH113
        raise OptionError("not an archive", source=path, remedy=f"name the folder that holds {DATABASE}")
    return start.review(path)


@api.post("/quit")
def _quit(start: Start) -> None:
    start.stop()


@contextmanager
def only_start_page(port: int | None = None) -> Iterator[StartPage | str]:
    """A start page to run, or the address of the one that runs already."""
    state = state_folder()
    address = state / "address.txt"
    with ExitStack() as held:
        page: StartPage | str
        try:
            make_private_folder(state)
            # Under this lock, whoever holds the other has written its address.
            with FileLock(state / "starting.lock"):
                try:
                    held.enter_context(FileLock(state / "running.lock", timeout=0))
                except Timeout:
                    page = address.read_text(encoding="ascii")
                else:
                    page = StartPage(port)
                    write_atomically(address, page.url.encode("ascii"), private=True)
        except OSError as error:
            remedy = "set SCORESHEET_HOME to another folder"
            raise OutputError(f"cannot be used ({error.strerror})", source=state, remedy=remedy) from error
        yield page
