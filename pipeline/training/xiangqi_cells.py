"""Synthetic cells with a xiangqi move in them, in WXF, ICCS or Chinese."""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np
from numpy.random import Generator

from scoresheet.evidence import ALPHABET
from scoresheet.games.chess.languages import Language
from scoresheet.games.xiangqi.spelling import NUMERALS, simplified

from .chinese.glyphs import DIGITS, Glyphs
from .chinese.writer import Writer, as_ink, pick_writer
from .drawn_cells import DrawnCells, scribble
from .hands import Hands, Ink
from .photo import smooth_noise
from .scene import ROW, Sample, Scene
from .texts import Texts, one_of, xiangqi_move

XIANGQI_ALPHABET = ALPHABET + NUMERALS + "帅将仕士相象马车炮兵卒进退平前中后" + "红黑胜负和棋先"
"""A class stands for all the variants of its character."""
CHINESE_SHARE = 0.36

_PIECES = "帅帥 将將 仕 士 相 象 马马馬馬傌 车车車車俥 炮炮砲包 兵 卒 马馬 车車 炮".split()  # noqa: SIM905
_DIRECTIONS, _PLACES = ("进進", "退", "平"), ("前", "前", "后後", "后後", "中")
_RESULTS = "红胜 黑胜 红胜 黑胜 红负 黑负 先胜 先负 红先胜 和棋 和 紅勝 黑勝 紅負 先勝".split()  # noqa: SIM905
_RESULT_CLASSES = str.maketrans("紅勝負", "红胜负")
_EM = 44
"""Pixels to a character before a line is placed in its cell."""


class XiangqiTexts(Texts):
    """Xiangqi moves where there would be chess moves."""

    def move(self, language: Language, rng: Generator) -> str:
        return xiangqi_move(rng)


def _chinese_move(writer: Writer, rng: Generator) -> str:
    """Characters in the order of a move, drawn evenly so that the model learns ink and not openings."""

    def one(groups: list[str] | tuple[str, ...] | str) -> str:
        while not writer.knows(char := one_of(one_of(groups, rng), rng)):
            pass
        return char

    numbers, form = NUMERALS if rng.random() < 0.55 else DIGITS, rng.random()
    if form < 0.85:
        origin = one(_PIECES) + one(numbers)
    elif form < 0.97:
        origin = one(_PLACES) + one(_PIECES)
    else:
        origin = one(_PLACES) + one(numbers) if form < 0.985 else one(NUMERALS[:5]) + one("兵卒")
    return origin + one(_DIRECTIONS) + one(numbers)


def _line(writer: Writer, text: str, rng: Generator) -> Ink:
    """The text, bent a little: a font's characters are otherwise the same every time."""
    strip = writer.line(text, _EM, rng)
    places = np.indices(strip.shape, np.float32)[::-1]
    x, y = (side + smooth_noise(strip.shape, _EM / 2, rng) * rng.uniform(0.3, 1.7) for side in places)
    return as_ink(np.asarray(cv2.remap(strip, x, y, cv2.INTER_LINEAR), np.uint8), _EM)


class XiangqiCells:
    """An endless supply of cells in all three notations."""

    def __init__(self, hands: Hands, texts: XiangqiTexts, glyphs: Glyphs) -> None:
        self._hands, self._latin, self._glyphs = hands, DrawnCells(hands, texts), glyphs
        self._written: deque[Ink] = deque(maxlen=50)

    def sample(self, rng: Generator) -> Sample:
        return self._chinese(rng) if rng.random() < CHINESE_SHARE else self._latin.sample(rng)

    def _chinese(self, rng: Generator) -> Sample:
        writer, luck = pick_writer(self._glyphs, rng), rng.random()
        text = one_of(_RESULTS, rng)
        if luck > 0.04 or not all(map(writer.knows, text)):
            text = _chinese_move(writer, rng)
        line = _line(writer, text, rng)
        self._written.append(line)
        scene = Scene(rng.triangular(2.6, 4.5, 7), self._hands.pick(rng), rng)
        scene.rule()
        empty, struck = 0.04 < luck < 0.08, 0.08 < luck < 0.1
        letter = _EM * rng.uniform(0.72, 1)
        span = (scene.left, scene.left + ROW) if empty else scene.paste(line, letter)
        if struck:
            (stroke,) = scribble(span[1] - span[0], 0.8 * scene.letter, int(rng.integers(5, 16)), rng)
            scene.overwrite([stroke], span[0])
        for side in (-1, 1):
            if rng.random() < 0.3:
                scene.number_beside(side)
            elif rng.random() < 0.3:
                scene.paste(one_of(self._written, rng), letter, column=side)
            if rng.random() < 0.8:
                scene.paste(one_of(self._written, rng), letter, row=side)
        return scene.develop("" if empty or struck else simplified(text).translate(_RESULT_CLASSES), span)
