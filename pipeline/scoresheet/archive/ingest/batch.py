"""From waiting pages to settled games. Every step is stored as it is done, so any run resumes the last."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from scoresheet.archive.ingest.continuations import LOOSE_ENDS, join_continuations
from scoresheet.archive.ingest.games import GameTask, game_task, search_game
from scoresheet.archive.ingest.grouping import Grouper
from scoresheet.archive.ingest.scans import (
    LostPageError,
    Scan,
    ScanTask,
    load_picture,
    scan,
    scan_task,
    sheet_bytes,
    store_scan,
)
from scoresheet.archive.ingest.workers import Workers
from scoresheet.archive.store import cache, originals
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.pages import get_page
from scoresheet.archive.store.records import store_record
from scoresheet.errors import ScoresheetError

Progress = Callable[[str, int, int], None]
"""Is told the stage, how many of its items are done, and how many it has."""

_CRASHED = "its worker died, perhaps for lack of memory; ingest it again, with fewer --jobs"
_NEW = "SELECT id FROM pages WHERE state = 'new' ORDER BY id"
_UNGROUPED = "SELECT id FROM pages WHERE state = 'read' AND NOT grouped ORDER BY id"
_PENDING = "SELECT id FROM games WHERE status = 'pending'"


def has_work(archive: Archive) -> bool:
    """Whether any page or game waits."""
    return any(archive.row(f"{query} LIMIT 1") for query in (_NEW, _UNGROUPED, _PENDING))


def work_through(archive: Archive, workers: Workers, progress: Progress = lambda *_: None) -> None:
    """Read, group and settle whatever waits."""
    with archive.turn_to_read():
        originals.remove_abandoned(archive)
        cache.remove_outdated(archive)
        while has_work(archive):
            _scan(archive, workers, archive.column(_NEW), progress)
            _group(archive, archive.column(_UNGROUPED), progress)
            # A continuation page is not searched alone until it has been tried after every game.
            while True:
                _settle(
                    archive, workers, archive.column(f"{_PENDING} AND id NOT IN ({LOOSE_ENDS})"), progress
                )
                if not join_continuations(archive):
                    break
            _settle(archive, workers, archive.column(_PENDING), progress)


def _scan(archive: Archive, workers: Workers, pages: Sequence[int], progress: Progress) -> None:
    def tasks() -> Iterator[ScanTask]:
        for page in (get_page(archive, id) for id in pages):
            try:
                picture = load_picture(page) if workers.remote else None
            except ScoresheetError as error:
                store_scan(archive, page, Scan("unreadable", str(error)))
            else:
                yield replace(scan_task(archive, page), picture=picture)

    if pages:
        progress("Reading pages", 0, len(pages))
    for done, (task, found) in enumerate(workers.map(scan, tasks()), 1):
        store_scan(archive, task.page, found or Scan("unreadable", f"{task.page.name}: {_CRASHED}"))
        progress("Reading pages", done, len(pages))


def _group(archive: Archive, pages: Sequence[int], progress: Progress) -> None:
    grouper = Grouper(archive)
    for done, page in enumerate(pages, 1):
        grouper.place(page)
        progress("Matching copies", done, len(pages))


def _settle(archive: Archive, workers: Workers, games: Sequence[int], progress: Progress) -> None:
    def with_sheets(task: GameTask) -> GameTask:
        try:
            return replace(task, readings=[sheet_bytes(archive, page) for page in task.pages])
        except LostPageError as error:
            return replace(task, problem=str(error))

    tasks = (with_sheets(game_task(archive, game)) for game in games)
    for done, (task, settled) in enumerate(workers.map(search_game, tasks), 1):
        store_record(archive, task.game, task.revision, settled or task.give_up(_CRASHED))
        progress("Searching games", done, len(games))
