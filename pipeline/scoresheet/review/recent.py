"""The archives that the start page lists, and the folder of a new one."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from scoresheet.archive.public import Archive
from scoresheet.archive.store.event import store_title
from scoresheet.errors import OptionError, OutputError
from scoresheet.files.output import write_atomically
from scoresheet.files.places import DATABASE, events_folder, state_folder
from scoresheet.files.private import FOLDER_MODE, make_private_folder
from scoresheet.review.names import folder_name
from scoresheet.tags import one_line

_MOST_REMEMBERED = 30


class Recent(NamedTuple):
    folder: Path
    used: float
    """When it was last opened or changed, in seconds since 1970."""


def recent_archives() -> list[Recent]:
    """Those in the events folder and those that were reviewed elsewhere, latest first."""
    opened = _opened()
    found = []
    for folder in {*map(Path, opened), *(Path(os.path.realpath(each)) for each in events_folder().glob("*"))}:
        with suppress(OSError):  # It is no archive, or its disk is not there today.
            changed = (folder / DATABASE).stat().st_mtime
            found.append(Recent(folder, max(changed, opened.get(str(folder), 0))))
    return sorted(found, key=lambda recent: (-recent.used, recent.folder))


def remember(folder: Path) -> None:
    """Put an archive first in the list. A review goes on even if the list cannot be written."""
    opened = _opened() | {str(folder.resolve()): time.time()}
    latest = sorted(opened.items(), key=lambda item: item[1])[-_MOST_REMEMBERED:]
    with suppress(OSError, OutputError):
        make_private_folder(state_folder())
        write_atomically(_list_file(), json.dumps(dict(latest)).encode(), private=True)


def new_event(name: str, *, is_titled: bool = True) -> Path:
    """Make an empty archive in the events folder."""
    safe = folder_name(name)
    if not safe:
        raise OptionError("the event needs a name")
    folder = events_folder() / safe
    if os.path.lexists(folder / DATABASE):
        raise OptionError(
            "there is already an event of this name", source=safe, remedy="open it from the list"
        )
    with suppress(OSError):  # Making the archive then names the cause.
        events_folder().mkdir(FOLDER_MODE, parents=True)
    with Archive(folder, create=True).open() as db:
        store_title(db, one_line(name).strip() * is_titled)
    return folder


def own_games(name: str) -> Path:
    """The archive of a player's own games. It keeps the name that it was made with, in whatever language."""
    note = events_folder() / ".own-games"
    with suppress(OSError, ValueError):
        if ((folder := events_folder() / note.read_text("utf-8")) / DATABASE).is_file():
            return folder
    folder = events_folder() / folder_name(name)
    folder = folder if (folder / DATABASE).is_file() else new_event(name, is_titled=False)
    write_atomically(note, folder.name.encode(), private=True)
    return folder


def _list_file() -> Path:
    return state_folder() / "recent.json"


def _opened() -> dict[str, float]:
    try:
        return TypeAdapter(dict[str, float]).validate_python(json.loads(_list_file().read_bytes()))
    except (OSError, ValueError):
        return {}
