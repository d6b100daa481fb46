"""The `refusals` table: files that could not be taken, until someone has dealt with them."""

from collections.abc import Sequence

from scoresheet.archive.store.database import Archive, now
from scoresheet.tags import one_line


def replace_refusals(archive: Archive, name: str, lines: Sequence[str]) -> None:
    """Note what was wrong with a file, or with those in it, in place of what was wrong with it before."""
    earlier = "FROM refusals WHERE instr(line, ?1 || ': ') = 1 OR instr(line, ?1 || '/') = 1"
    if lines or archive.row(f"SELECT 1 {earlier}", name):
        with archive.transaction():
            archive.write(f"DELETE {earlier}", name)
            query = "INSERT OR REPLACE INTO refusals (line, time) VALUES (?, ?)"
            archive.write_many(query, [(one_line(line), now()) for line in lines])


def dismiss_refusals(archive: Archive, lines: Sequence[str]) -> None:
    """Someone has seen these."""
    archive.write_many("DELETE FROM refusals WHERE line = ?", [(line,) for line in lines])


def refusals(archive: Archive) -> list[str]:
    """The latest first."""
    return archive.column("SELECT line FROM refusals ORDER BY time DESC, line")
