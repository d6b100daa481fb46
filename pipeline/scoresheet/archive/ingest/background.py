"""Reading what waits in an archive while a review goes on."""

import threading
from collections.abc import Callable

from scoresheet.archive.ingest.batch import READING, Progress
from scoresheet.errors import ScoresheetError


class Background:
    """Works through whatever waits in the archive, on a thread of its own."""

    def __init__(self, work: Callable[[Progress], object]) -> None:
        self.progress: tuple[str, int, int | None] | None = None
        """What it is doing, as `Progress` is told."""
        self.failure: str | None = None
        """Why it stopped, until it is next woken."""
        self._work = work
        self._lock = threading.Lock()
        self._again = self._running = False

    def wake(self) -> None:
        """Start, or look again after the work in hand."""
        with self._lock:
            self._again, self.failure = True, None
            self.progress = self.progress or (READING, 0, None)
            if not self._running:
                self._running = True
                # The program may end at any moment, as the next run resumes.
                threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while self._is_wanted():
            try:
                self._work(self._note)
            except Exception as error:
                self.failure = (
                    str(error) if isinstance(error, ScoresheetError) else f"Reading stopped: {error!r}"
                )

    def _is_wanted(self) -> bool:
        with self._lock:
            self._running, self._again = self._again, False
            if not self._running:
                self.progress = None
            return self._running

    def _note(self, stage: str, done: int, total: int | None) -> None:
        self.progress = stage, done, total
