"""The page of one archive."""

from pathlib import Path

from scoresheet.archive.public import Archive
from scoresheet.review.app import create_app
from scoresheet.review.listening import Listener
from scoresheet.review.phones import Phones


class Server(Listener):
    """The archive is created if need be. The page links to `start_page`, if given.

    On an address of the network, phones are let in from the start.
    """

    def __init__(
        self, folder: Path, host: str = "127.0.0.1", port: int | None = None, start_page: str | None = None
    ) -> None:
        super().__init__(host, port)
        self.phones = Phones(self.access, self if self.access.name else None)
        self.serve(lambda access: create_app(Archive(folder, create=True), access, self.phones, start_page))
