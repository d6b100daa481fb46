"""Folders and files that their owner alone can read, as an event holds names and signatures."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

FOLDER_MODE, FILE_MODE = 0o700, 0o600


def make_private_folder(folder: Path) -> None:
    """Make it, or close the one that is there to other users. Raises OSError."""
    folder.mkdir(FOLDER_MODE, parents=True, exist_ok=True)
    with suppress(OSError):  # Some file systems, such as a memory stick's, have no modes.
        folder.chmod(FOLDER_MODE)


def open_private(path: Path, *, new: bool = False) -> BinaryIO:
    """Open a file for writing. It is private from its first byte. Raises FileExistsError if not `new`."""
    return open(path, "xb" if new else "wb", opener=lambda name, flags: os.open(name, flags, FILE_MODE))
