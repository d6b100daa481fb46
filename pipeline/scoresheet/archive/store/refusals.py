"""The `refusals` table: files that could not be taken, until someone has dealt with them."""

import re
from collections.abc import Sequence

from scoresheet.archive.store.database import Archive, now
from scoresheet.archive.store.names import origin_of, without_folders
from scoresheet.tags import one_line


def replace_refusals(archive: Archive, path: str, lines: Sequence[str]) -> None:
    """Note what was wrong with a file, or with those in it, in place of what was wrong with it before.

    Each line starts with the file's `path`.
    """
    origin, name = origin_of(archive, path), without_folders(path)
    if lines or archive.row("SELECT 1 FROM refusals WHERE origin = ?", origin):
        bare = (name + re.sub(r"^/((?!: ).)*/", "/", line.removeprefix(path)) for line in lines)
        with archive.transaction():
            archive.write("DELETE FROM refusals WHERE origin = ?", origin)
            query = "INSERT OR REPLACE INTO refusals (origin, line, time) VALUES (?, ?, ?)"
            archive.write_many(query, [(origin, one_line(line), now()) for line in bare])


def dismiss_refusals(archive: Archive, lines: Sequence[str]) -> None:
    """Someone has seen these."""
    archive.write_many("DELETE FROM refusals WHERE line = ?", [(line,) for line in lines])


def refusals(archive: Archive) -> list[str]:
    """The latest first."""
    return archive.column("SELECT line FROM refusals ORDER BY time DESC, line")
