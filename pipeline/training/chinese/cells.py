"""Cells with a Chinese move in them, as the scanner would cut them, put together from glyph pictures."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.games.xiangqi.spelling import NUMERALS, simplified
from scoresheet.scanning.cells import ABOVE, BELOW, CROP_HEIGHT, CROP_WIDTH, finish_crop, used_width
from training.chinese.glyphs import DIGITS, EM, LATIN, SIDE, Bitmap, Glyphs, Style

ALPHABET = DIGITS + NUMERALS + "帅将仕士相象马车炮兵卒进退平前中后"
"""A class stands for all the variants of its character."""
ROW_HEIGHT = CROP_HEIGHT / (1 + ABOVE + BELOW)
ROW_TOP = ABOVE * ROW_HEIGHT
"""Pixels: where the cell's own row lies in a crop, between the margins."""

Ink = NDArray[np.uint8]

_PIECES = (
    "帅帥",
    "将將",
    "仕",
    "士",
    "相",
    "象",
    "马马馬馬傌",
    "车车車車俥",
    "炮炮砲包",
    "兵",
    "卒",
    "马馬",
    "车車",
    "炮",
)
_DIRECTIONS, _PLACES = ("进進", "退", "平"), ("前", "前", "后後", "后後", "中")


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

    def line(self, text: str, em: float, rng: np.random.Generator) -> Ink:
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


def pick_writer(glyphs: Glyphs, rng: np.random.Generator, font: Style | None = None) -> Writer:
    """A font or a made-up writer for the words, and most often real writers for the numbers."""

    def one(styles: list[Style]) -> Style:
        return styles[rng.integers(len(styles))]

    words = font or one(glyphs.strokes if glyphs.strokes and rng.random() < 0.35 else glyphs.fonts)
    numerals, latin = one(glyphs.numerals), one(glyphs.latin)
    preferred = [style for style, share in ((numerals, 0.5), (latin, 0.7)) if rng.random() < share]
    return Writer(
        (*preferred, words, numerals, latin),
        slant=rng.normal(0.06, 0.11),
        width=rng.uniform(0.85, 1.1),
        gap=rng.uniform(-0.15, 0.3),
        weight=rng.uniform(0.5, 1.6),
    )


def _move(writer: Writer, rng: np.random.Generator) -> str:
    """Characters in the order of a move, drawn evenly so that the model learns ink and not openings."""

    def one(groups: tuple[str, ...] | str) -> str:
        while True:
            group = groups[rng.integers(len(groups))]
            if writer.knows(char := group[rng.integers(len(group))]):
                return char

    numbers, form = NUMERALS if rng.random() < 0.55 else DIGITS, rng.random()
    if form < 0.8:
        origin = one(_PIECES) + one(numbers)
    elif form < 0.96:
        origin = one(_PLACES) + one(_PIECES)
    else:
        origin = one(_PLACES) + one(numbers) if form < 0.98 else one(NUMERALS[:5]) + one("兵卒")
    return origin + one(_DIRECTIONS) + one(numbers)


class CellMaker:
    """An endless source of crops and their texts. Rows are drawn at twice the size, then reduced."""

    def __init__(self, glyphs: Glyphs, seed: int) -> None:
        self._glyphs, self._rng = glyphs, np.random.default_rng(seed)
        self._neighbours = [np.zeros((2 * CROP_HEIGHT, 2 * CROP_WIDTH), np.uint8)] * 2
        self._warps = [self._warp() for _ in range(256)]
        self._grain = self._rng.normal(0, 1, (8 * CROP_HEIGHT, CROP_WIDTH)).astype(np.float32)

    def _warp(self) -> NDArray[np.float32]:
        plain = np.stack(np.meshgrid(np.arange(2 * CROP_WIDTH), np.arange(2 * CROP_HEIGHT)), -1)
        coarse = self._rng.normal(0, self._rng.uniform(0.3, 2.2), (6, 18, 2))
        return np.asarray(
            plain + cv2.resize(coarse, plain.shape[1::-1], interpolation=cv2.INTER_CUBIC), np.float32
        )

    def make(self) -> tuple[Ink, str]:
        """A crop, ink dark, and what the model should read in it."""
        rng = self._rng
        used = used_width(rng.uniform(2.6, 6.5), CROP_WIDTH)
        row, label = self._row(2 * used)
        ink, pitch = row.copy(), round(2 * ROW_HEIGHT)
        above, below = self._neighbours
        if rng.random() < 0.75:
            np.maximum(ink[:-pitch], above[pitch:], out=ink[:-pitch])
        if rng.random() < 0.75:
            np.maximum(ink[pitch:], below[:-pitch], out=ink[pitch:])
        self._neighbours = [below, row]
        warped = cv2.remap(ink, self._warps[rng.integers(len(self._warps))], None, cv2.INTER_LINEAR)
        crop = cv2.resize(warped, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)[:, :used]
        inked = np.maximum(crop * np.float32(rng.uniform(0.45, 1)), self._rules(used))
        start = rng.integers(7 * CROP_HEIGHT)
        grain = self._grain[start : start + CROP_HEIGHT, :used] * np.float32(rng.uniform(0, 7))
        return finish_crop(
            255 - cv2.GaussianBlur(inked, (5, 5), rng.uniform(0.2, 1.0)) + grain, CROP_WIDTH
        ), label

    def _row(self, width: int) -> tuple[Ink, str]:
        rng, writer = self._rng, pick_writer(self._glyphs, self._rng)
        size, kind = (2 * CROP_WIDTH, 2 * CROP_HEIGHT), rng.random()
        if kind < 0.05:
            return np.zeros(size[::-1], np.uint8), ""
        if kind < 0.08:
            # Latin moves, so that the model finds no Chinese on a sheet in another notation.
            text = "".join(rng.choice(list(LATIN if i % 2 == 0 else DIGITS)) for i in range(4))
        else:
            text = _move(writer, rng)
        line = writer.line(text, 2 * ROW_HEIGHT * rng.uniform(0.55, 1.05), rng)
        stretch = min(np.exp(rng.normal(0.12, 0.17)), width * 0.96 / line.shape[1])
        left = (width - stretch * line.shape[1]) * rng.beta(1.4, 2)
        middle, tilt = 2 * (ROW_TOP + ROW_HEIGHT * rng.normal(0.53, 0.08)), rng.normal(0, 0.025)
        place = [[stretch, 0, left], [tilt, 1, middle - line.shape[0] / 2 - tilt * line.shape[1] / 2]]
        row = np.asarray(cv2.warpAffine(line, np.array(place), size), np.uint8)
        if kind > 0.97:
            turns = int(rng.integers(2, 9))
            across = left + stretch * line.shape[1] * (np.arange(turns) % 2 * 0.95 + 0.02)
            scribble = np.column_stack([across, middle + rng.normal(0, 2 + turns, turns)])
            cv2.polylines(row, [scribble.astype(np.int32)], False, 255, int(rng.integers(2, 5)))
            return row, ""
        return row, "".join(char for char in simplified(text) if char in ALPHABET)

    def _rules(self, width: int) -> Ink:
        rng, rules = self._rng, np.zeros((CROP_HEIGHT, width), np.uint8)
        shade, (shift, tilt) = int(rng.uniform(0, 230)), rng.normal(0, 1.1, 2)
        for y in (ROW_TOP + shift, ROW_TOP + ROW_HEIGHT + shift):
            cv2.line(
                rules,
                (0, round(16 * (y - tilt))),
                (16 * width, round(16 * (y + tilt))),
                shade,
                1,
                cv2.LINE_AA,
                4,
            )
        for x in (rng.integers(5, 17), width - rng.integers(5, 17)):
            cv2.line(
                rules, (int(x), 0), (int(x), CROP_HEIGHT), int(shade * rng.random()), int(rng.integers(1, 3))
            )
        return rules
