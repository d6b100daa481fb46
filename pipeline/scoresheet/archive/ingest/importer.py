"""Folders, ZIP files, scans and PGN files to originals and pages that wait to be read."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import IO

from scoresheet.archive.ingest import typed
from scoresheet.archive.ingest.lists import Listed, file_digest, read_list
from scoresheet.archive.refresh import refresh
from scoresheet.archive.store import originals
from scoresheet.archive.store.database import Database, in_bursts
from scoresheet.archive.store.event import is_spent, note_games_file
from scoresheet.archive.store.games import forget_lines, get_entry, load_facts, new_game
from scoresheet.archive.store.names import free_name, lasting_name, origin_of
from scoresheet.archive.store.refusals import replace_refusals
from scoresheet.archive.store.sources import (
    Batch,
    add_pages,
    add_typed,
    forget_failures,
    sources_of_files,
    sources_of_game,
)
from scoresheet.errors import InputError, LimitError, PairingsError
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
    noted: list[str] = field(default_factory=list)
    """The same, as the archive keeps them."""
    notes: list[str] = field(default_factory=list)
    """What had to be assumed, or was not done as asked."""
    lists: list[Listed] = field(default_factory=list)
    """The pairings and lists of players among them."""
    pairings: list[str] = field(default_factory=list)
    """What each pairings file has changed."""
    paths: dict[str, str] = field(default_factory=dict)
    """By hash, each scan's name with its folders. The archive keeps none of those."""
    past_limit: LimitError | None = None
    """The first of those refusals that was for a stated limit."""

    def refuse(self, error: InputError | LimitError | PairingsError) -> None:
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
        db: Database,
        batch: Batch,
        on_file: Callable[[int], None] = lambda _: None,
        encoding: str | None = None,
    ) -> None:
        self.receipt = Receipt()
        self._db, self._batch = db, batch
        self._on_file = on_file
        self._encoding = encoding
        self._named: set[Path] = set()

    def add_paths(self, paths: Iterable[Path], named: Iterable[Path] = ()) -> Receipt:
        """Take files, and everything under folders. A PGN file with no moves counts if it is `named`."""

        def refuse(error: OSError) -> None:
            self.receipt.refused.append(f"{error.filename}: cannot be read ({error.strerror})")

        self._named = set(named)
        for path in paths:
            for file in files_under(path, self._db.folder, refuse) if path.is_dir() else [path]:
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
            elif files.is_image(path) or named_as_scan(name):
                if path.stat().st_size > files.MOST_BYTES:
                    raise _too_large(name)
                with originals.copied(self._db, _chunks(lambda: path.open("rb"), name)) as copy:
                    self._add_scan(copy, name)
            else:
                self._add_text(path, name, path.stat().st_mtime)
        except (InputError, LimitError, PairingsError) as error:
            self.receipt.refuse(error)
        except OSError as error:
            self.receipt.refused.append(f"{name}: cannot be read ({error.strerror})")
        self.receipt.noted += replace_refusals(self._db, name, self.receipt.refused[earlier:])

    def _add_zip(self, path: Path, name: str, allowance: _Allowance, depth: int) -> None:
        try:
            bundle = zipfile.ZipFile(path)
        except (*_READ_FAILURES, ValueError) as error:
            raise InputError(f"the ZIP file is damaged ({error})", source=name) from error
        with bundle:
            if "xl/workbook.xml" in bundle.namelist():
                return self._add_text(path, name, path.stat().st_mtime)
            if _DOCUMENT_PARTS & set(bundle.namelist()):
                return self.receipt.skipped.append(name)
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
            with originals.copied(self._db, _chunks(partial(bundle.open, member), name)) as copy:
                if _is_zip(copy.path):
                    self._add_zip(copy.path, name, allowance, depth + 1)
                elif files.is_image(copy.path) or named_as_scan(name):
                    self._add_scan(copy, name)
                else:
                    self._add_text(copy.path, name, _saved(member))
        except (InputError, LimitError, PairingsError) as error:
            self.receipt.refuse(error)

    def _add_text(self, path: Path, name: str, saved: float) -> None:
        """PGN with no moves at all may be pairings, like any other text."""
        db, decoder, kind = self._db, Decoder(self._encoding), self._batch.asked
        records = typed.read_games(path, name, kind, decoder) if typed.is_pgn(path, name) else []
        if not any(record.moves or path in self._named for record in records):
            listed = read_list(
                path, name, kind or "chess", Decoder(self._encoding), self._batch.tags.get("Date")
            )
            self.receipt.lists += [replace(listed, saved=saved)] if listed else []
            self.receipt.skipped += [] if listed else [name]
            return
        self.receipt.notes += decoder.notes
        if path in self._named:  # One in a folder may be an export, which is written again.
            with db.transaction():
                note_games_file(db, file_digest(path))
        origin, versions = origin_of(db, name), cache(lambda: {typed.keep_game(db, one) for one in records})
        for kept in in_bursts((record, typed.keep_game(db, record)) for record in records):
            with db.transaction():
                games = []
                for record, digest in kept:
                    is_known = originals.has_file(db, digest) or self._is_erased(digest, name)
                    if is_known and not self._has_come_back(digest, name, versions):
                        self.receipt.known.append(digest)
                        continue
                    originals.add_file(db, digest, own := lasting_name(db, name), origin)
                    games.append(new_game(db, record.game))
                    add_typed(db, digest, own, record, self._batch, game=games[-1])
                    self.receipt.added.append(digest)
                refresh(db, games)
            self._on_file(len(self.receipt.added) + len(self.receipt.known))

    def _add_scan(self, copy: originals.Incoming, name: str) -> None:
        db, files_of = self._db, self.receipt.known
        self.receipt.paths.setdefault(copy.hash, name)
        if originals.has_file(db, copy.hash):
            if restored := bool(originals.fault(db, copy.hash)):
                originals.keep(db, copy)
            self._try_again(copy.hash, restored)
        elif not self._is_erased(copy.hash, name):
            pages, files_of = files.list_pages(copy.path, name), self.receipt.added
            originals.keep(db, copy)
            with db.transaction():
                originals.add_file(db, copy.hash, own := free_name(db, name))
                names = {index: own + page.removeprefix(name) for index, page in pages.items()}
                add_pages(db, copy.hash, names, self._batch)
        files_of.append(copy.hash)
        self._on_file(len(self.receipt.added) + len(self.receipt.known))

    def _has_come_back(self, digest: str, name: str, versions: Callable[[], set[str]]) -> bool:
        """Whether a file that has had another version of this game since now has this one again."""
        games = {one.game for one in sources_of_files(self._db, [digest]) if not one.removed}
        own = lasting_name(self._db, name)
        files = [one.file for game in games for one in sources_of_game(self._db, game) if one.name == own]
        return digest in files and files[-1] != digest and files[-1] not in versions()

    def _is_erased(self, digest: str, name: str) -> bool:
        note = f"{name}: what was erased of it is not taken again"
        if (is_erased := is_spent(self._db, digest)) and note not in self.receipt.notes:
            self.receipt.notes.append(note)
        return is_erased

    def _try_again(self, digest: str, restored: bool) -> None:
        """What failed before may have met a shortage of memory, a damaged original or an older version."""
        db = self._db
        with db.transaction():
            games = [
                get_entry(db, game) for game in {one.game for one in sources_of_files(db, [digest])} if game
            ]
            failed = [game.id for game in games if game.status == "unreadable" or (restored and game.doubts)]
            forget_lines(
                db,
                [
                    one
                    for facts in (load_facts(db, id) for id in failed)
                    for one in (facts.digest, facts.sheets_digest)
                ],
            )
            forget_failures(db, digest)
            refresh(db, [game.id for game in games])


def files_under(
    top: Path, archive: Path, on_error: Callable[[OSError], None] | None = None
) -> Iterator[Path]:
    """In order, without an archive's own."""
    seen = {archive.resolve()}
    for folder, inner, names in os.walk(top, onerror=on_error, followlinks=True):
        if (real := Path(folder).resolve()) in seen:
            inner.clear()
            continue
        seen.add(real)
        inner[:] = sorted(name for name in inner if not is_clutter(name))
        yield from (Path(folder, name) for name in sorted(names) if not is_clutter(name))


def _saved(member: zipfile.ZipInfo) -> float:
    try:
        return datetime(*member.date_time).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0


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


def named_as_scan(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _SCAN_SUFFIXES
