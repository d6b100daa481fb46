"""Reading typed or printed cells with Tesseract."""

import os
import shutil
from collections.abc import Iterable
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pytesseract import pytesseract

from scoresheet.errors import MissingProgramError
from scoresheet.scanning.cells import quad_sizes, straighten
from scoresheet.scanning.grid import Grid

_ROW = 64
"""Pixels. This makes usual type about 30 high, which Tesseract reads best."""
_BORDER = 16
_LEAST_INK = 25
"""Pixels: less than a hyphen."""
_CHARACTERS = "0123456789abcdefghixABCDEFGHJKLNOPQRSTVW+#=:/.-"
_CONFIG = f"--psm 7 --dpi 300 -c tessedit_char_whitelist={_CHARACTERS}"
"""Page segmentation mode 7 takes each picture for one line."""
_WINDOWS_HOMES = ("$ProgramFiles/Tesseract-OCR", "$LOCALAPPDATA/Programs/Tesseract-OCR")
"""Where Tesseract's installer puts it, for all users or for one, without adding it to the PATH."""
_INSTALL = (
    "install it with `apt install tesseract-ocr`, `brew install tesseract` or "
    "`winget install tesseract-ocr.tesseract`, or leave out --engine tesseract"
)


def _text_alone(
    flat: NDArray[np.uint8], quad: NDArray[np.float32], aspect: float
) -> NDArray[np.uint8] | None:
    """The cell without its rules, cut close around its text; None if it is empty."""
    width = round(aspect * _ROW)
    picture = straighten(flat, quad, (_BORDER / 2, 0, width + _BORDER / 2, _ROW), (width + _BORDER, _ROW))
    ink = (picture < min(170, int(np.median(picture)) - 50)).astype(np.uint8)
    shapes = ((1, _ROW), (_ROW * 7 // 8, 1))
    rules = np.maximum(*(cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in shapes))
    ink[cv2.dilate(rules, np.ones((5, 5), np.uint8)) > 0] = 0
    _, pieces, boxes, centres = cv2.connectedComponentsWithStats(ink)
    inside = (np.abs(centres - (picture.shape[1] / 2, _ROW / 2)) < (width / 2 - 4, _ROW * 0.4)).all(1)
    kept = np.asarray(inside & (boxes[:, cv2.CC_STAT_AREA] > 5), np.uint8)
    kept[0] = 0  # the paper
    text = kept[np.asarray(pieces, np.intp)]
    if text.sum() < _LEAST_INK:
        return None
    text = np.asarray(cv2.dilate(text, np.ones((3, 3), np.uint8)), np.uint8)
    left, top, across, down = cv2.boundingRect(text)
    alone = np.where(text, picture, 255).astype(np.uint8)[top : top + down, left : left + across]
    return np.pad(alone, _BORDER, constant_values=255)


def read_print(flat: NDArray[np.uint8], grid: Grid) -> tuple[list[str], list[float]]:
    """Each cell's text, and Tesseract's confidence in it from 0 to 1. Raises MissingProgramError."""
    folders = [*os.get_exec_path(), *map(os.path.expandvars, _WINDOWS_HOMES)]
    if not (program := shutil.which("tesseract", path=os.pathsep.join(folders))):
        raise MissingProgramError("Tesseract is not installed", remedy=_INSTALL)
    pytesseract.tesseract_cmd = program
    aspects = np.divide(*quad_sizes(grid.cells))
    pictures = {index: _text_alone(flat, quad, aspects[index]) for index, quad in enumerate(grid.cells)}
    written = {index: picture for index, picture in pictures.items() if picture is not None}
    texts, sureness = [""] * len(pictures), [1.0] * len(pictures)
    if not written:
        return texts, sureness
    cells, words = list(written), _words(written.values())
    for page, text, percent in zip(words["page_num"], words["text"], words["conf"], strict=True):
        if text.strip():
            texts[cells[page - 1]] += text.strip()
            sureness[cells[page - 1]] = min(sureness[cells[page - 1]], percent / 100)
    # Ink that gave no text is an illegible move, not an empty cell.
    for index in cells:
        if not texts[index]:
            texts[index], sureness[index] = "??", 0.0
    return texts, sureness


def _words(pictures: Iterable[NDArray[np.uint8]]) -> Any:
    """Tesseract's table for the pictures as the pages of one file: starting it takes longer than a cell."""
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow each other down on small pictures
    first, *others = map(Image.fromarray, pictures)
    with TemporaryDirectory() as folder:
        first.save(path := f"{folder}/cells.tiff", save_all=True, append_images=others)
        try:
            return pytesseract.image_to_data(path, config=_CONFIG, output_type=pytesseract.Output.DICT)
        except (pytesseract.TesseractError, CalledProcessError, OSError) as error:
            raise MissingProgramError(f"Tesseract failed: {error}", remedy=_INSTALL) from error
