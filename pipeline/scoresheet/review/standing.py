"""A standing order of the page's: a watched folder, or a file that is kept up to date."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from scoresheet.errors import ScoresheetError
from scoresheet.tags import one_line


@dataclass
class Order:
    """It runs on a thread of its own until `stop` is set, or the program ends."""

    path: Path
    round: str = ""
    failure: str = ""
    stop: threading.Event = field(default_factory=threading.Event)

    def start(self, work: Callable[[], object]) -> None:
        def run() -> None:
            try:
                work()
            except Exception as error:
                self.tell(str(error) if isinstance(error, ScoresheetError) else repr(error))

        threading.Thread(target=run, daemon=True).start()

    def tell(self, failure: str) -> None:
        self.failure = one_line(failure)
