"""An archive: the one way in, for programs, the command and the review page."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, Literal, ParamSpec

from scoresheet.archive.listing import Choice, find_games
from scoresheet.archive.store.database import Database
from scoresheet.errors import NoMovesError, OptionError
from scoresheet.files.output import check_outputs
from scoresheet.files.text import as_paths
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord

if TYPE_CHECKING:
    from scoresheet.archive.editing.accepting import Accepted
    from scoresheet.archive.ingest.batch import Progress
    from scoresheet.archive.ingest.workers import Workers
    from scoresheet.archive.searches import Searches
    from scoresheet.archive.store.edits import Edit, Logged
    from scoresheet.reading.answers import Action

P = ParamSpec("P")
File = str | PathLike[str]
_STATUSES = ("ready", "review", "result", "unreadable", "pending")


@dataclass(frozen=True)
class ArchivedGame:
    """A game as it stood when it was listed. What is unknown is empty, and an unknown result is `*`."""

    id: int
    status: str
    """ready, review, result (it has no moves), unreadable or pending."""
    event: str
    round: str
    section: str
    board: str
    first: str
    """The player who moves first."""
    second: str
    result: str


@dataclass(frozen=True)
class Ingested:
    """What became of a batch's files. Each game of a PGN file counts as a file."""

    added: int
    known: int
    """Those that the archive already had."""
    refused: tuple[str, ...]
    """A line for each file that could not be taken, and each of their pages that cannot be read."""
    skipped: tuple[str, ...]
    """The names of files that are neither scans nor games."""
    notes: tuple[str, ...]


class Archive:
    """An event's folder. Each call opens it anew, so there is nothing to close, and threads may share it."""

    def __init__(self, folder: File, *, create: bool = False) -> None:
        """Raises ArchiveError if there is none, unless `create` makes one."""
        self.folder, self._tried = Path(folder), set[str]()
        with Database(self.folder, _rebuild, create=create, reading=not create):
            pass

    def ingest(
        self,
        paths: File | Iterable[File] = (),
        *,
        pairings: File | Iterable[File] = (),
        players: File | None = None,
        round: int | None = None,
        section: str = "",
        tags: Mapping[str, str] | None = None,
        game: str | None = None,
        language: str | None = None,
        boards_from: Literal["names", "order"] | None = None,
        encoding: str | None = None,
        jobs: int | None = None,
    ) -> Ingested:
        """As `scoresheet ingest`. Pages are read in this process, unless `jobs` asks for worker processes."""
        from scoresheet.archive.ingest.workers import local_workers, own_thread
        from scoresheet.archive.ingestion import plan_ingestion
        from scoresheet.archive.store.sources import sources_in_state

        ingestion = plan_ingestion(
            as_paths(paths),
            pairings=as_paths(pairings),
            players=Path(players) if players else None,
            round=round,
            section=section,
            tags=tags or {},
            game=game,
            language=language,
            boards_from=boards_from,
            encoding=encoding,
        )
        with local_workers(jobs) if jobs else own_thread() as workers, self.open() as db:
            receipt = ingestion.run(db, lambda: self.work(workers))
            files = {*receipt.added, *receipt.known}
            unread = [page.problem for page in sources_in_state(db, "unreadable") if page.file in files]
        notes = (*ingestion.notes, *receipt.notes)
        return Ingested(
            len(receipt.added), len(receipt.known), (*receipt.refused, *unread), tuple(receipt.skipped), notes
        )

    def games(
        self,
        words: str = "",
        *,
        event: str = "",
        round: int | str = "",
        section: str = "",
        player: str = "",
        status: str | None = None,
        game: str | None = None,
    ) -> list[ArchivedGame]:
        """As `scoresheet list`: by event, round, section and board."""
        if status not in (None, *_STATUSES):
            raise OptionError(f"{status!r} is not a status", remedy=f"choose from {', '.join(_STATUSES)}")
        choice = Choice(
            words, event, str(round), section, player=player, status=status, kind=game and get_game(game).name
        )
        with self.open(reading=True) as db:
            found = find_games(db, choice)
        return [ArchivedGame(*(getattr(one, field.name) for field in fields(ArchivedGame))) for one in found]

    def record(self, id: int) -> GameRecord:
        """A game's moves and tags as they are exported, with its `doubts`. Raises OptionError."""
        from scoresheet.archive.export.games import for_databases
        from scoresheet.archive.index import conclusion_of

        with self.open(reading=True) as db:
            return for_databases(conclusion_of(db, id))

    def correct(
        self, id: int, at: str | int, move: str = "", *, action: Action = "move", seen: str | None = None
    ) -> GameRecord:
        """Answer at a ply such as `23w`, and return the game that follows. Raises MoveError and OptionError.

        The page passes the digest of the moves that it has `seen`.
        """
        from scoresheet.archive.editing.moves import correct

        with self.open() as db:
            correct(db, self.searches, id, [(action, at, move)], seen)
        return self.record(id)

    def undo(self, edit: int | None = None, *, game: int | None = None) -> GameRecord | None:
        """As `scoresheet undo`, or the last edit of one game. Returns that edit's game, if it has one."""
        from scoresheet.archive.editing.commit import undo

        return self._game_of(self.edit(undo, edit, game))

    def redo(self, *, game: int | None = None) -> GameRecord | None:
        """The same for `scoresheet redo`."""
        from scoresheet.archive.editing.commit import redo

        return self._game_of(self.edit(redo, game))

    def export(
        self,
        output: File | None = None,
        *,
        ids: Sequence[int] = (),
        event: str = "",
        round: int | str = "",
        section: str = "",
        player: str = "",
        game: str | None = None,
        all: bool = False,
        to: str | None = None,
        plain: bool = False,
    ) -> bytes:
        """As `scoresheet export`. Returns the file's content, which is PGN in UTF-8 if there is no `output`.

        Raises NoMovesError, and writes nothing, if no game is chosen. Warns of each scan that a PDF lacks.
        """
        from scoresheet.archive.export import check_not_given, exported
        from scoresheet.archive.export.whole import check_whole, save_event

        path = Path(output) if output else None
        suffix = path.suffix.lower() if path else ""
        check_outputs([path], backup=suffix == ".zip")
        if path and suffix == ".zip":
            check_whole(ids, event, round, section, player, game, to)
            with self.open(reading=True) as db:
                save_event(db, path)
            return path.read_bytes()
        choice = Choice(
            "", event, str(round), section, player=player, ids=ids, kind=game and get_game(game).name
        )
        with self.snapshot() as db:
            check_not_given(db, [path])
            made = exported(db, choice, suffix, all=all, to=to, plain=plain)
        if not made.content:
            raise NoMovesError(made.selection.summary, source=self.folder)
        for line in (*made.faults, *(made.save(path) if path else ())):
            warnings.warn(line, stacklevel=2)
        return made.content

    # The rest serves the command and the page, and is not documented for programs.

    def accept(self, game: int, accepted: Accepted) -> None:
        from scoresheet.archive.editing.accepting import accept

        with self.open() as db:
            accept(db, self.searches, game, accepted)

    def open(self, *, reading: bool = False) -> Database:
        return Database(self.folder, _rebuild, reading=reading)

    def snapshot(self) -> Database:
        """For whatever reads for long."""
        with self.open(reading=True) as db:
            return db.snapshot()

    def edit(
        self, act: Callable[Concatenate[Edit, P], object], *given: P.args, **named: P.kwargs
    ) -> Logged | None:
        """Make one of the acts in `archive.editing`. None if it changes nothing."""
        from scoresheet.archive.editing.commit import commit
        from scoresheet.archive.store.edits import sources_of_edit
        from scoresheet.archive.store.games import unsearched_games
        from scoresheet.archive.store.sources import any_source_waits

        with self.open() as db:
            logged = commit(db, lambda edit: act(edit, *given, **named), lambda: self.searches)
            if (
                logged
                and (ids := sources_of_edit(db, logged.id))
                and (any_source_waits(db) or unsearched_games(db))
            ):
                from scoresheet.archive.ingest.batch import catch_up
                from scoresheet.archive.ingest.workers import own_thread

                with own_thread() as workers:
                    catch_up(db, workers, ids)
        return logged

    def work(self, workers: Workers, progress: Progress | None = None) -> None:
        """Read whatever waits."""
        from scoresheet.archive.ingest.batch import quietly, work_through

        with self.open() as db:
            work_through(db, workers, self._tried, progress or quietly)

    def erase(self, player: str) -> None:
        """What waits is read first, as it may be theirs."""
        from scoresheet.archive.erasure import erase_player
        from scoresheet.archive.ingest.workers import own_thread

        with own_thread() as workers, self.open() as db:
            self.work(workers)
            erase_player(db, player)
        vars(self).pop("searches", None)

    @cached_property
    def searches(self) -> Searches:
        from scoresheet.archive.searches import Searches

        return Searches()

    def _game_of(self, logged: Logged | None) -> GameRecord | None:
        with suppress(OptionError):
            return self.record(logged.game) if logged and logged.game else None
        return None


def _rebuild(db: Database) -> None:
    from scoresheet.archive.refresh import rebuild

    rebuild(db)
