"""One of our printed sheets, filled in with rendered handwriting."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box
from scoresheet.scanning.identify import find_markers, identify
from scoresheet.scanning.page import Page

from .hands import Hand, draw

MARKS = ("ring", "tick", "cross", "underline")


def rasterise(pdf: bytes, index: int = 0, dpi: float = 200) -> NDArray[np.uint8]:
    document = pypdfium2.PdfDocument(pdf)
    try:
        return np.array(document[index].render(scale=dpi / 72, grayscale=True).to_pil().convert("L"))
    finally:
        document.close()


class BlankSheet:
    """A page of `print_sheets(...).pdf`, to be filled in any number of times."""

    def __init__(self, pdf: bytes, index: int = 0, dpi: float = 200) -> None:
        self.grey = rasterise(pdf, index, dpi)
        identity = identify(Page("blank sheet", self.grey))
        if identity is None or identity.registration is None:
            raise ValueError("this page is not one of our sheets, or is too coarse to read its code")
        self.code, self._registration = identity.code, identity.registration

    def fill(
        self,
        hand: Hand,
        rng: Generator,
        moves: Sequence[str] = (),
        *,
        fields: Mapping[str, str] | None = None,
        result: str | None = None,
        mark: str = "ring",
        signed: Sequence[str] | None = None,
    ) -> NDArray[np.uint8]:
        """`moves` has one text for each cell in order, "" for none. All sign, unless `signed` says who does.

        Only `write` is used of the hand.
        """
        geometry = self.code.geometry
        ink = np.zeros(self.grey.shape, np.uint8)
        size = rng.uniform(0.5, 0.64)
        for text, cell in zip(moves, self._pixels(geometry.table.cells()), strict=False):
            _write(ink, hand, text, cell, size * (0.7 if geometry.table.kind == "diagram" else 1), rng)
        for tag, text in (fields or {}).items():
            _write(ink, hand, text, self._pixels([geometry.fields[tag]])[0], size * 0.85, rng, floor=0.88)
        pen = max(1, round(self.grey.shape[1] / geometry.width * rng.uniform(0.25, 0.45)))
        if result is not None:
            draw(ink, _mark(mark, self._pixels([geometry.result_boxes()[result]])[0], rng), pen)
        for who in geometry.signatures if signed is None else signed:
            draw(ink, _signature(self._pixels([geometry.signatures[who]])[0], rng), pen)
        darkness = rng.uniform(0.6, 0.92)
        return np.asarray(
            cv2.multiply(self.grey, 255 - (ink * darkness).astype(np.uint8), scale=1 / 255), np.uint8
        )

    def _pixels(self, boxes: Sequence[Box]) -> list[Box]:
        return [
            Box(*map(float, (*quad[0], *(quad[2] - quad[0])))) for quad in self._registration.quads(boxes)
        ]


def _write(
    ink: NDArray[np.uint8], hand: Hand, text: str, box: Box, size: float, rng: Generator, floor: float = 0.8
) -> None:
    if not text:
        return
    written = hand.write(text, round(box.height * size), rng)
    height, width = written.pixels.shape
    width = min(width, round(box.width * 0.97))
    pixels = (cv2.resize(written.pixels, (width, height), interpolation=cv2.INTER_AREA) * 255).astype(
        np.uint8
    )
    left = round(box.x + (box.width - width) * rng.uniform(0.08, 0.5))
    top = round(box.y + box.height * rng.normal(floor, 0.03)) - written.baseline
    area = ink[top : top + height, left : left + width]
    np.maximum(area, pixels[: area.shape[0], : area.shape[1]], out=area)


def _mark(kind: str, box: Box, rng: Generator) -> list[NDArray[np.float64]]:
    """A ring that may be open, overdrawn or off centre; or another way that people pick a result."""
    if kind == "ring":
        turn = rng.uniform(0, 6.3) + np.linspace(0, rng.uniform(5.4, 7.6), 60)
        radius = (
            1
            + rng.normal(0, 0.06) * np.sin(2 * turn + rng.uniform(0, 6.3))
            + np.linspace(0, rng.normal(0, 0.1), 60)
        )
        reach = rng.uniform(0.28, 0.52), rng.uniform(0.26, 0.5)
        strokes = [np.stack([np.cos(turn), np.sin(turn)], axis=1) * radius[:, None] * reach]
    else:
        strokes = {
            "tick": [np.array([[-0.2, 0.0], [-0.05, 0.3], [0.33, -0.42]])],
            "cross": [np.array([[-0.3, -0.38], [0.3, 0.38]]), np.array([[-0.3, 0.38], [0.3, -0.38]])],
            "underline": [np.array([[-0.33, 0.29], [0.0, 0.31], [0.35, 0.28]])],
        }[kind]
    shape = np.eye(2) + rng.normal(0, 0.06, (2, 2))
    shift = rng.normal(0, 0.035, 2)
    return [(stroke @ shape + shift) * (box.width, box.height) + box.centre for stroke in strokes]


def _signature(box: Box, rng: Generator) -> list[NDArray[np.float64]]:
    along = np.linspace(0, 1, 200)
    loops = along * rng.uniform(18, 45) + 2 * np.sin(along * rng.uniform(4, 9))
    swell = (1.1 - along * rng.uniform(0.3, 0.9)) * (1 + 0.4 * np.sin(along * rng.uniform(8, 20)))
    x = rng.uniform(0.1, 0.25) + along * rng.uniform(0.35, 0.7) + 0.05 * np.cos(loops) * swell
    y = 0.6 + rng.uniform(0.2, 0.33) * np.sin(loops) * swell - along * rng.uniform(0, 0.2)
    return [np.stack([x, y], axis=1) * (box.width, box.height) + (box.x, box.y)]


def photocopy(grey: NDArray[np.uint8], rng: Generator) -> NDArray[np.uint8]:
    """Askew, soft, and then black or white: the toner spreads or starves, and leaves specks."""
    height, width = grey.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-1.5, 1.5), 1)
    soft = cv2.GaussianBlur(cv2.warpAffine(grey, turn, (width, height), borderValue=(255,)), (0, 0), 0.7)
    copy = np.where(soft + rng.standard_normal(grey.shape, np.float32) * 9 > rng.uniform(150, 200), 250, 25)
    copy[rng.integers(height, size=400), rng.integers(width, size=400)] = 25
    return copy.astype(np.uint8)


def hide_marker(grey: NDArray[np.uint8], number: int) -> NDArray[np.uint8]:
    """A thumb over one corner marker, clockwise from the top left."""
    corners = find_markers(grey)[number][0]
    x, y = np.rint(corners.mean(axis=0)).astype(int)
    radius = round(float(np.ptp(corners[:, 0])) * 0.7)
    return np.asarray(cv2.circle(grey.copy(), (int(x), int(y)), radius, (140,), cv2.FILLED), np.uint8)
