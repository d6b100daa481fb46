"""A reviewer's corrections: each is checked, searched, logged and stored before it is shown."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from scoresheet.archive.editing.answers import Answer, Revised, revise
from scoresheet.archive.editing.pages import move_page, remove_game, remove_page
from scoresheet.archive.editing.tags import tag_games
from scoresheet.archive.editing.typed import revise_list, type_in, with_comment
from scoresheet.archive.ingest.games import GameTask, Outcome, game_task, store_outcome
from scoresheet.archive.ingest.grouping import Grouper
from scoresheet.archive.ingest.scans import load_reading, scan, scan_task, store_scan
from scoresheet.archive.ingest.typed import join_typed
from scoresheet.archive.store import edits
from scoresheet.archive.store.cache import page_version
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.encoding import (
    Stored,
    stored_confirmation,
    stored_move_list,
    stored_remarks,
    stored_verdicts,
)
from scoresheet.archive.store.games import get_entry, revisions
from scoresheet.archive.store.pages import get_page, new_pages, pages_of_game
from scoresheet.archive.store.records import is_outdated, load_conclusion
from scoresheet.errors import NoGridError, OptionError, ScoresheetError
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.doubts import CONFIRMATIONS, open_doubts
from scoresheet.reading.fitting import Fit
from scoresheet.reading.game import GameReading
from scoresheet.reading.places import spots
from scoresheet.reading.remarks import Remark
from scoresheet.tags import one_line

_TRIED_AHEAD = 2
"""Candidates of a doubt that are searched before it is answered. The answer is seldom a later one."""
_OPEN_GAMES = 3
"""Games whose search is kept: one for each of a few reviewers."""


class ChangedError(OptionError):
    """The game is no longer as the reviewer saw it."""

    def __init__(self) -> None:
        super().__init__("This game has just been changed elsewhere. Look at it again.")


class GameEditor:
    """Keeps the games under review ready to be searched again. Threads take turns at it."""

    def __init__(self) -> None:
        self._turn = threading.RLock()
        self._games: LRUCache[object, GameReading] = LRUCache(_OPEN_GAMES)
        self._tried: LRUCache[object, Revised] = LRUCache(_TRIED_AHEAD * _OPEN_GAMES)
        self._wanted: tuple[int, int] | None = None

    def look_ahead(self, archive: Archive, game: int, ply: int) -> None:
        """Search the likeliest answers to a doubt while the reviewer looks at it, until they move on."""
        self._wanted = (game, ply)
        with archive.transaction(writing=False):
            shown = load_conclusion(archive, game)
            if shown is None or not 1 <= ply <= len(shown.record.moves):
                return
            task, move = game_task(archive, game), shown.record.moves[ply - 1]
        for candidate in move.candidates[:_TRIED_AHEAD]:
            with self._turn, suppress(ScoresheetError):
                if self._wanted == (game, ply) and task.pages and not task.is_typed:
                    self._revise(*self._open(archive, task), shown, Answer("move", ply, candidate.move))

    def refresh(self, archive: Archive, game: int) -> None:
        """Bring a game's record up to date. One that is ready only has its cells found again."""
        while (status := get_entry(archive, game).status) == "pending" or (
            status != "empty" and is_outdated(archive, game)
        ):
            task = game_task(archive, game)
            # A tag or an undoing needs no search, and does not wait for one that looks ahead.
            searches = bool(task.pages) and (task.outdated or not task.found)
            with self._turn if searches else nullcontext():
                task, reading = self._open(archive, task) if searches else _loaded(archive, task)
                outcome = task.run(reading)
                if status == "ready" and not task.is_typed and (shown := load_conclusion(archive, game)):
                    if task.lost or outcome.fit is None:
                        return
                    outcome = _with_cells_of(outcome, shown)
                store_outcome(archive, task, outcome)

    def answer(self, archive: Archive, game: int, revision: int, answer: Answer) -> None:
        """Fix, insert or delete a ply, end the game, or say that an illegal move was played."""
        self._wanted = None
        with self._turn:
            _check_revision(archive, game, revision)
            self.refresh(archive, game)
            task, shown = _as_seen(archive, game, revision)
            task, reading = self._open(archive, task)
            if task.problem:
                raise OptionError(task.problem)
            if task.is_typed:
                listed, description = revise_list(reading.game, task.compare(reading)[0], answer)
                return self._decide(archive, task, description, {}, stored_move_list(listed))
            revised = self._revise(task, reading, shown, answer)
            # What was played after the game's end goes when the end is decided anew.
            remarks = [one for one in task.decided.remarks if one.about != "played" or not answer.ends]
            decided = replace(task.decided, verdicts=revised.verdicts, remarks=[*remarks, *revised.played])
            gone, made = (
                {**stored_verdicts(one.verdicts), **stored_remarks(one.remarks)}
                for one in (task.decided, decided)
            )
            after = replace(task, revision=revision + 1, decided=decided, found=None)
            outcome = after.conclude(reading, revised.fit)
            with archive.transaction():
                _check_revision(archive, game, revision)
                if changes := edits.decision_changes(archive, gone, made):
                    edits.apply(archive, game, revised.description, changes)
                    store_outcome(archive, after, outcome)

    def comment(self, archive: Archive, game: int, revision: int, ply: int, text: str) -> None:
        """Set a person's comment on a ply, as `Conclusion.comments` then has it. No text takes it away."""
        task, shown = _as_seen(archive, game, revision)
        if not 1 <= ply <= len(shown.record.moves):
            raise OptionError(f"the game has no ply {ply} to comment on")
        (task, reading), text = _loaded(archive, task), one_line(text)
        earlier = (one for one in task.decided.remarks if one.about == "comment")
        gone = stored_remarks(one for one in earlier if one.ply_in(shown.record, reading.pages) == ply)
        if task.is_typed:
            made = stored_move_list(with_comment(task.compare(reading)[0].listed, ply, text))
        else:
            record = Fit(shown.record, shown.pages).on_pages(tuple(reading.pages)).record
            places = spots(reading.pages, record, ply) if text and reading.pages else []
            made = stored_remarks(Remark.at(one, "comment", text) for one in places)
        self._decide(archive, task, f"{reading.game.label(ply)} comment: {text or 'cleared'}", gone, made)

    def type_in(self, archive: Archive, pairing: int, text: str = "", result: str = "") -> int:
        """Make a game for a board that has none, and return it. `pairing` is a `BoardLine`'s.

        With `text` it has those moves, in any notation that `convert` reads. With only a `result` its status
        is `result`. With neither it is empty, and each `answer` at the ply after the last plays a move in.
        """
        game = type_in(archive, pairing, text, result)
        self.refresh(archive, game)
        return game

    def set_tags(self, archive: Archive, game: int, revision: int, typed: Mapping[str, str]) -> None:
        """An empty value makes a tag unknown, whatever was read."""
        with archive.transaction():
            _as_seen(archive, game, revision)
            tag_games(archive, [game], typed)
        self.refresh(archive, game)
        # A sheet that now has its board takes in that board's typed game or result.
        if any(page.state == "read" for page in pages_of_game(archive, game)):
            join_typed(archive, game)
            self.refresh(archive, game)

    def tag_games(self, archive: Archive, games: Sequence[int], typed: Mapping[str, str]) -> None:
        """The same tags for many games, as one edit. If a value suits not all of them, none is changed."""
        self._catch_up(archive, [], [id for id in games if load_conclusion(archive, id) is None])
        tag_games(archive, games, typed)
        self._catch_up(archive, [], games)

    def remove_game(self, archive: Archive, game: int) -> edits.Edit:
        """Take a game and its pages out of every list. `undo(edit=...)` of the result brings them back."""
        with archive.transaction():
            return remove_game(archive, game)

    def remove_page(self, archive: Archive, id: int) -> edits.Edit:
        """The same for one page, whether or not it is in a game."""
        with archive.transaction():
            page = get_page(archive, id)
            edit = remove_page(archive, page)
        self._catch_up(archive, [], [page.game])
        return edit

    def confirm(self, archive: Archive, game: int, revision: int, about: str) -> None:
        """Take a person's word that a game's doubt of this kind is groundless."""
        task, shown = _as_seen(archive, game, revision)
        pages = _loaded(archive, task)[1].pages
        ids = [*pages, *(page.id for page in task.context.typed)]
        doubt = next((doubt for doubt in open_doubts(shown) if doubt.about == about), None)
        if doubt is None or doubt.about not in CONFIRMATIONS:
            raise OptionError("the game has no such doubt to confirm")
        with archive.transaction():
            _check_revision(archive, game, revision)
            if about == "picture":
                faulty = (id for id, page in pages.items() if page.fault)
                changes = [one for id in faulty for one in edits.page_changes(archive, id, fault_accepted=1)]
            else:
                changes = edits.decision_changes(archive, {}, stored_confirmation(ids, about, doubt.subject))
            edits.apply(archive, game, f"confirmed: {CONFIRMATIONS[doubt.about]}", changes)
        self.refresh(archive, game)

    def move_page(self, archive: Archive, id: int, to: int | str) -> int | None:
        """Put a page in a game, a "new" one or "none", and return that game."""
        with archive.transaction():
            page = get_page(archive, id)
            game = move_page(archive, page, to)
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

    def redo(self, archive: Archive, *, game: int | None = None) -> edits.Edit:
        """Reverse the last undoing, of one game or of any, and return it."""
        if (undoing := edits.edit_to_redo(edits.log(archive, game))) is None:
            raise OptionError("there is nothing to redo")
        return self.undo(archive, edit=undoing.id)

    def _decide(self, archive: Archive, task: GameTask, description: str, gone: Stored, made: Stored) -> None:
        with archive.transaction():
            _check_revision(archive, task.game, task.revision)
            edits.apply(archive, task.game, description, edits.decision_changes(archive, gone, made))
        self.refresh(archive, task.game)

    def _catch_up(self, archive: Archive, pages: Sequence[int], games: Sequence[int | None]) -> None:
        for id in pages:
            if (page := get_page(archive, id)).state == "new":
                store_scan(archive, page, scan(scan_task(archive, page)))
            if (page := get_page(archive, id)).state == "read" and not page.grouped:
                Grouper(archive).place(id)
        for game in filter(None, [*games, *(get_page(archive, id).game for id in pages)]):
            self.refresh(archive, game)

    def _open(self, archive: Archive, task: GameTask) -> tuple[GameTask, GameReading]:
        """A game with a lost page is not kept open, as the page may be restored at any time."""
        key = (
            task.rules,
            task.decided.tags.get("FEN"),
            *((page.id, page_version(page), page.pairing) for page in task.pages),
        )
        if key in self._games:
            return task, self._games[key]
        task, reading = _loaded(archive, task)
        if not task.lost:
            self._games[key] = reading
        return task, reading

    def _revise(self, task: GameTask, reading: GameReading, shown: Conclusion, answer: Answer) -> Revised:
        key = (task.game, task.revision, task.lost, answer)
        if key not in self._tried:
            fit = Fit(shown.record, tuple(reading.pages)) if shown.problem else task.fit(reading)
            self._tried[key] = revise(reading, fit, task.decided.verdicts, answer)
        return self._tried[key]


def _loaded(archive: Archive, task: GameTask) -> tuple[GameTask, GameReading]:
    task, pages = task.load(partial(load_reading, archive))
    return task, task.open(pages)


def _with_cells_of(outcome: Outcome, shown: Conclusion) -> Outcome:
    found = outcome.conclusion.record
    record = replace(shown.record, moves=found.moves, unplaced=found.unplaced, copies=found.copies)
    return Outcome(replace(shown, record=record), outcome.fit)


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
