"""From waiting pages to searched games. Every step is stored as it is done, so any run resumes the last."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from scoresheet.archive.ingest.continuations import Tried, join_continuations
from scoresheet.archive.ingest.games import game_task, keep_search, pages_of, search_game
from scoresheet.archive.ingest.grouping import group
from scoresheet.archive.ingest.scans import ScanTask, keep_scan, load_picture, scan, scan_task, unreadable
from scoresheet.archive.ingest.workers import Workers
from scoresheet.archive.refresh import refresh
from scoresheet.archive.store import cache, originals
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.games import Entry, load_facts, unsearched_games
from scoresheet.archive.store.sources import (
    StoredSource,
    any_source_waits,
    get_source,
    unnamed_sources,
    waiting_sources,
)
from scoresheet.errors import ScoresheetError
from scoresheet.phrases import translatable

Progress = Callable[[str, int, int | None], None]
"""Is told the stage, how many of its items are done, and how many it has."""

READING = translatable("Reading pages")
_CRASHED = "its worker died, perhaps for lack of memory; ingest it again, with fewer --jobs"


def has_work(db: Database) -> bool:
    """Whether any page or game waits."""
    return any_source_waits(db) or bool(unsearched_games(db))


def work_through(db: Database, workers: Workers, tried: Tried, progress: Progress) -> None:
    """Read, group and search whatever waits."""
    with db.ingest_lock():
        originals.remove_abandoned(db)
        cache.remove_outdated(db)
        while join_continuations(db, tried) or has_work(db):
            _scan(db, workers, [one for one in waiting_sources(db) if not one.scan], READING, progress)
            if pages := [one for one in waiting_sources(db) if one.scan]:
                group(db, pages, lambda done: progress(translatable("Matching copies"), done, len(pages)))
            # A continuation page is not searched alone until it has been tried after every game.
            while True:
                _search(db, workers, [game for game in unsearched_games(db) if game.starts], progress)
                if not join_continuations(db, tried):
                    break
            _search(db, workers, unsearched_games(db), progress)
            _scan(db, workers, unnamed_sources(db), translatable("Reading names"), progress)


def catch_up(db: Database, workers: Workers, ids: Collection[int]) -> None:
    """The same for a few sources and their games, without waiting for a stack that is being read."""

    def waiting() -> list[StoredSource]:
        return [one for one in waiting_sources(db) if one.id in ids]

    _scan(db, workers, [one for one in waiting() if not one.scan], "", quietly)
    if pages := waiting():
        group(db, pages)
    games = {get_source(db, id).game for id in ids} if (unsearched := unsearched_games(db)) else set()
    _search(db, workers, [game for game in unsearched if game.id in games], quietly)


def quietly(stage: str, done: int, total: int | None) -> None:
    """The progress that nobody watches."""


def _scan(
    db: Database, workers: Workers, pages: Sequence[StoredSource], stage: str, progress: Progress
) -> None:
    def tasks() -> Iterator[ScanTask]:
        for task in (scan_task(db, page) for page in pages):
            try:
                yield replace(task, picture=load_picture(task.page) if workers.remote else None)
            except ScoresheetError as error:
                keep_scan(db, task, unreadable(str(error)))

    if pages:
        progress(stage, 0, len(pages))
    for done, (task, found) in enumerate(workers.map(scan, tasks()), 1):
        keep_scan(db, task, found or unreadable(f"{task.page.name}: {_CRASHED}"))
        progress(stage, done, len(pages))


def _search(db: Database, workers: Workers, games: Sequence[Entry], progress: Progress) -> None:
    tasks = (game_task(db, facts) for game in games if (facts := load_facts(db, game.id)).pages)
    for done, (task, found) in enumerate(workers.map(search_game, tasks), 1):
        line, second_looks = found or (task.failure(_CRASHED), {})
        keep_search(db, task.facts, None, second_looks)
        with db.transaction():
            keep_search(db, task.facts, line, {})
            refresh(db, {page.game for page in pages_of(task.facts) if page.game})
        progress(translatable("Searching games"), done, len(games))
