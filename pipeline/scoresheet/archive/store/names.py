"""What an archive calls a file: its own name with no folder, as an archive is handed on and exported."""

import re

from scoresheet.archive.store.database import Archive

_COUNT = re.compile(r" \(\d+\)(?=$| page \d| sheet \d)")


def without_folders(path: str) -> str:
    """On any system."""
    return re.split(r"[\\/]", path)[-1]


def free_name(archive: Archive, path: str) -> str:
    """For a new scan. The second that is called `a.jpg` becomes `a.jpg (2)`, so that people can tell them."""
    name = without_folders(path)
    taken = {*archive.column("SELECT name FROM files WHERE name >= ?1 AND name < ?1 || ' )'", name)}
    choices = (f"{name} ({count})" if count > 1 else name for count in range(1, len(taken) + 2))
    return next(choice for choice in choices if choice not in taken)


def without_count(name: str) -> str:
    """A file's or page's name as it was given."""
    return _COUNT.sub("", name)
