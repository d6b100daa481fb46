"""Made-up forms of other clubs, in many languages and layouts, with their headers filled in."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box
from scoresheet.forms.labels import labels_for
from scoresheet.forms.template import load_template
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.page import Page
from training.hands import Ink
from training.photo import light, wear
from training.print_type import stamp

LANGUAGES = (
    "en",
    "de",
    "fr",
    "es",
    "it",
    "pt",
    "nl",
    "da",
    "sv",
    "fi",
    "is",
    "pl",
    "cs",
    "hu",
    "tr",
    "el",
    "ru",
)
STYLES = ("dotted", "ruled", "boxed", "captioned")
LETTER_HEIGHT = 30
"""Pixels: of a written capital."""
_TABLE, _ROWS, _LINE = Box(80, 560, 1240, 960), 20, 72
_WIDTHS = {"Event": 4.0, "Date": 3.5, "Round": 2.0, "Board": 2.0, "Result": 3.0}
_PRINT = 200


class Filled(NamedTuple):
    page: Page
    grid: Grid


def club_form(writing: Mapping[str, Ink], language: str, style: str, rng: Generator) -> Filled:
    """`writing` is by tag. Under `Across` it is set in the grid, a few rows below the tenth."""
    ink, words, face = (
        np.zeros((1640, 1400), np.uint8),
        labels_for(load_template("chess"), language),
        int(rng.integers(99)),
    )
    stamp(ink, words["title"], face, (700, 150), 50, 700)
    details = [str(tag) for tag in rng.permutation(list(_WIDTHS))]
    lines = [details[:2], details[2:], ["White", "WhiteElo"], ["Black", "BlackElo"]]
    capitals, colon = rng.random() < 0.4, ":" * (rng.random() < 0.5)
    for number, tags in enumerate(lines):
        line = Box(_TABLE.x, _TABLE.y - 50 - _LINE * (len(lines) - number), _TABLE.width, _LINE)
        for tag, box in zip(
            tags, line.split([_WIDTHS.get(t, 1.3 if "Elo" in t else 4) for t in tags]), strict=True
        ):
            label = (words[tag].upper() if capitals else words[tag]) + colon
            x, y = _field(ink, label, box, face, style)
            if tag in writing:
                _paste(ink, writing[tag], x + rng.uniform(4, 30), y + rng.uniform(-5, 3), box.right - x - 20)
    cells = [
        Box(column.x, _TABLE.y + row * _TABLE.height / _ROWS, column.width, _TABLE.height / _ROWS)
        for block in _TABLE.split([1, 1])
        for row in range(_ROWS)
        for column in block.split([0.4, 2, 2])[1:]
    ]
    for cell in cells:
        _outline(ink, cell)
    if "Across" in writing:
        _paste(
            ink, writing["Across"], cells[0].x + rng.uniform(20, 120), cells[26].y + rng.uniform(30, 150), 420
        )
    grey = wear((255 - ink) * light(ink.shape, rng), rng)
    return Filled(
        Page("form", grey), Grid(np.array([cell.corners() for cell in cells], np.float32), (_ROWS,) * 2)
    )


def _field(ink: NDArray[np.uint8], label: str, box: Box, face: int, style: str) -> tuple[float, float]:
    """Print a field, and return where its writing starts."""
    height, middle = (15, box.y + 14) if style == "captioned" else (20, box.bottom - 24)
    width = stamp(np.zeros((1, 1), np.uint8), label, face, (0, 0), height, box.width * 0.55)
    stamp(ink, label, face, (box.x + 10 + width / 2, middle), height, box.width * 0.55, _PRINT)
    start, foot = round(box.x + width + 18), round(box.bottom - 14)
    if style in ("boxed", "captioned"):
        _outline(ink, box)
    elif style == "ruled":
        cv2.line(ink, (start, foot), (round(box.right - 8), foot), (_PRINT,), 2)
    else:
        for x in range(start, round(box.right - 8), 8):
            cv2.circle(ink, (x, foot), 1, (_PRINT,), 2)
    return (box.x + 20, foot + 5) if style == "captioned" else (start, foot - 3)


def _outline(ink: NDArray[np.uint8], box: Box) -> None:
    cv2.rectangle(ink, (round(box.x), round(box.y)), (round(box.right), round(box.bottom)), (_PRINT,), 2)


def _paste(ink: NDArray[np.uint8], writing: Ink, x: float, foot: float, room: float) -> None:
    height, width = writing.pixels.shape
    pixels = cv2.resize(writing.pixels, (min(width, round(room)), height), interpolation=cv2.INTER_AREA)
    area = ink[round(foot) - writing.baseline :, round(x) :][:height, : pixels.shape[1]]
    area[:] = np.maximum(area, pixels * 190)
