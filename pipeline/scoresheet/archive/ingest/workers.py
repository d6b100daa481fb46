"""Running tasks through a standard executor: this machine's cores, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from typing import TypeVar

from scoresheet.errors import MissingProgramError, OptionError, ScoresheetError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_A_WORKER = 2
"""One running and one waiting keeps a worker busy, and keeps memory the same for any number of tasks."""
_CONNECT_SECONDS = 10


class Workers:
    """An executor that is started when first needed, and started again if a task kills it."""

    def __init__(
        self,
        start: Callable[[], Executor],
        count: int,
        *,
        remote: bool = False,
        crash: type[Exception] = BrokenExecutor,
    ) -> None:
        self.remote = remote
        """Whether the workers cannot open the archive's files."""
        self._start = start
        self._window = count * _TASKS_A_WORKER
        self._crash = crash
        self._executor: Executor | None = None

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Iterator[tuple[Task, Result | None]]:
        """Each task with its result, as they finish. The result is None if the task kills its worker."""
        running: dict[Future[Result], Task] = {}
        for task in tasks:
            running[self._submit(function, task)] = task
            if len(running) >= self._window:
                yield from self._collect(function, running)
        while running:
            yield from self._collect(function, running)

    def close(self) -> None:
        """Stop the executor, without starting the tasks that wait."""
        if self._executor:
            # Dask's executor has no `cancel_futures`, and cancels when it is told not to wait.
            self._executor.shutdown(wait=not self.remote)
            self._executor = None

    def _submit(self, function: Callable[[Task], Result], task: Task) -> Future[Result]:
        self._executor = self._executor or self._start()
        try:
            return self._executor.submit(function, task)
        except BrokenExecutor as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            return failed

    def _collect(
        self, function: Callable[[Task], Result], running: dict[Future[Result], Task]
    ) -> Iterator[tuple[Task, Result | None]]:
        done, _ = wait(running, return_when=FIRST_COMPLETED)
        if not any(self._crashed(future) for future in done):
            yield from ((running.pop(future), future.result()) for future in done)
            return
        # A dead worker fails every task in its pool, so each is run alone to find the one at fault.
        wait(running)
        self.close()
        while running:
            future, task = running.popitem()
            if self._crashed(future):
                future = self._submit(function, task)
            if crashed := self._crashed(future):
                self.close()
            yield task, None if crashed else future.result()

    def _crashed(self, future: Future[Result]) -> bool:
        if self.remote and future.cancelled():
            raise ScoresheetError("the scheduler stopped answering", remedy="run the command again to resume")
        return isinstance(future.exception(), self._crash)


def own_thread() -> closing[Workers]:
    """In this process."""
    return closing(Workers(lambda: ThreadPoolExecutor(1), 1))


def local_workers(jobs: int | None = None) -> closing[Workers]:
    """One process for each core that this one may use, unless `jobs` says."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = jobs or cores
    if os.name == "nt":
        count = min(count, 61)  # The most that ProcessPoolExecutor can wait for on Windows.
    # A forked child would inherit the database connection and other threads' locks.
    context = multiprocessing.get_context("spawn")
    return closing(Workers(lambda: ProcessPoolExecutor(count, context, initializer=_start_process), count))


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of a Dask scheduler. They need this version of scoresheet, but not the archive's folder."""
    try:
        dask = import_module("distributed")
    except ImportError as error:
        raise MissingProgramError(
            "--scheduler needs Dask", remedy='pip install "scoresheet[dask]"'
        ) from error
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError("no Dask scheduler answers there", source=f"--scheduler {address}") from error
    with client:
        with suppress(TimeoutError):  # Workers that were started just before may still be loading.
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        count = sum(client.nthreads().values())
        if not count:
            raise OptionError(
                "it has no workers", source=f"--scheduler {address}", remedy="start one with `dask worker`"
            )
        client.run(use_one_thread)
        workers = Workers(
            lambda: client.get_executor(pure=False), count, remote=True, crash=dask.KilledWorker
        )
        with closing(workers):
            yield workers


def use_one_thread() -> None:
    """There is a worker for each core, so the libraries in one must not spread over the others."""
    for name in ("SCORESHEET_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OMP_THREAD_LIMIT"):
        os.environ[name] = "1"
    import cv2

    cv2.setNumThreads(1)


def _start_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    use_one_thread()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
