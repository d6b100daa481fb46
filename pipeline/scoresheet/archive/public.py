"""An archive, for Python programs."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Literal

from scoresheet.archive.export import exported, for_databases, select_games
from scoresheet.archive.export.whole import check_whole, save_event
from scoresheet.archive.listing import find_games
from scoresheet.archive.store import database
from scoresheet.archive.store.games import get_entry
from scoresheet.archive.store.records import load_conclusion
from scoresheet.errors import NoMovesError, OptionError
from scoresheet.files.output import check_outputs, write_atomically
from scoresheet.games import check_format, get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.doubts import open_doubts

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
        self.folder = Path(folder)
        with database.Archive(self.folder, create=create, reading=not create):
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
        from scoresheet.archive.ingest.workers import Workers, local_workers
        from scoresheet.archive.ingestion import plan_ingestion
        from scoresheet.archive.store.pages import pages_in_state

        ingestion = plan_ingestion(
            _paths(paths),
            pairings=_paths(pairings),
            players=Path(players) if players else None,
            round=round,
            section=section,
            tags=tags or {},
            game=game,
            language=language,
            boards_from=boards_from,
            encoding=encoding,
        )
        with (
            local_workers(jobs) if jobs else closing(Workers(lambda: ThreadPoolExecutor(1), 1)) as workers,
            database.Archive(self.folder) as archive,
        ):
            receipt, _ = ingestion.run(archive, workers)
            files = {*receipt.added, *receipt.known}
            unread = [page.problem for page in pages_in_state(archive, "unreadable") if page.file in files]
        return Ingested(
            len(receipt.added),
            len(receipt.known),
            (*receipt.refused, *unread),
            tuple(receipt.skipped),
            (*ingestion.notes, *receipt.notes),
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
        with database.Archive(self.folder, reading=True) as archive:
            found = find_games(
                archive,
                words,
                event=event,
                round=str(round),
                section=section,
                player=player,
                status=status,
                kind=game and get_game(game).name,
            )
        return [ArchivedGame(*(getattr(one, field.name) for field in fields(ArchivedGame))) for one in found]

    def record(self, id: int) -> GameRecord:
        """A game's moves and tags as they are exported, with its `doubts`. Raises OptionError."""
        with database.Archive(self.folder, reading=True) as archive, archive.transaction(writing=False):
            if get_entry(archive, id).status == "empty" or not (found := load_conclusion(archive, id)):
                raise OptionError(f"game {id} has been removed, or has not been read", source=self.folder)
        doubts = tuple(doubt.reason for doubt in open_doubts(found) if doubt.about != "move")
        return replace(for_databases(found), doubts=doubts)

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
        path = Path(output) if output else None
        suffix = path.suffix.lower() if path else ""
        check_outputs([path], backup=suffix == ".zip")
        if path and suffix == ".zip":
            check_whole(ids, event, round, section, player, game, to)
            with database.Archive(self.folder, reading=True) as archive:
                save_event(archive, path)
            return path.read_bytes()
        with database.Archive(self.folder, reading=True) as live, live.snapshot() as archive:
            selection = select_games(
                archive,
                event=event,
                round=str(round),
                section=section,
                player=player,
                ids=ids,
                kind=game and get_game(game).name,
                doubtful=all,
                scans=suffix == ".pdf",
                results=suffix == ".csv",
            )
            if not selection.games:
                raise NoMovesError(selection.summary, source=self.folder)
            format = check_format(get_game(selection.kind), to)
            content, missing = exported(archive, selection, suffix, format, plain=plain)
        if path and suffix == ".pdf":
            from scoresheet.archive.export.scans import save_scans

            missing += save_scans(path, content)
        elif path:
            write_atomically(path, content)
        for line in missing:
            warnings.warn(line, stacklevel=2)
        return content


def _paths(given: File | Iterable[File]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))
