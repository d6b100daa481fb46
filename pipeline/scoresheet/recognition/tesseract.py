"""The Tesseract program, which reads typed sheets."""

import io
import os
import shutil
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scoresheet.errors import MissingProgramError
from scoresheet.tags import one_line

_INSTALL = (
    "install it with `apt install tesseract-ocr`, `brew install tesseract` or "
    "`winget install tesseract-ocr.tesseract`, or leave out --engine tesseract"
)
_ONE_LINE = 7
"""Tesseract's page segmentation mode."""
_WINDOWS_HOMES = ("$ProgramFiles/Tesseract-OCR", "$LOCALAPPDATA/Programs/Tesseract-OCR")
"""Where its installer puts it, for all users or for one, without adding it to the PATH."""


class Word(NamedTuple):
    """`picture` is the index of the one that shows it, and `confidence` is from 0 to 1."""

    text: str
    picture: int
    confidence: float


def find_program() -> str | None:
    folders = [*os.get_exec_path(), *map(os.path.expandvars, _WINDOWS_HOMES)]
    return shutil.which("tesseract", path=os.pathsep.join(folders))


def check_installed() -> str:
    """The program's path. Raises MissingProgramError."""
    if (program := find_program()) is None:
        raise MissingProgramError("Tesseract is not installed", remedy=_INSTALL)
    return program


def read_lines(pictures: Sequence[NDArray[np.uint8]], dpi: int, characters: str) -> list[Word]:
    """The words in pictures of one line each, by one run on one thread. Raises MissingProgramError."""
    first, *others = map(Image.fromarray, pictures)
    first.save(tiff := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    command = [check_installed(), "stdin", "stdout", "--psm", str(_ONE_LINE), "--dpi", str(dpi)]
    command += ["-c", "tessedit_create_tsv=1", "-c", f"tessedit_char_whitelist={characters}"]
    env = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(command, input=tiff.getvalue(), capture_output=True, env=env)
    except OSError as error:
        raise MissingProgramError(f"Tesseract did not run ({error})", remedy=_INSTALL) from error
    if done.returncode:
        complaint = one_line(done.stderr.decode(errors="replace"))
        raise MissingProgramError(f"Tesseract failed ({complaint})", remedy=_INSTALL)
    # Below its heading, the table also has rows without text, for each page, block, paragraph and line.
    rows = (line.split("\t") for line in done.stdout.decode(errors="replace").splitlines()[1:])
    return [
        Word(text.strip(), int(page) - 1, float(percent) // 1 / 100)
        for _, page, *_, percent, text in rows
        if text.strip()
    ]
