"""The database's formats. `NNNN_name.sql` leads to format NNNN from the one before, and 0 is an empty file.

A migration that has been released is never edited: a change to the tables is a new file.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path

from scoresheet.errors import ArchiveError
from scoresheet.files.private import make_private_folder, open_private

MIGRATIONS = sorted(Path(__file__).parent.glob("*.sql"))
_CONVERSIONS = {
    "0004_decisions_on_paper": "on_paper",
    "0007_events": "sections",
    "0008_no_folders": "without_folders",
}
"""Where SQL cannot convert the old rows, the module whose `convert` does so after it."""
_APPLICATION_ID = int.from_bytes(b"SCOR")


def migrate(connection: sqlite3.Connection, database: Path, *, on_disk: bool = True) -> None:
    """Bring a database to the latest format, after a backup. A failure or a kill leaves it as it was.

    Raises ArchiveError for a newer format, and for another program's database.
    """
    found = _format(connection, database)
    connection.execute("PRAGMA journal_mode = DELETE")  # Formats up to 7 kept a write-ahead log.
    if found == len(MIGRATIONS):
        return
    connection.execute("PRAGMA secure_delete = ON")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Another process may have done it while this one waited for its turn.
        if 0 < (found := _format(connection, database)) < len(MIGRATIONS) and on_disk:
            _back_up(database, database.parent / "backups" / f"format-{found}.sqlite")
        for migration in MIGRATIONS[found:]:
            for statement in _statements(migration):
                connection.execute(statement)
            if migration.stem in _CONVERSIONS:
                import_module(f"{__name__}.{_CONVERSIONS[migration.stem]}").convert(connection)
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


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
    if found > len(MIGRATIONS):
        raise ArchiveError(
            f"has format {found}, and this version reads formats up to {len(MIGRATIONS)}",
            source=database.parent,
            remedy="upgrade scoresheet",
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
