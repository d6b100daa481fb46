"""A line of Chinese writing, put together from glyph pictures."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from training.chinese.glyphs import EM, SIDE, Bitmap, Glyphs, Style
from training.hands import Ink
from training.texts import one_of


@dataclass(frozen=True)
class Writer:
    """Styles in order of preference, and the habits that go with them."""

    styles: tuple[Style, ...]
    slant: float
    width: float
    gap: float
    weight: float
    """An exponent for the ink's soft edge: under 1 thickens the line."""

    def glyph(self, char: str, rng: np.random.Generator) -> Bitmap:
        pictures = next(style[char] for style in self.styles if char in style)
        return pictures[rng.integers(len(pictures))]

    def knows(self, char: str) -> bool:
        return any(char in style for style in self.styles)

    def line(self, text: str, em: float, rng: np.random.Generator) -> Bitmap:
        """Text of `em` pixels to a character, in the middle of a strip one and a half times as high."""
        advances = [em * self.width * (self.gap + (0.7 if char.isascii() else 1)) for char in text]
        strip = np.zeros((round(1.5 * em), round(sum(advances) + 0.4 * em)), np.uint8)
        centres = 0.2 * em + np.cumsum(advances) - np.array(advances) / 2
        for char, centre, noise in zip(text, centres, rng.normal(0, 1, (len(text), 7)), strict=True):
            shape = np.array([[self.width, -self.slant], [-0.3 * self.slant, 1]]) + 0.06 * noise[:4].reshape(
                2, 2
            )
            shape *= em / EM * (1 + 0.06 * noise[4])
            shift = (centre, 0.75 * em) + 0.045 * em * noise[5:] - shape.sum(1) * SIDE / 2
            placed = cv2.warpAffine(self.glyph(char, rng), np.column_stack([shape, shift]), strip.shape[::-1])
            np.maximum(strip, placed, out=strip)
        return np.asarray(
            cv2.LUT(strip, (255 * np.linspace(0, 1, 256) ** self.weight).astype(np.uint8)), np.uint8
        )


def as_ink(strip: Bitmap, em: float) -> Ink:
    """A strip from `Writer.line`, with its baseline."""
    return Ink(strip.astype(np.float32) / np.float32(255), round(1.15 * em))


def pick_writer(glyphs: Glyphs, rng: np.random.Generator, font: Style | None = None) -> Writer:
    """A font or a made-up writer for the words, and most often real writers for the numbers."""
    words = font or one_of(glyphs.strokes if glyphs.strokes and rng.random() < 0.35 else glyphs.fonts, rng)
    numerals, latin = one_of(glyphs.numerals, rng), one_of(glyphs.latin, rng)
    preferred = [style for style, share in ((numerals, 0.5), (latin, 0.7)) if rng.random() < share]
    return Writer(
        (*preferred, words, numerals, latin),
        slant=rng.normal(0.06, 0.11),
        width=rng.uniform(0.85, 1.1),
        gap=rng.uniform(-0.15, 0.3),
        weight=rng.uniform(0.5, 1.6),
    )
