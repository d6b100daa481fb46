"""PP-OCR, which finds lines of print or handwriting and reads them."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box
from scoresheet.inference import load_model, run_model
from scoresheet.recognition.header.pen_marks import pieces_of
from scoresheet.recognition.reader import MODELS

FINDER, READER = MODELS / "text-finder.onnx", MODELS / "text-reader.onnx"
HEIGHT, _STRIDE = 48, 32
"""Pixels: the height of a line for the recogniser, and what the detector's sides must be a multiple of."""
_TEXT, _SURE_TEXT, _MARGIN = 0.25, 0.5, 1.5
"""The detector marks a line's core. Its pixels pass the first chance and their mean the second; the line
reaches beyond it by the margin × area / perimeter. These are close to PaddleOCR's own settings."""


def prepare() -> None:
    """Load the models now, as while a page's grid is being found."""
    load_model(FINDER)
    alphabet()


def _run(model: Path, picture: NDArray[np.uint8], size: tuple[int, int]) -> NDArray[np.float32]:
    shrinking = size[1] < picture.shape[0]
    scaled = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)
    levels = scaled.astype(np.float32) / np.float32(127.5) - 1
    return np.asarray(
        run_model(load_model(model), np.repeat(levels[None, None], 3, axis=1), ["fetch_name_0"])[0][0]
    )


@cache
def alphabet() -> str:
    """Latin, Greek, Chinese and Japanese, but no Cyrillic. Class i + 1 of a frame is character i."""
    listed: str = load_model(READER).get_modelmeta().custom_metadata_map["character"]
    return listed.replace("\n", "") + " "


def find_lines(picture: NDArray[np.uint8], scale: float) -> list[Box]:
    """The level lines of text, looked for at `scale` times the picture's size."""
    height, width = (max(1, round(side * scale / _STRIDE)) * _STRIDE for side in picture.shape)
    chances = _run(FINDER, picture, (width, height))[0]
    pieces, stats = pieces_of((chances > _TEXT).astype(np.uint8))
    sure = np.bincount(pieces.ravel(), chances.ravel()) > _SURE_TEXT * stats[:, cv2.CC_STAT_AREA]
    stretch = np.tile(np.divide(picture.shape, (height, width))[::-1], 2)
    lines = []
    for *core, area in stats[1:][sure[1:]].tolist():
        margin = _MARGIN * area / (2 * (core[2] + core[3])) + 0.5
        lines.append(Box(*(stretch * Box(*core).inset(-margin, -margin)).tolist()))
    return lines


def read_line(picture: NDArray[np.uint8], squeeze: float = 1.0) -> NDArray[np.float32]:
    """Frames × classes of CTC probabilities. The time goes by the width, which `squeeze` multiplies."""
    width = picture.shape[1] * HEIGHT / picture.shape[0] * squeeze
    return _run(READER, picture, (max(2, round(width / 8)) * 8, HEIGHT))
