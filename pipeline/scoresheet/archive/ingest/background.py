"""Reading what waits in an archive while a review goes on."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from scoresheet.archive.ingest.batch import has_work, work_through
from scoresheet.archive.ingest.workers import Workers
from scoresheet.archive.store.database import Archive
from scoresheet.errors import ScoresheetError


class Background:
    """Works through whatever waits in the archive, on a thread of its own."""

    def __init__(self, folder: Path, workers: Callable[[], AbstractContextManager[Workers]]) -> None:
        self.progress: str | None = None
        """What it is doing."""
        self.failure: str | None = None
        """Why it stopped, until it is next woken."""
        self._folder, self._workers = folder, workers
        self._lock = threading.Lock()
        self._again = self._running = False

    def wake(self) -> None:
        """Start, or look again after the work in hand."""
        with self._lock:
            self._again, self.failure = True, None
            self.progress = self.progress or "Reading"
            if not self._running:
                self._running = True
                # The program may end at any moment, as the next run resumes.
                threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while self._is_wanted():
            try:
                with Archive(self._folder) as archive, self._workers() as workers:
                    if has_work(archive):
                        work_through(archive, workers, self._note)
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

    def _note(self, stage: str, done: int, total: int) -> None:
        self.progress = f"{stage}: {done} of {total}"
