"""What the models made of each page. Only a cache: it may be deleted, and other models do not use it."""

import hashlib
import os
import shutil
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import scoresheet
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.pages import StoredPage
from scoresheet.files.private import make_private_folder, open_private
from scoresheet.reading.page import CACHE_FORMAT

_CHECKSUM_BYTES = 4


@cache
def reader_version() -> str:
    """Changes with the program's version, the cache's format and any model's weights."""
    digest = hashlib.sha256(f"{version('scoresheet')} {CACHE_FORMAT}".encode())
    for model in sorted(Path(scoresheet.__file__).parent.rglob("*.onnx")):
        digest.update(model.read_bytes())
    return digest.hexdigest()[:16]


def load_cached(archive: Archive, page: StoredPage) -> bytes | None:
    """None if it is missing or damaged."""
    try:
        stored = _path(archive, page).read_bytes()
    except OSError:
        return None
    reading = stored[_CHECKSUM_BYTES:]
    return reading if reading and _checksum(reading) == stored[:_CHECKSUM_BYTES] else None


def store_cached(archive: Archive, page: StoredPage, reading: bytes) -> None:
    """A write that is cut short fails the checksum, so the disk need not be waited for."""
    path = _path(archive, page)
    with archive.guarded():
        for folder in reversed(path.parents[:2]):
            make_private_folder(folder)
        with open_private(path) as file:
            file.write(_checksum(reading) + reading)


def remove_outdated(archive: Archive) -> None:
    """Free the space of other versions' caches."""
    with suppress(OSError), os.scandir(archive.folder / "cache") as folders:
        for folder in folders:
            if folder.name != reader_version():
                shutil.rmtree(folder, ignore_errors=True)


def keep_only(archive: Archive, pages: Iterable[StoredPage]) -> None:
    """Delete every other reading, also those from earlier corners and other versions. Raises OSError."""
    kept = {_path(archive, page) for page in pages}
    for path in set(archive.folder.glob("cache/*/*")) - kept:
        path.unlink()


def page_version(page: StoredPage) -> str:
    """Differs whenever the page's cells may lie elsewhere."""
    return hashlib.sha256(
        f"{reader_version()} {page.file} {page.number} {page.corners}{page.outline or ''}".encode()
    ).hexdigest()[:24]


def _path(archive: Archive, page: StoredPage) -> Path:
    return archive.folder / "cache" / reader_version() / page_version(page)


def _checksum(reading: bytes) -> bytes:
    return zlib.crc32(reading).to_bytes(_CHECKSUM_BYTES)
