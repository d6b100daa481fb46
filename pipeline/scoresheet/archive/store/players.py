"""The `players` table: the names on the lists that were given."""

from collections.abc import Iterable

from scoresheet.archive.store.database import Archive


def store_players(archive: Archive, names: Iterable[str]) -> None:
    """Add those that are not there yet."""
    archive.write_many("INSERT OR IGNORE INTO players (name) VALUES (?)", [(name,) for name in names])


def delete_players(archive: Archive, names: Iterable[str]) -> None:
    """Take these off the lists."""
    archive.write_many("DELETE FROM players WHERE name = ?", [(name,) for name in names])


def listed_players(archive: Archive) -> list[str]:
    """In the order that they were given."""
    return archive.column("SELECT name FROM players ORDER BY rowid")


def known_players(archive: Archive) -> list[str]:
    """Those who are listed or paired, sorted: the names that a typed one is completed from."""
    names = "SELECT name FROM players UNION SELECT first FROM pairings UNION SELECT second FROM pairings"
    return archive.column(f"SELECT name FROM ({names}) WHERE name != '' ORDER BY name COLLATE NOCASE")
