"""The database's formats. `NNNN_name.sql` leads to format NNNN from the one before, if there is one.

A migration that has been released is never edited, as archives that have had it will not run it again.
To change the tables:

1. Add a file with the next number, and explain each table and column in a comment. End each statement with
   `;` at the end of a line. Write no BEGIN, COMMIT or PRAGMA user_version: `migrate` does those.
2. Give old rows values that keep their meaning, so that a ready game stays ready. What SQL cannot convert
   goes in a module that imports no live class, like `released.py`. The `games` table is rebuilt afterwards.
3. Change the queries in `store/`. An INSERT names its columns, so that a new one breaks nothing.
4. Test the old rows in `test_migrations.py`, whose exports and logs must stay the same.
5. Raise the format's number in docs/files.md.

The cache needs no migration: when the bytes of a `PageReading` change, raise `_FORMAT` in `cache.py`.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from scoresheet.errors import ArchiveError
from scoresheet.files.private import make_private_folder, open_private

MIGRATIONS = {int(path.name[:4]): path for path in sorted(Path(__file__).parent.glob("*.sql"))}
_CONVERTED = (1, 7)
"""The formats before the first of those that `released.py` converts. The others were never released."""
_APPLICATION_ID = int.from_bytes(b"SCOR")


def migrate(
    connection: sqlite3.Connection, database: Path, finish: Callable[[], None], *, on_disk: bool
) -> None:
    """Bring a database to the latest format, after a backup. A failure or a kill leaves it as it was.

    `finish` is called in the same transaction. Raises ArchiveError for an unknown format, and for another
    program's database.
    """
    found, latest = _format(connection, database), max(MIGRATIONS)
    connection.execute("PRAGMA journal_mode = DELETE")  # Formats up to 7 kept a write-ahead log.
    if found == latest:
        return
    connection.execute("PRAGMA secure_delete = ON")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Another process may have done it while this one waited for its turn.
        if (found := _format(connection, database)) == latest:
            return
        if found and on_disk:
            _back_up(database, database.parent / "backups" / f"format-{found}.sqlite")
        old = _set_aside(connection) if found in _CONVERTED else []
        for number in (number for number in MIGRATIONS if number > found):
            for statement in _statements(MIGRATIONS[number]):
                connection.execute(statement)
            if old:
                from scoresheet.archive.store.migrations.released import convert

                convert(connection)
                while old:
                    connection.execute(f"DROP TABLE old_{old.pop()}")
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {latest}")
        if found:
            finish()


def _set_aside(connection: sqlite3.Connection) -> list[str]:
    """Rename each table to `old_NAME`, and return the names."""
    parts = connection.execute(
        "SELECT type, name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"
    ).fetchall()
    for kind, name in parts:
        connection.execute(
            f'DROP INDEX "{name}"' if kind == "index" else f'ALTER TABLE "{name}" RENAME TO "old_{name}"'
        )
    return [name for kind, name in parts if kind == "table"]


def is_empty(connection: sqlite3.Connection) -> bool:
    """Whether the database has no tables."""
    return not connection.execute("SELECT 1 FROM sqlite_master").fetchall()


def _format(connection: sqlite3.Connection, database: Path) -> int:
    application, found, tables = connection.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
           FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if not tables:
        return 0
    if application != _APPLICATION_ID:
        raise ArchiveError("belongs to another program", source=database)
    if found not in (*_CONVERTED, *MIGRATIONS):
        raise ArchiveError(
            f"has format {found}, and this version reads formats 1, 7 and those from 9 to {max(MIGRATIONS)}",
            source=database.parent,
            remedy="upgrade scoresheet"
            if found > max(MIGRATIONS)
            else "ingest its originals into a new archive",
        )
    return int(found)


def _back_up(database: Path, backup: Path) -> None:
    """Through a connection of its own, as one that is writing cannot be copied from."""
    make_private_folder(backup.parent)
    open_private(backup).close()
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(backup)) as target:
        source.backup(target)


def _statements(migration: Path) -> Iterator[str]:
    """One at a time, as `executescript` would commit the open transaction."""
    statement = ""
    for line in migration.read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
