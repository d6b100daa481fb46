"""From waiting pages to searched games. Every step is stored as it is done, so any run resumes the last."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from scoresheet.archive.ingest.continuations import join_continuations
from scoresheet.archive.ingest.games import GameTask, game_task, search_game, store_outcome
from scoresheet.archive.ingest.grouping import Grouper
from scoresheet.archive.ingest.scans import (
    ScanTask,
    load_picture,
    reading_bytes,
    scan,
    scan_task,
    store_scan,
    unreadable,
)
from scoresheet.archive.ingest.typed import join_typed
from scoresheet.archive.ingest.workers import Workers
from scoresheet.archive.store import cache, originals
from scoresheet.archive.store.database import Archive, in_bursts
from scoresheet.archive.store.games import pending_games, startless_games
from scoresheet.archive.store.pages import get_page, new_pages, ungrouped_pages
from scoresheet.errors import ScoresheetError

Progress = Callable[[str, int, int], None]
"""Is told the stage, how many of its items are done, and how many it has."""

_CRASHED = "its worker died, perhaps for lack of memory; ingest it again, with fewer --jobs"


def has_work(archive: Archive) -> bool:
    """Whether any page or game waits."""
    return bool(new_pages(archive) or ungrouped_pages(archive) or pending_games(archive))


def work_through(archive: Archive, workers: Workers, progress: Progress = lambda *_: None) -> None:
    """Read, group and search whatever waits."""
    with archive.ingest_lock():
        originals.remove_abandoned(archive)
        cache.remove_outdated(archive)
        search = partial(_search, archive, workers, progress)
        join_typed(archive)  # In case the last run was cut short just before it.
        while has_work(archive):
            _scan(archive, workers, new_pages(archive), progress)
            _group(archive, ungrouped_pages(archive), progress)
            # A continuation page is not searched alone until it has been tried after every game.
            while True:
                startless = {part.id for part in startless_games(archive)}
                search(sorted(set(pending_games(archive)) - startless))
                if not join_continuations(archive):
                    break
            search(pending_games(archive))
            join_typed(archive)


def _scan(archive: Archive, workers: Workers, pages: Sequence[int], progress: Progress) -> None:
    def tasks() -> Iterator[ScanTask]:
        for page in (get_page(archive, id) for id in pages):
            try:
                picture = load_picture(page) if workers.remote else None
            except ScoresheetError as error:
                store_scan(archive, page, unreadable(str(error)))
            else:
                yield replace(scan_task(archive, page), picture=picture)

    if pages:
        progress("Reading pages", 0, len(pages))
    for done, (task, found) in enumerate(workers.map(scan, tasks()), 1):
        store_scan(archive, task.page, found or unreadable(f"{task.page.name}: {_CRASHED}"))
        progress("Reading pages", done, len(pages))


def _group(archive: Archive, pages: Sequence[int], progress: Progress) -> None:
    grouper = Grouper(archive)
    for done, page in enumerate(pages, 1):
        grouper.place(page)
        progress("Matching copies", done, len(pages))


def _search(archive: Archive, workers: Workers, progress: Progress, games: Sequence[int]) -> None:
    def with_readings(task: GameTask) -> GameTask:
        task, readings = task.load(partial(reading_bytes, archive))
        return replace(task, readings=readings)

    tasks = (with_readings(game_task(archive, game)) for game in games)
    for found in in_bursts(enumerate(workers.map(search_game, tasks), 1)):
        with archive.transaction():
            for _, (task, outcome) in found:
                store_outcome(archive, task, outcome or task.give_up(_CRASHED))
        progress("Searching games", found[-1][0], len(games))
