"""The start page, which lists archives, makes new ones and opens them. One runs for each user."""

import os
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, FastAPI
from filelock import FileLock, Timeout

from scoresheet.errors import OptionError, OutputError
from scoresheet.files.output import write_atomically
from scoresheet.files.places import DATABASE, events_folder, state_folder
from scoresheet.files.private import make_private_folder
from scoresheet.review.access import Access
from scoresheet.review.recent import new_event, recent_archives, remember
from scoresheet.review.server import Listener, Server
from scoresheet.review.site import create_site

Text = Annotated[str, Body(embed=True, max_length=4096)]


class StartPage(Listener):
    """Serves each archive on a port of its own."""

    def __init__(self, port: int | None = None) -> None:
        self._reviews: dict[Path, Server] = {}
        self._opening = threading.Lock()
        self._running = ExitStack()
        super().__init__(self._create_app, "127.0.0.1", port)

    def _create_app(self, access: Access) -> FastAPI:
        @asynccontextmanager
        async def end_reviews(_: FastAPI) -> AsyncIterator[None]:
            with self._running:
                yield

        api = APIRouter(prefix="/api")
        api.get("/events")(self._list)
        api.post("/events")(self._new)
        api.post("/events/open")(self._open)
        api.post("/quit")(self.stop)
        return create_site("start.html", [api], access, end_reviews)

    def _list(self) -> dict[str, object]:
        events = [{"name": folder.name, "folder": folder, "used": used} for folder, used in recent_archives()]
        return {"home": events_folder(), "events": events}

    def _new(self, name: Text) -> dict[str, str]:
        return {"url": self._review(new_event(name)).url}

    def _open(self, folder: Text) -> dict[str, str]:
        # Windows' "Copy as path" adds the quotes.
        path = Path(os.path.expanduser(folder.strip().strip('"')))  # noqa: PTH111
        path = events_folder() / (path.parent if path.name == DATABASE else path)
        if not os.path.isfile(path / DATABASE):  # noqa: PTH113
            raise OptionError("not an archive", source=path, remedy=f"name the folder that holds {DATABASE}")
        return {"url": self._review(path).url}

    def _review(self, folder: Path) -> Server:
        folder = folder.resolve()
        with self._opening:
            if folder not in self._reviews:
                server = self._reviews[folder] = Server(folder, port=0, start_page=self.url)
                thread = threading.Thread(target=server.run, daemon=True)
                thread.start()
                self._running.callback(thread.join)
                self._running.callback(server.stop)
            remember(folder)
            return self._reviews[folder]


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
