"""Watching a folder for files, and an archive for changes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from time import sleep

from scoresheet.archive.ingest.importer import files_under, named_as_scan
from scoresheet.archive.public import Archive
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import entries
from scoresheet.errors import OutputError
from scoresheet.files.output import check_outputs
from scoresheet.scanning.files import is_whole

WATCH_SECONDS = 2.0
"""Between looks. Broadcast tools fetch a file about as often."""
_STILL_LOOKS = 2
"""A file is taken once it has been unchanged for so many, as a scanner pauses between pages."""
_PATIENT_LOOKS = 60
"""After so many, one that is still cut short is taken too, and so refused with its cause."""
_DRAFTS = (".tmp", ".part", ".partial", ".crdownload")


def arrivals(folders: Sequence[Path], archive: Path, stop: Event | None = None) -> Iterator[list[Path]]:
    """The files in these folders, each once it is whole, and again if it changes.

    They are looked at by the clock, as a network share tells nobody of a scanner's writing.
    """
    stop, looks, taken = stop or Event(), dict[tuple[Path, int, int], int](), set[object]()
    while not stop.is_set():
        before, looks = looks, {}
        for path in (path for folder in folders for path in files_under(folder, archive)):
            if not (path.name.startswith((".", "~")) or path.suffix.lower() in _DRAFTS):
                with suppress(OSError):
                    version = (path, (status := path.stat()).st_size, status.st_mtime_ns)
                    looks[version] = before.get(version, -1) + 1
        ripe = [one for one in looks if one not in taken and _is_ripe(one[0], one[1], looks[one])]
        taken.update(ripe)
        if ripe:
            yield [path for path, *_ in ripe]
        sleep(WATCH_SECONDS)


def _is_ripe(path: Path, size: int, looks: int) -> bool:
    if not _STILL_LOOKS <= looks < _PATIENT_LOOKS:
        return looks >= _PATIENT_LOOKS
    return size > 0 and (not named_as_scan(path.name) or is_whole(path))


def keep_up_to_date(
    archive: Archive,
    write: Callable[[Database], object],
    outputs: Sequence[Path | None],
    tell: Callable[[str], object],
    stop: Event | None = None,
) -> None:
    """Write whenever a game or a board changes. A file that another program holds open is tried again.

    `tell` gets each new cause of failure, and an empty one when it has passed.
    """
    stop, written, failure = stop or Event(), None, ""
    with archive.open() as live:
        while not stop.is_set():
            cause = ""
            try:
                if (games := (entries(live), load_event(live).boards)) != written:
                    check_outputs(outputs)
                    with live.snapshot() as db:
                        write(db)
                    written = games
            except OutputError as error:
                cause = str(error)
            if failure != (failure := cause):
                tell(cause)
            sleep(WATCH_SECONDS)
