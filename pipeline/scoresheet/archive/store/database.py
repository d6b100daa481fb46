"""The archive's folder and its database."""

from __future__ import annotations

import errno
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from scoresheet.errors import ArchiveError

FORMAT = 1
DATABASE = "archive.sqlite"

_APPLICATION_ID = int.from_bytes(b"SCOR")
_PATIENCE_SECONDS = 60
"""How long a writer waits for another. Transactions take milliseconds, so this only covers a stalled disk."""


def now() -> str:
    """The time as the archive stores it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


class Archive:
    """An open archive. Several processes may open one at once; an instance serves one thread at a time."""

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.folder = folder
        if not (folder / DATABASE).is_file():
            self._make_folder(create)
        with self.guarded():
            self._db = sqlite3.connect(
                folder / DATABASE, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._db.row_factory = sqlite3.Row
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """All rows of a query."""
        with self.guarded():
            return self._db.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> sqlite3.Row | None:
        """The first row of a query, if it has one."""
        return next(iter(self.rows(sql, *values)), None)

    def column(self, sql: str, *values: object) -> list[Any]:
        """The first value of each row of a query."""
        return [row[0] for row in self.rows(sql, *values)]

    def write(self, sql: str, *values: object) -> int:
        """Run one statement, and return the id of the row that it inserted, if any."""
        with self.guarded():
            return self._db.execute(sql, values).lastrowid or 0

    def insert(self, table: str, **columns: object) -> int:
        """Add a row, and return its id."""
        places = ", ".join("?" * len(columns))
        return self.write(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", *columns.values())

    def write_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run one statement for each row of values."""
        with self.guarded():
            self._db.executemany(sql, rows)

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """Everything inside is stored, or nothing is, and sees one state. An inner one joins the outer."""
        if self._db.in_transaction:
            yield
            return
        self.write("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            self.write("COMMIT")
        finally:
            self._db.rollback()

    @contextmanager
    def turn_to_read(self) -> Iterator[None]:
        """Wait until no other process reads and groups pages, as two at once could split a game.

        An SQLite lock is used because it works on every system and ends with its process.
        """
        with self.guarded(), closing(sqlite3.connect(self.folder / "ingest.lock", timeout=0.5)) as lock:
            while True:
                try:
                    lock.execute("BEGIN EXCLUSIVE")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
            yield

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn a failure of the archive's disk or database into one line."""
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except (OSError, sqlite3.DatabaseError) as error:
            raise ArchiveError(_explain(error), source=self.folder) from error

    def _make_folder(self, create: bool) -> None:
        if not create:
            raise ArchiveError("not an archive", source=self.folder, remedy="`scoresheet ingest` makes one")
        with self.guarded():
            if self.folder.is_file():
                raise ArchiveError("is a file", source=self.folder, remedy="name the archive's folder first")
            self.folder.mkdir(parents=True, exist_ok=True)
            if any(not path.name.startswith((".", DATABASE)) for path in self.folder.iterdir()):
                if (self.folder / DATABASE).is_file():
                    return  # Another process has just made it.
                raise ArchiveError(
                    "holds other files and is not an archive",
                    source=self.folder,
                    remedy="name a new or empty folder",
                )

    def _prepare(self) -> None:
        self.write("PRAGMA foreign_keys = ON")
        self.write("PRAGMA synchronous = FULL")
        if self._is_unused():
            self._create_tables()
        if self.column("PRAGMA application_id") != [_APPLICATION_ID]:
            raise ArchiveError("belongs to another program", source=self.folder / DATABASE)
        (version,) = self.column("PRAGMA user_version")
        if version != FORMAT:
            raise ArchiveError(
                f"has format {version} and this version reads {FORMAT}",
                source=self.folder,
                remedy="upgrade scoresheet",
            )

    def _is_unused(self) -> bool:
        return self.row("SELECT 1 FROM sqlite_master LIMIT 1") is None

    def _create_tables(self) -> None:
        self.write("PRAGMA journal_mode = WAL")
        with self.transaction():
            if not self._is_unused():
                return
            # executescript() would commit first, and another process could then create the tables too.
            statement = ""
            for line in Path(__file__).with_name("schema.sql").read_text("utf-8").splitlines(keepends=True):
                statement += line
                if sqlite3.complete_statement(statement):
                    self.write(statement)
                    statement = ""
            self.write(f"PRAGMA application_id = {_APPLICATION_ID}")
            self.write(f"PRAGMA user_version = {FORMAT}")


def _explain(error: OSError | sqlite3.DatabaseError) -> str:
    if isinstance(error, OSError):
        full, cause = error.errno in (errno.ENOSPC, errno.EDQUOT), error.strerror or str(error)
    else:
        code = error.sqlite_errorcode & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return f"{DATABASE} is damaged; restore it from a backup, or ingest originals/ into a new archive"
        full, cause = code == sqlite3.SQLITE_FULL, str(error)
    if full:
        return "the disk is full; nothing is lost: free some space and run the command again"
    return f"cannot be used ({cause}); check the disk's space and permissions, and run the command again"
