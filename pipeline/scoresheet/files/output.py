"""Writing results so that a failure or a kill leaves the old file as it was."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from scoresheet.errors import OptionError, OutputError
from scoresheet.files.private import open_private
from scoresheet.files.replacing import check_replaceable

_SHARING_VIOLATION = 32
"""Windows' number for a file that is in use."""


def check_outputs(
    outputs: Iterable[Path | None], inputs: Iterable[Path | None] = (), *, backup: bool = False
) -> None:
    """Refuse, before any work, outputs that cannot be written or that would replace an input or each other.

    Nor may one replace a picture, a file of an archive, or anything else that is neither text nor ours.
    Only a `backup` replaces a backup.
    None and `-` stand for no file and are passed over.
    """
    taken = [(path, "an input") for path in inputs if path is not None and str(path) != "-"]
    for path in outputs:
        if path is None or str(path) == "-":
            continue
        try:
            if path.is_dir():
                raise OutputError("is a folder", source=path, remedy="give a file's name")
            if not path.parent.is_dir():
                raise OutputError(
                    f"the folder {path.parent} does not exist", source=path, remedy="create it first"
                )
            if _is_stream(path):
                continue
            _check_closed(path)
            for other, role in taken:
                if _same_file(path, other):
                    raise OptionError(f"is also {role}", source=path, remedy="write to another file")
            check_replaceable(path, backup)
        except OSError as error:
            raise _failure(path, error) from error
        taken.append((path, "another output"))


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Put `data` at `path` whole or not at all. Raises OutputError."""
    with replacing(path, private=private) as file:
        file.write(data)


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write several files, replacing none until all are safely on disk. Raises OutputError."""
    with ExitStack() as drafts:
        for path, data in files.items():
            file = drafts.enter_context(replacing(path))
            file.write(data)
            _flush(file, path)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well. Raises OutputError.

    A `private` one can be read by its owner alone. Any other keeps the permissions of the old one.
    """
    draft = _real(path).parent.joinpath(f".scoresheet-{os.urandom(6).hex()}.tmp")
    try:
        if _is_stream(path):
            with path.open("wb") as stream:
                yield stream
            return
        if path.is_dir() or (path.exists() and not os.access(path, os.W_OK)):
            raise OutputError("is a folder or is read-only", source=path, remedy="write to another file")
        _check_closed(path)
        with open_private(draft, new=True) if private else draft.open("xb") as file:
            if not private:
                # Some file systems, such as a memory stick's, have no modes to copy.
                with suppress(OSError):
                    shutil.copymode(path, draft)
            yield file
            _flush(file, path)
        draft.replace(_real(path))
    except OSError as error:
        raise _failure(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _flush(file: BinaryIO, path: Path) -> None:
    file.flush()
    if not _is_stream(path):
        os.fsync(file.fileno())


def _check_closed(path: Path) -> None:
    """Windows replaces no file that a program has open, and says why only when asked to rename it."""
    if os.name == "nt" and path.is_file():
        _real(path).rename(_real(path))


def _real(path: Path) -> Path:
    """Where a link leads, so that the link itself survives the rename."""
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """Whether this is a device or a pipe, which must be written to and not replaced."""
    return path.is_char_device() or path.is_fifo()


def _same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:
        return _real(a) == _real(b)


def _failure(path: Path, error: OSError) -> OutputError:
    if getattr(error, "winerror", None) == _SHARING_VIOLATION:
        return OutputError("is open in another program", source=path, remedy="close it there, and try again")
    return OutputError(
        f"cannot be written ({error.strerror or error})", source=path, remedy="write it somewhere else"
    )
