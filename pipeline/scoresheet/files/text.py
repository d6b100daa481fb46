"""Bytes to text, for every text file that a user brings."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import chardet

from scoresheet.errors import InputError, LimitError, OptionError, ScoresheetError

MAX_TEXT_BYTES = 50_000_000
"""About 60,000 games of PGN."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "gb18030", "big5", "cp932", "cp949")
"""What Windows saves as "ANSI". Each one more, such as those of DOS, makes Western names go wrong oftener."""
_GUESSED = "is not Unicode and was read as"
_DOS_END = "\x1a"
_NOT_PLAIN = re.compile(r"[\x00-\x08]|\A(%PDF-|\{\\rtf)")


def as_paths(given: str | PathLike[str] | Iterable[str | PathLike[str]] | None) -> list[Path]:
    """The files of an argument that takes none, one or several."""
    return [Path(file) for file in ([given] if isinstance(given, str | PathLike) else given or ())]


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    """A file's content. Raises InputError or LimitError, naming the file."""
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), limit)
    except FileNotFoundError as error:
        raise InputError("no such file", source=path, remedy="check the name") from error
    except OSError as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise InputError(f"cannot be read ({cause})", source=path, remedy="give a readable file") from error


def read_stream(file: BinaryIO, source: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    """All that is left of an open file. Raises LimitError, naming `source`."""
    if len(data := file.read(limit + 1)) > limit:
        raise LimitError(f"is larger than the limit of {limit / 1e6:g} MB", source=source, remedy="split it")
    return data


class Decoder:
    """Decodes one command's files, in the encoding given or else in the one detected, and keeps its notes.

    An unknown encoding is an OptionError.
    """

    def __init__(self, encoding: str | None = None) -> None:
        try:
            "".encode(encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise OptionError(
                f"{encoding!r} is not a known encoding", remedy="try utf-8 or cp1252"
            ) from error
        self.encoding = encoding
        self.notes: list[str] = []
        """A line for the user about each thing that was assumed of a file."""
        self.guesses: dict[str, str] = {}
        """For each source whose encoding is a guess, that encoding."""
        self._guessed_bytes: dict[str, bytes] = {}

    def note(self, source: str, assumption: str) -> None:
        if (line := f"{source}: {assumption}") not in self.notes:
            self.notes.append(line)

    def decode(self, data: bytes, source: str) -> str:
        """The text, composed and with `\\n` line ends. Raises InputError, naming `source`."""
        encoding = self.encoding or _detect(data)
        try:
            text = _tidy(data.decode(encoding)) if encoding else None
        except UnicodeError as error:
            raise InputError(
                f"is cut short or is not {encoding} text",
                source=source,
                remedy="save it as UTF-8, or correct --encoding",
            ) from error
        if text is None or _NOT_PLAIN.search(text):
            raise InputError(
                "is not a text file",
                source=source,
                remedy="save it as plain text, or give --encoding if it is",
            )
        if encoding and not self.encoding and encoding not in _UNICODE:
            self.guesses[source], self._guessed_bytes[source] = encoding, data
            self.note(source, f"{_GUESSED} {encoding}; if letters look wrong, give --encoding")
        return text

    def other_readings(self, source: str) -> Iterator[tuple[str, str]]:
        """Each other code page that a source whose encoding is a guess could be in, with its text."""
        for encoding in _CODE_PAGES:
            if encoding != self.guesses.get(source, encoding):
                with suppress(UnicodeError):
                    yield encoding, _tidy(self._guessed_bytes[source].decode(encoding))

    @contextmanager
    def doubting(self, source: str) -> Iterator[None]:
        """An error in a text whose encoding was guessed may be the guess's fault, and then says so."""
        try:
            yield
        except ScoresheetError as error:
            if source not in self.guesses:
                raise
            guess = f"the file {_GUESSED} {self.guesses[source]}"
            doubt = f"{guess}: if that is wrong, give --encoding or save it as UTF-8"
            raise error.reworded(remedy=doubt + f"; otherwise {error.remedy}" * bool(error.remedy)) from error


def _detect(data: bytes) -> str | None:
    return chardet.detect(
        data.removesuffix(_DOS_END.encode()),
        include_encodings=_UNICODE + _CODE_PAGES,
        max_bytes=MAX_TEXT_BYTES,
        compat_names=False,
    )["encoding"]


def _tidy(text: str) -> str:
    text = text.replace("\ufeff", "").rstrip(f"\0{_DOS_END}")
    return unicodedata.normalize("NFC", re.sub(r"\r*\n|\r", "\n", text))
