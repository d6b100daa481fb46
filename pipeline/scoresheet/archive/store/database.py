"""The archive's folder and its database."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from scoresheet.archive.store.migrations import migrate
from scoresheet.errors import ArchiveError
from scoresheet.files.clutter import is_clutter

DATABASE = "archive.sqlite"

_PATIENCE_SECONDS = 60
"""How long a writer waits for another. Transactions take milliseconds, so this only covers a stalled disk."""


def now() -> str:
    """The time as the archive stores it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


class Archive:
    """An open archive. Several processes may open one at once; an instance serves one thread at a time.

    The methods that take SQL or a table's name are for this package's modules only.
    """

    def __init__(self, folder: Path, *, create: bool = False, reading: bool = False) -> None:
        """For a caller that is only `reading`, an archive on a read-only or full disk opens as a snapshot."""
        self.folder = folder
        self.is_snapshot = False
        """Whether the database is a copy in memory, which cannot be changed."""
        if not (folder / DATABASE).is_file():
            self._make_folder(create)
        try:
            self._open(folder / DATABASE)
        except ArchiveError as error:
            if not (reading and isinstance(error.__cause__, OSError | sqlite3.OperationalError)):
                raise
            self.is_snapshot = True
            self._open(":memory:")

    def _open(self, database: Path | str) -> None:
        with self.guarded():
            self._db = sqlite3.connect(
                database, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._db.row_factory = sqlite3.Row
            try:
                if self.is_snapshot:
                    _copy(self.folder / DATABASE, self._db)
                self.write("PRAGMA foreign_keys = ON")
                self.write("PRAGMA synchronous = FULL")
                migrate(self._db, self.folder / DATABASE, back_up=not self.is_snapshot)
                self.write(f"PRAGMA query_only = {self.is_snapshot}")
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

    def update(self, table: str, id: int, **columns: object) -> None:
        """Set columns of one row."""
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self.write(f"UPDATE {table} SET {assignments} WHERE id = ?", *columns.values(), id)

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
    def shredding(self) -> Iterator[None]:
        """A transaction after which nothing that was ever deleted is left in the database's files."""
        self.rows("PRAGMA secure_delete = ON")
        with self.transaction():
            yield
        self.write("VACUUM")
        if self.column("PRAGMA wal_checkpoint(TRUNCATE)")[0]:
            raise ArchiveError(
                "is being read by another program, so its journal still has what was deleted",
                source=self.folder,
                remedy="close every program that has the archive open",
            )

    @contextmanager
    def ingest_lock(self) -> Iterator[None]:
        """Wait until no other process reads and groups pages, as two at once could split a game."""
        from filelock import FileLock

        with self.guarded(), FileLock(self.folder / "ingest.lock"):
            yield

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn a failure of the archive's disk or database into one line."""
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except (OSError, sqlite3.DatabaseError) as error:
            cause, remedy = _explain(error)
            raise ArchiveError(cause, source=self.folder, remedy=remedy) from error

    def _make_folder(self, create: bool) -> None:
        if not create:
            raise ArchiveError("not an archive", source=self.folder, remedy="`scoresheet ingest` makes one")
        with self.guarded():
            if self.folder.is_file():
                raise ArchiveError("is a file", source=self.folder, remedy="name the archive's folder first")
            self.folder.mkdir(parents=True, exist_ok=True)
            names = (path.name for path in self.folder.iterdir() if not is_clutter(path.name))
            if any(not name.startswith((".", DATABASE)) for name in names):
                if (self.folder / DATABASE).is_file():
                    return  # Another process has just made it.
                raise ArchiveError(
                    "holds other files and is not an archive",
                    source=self.folder,
                    remedy="name a new or empty folder",
                )


def _copy(database: Path, target: sqlite3.Connection) -> None:
    """Without writing beside it, which even reading does in SQLite's WAL mode."""
    journal = database.with_name(f"{database.name}-wal")
    with ExitStack() as stack:
        address = f"{database.resolve().as_uri()}?immutable=1"
        if journal.exists() and journal.stat().st_size:
            # A killed program's last changes are in the journal, which an immutable database ignores.
            scratch = Path(stack.enter_context(TemporaryDirectory()))
            for file in (database, journal):
                shutil.copyfile(file, scratch / file.name)
            address = (scratch / database.name).as_uri()
        stack.enter_context(closing(sqlite3.connect(address, uri=True))).backup(target)


def _explain(error: OSError | sqlite3.DatabaseError) -> tuple[str, str]:
    """The cause and the remedy."""
    if isinstance(error, OSError):
        full, cause = error.errno in (errno.ENOSPC, errno.EDQUOT), error.strerror or str(error)
    else:
        code = error.sqlite_errorcode & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return (
                f"{DATABASE} is damaged",
                "restore it from a backup, or ingest originals/ into a new archive",
            )
        full, cause = code == sqlite3.SQLITE_FULL, str(error)
    if full:
        return "the disk is full", "nothing is lost: free some space and run the command again"
    return f"cannot be used ({cause})", "check the disk's space and permissions, and run the command again"
