"""The Tesseract program."""

import io
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scoresheet.errors import MissingProgramError
from scoresheet.forms.geometry import Box
from scoresheet.tags import one_line

ONE_LINE, SPARSE_TEXT = 7, 11
"""Tesseract's page segmentation modes."""
_INSTALL = (
    "install it with `apt install tesseract-ocr`, `brew install tesseract` or "
    "`winget install tesseract-ocr.tesseract`, or leave out --engine tesseract"
)


class Word(NamedTuple):
    """`picture` is the index of the one that shows it, and `confidence` is from 0 to 1."""

    text: str
    box: Box
    picture: int
    confidence: float


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def check_installed() -> None:
    if not is_installed():
        raise MissingProgramError("Tesseract is not installed", remedy=_INSTALL)


def read_words(
    pictures: Sequence[NDArray[np.uint8]],
    mode: int,
    dpi: int,
    settings: Mapping[str, object],
    timeout: float | None = None,
) -> list[Word]:
    """The words in one or more pictures, by one run on one thread. Raises MissingProgramError."""
    first, *others = map(Image.fromarray, pictures)
    first.save(tiff := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    command = ["tesseract", "stdin", "stdout", "--psm", str(mode), "--dpi", str(dpi)]
    for name, value in {"tessedit_create_tsv": 1, **settings}.items():
        command += ["-c", f"{name}={value}"]
    env = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(command, input=tiff.getvalue(), capture_output=True, timeout=timeout, env=env)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingProgramError(f"Tesseract did not run ({error})", remedy=_INSTALL) from error
    if done.returncode:
        complaint = one_line(done.stderr.decode(errors="replace"))
        raise MissingProgramError(f"Tesseract failed ({complaint})", remedy=_INSTALL)
    # Below its heading, the table also has rows without text, for each page, block, paragraph and line.
    rows = (line.split("\t") for line in done.stdout.decode(errors="replace").splitlines()[1:])
    return [
        Word(text.strip(), Box(*map(float, (x, y, width, height))), int(page) - 1, float(percent) // 1 / 100)
        for _, page, *_, x, y, width, height, percent, text in rows
        if text.strip()
    ]
