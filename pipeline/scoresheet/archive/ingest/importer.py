"""Folders, ZIP files, scans and PGN files to originals and pages that wait to be read."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from scoresheet.archive.ingest import typed
from scoresheet.archive.store import originals
from scoresheet.archive.store.database import Archive, in_bursts
from scoresheet.archive.store.games import get_entry, mark_pending
from scoresheet.archive.store.names import free_name, lasting_name, origin_of
from scoresheet.archive.store.pages import Options, add_pages, mark_new, pages_of_file
from scoresheet.archive.store.refusals import replace_refusals
from scoresheet.errors import InputError, LimitError
from scoresheet.files.clutter import is_clutter
from scoresheet.files.places import DATABASE
from scoresheet.files.text import Decoder
from scoresheet.scanning import files

MAX_ZIP_MEMBERS = 10_000
MAX_ZIP_BYTES = 8 * 2**30
"""Unpacked, with any ZIP files inside: 2,000 phone photos of 4 MB."""
MAX_ZIP_DEPTH = 3

_CHUNK_BYTES = 2**20
_SCAN_SUFFIXES = files.SUFFIXES | {".zip"}
"""Files are known by content. The name only tells a damaged scan from a file that never was one."""
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}
"""Office documents are ZIP files too, and their pictures are not scans."""
_READ_FAILURES = (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, NotImplementedError)


@dataclass
class Receipt:
    """What became of the files of one batch."""

    added: list[str] = field(default_factory=list)
    """Hashes of new originals. Each game of a PGN file is one."""
    known: list[str] = field(default_factory=list)
    """Hashes of files that the archive already had."""
    skipped: list[str] = field(default_factory=list)
    """Names of files that are not scans."""
    refused: list[str] = field(default_factory=list)
    """A line for each file that could not be taken."""
    notes: list[str] = field(default_factory=list)
    """What had to be assumed, or was not done as asked."""
    paths: dict[str, str] = field(default_factory=dict)
    """By hash, each scan's name with its folders. The archive keeps none of those."""
    past_limit: LimitError | None = None
    """The first of those refusals that was for a stated limit."""

    def refuse(self, error: InputError | LimitError) -> None:
        self.refused.append(str(error))
        if isinstance(error, LimitError):
            self.past_limit = self.past_limit or error


@dataclass
class _Allowance:
    """What one ZIP file, with those inside it, may still unpack."""

    members: int
    size: int


class Importer:
    """Takes files into an archive, each in one transaction. A bad file is noted and stops nothing."""

    def __init__(
        self,
        archive: Archive,
        options: Options,
        on_file: Callable[[int], None] = lambda _: None,
        encoding: str | None = None,
    ) -> None:
        self.receipt = Receipt()
        self._archive = archive
        self._options = options
        self._on_file = on_file
        self._encoding = encoding
        self._of_results: set[Path] = set()

    def add_paths(self, paths: Iterable[Path], of_results: Iterable[Path] = ()) -> Receipt:
        """Take files, and everything under folders. A PGN file with no moves counts if it is `of_results`."""
        self._of_results = set(of_results)
        for path in paths:
            for file in self._walk(path) if path.is_dir() else [path]:
                self.add_file(file, str(file))
        return self.receipt

    def add_file(self, path: Path, name: str) -> None:
        """Take a scan, a PGN file or a ZIP file, under the name that people know it by."""
        name = name.encode("utf-8", "replace").decode()  # A file's name need not be valid Unicode.
        earlier = len(self.receipt.refused)
        try:
            if not path.is_file():
                raise InputError("not an ordinary file" if path.exists() else "no such file", source=name)
            if _is_zip(path):
                self._add_zip(path, name, _Allowance(MAX_ZIP_MEMBERS, MAX_ZIP_BYTES), depth=1)
            elif files.is_image(path) or _named_as_scan(name):
                if path.stat().st_size > files.MOST_BYTES:
                    raise _too_large(name)
                with originals.copied(self._archive, _chunks(lambda: path.open("rb"), name)) as copy:
                    self._add_scan(copy, name)
            else:
                self._add_text(path, name)
        except (InputError, LimitError) as error:
            self.receipt.refuse(error)
        except OSError as error:
            self.receipt.refused.append(f"{name}: cannot be read ({error.strerror})")
        replace_refusals(self._archive, name, self.receipt.refused[earlier:])

    def _walk(self, top: Path) -> Iterator[Path]:
        def refuse(error: OSError) -> None:
            self.receipt.refused.append(f"{error.filename}: cannot be read ({error.strerror})")

        seen = {self._archive.folder.resolve()}
        for folder, inner, names in os.walk(top, onerror=refuse, followlinks=True):
            if (real := Path(folder).resolve()) in seen:
                inner.clear()
                continue
            seen.add(real)
            inner[:] = sorted(name for name in inner if not is_clutter(name))
            yield from (Path(folder, name) for name in sorted(names) if not is_clutter(name))

    def _add_zip(self, path: Path, name: str, allowance: _Allowance, depth: int) -> None:
        try:
            bundle = zipfile.ZipFile(path)
        except (*_READ_FAILURES, ValueError) as error:
            raise InputError(f"the ZIP file is damaged ({error})", source=name) from error
        with bundle:
            if _DOCUMENT_PARTS & set(bundle.namelist()):
                self.receipt.skipped.append(name)
                return
            if DATABASE in bundle.namelist():
                raise InputError(
                    "is a whole event, with its corrections",
                    source=name,
                    remedy="unpack it, and open that folder",
                )
            allowance.members -= len(bundle.infolist())
            allowance.size -= sum(member.file_size for member in bundle.infolist())
            if allowance.members < 0 or allowance.size < 0 or depth > MAX_ZIP_DEPTH:
                raise LimitError(
                    f"a ZIP may hold {MAX_ZIP_MEMBERS:,} files and {MAX_ZIP_BYTES // 2**30} GiB, "
                    f"{MAX_ZIP_DEPTH} ZIP files deep",
                    source=name,
                    remedy="unpack it and ingest the folder",
                )
            if any(member.flag_bits & 1 for member in bundle.infolist()):
                raise InputError(
                    "the ZIP file has a password", source=name, remedy="unpack it and ingest the folder"
                )
            for member in sorted(bundle.infolist(), key=lambda member: member.filename):
                if not member.is_dir() and not any(map(is_clutter, member.filename.split("/"))):
                    self._add_member(bundle, member, f"{name}/{member.filename}", allowance, depth)

    def _add_member(
        self, bundle: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, allowance: _Allowance, depth: int
    ) -> None:
        # The member's name is only a label, and zipfile stops at the size that the member declares.
        try:
            if member.file_size > files.MOST_BYTES:
                raise _too_large(name)
            with originals.copied(self._archive, _chunks(partial(bundle.open, member), name)) as copy:
                if _is_zip(copy.path):
                    self._add_zip(copy.path, name, allowance, depth + 1)
                elif files.is_image(copy.path) or _named_as_scan(name):
                    self._add_scan(copy, name)
                else:
                    self._add_text(copy.path, name)
        except (InputError, LimitError) as error:
            self.receipt.refuse(error)

    def _add_text(self, path: Path, name: str) -> None:
        """PGN with no moves at all may be pairings, and is skipped like any other text."""
        decoder = Decoder(self._encoding)
        records = (
            typed.read_games(path, name, self._options.game, decoder) if typed.is_pgn(path, name) else []
        )
        if not any(record.moves or path in self._of_results for record in records):
            return self.receipt.skipped.append(name)
        self.receipt.notes += decoder.notes
        archive, origin = self._archive, origin_of(self._archive, name)
        for kept in in_bursts((record, typed.keep_game(archive, record)) for record in records):
            with archive.transaction():
                for record, digest in kept:
                    if not (is_known := originals.has_file(archive, digest)):
                        originals.add_file(archive, digest, own := lasting_name(archive, name), origin)
                        typed.add_game(archive, digest, record, own, self._options)
                    (self.receipt.known if is_known else self.receipt.added).append(digest)
            self._on_file(len(self.receipt.added) + len(self.receipt.known))

    def _add_scan(self, copy: originals.Incoming, name: str) -> None:
        archive = self._archive
        self.receipt.paths.setdefault(copy.hash, name)
        if not originals.has_file(archive, copy.hash):
            pages = files.list_pages(copy.path, name)
            originals.keep(archive, copy)
            with archive.transaction():
                originals.add_file(archive, copy.hash, own := free_name(archive, name))
                names = {index: own + page.removeprefix(name) for index, page in pages.items()}
                add_pages(archive, copy.hash, names, self._options)
            self.receipt.added.append(copy.hash)
        else:
            if restored := bool(originals.fault(archive, copy.hash)):
                originals.keep(archive, copy)
            self._try_again(copy.hash, restored)
            self.receipt.known.append(copy.hash)
        self._on_file(len(self.receipt.added) + len(self.receipt.known))

    def _try_again(self, digest: str, restored: bool) -> None:
        """What failed before may have met a shortage of memory, a damaged original or an older version."""
        archive = self._archive
        with archive.transaction():
            pages = pages_of_file(archive, digest)
            mark_new(archive, (page for page in pages if page.state == "unreadable"))
            games = (get_entry(archive, page.game) for page in pages if page.game)
            mark_pending(archive, [game.id for game in games if restored or game.status == "unreadable"])


def _chunks(open_file: Callable[[], IO[bytes]], name: str) -> Iterator[bytes]:
    """A failure to read is the file's fault, and must not be taken for one of the archive's disk."""
    try:
        with open_file() as file:
            yield from iter(partial(file.read, _CHUNK_BYTES), b"")
    except _READ_FAILURES as error:
        cause = getattr(error, "strerror", None) or "it is damaged"  # The error's own text may name folders.
        raise InputError(f"cannot be read ({cause})", source=name) from error


def _is_zip(path: Path) -> bool:
    """By its start, so that a ZIP file that was cut short is still known as one."""
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _too_large(name: str) -> LimitError:
    return LimitError(
        f"is larger than {files.MOST_BYTES // 2**30} GiB", source=name, remedy="scan it in parts"
    )


def _named_as_scan(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _SCAN_SUFFIXES
