"""A reviewer's corrections: each is checked, searched, logged and stored before it is shown."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from scoresheet.archive.editing.answers import Answer, revise
from scoresheet.archive.ingest.games import GameTask, game_task
from scoresheet.archive.ingest.grouping import Grouper
from scoresheet.archive.ingest.scans import LostPageError, load_reading, scan, scan_task, store_scan
from scoresheet.archive.store import edits
from scoresheet.archive.store.cache import page_version
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.decisions import stored_decisions, to_stored
from scoresheet.archive.store.games import get_entry, new_game, revisions
from scoresheet.archive.store.pages import get_page, new_pages, pages_of_game
from scoresheet.archive.store.records import load_conclusion, store_conclusion
from scoresheet.errors import NoGridError, OptionError, ScoresheetError
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.decisions import Decisions
from scoresheet.reading.game import GameReading
from scoresheet.reading.results import FINAL_POSITION, read_result
from scoresheet.tags import one_line, parse_date, tag_name

_TRIED_AHEAD = 2
"""Candidates of a doubt that are searched before it is answered. The answer is seldom a later one."""
_OPEN_GAMES = 3
"""Games whose search is kept: one for each of a few reviewers."""


class ChangedError(OptionError):
    """The game is no longer as the reviewer saw it."""

    def __init__(self) -> None:
        super().__init__("This game has just been changed elsewhere. Look at it again.")


class _OpenGame:
    """A game's reading with its last few searches, as an answer may have been tried ahead of time."""

    def __init__(self, reading: GameReading) -> None:
        self.reading = reading
        self._found: LRUCache[object, tuple[GameRecord, Decisions]] = LRUCache(2 * _TRIED_AHEAD)

    def search(self, task: GameTask, decided: Decisions) -> tuple[GameRecord, Decisions]:
        key = (task.revision, frozenset(to_stored(decided).items()))
        if key not in self._found:
            self._found[key] = self.reading.search_leniently(decided, task.earlier)
        return self._found[key]


class GameEditor:
    """Keeps the games under review ready to be searched again. Threads take turns at it."""

    def __init__(self) -> None:
        self._turn = threading.RLock()
        self._games: LRUCache[object, _OpenGame] = LRUCache(_OPEN_GAMES)
        self._wanted: tuple[int, int] | None = None

    def look_ahead(self, archive: Archive, game: int, ply: int) -> None:
        """Search the likeliest answers to a doubt while the reviewer looks at it, until they move on."""
        self._wanted = (game, ply)
        with archive.transaction(writing=False):
            shown = load_conclusion(archive, game)
            if shown is None or not 1 <= ply <= len(shown.record.moves):
                return
            task, move = game_task(archive, game), shown.record.moves[ply - 1]
        for candidate in [move.move, *(other.move for other in move.alternatives)][:_TRIED_AHEAD]:
            with self._turn, suppress(ScoresheetError):
                if self._wanted == (game, ply) and task.pages:
                    self._open(archive, task).search(task, task.decided.with_move(ply, candidate))

    def refresh(self, archive: Archive, game: int) -> None:
        """Bring a game's record up to date, if it is not."""
        while get_entry(archive, game).status == "pending":
            with self._turn:
                task = game_task(archive, game)
                try:
                    conclusion = task.conclude(self._open(archive, task).reading)
                except LostPageError as error:
                    conclusion = task.give_up(str(error))
                store_conclusion(archive, game, task.revision, conclusion)

    def answer(self, archive: Archive, game: int, revision: int, answer: Answer) -> None:
        """Fix, insert or delete a ply, or end the game."""
        self._wanted = None
        with self._turn:
            task, shown = _as_seen(archive, game, revision)
            opened = self._open(archive, task)
            search = partial(opened.search, task)
            revised = revise(shown, task.decided, answer, search)
            conclusion = opened.reading.conclude(revised.record, revised.decided, task.context)
            changes = edits.decision_changes(game, to_stored(task.decided), to_stored(revised.decided))
            with archive.transaction():
                _check_revision(archive, game, revision)
                edits.apply(archive, game, revised.description, changes)
                store_conclusion(archive, game, revision + 1, conclusion)

    def set_tags(self, archive: Archive, game: int, revision: int, typed: Mapping[str, str]) -> None:
        """An empty value makes a tag unknown, whatever was read."""
        with archive.transaction():
            task, shown = _as_seen(archive, game, revision)
            tags = dict(_checked_tag(name, value, shown) for name, value in typed.items())
            after = replace(task.decided, tags={**task.decided.tags, **tags})
            description = ", ".join(f"{name} {value or 'cleared'}" for name, value in tags.items())
            changes = edits.decision_changes(game, to_stored(task.decided), to_stored(after))
            edits.apply(archive, game, description, changes)
        self.refresh(archive, game)

    def accept_faults(self, archive: Archive, game: int, revision: int) -> None:
        """Take a person's word that the faults of a game's pictures hide no move."""
        with self._turn:
            task, _ = _as_seen(archive, game, revision)
            faulty = [id for id, page in self._open(archive, task).reading.pages.items() if page.grid_fault]
        with archive.transaction():
            _check_revision(archive, game, revision)
            changes = [
                change for id in faulty for change in edits.page_changes(archive, id, fault_accepted=1)
            ]
            edits.apply(archive, game, "pictures checked: no move is hidden", changes)
        self.refresh(archive, game)

    def move_page(self, archive: Archive, id: int, to: int | str) -> int | None:
        """Put a page in a game, a "new" one or "none", and return that game.

        A game's last page takes that game's corrections along, where the other has none of its own.
        """
        with archive.transaction():
            page = get_page(archive, id)
            if page.state != "read" or page.kind is None:
                raise OptionError(
                    "has no moves that could be read", source=page.name, remedy="mark its corners first"
                )
            game = new_game(archive, page.kind) if to == "new" else to if isinstance(to, int) else None
            if game is not None and get_entry(archive, game).kind != page.kind:
                raise OptionError(f"game {game} is not a game of {page.kind}")
            changes = edits.page_changes(archive, id, game=game, placed=1)
            left = [other.id for other in pages_of_game(archive, page.game) if other.id != id]
            for other in left if game else ():
                # Or a further copy that fits both games would join them again.
                changes += edits.page_changes(archive, other, placed=1)
            if game and page.game and not left:
                theirs = stored_decisions(archive, game)
                changes += edits.decision_changes(game, theirs, stored_decisions(archive, page.game) | theirs)
            where = f"moved to game {game}" if game else "set aside"
            edits.apply(archive, game or page.game, f"{page.name} {where}", changes)
        self._catch_up(archive, [id], [game, page.game])
        return game

    def mark_corners(self, archive: Archive, id: int, corners: Sequence[tuple[float, float]]) -> int | None:
        """Read a page again within these corners, and return its game. Nothing changes if that fails."""
        stored = json.dumps([[round(x, 1), round(y, 1)] for x, y in corners])
        page = replace(get_page(archive, id), corners=stored)
        found = scan(scan_task(archive, page))
        if found.findings.state != "read":
            raise NoGridError(found.findings.problem)
        with archive.transaction():
            changes = edits.page_changes(archive, id, corners=stored, fault_accepted=0)
            edits.apply(archive, page.game, f"{page.name}: corners marked", changes)
            store_scan(archive, page, found)
        self._catch_up(archive, [id], [])
        return get_page(archive, id).game

    def undo(self, archive: Archive, *, edit: int | None = None, game: int | None = None) -> edits.Edit:
        """As `edits.undo`, with the games that it touches searched again."""
        with archive.transaction():
            before, waiting = revisions(archive), new_pages(archive)
            undone = edits.undo(archive, edit=edit, game=game)
            games = [id for id, revision in revisions(archive).items() if before[id] != revision]
            pages = set(new_pages(archive)) - set(waiting)
        self._catch_up(archive, sorted(pages), games)
        return undone

    def _catch_up(self, archive: Archive, pages: Sequence[int], games: Sequence[int | None]) -> None:
        for id in pages:
            if (page := get_page(archive, id)).state == "new":
                store_scan(archive, page, scan(scan_task(archive, page)))
            if (page := get_page(archive, id)).state == "read" and not page.grouped:
                Grouper(archive).place(id)
        for game in filter(None, [*games, *(get_page(archive, id).game for id in pages)]):
            self.refresh(archive, game)

    def _open(self, archive: Archive, task: GameTask) -> _OpenGame:
        key = (task.game, *((page_version(page), page.pairing) for page in task.pages))
        if key not in self._games:
            self._games[key] = _OpenGame(task.open([load_reading(archive, page) for page in task.pages]))
        return self._games[key]


def _as_seen(archive: Archive, game: int, revision: int) -> tuple[GameTask, Conclusion]:
    with archive.transaction(writing=False):
        _check_revision(archive, game, revision)
        if shown := load_conclusion(archive, game):
            return game_task(archive, game), shown
    raise ChangedError


def _check_revision(archive: Archive, game: int, revision: int) -> None:
    entry = get_entry(archive, game)
    if entry.revision != revision or entry.status == "pending":
        raise ChangedError


def _checked_tag(name: str, typed: str, shown: Conclusion) -> tuple[str, str]:
    name, value = tag_name(name), one_line(typed)
    if name in ("FEN", "SetUp", "Variant"):
        raise OptionError(f"{name} cannot be set: a sheet's game starts from the usual position")
    if name == "Result":
        if (result := read_result(value)) is None:
            raise OptionError(f"{value!r} is not a result", remedy="write 1-0, 0-1, 1/2-1/2 or *")
        if (decided := shown.results.get(FINAL_POSITION, result)) != result:
            raise OptionError(
                f"the final position decides this game, {decided}", remedy="correct the moves first"
            )
        return name, result
    if name == "Date" and value:
        date, whole = parse_date(value)
        if not whole:
            raise OptionError(
                f"{value!r} is not a date that can be told for sure", remedy="write it like 2025-03-31"
            )
        return name, date
    if name.endswith(("Elo", "FideId")) and value and not (value.isascii() and value.isdecimal()):
        raise OptionError(f"{name} is a number, not {value!r}")
    return name, value
