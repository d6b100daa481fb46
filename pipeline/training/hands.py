"""Rendered handwriting: a hand is one writer's letters with habits of slant, spacing and haste."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.evidence import fold

from .glyphs import (
    Glyph,
    Stroke,
    Writer,
    font_writers,
    is_held_out,
    listed_fonts,
    more_fonts,
    own_letters,
    spline,
    stroke_writers,
)

_SUBPIXEL_BITS = 3
_CAREFUL = 0.15
"""A hand with no more haste than this uses the plainest of the project's own letter forms."""


@dataclass(frozen=True, eq=False)
class Ink:
    """Writing as an image: 0 is paper and 1 is ink. `baseline` is in pixels from the top."""

    pixels: NDArray[np.float32]
    baseline: int


def draw(canvas: NDArray[np.uint8], strokes: Glyph, thickness: int, level: int = 255) -> None:
    """Draw strokes that are already in the canvas's pixels."""
    lines = [np.rint(stroke * 2**_SUBPIXEL_BITS).astype(np.int32) for stroke in strokes]
    cv2.polylines(canvas, lines, False, (level,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)


def width_of(strokes: Glyph) -> float:
    return max((float(stroke[:, 0].max()) for stroke in strokes), default=0.0)


class Hand:
    """One writer. `haste`, from 0 to 1, scales every departure from the writer's careful letters."""

    def __init__(self, writer: Writer, others: list[Writer], rng: Generator, haste: float) -> None:
        self._writer, self._others, self._forms = writer, others, Writer()
        self._rng = np.random.default_rng(rng.integers(2**32))
        self.haste = haste
        self.slant = rng.normal(0.08, 0.08 + 0.16 * haste)
        self.width = float(np.exp(rng.normal(-0.03, 0.08 + 0.14 * haste)))
        self.gap = rng.uniform(0.12 - 0.2 * haste, 0.3)
        self.small_letters = rng.uniform(0.9, 1.0 + 0.35 * haste)
        self.digit_size = 1 - haste * rng.uniform(-0.1, 0.35)
        self.digit_lift = haste * rng.choice([0, 0, 0, 0.4, -0.2]) * rng.random()
        self.joins = haste * float(rng.choice([0, 0, 0.4, 1]))
        self.pen = rng.uniform(0.055, 0.11)

    def strokes(self, text: str, rng: Generator) -> Glyph:
        """The text's strokes, from x = 0."""
        written: Glyph = []
        x, last = 0.0, None
        for char in text:
            forms = self._forms_of(char)
            if not forms:
                x, last = x + 0.45, None
                continue
            glyph = self._vary(forms[rng.integers(len(forms))], char, rng)
            glyph = [stroke + (x, 0) for stroke in glyph]
            if last is not None and char.isalnum() and rng.random() < self.joins * 0.6:
                start = glyph[0][0]
                if np.abs(start - last).sum() < 1.1:
                    written.append(spline(np.array([last, (last + start) / 2 + (0.03, 0.06), start])))
            written += glyph
            last = glyph[-1][-1] if char.isalpha() else None
            x = width_of(glyph) + self.gap + rng.normal(0, 0.02 + 0.05 * self.haste)
        lean = np.array([[1, rng.normal(-0.01, 0.01 + 0.04 * self.haste)], [-self.slant, 1]])
        written = [stroke @ lean for stroke in written]
        left = min((stroke[:, 0].min() for stroke in written), default=0.0)
        return [stroke - (left, 0) for stroke in written]

    def write(self, text: str, height: float, rng: Generator) -> Ink:
        """The text with capitals `height` pixels high."""
        scale, baseline = 2 * height, round(1.6 * height)
        strokes = [s * scale + (0.15 * scale, 2 * baseline) for s in self.strokes(text, rng)]
        size = (int(width_of(strokes) / 2 + 0.2 * height) + 1, round(2.4 * height))
        canvas = np.zeros((size[1] * 2, size[0] * 2), np.uint8)
        draw(canvas, strokes, max(1, round(self.pen * scale)))
        return Ink(
            np.asarray(cv2.resize(canvas, size, interpolation=cv2.INTER_AREA) / 255, np.float32), baseline
        )

    def _forms_of(self, char: str) -> list[Glyph]:
        own = own_letters()
        if char not in own:
            char = fold(char)
        if char not in self._forms:
            luck = self._rng.random()
            writer = self._others[self._rng.integers(len(self._others))] if luck > 0.75 else self._writer
            forms = own.get(char, [])
            if char in writer and luck > 0.07 * len(forms) * (len(forms) > 1):
                self._forms[char] = writer[char]
            elif self.haste <= _CAREFUL:
                self._forms[char] = forms[:1]
            else:
                self._forms[char] = [forms[self._rng.integers(len(forms))]] if forms else []
        return self._forms[char]

    def _vary(self, glyph: Glyph, char: str, rng: Generator) -> Glyph:
        noise = rng.normal(0, 0.25 + 0.75 * self.haste, 12)
        size = self.digit_size if char.isdigit() else self.small_letters if char in "acex" else 1.0
        shape = np.array([[self.width * (1 + 0.1 * noise[0]), 0.06 * noise[1]], [0.09 * noise[2], 1]])
        shape *= size * (1 + 0.09 * noise[3])
        lift = 0.05 * noise[4] - self.digit_lift * char.isdigit()
        waves, phase = rng.normal(0, 3.2, (2, 2)), rng.uniform(0, 6.3, 2)
        varied = []
        for stroke in glyph:
            bent = stroke + 0.055 * noise[5:7] * np.sin(stroke @ waves + phase)
            if len(glyph) > 1:
                bent = bent + rng.normal(0, 0.025 * self.haste, 2)
            varied.append(_hurry(bent, self.haste, rng) @ shape)
        if 1 < len(varied) < 4 and char.isalnum() and rng.random() < self.joins * 0.3:
            varied = [np.concatenate(varied)]  # the pen was not lifted
        left = min(stroke[:, 0].min() for stroke in varied)
        return [stroke + (-left, lift) for stroke in varied]


def _hurry(stroke: Stroke, haste: float, rng: Generator) -> Stroke:
    """Round a stroke's corners and lift the pen early, as a quick hand does."""
    if len(stroke) < 10 or rng.random() > haste * 0.6:
        return stroke
    rounded = stroke.copy()
    rounded[1:-1] = (stroke[:-2] + stroke[1:-1] + stroke[2:]) / 3
    return rounded[rng.integers(2) : len(stroke) - rng.integers(1 + len(stroke) // 9)]


class Hands:
    """The writers of a data folder and a fonts folder; with neither, the project's own letter forms."""

    def __init__(self, data: Path | None = None, fonts: Path | None = None, held_out: bool = False) -> None:
        named = stroke_writers(data) if data else {}
        if data and fonts:
            named |= font_writers(listed_fonts(data), fonts)
        self._writers = [writer for name, writer in named.items() if is_held_out(name) == held_out] or [{}]
        if fonts and not held_out:
            self._writers += font_writers(more_fonts(), fonts).values()

    def pick(self, rng: Generator, haste: float = 0.35) -> Hand:
        return Hand(self._writers[rng.integers(len(self._writers))], self._writers, rng, haste)
