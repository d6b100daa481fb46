"""A writer of Chinese moves who can fill in a sheet."""

from __future__ import annotations

from numpy.random import Generator

from scoresheet.games.xiangqi.spelling import TO_TRADITIONAL, simplified
from training.chinese.glyphs import Glyphs, Style
from training.chinese.writer import as_ink, pick_writer
from training.hands import Ink

_EM = 1.2
"""A character's size, in capital heights: people write them larger than letters."""


class ChineseHand:
    """Writes traditional characters if it prefers them or its font has no others."""

    def __init__(self, glyphs: Glyphs, font: Style, rng: Generator) -> None:
        self._writer = pick_writer(glyphs, rng, font)
        self._traditional = "馬" in font and ("马" not in font or rng.random() < 0.5)

    def write(self, text: str, height: float, rng: Generator) -> Ink:
        text = simplified(text).translate(TO_TRADITIONAL) if self._traditional else simplified(text)
        strip = self._writer.line(text, _EM * height, rng)
        return as_ink(strip, _EM * height)
