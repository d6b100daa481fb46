"""Synthetic cells: a hand's writing among ruled lines, printed numbers and the neighbouring cells' ink."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.alphabet import fold
from scoresheet.scanning.cells import ABOVE, BELOW, BESIDE, CROP_HEIGHT, CROP_WIDTH, finish_crop, used_width

from .glyphs import Glyph, spline
from .hands import Hand, Hands, draw, width_of
from .photo import smooth_noise, wear
from .print_type import stamp
from .texts import Texts, any_language, clock_time, one_of

ROW = 62
"""A row's height in pixels while drawing: twice the crop's."""
_ZOOMED_SHARE = 0.17
"""Small writing is enlarged before it is read, which moves its rules apart."""


@dataclass(frozen=True, eq=False)
class Sample:
    """A crop and its text. `span` is the columns that hold all the cell's own ink."""

    crop: NDArray[np.uint8]
    text: str
    span: tuple[float, float]


def scribble(width: float, height: float, turns: int, rng: Generator) -> Glyph:
    """Back-and-forth or looping strokes over a box that stands on y = 0."""
    swing, advance = np.arange(turns) % 2 + rng.normal(0, 0.2, turns), np.linspace(0, 1, turns)
    advance = advance + rng.normal(0, rng.uniform(0.02, 0.2), turns)
    points = np.stack([advance, swing] if rng.random() < 0.5 else [swing, advance], 1)
    return [spline(points * (width, -height))]


def _struck_out(strokes: Glyph, rng: Generator) -> Glyph:
    width = width_of(strokes)
    if rng.random() < 0.65:
        return strokes + scribble(width, rng.uniform(0.6, 1), int(rng.integers(5, 20)), rng)
    lines = [np.array([[-0.1, -0.45], [width + 0.1, -0.5]]) + rng.normal(0, 0.13, (2, 2)) for _ in range(3)]
    return strokes + lines[: rng.integers(1, 4)]


def _followed(first: Glyph, second: Glyph, gap: float, size: float = 1, lift: float = 0) -> Glyph:
    start = width_of(first) + gap
    return first + [stroke * size + (start, -lift) for stroke in second]


class _Scene:
    """One cell and its surroundings, drawn as bright ink on black."""

    def __init__(self, aspect: float, hand: Hand, rng: Generator) -> None:
        self.rng, self.hand = rng, hand
        self.size = (round((aspect + 2 * BESIDE) * ROW), round((1 + ABOVE + BELOW) * ROW))
        self.form = np.zeros(self.size[::-1], np.uint8)
        self.ink = np.zeros_like(self.form)
        # The grid finder is a little off, and so is the cell here.
        self.left = (BESIDE + rng.normal(0, 0.1)) * ROW
        self.width = self.size[0] - (BESIDE + rng.normal(0, 0.1)) * ROW - self.left
        self.top = (ABOVE + rng.normal(0, 0.05)) * ROW
        self.letter = ROW * rng.triangular(0.38, 0.62, 1.05)
        self.lift = rng.uniform(-0.03, 0.05 + 0.7 * (1 - self.letter / ROW)) * ROW
        self.pitch, self.rule_top = float(ROW), self.top
        if aspect > 2.5 and rng.random() < _ZOOMED_SHARE:
            self.pitch = ROW * rng.uniform(1.1, 1.7)
            self.rule_top = self.top + ROW / 2 - self.pitch * rng.uniform(0.33, 0.7)
            self.letter = ROW * rng.uniform(0.42, 0.7)
            self.lift = (ROW - self.letter) / 2 + rng.normal(-0.04, 0.06) * ROW
        self.indent = rng.beta(0.8, 1.1)
        self.pen = int(np.clip(round(rng.triangular(0.6, 1.8, 5)), 1, self.letter / 8))

    def rule(self) -> None:
        rng, level = self.rng, int(self.rng.uniform(50, 255))
        thickness, right = int(rng.choice([1, 1, 2, 2, 3, 4])), self.left + self.width
        if rng.random() < 0.15:
            start, end = one_of([(self.left, right), (0, self.left), (right, self.size[0])], rng)
            self.form[:, max(0, int(start)) : int(end)] = rng.uniform(10, 70)
        if rng.random() < 0.1:  # a box for each move
            inset = rng.uniform(0.05, 0.16, 2) * ROW
            box = (
                np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * ((self.width, self.pitch) - 2 * inset)
                + inset
            )
            draw(
                self.form,
                [box + (self.left, self.rule_top + row * self.pitch) for row in (-1, 0, 1)],
                thickness,
                level,
            )
            return
        for y in (self.rule_top, self.rule_top + self.pitch):
            ends = np.array([[0, y], [self.size[0], y]]) + rng.normal(0, 1, (2, 2))
            draw(self.form, [ends], thickness, level)
        if rng.random() < 0.15:
            period = rng.integers(5, 18)
            self.form[:, np.arange(self.size[0]) % period < period / 2] //= 6
        for x in (self.left, right):
            if rng.random() < 0.8:
                ends = np.array([[x, 0], [x + rng.normal(0, 2), self.size[1]]])
                draw(self.form, [ends], thickness + int(rng.integers(2)), level)

    def number(self, x: float, most_width: float, text: str, rows: tuple[int, ...] = (0,)) -> None:
        rng = self.rng
        face, height, level = int(rng.integers(100)), ROW * rng.uniform(0.3, 0.62), int(rng.uniform(130, 255))
        for row in rows:
            centre = (x, self.top + ROW * (row + rng.normal(0.52, 0.05)))
            stamp(self.form, text, face, centre, height, most_width, level)

    def write(self, strokes: Glyph, row: int = 0, column: int = 0) -> tuple[float, float]:
        """Write in the cell or a neighbour, squeezed if need be, and return the ink's span."""
        rng, size = self.rng, self.letter * self.rng.uniform(0.92, 1.08)
        natural = max(width_of(strokes) * size, 1)
        width = min(natural, self.width * rng.uniform(0.85, 1.0) + ROW * rng.uniform(0, 0.3))
        across = size * width / natural
        down = min(size, across * 2)
        x = (
            self.left
            + column * self.width
            + (self.width - width) * np.clip(self.indent + rng.normal(0, 0.1), 0, 1)
        )
        x += rng.normal(0, 0.06) * ROW
        y = self.top + row * self.pitch + (1 + rng.normal(0, 0.03 + 0.05 * self.hand.haste)) * ROW - self.lift
        draw(self.ink, [stroke * (across, down) + (x, y) for stroke in strokes], self.pen)
        return x, x + width

    def flourish(self) -> None:
        """A signature's long strokes."""
        points = self.rng.uniform(-0.4, 1.4, (self.rng.integers(2, 9), 2)) * self.size
        draw(self.ink, [spline(points, 10)], self.pen)

    def develop(self, used: int) -> NDArray[np.uint8]:
        rng = self.rng
        ink, form = (
            cv2.resize(x, (used, CROP_HEIGHT), interpolation=cv2.INTER_AREA) for x in (self.ink, self.form)
        )
        pressure = np.clip(
            1 + rng.uniform(0.05, 0.35) * smooth_noise(ink.shape, rng.uniform(2, 9), rng), 0.25, 1.3
        )
        darkness = np.minimum(ink * pressure * rng.triangular(0.2, 0.85, 1) / 255, 1)
        picture = 250 * (1 - darkness) * (1 - form / 280)
        return finish_crop(wear(picture.astype(np.float32), rng, contrast=float(darkness.max())), CROP_WIDTH)


class DrawnCells:
    """An endless supply of synthetic cells."""

    def __init__(self, hands: Hands, texts: Texts) -> None:
        self._hands, self._texts = hands, texts
        # Only the edges of neighbouring cells show, so earlier moves serve again there.
        self._written: deque[Glyph] = deque([[]], maxlen=50)

    def sample(self, rng: Generator) -> Sample:
        hand, language, luck = self._hands.pick(rng, haste=rng.beta(2, 1.3)), any_language(rng), rng.random()
        printed, empty, other = luck < 0.035, 0.035 <= luck < 0.085, 0.085 <= luck < 0.25
        text = "" if empty else self._texts.other(rng) if other else self._texts.move(language, rng)
        aspect = max(rng.triangular(1.8, 3.2, 6.5), len(text) * 0.42)
        if printed:
            text, aspect = str(rng.integers(1, one_of([10, 61, 81, 161], rng))), rng.uniform(0.8, 1.3)
        elif text.isdigit() and len(text) < 3 and rng.random() < 0.6:
            aspect = rng.uniform(0.95, 1.6)
        scene = _Scene(aspect, hand, rng)
        if printed and rng.random() < 0.3:  # a number that sits on its row's line
            scene.rule_top -= ROW * rng.uniform(0, 0.3)
        scene.rule()
        if printed:
            centre = scene.left + scene.width * rng.normal(0.5, 0.07)
            scene.number(centre, scene.width * 0.9, text + "." * (rng.random() < 0.2), (-1, 0, 1))
            span = (0.0, float(scene.size[0]))
        elif luck > 0.99 and text.isascii():  # a typed sheet
            scene.number(scene.left + scene.width * rng.normal(0.5, 0.03), scene.width * 0.8, text)
            span = (0.0, float(scene.size[0]))
        else:
            span = scene.write(self._entry(text, hand, aspect, not other, rng))
        for side, x in ((-1, scene.left - 0.45 * ROW), (1, scene.left + scene.width + 0.45 * ROW)):
            if rng.random() < 0.35 and not printed:
                scene.number(x, 0.8 * ROW, str(rng.integers(1, 80)) + "." * (rng.random() < 0.2), (0, 1))
            elif rng.random() < 0.4 and aspect > 1.7:
                scene.indent = one_of([scene.indent, 0.5 - side / 2], rng)
                scene.write(one_of(self._written, rng), column=side)
        for row in (-1, 1):
            if rng.random() < (0.5 if empty else 0.85) and not printed:
                scene.write(one_of(self._written, rng), row)
        if rng.random() < (0.35 if empty else 0.02):
            scene.flourish()
        used = used_width(aspect, CROP_WIDTH)
        scale = used / scene.size[0]
        return Sample(scene.develop(used), fold(text), (span[0] * scale, span[1] * scale))

    def _entry(self, text: str, hand: Hand, aspect: float, is_move: bool, rng: Generator) -> Glyph:
        """The text, perhaps with a false start struck out, a letter overwritten or a clock time."""
        strokes, luck = hand.strokes(text, rng), rng.random()
        if text.isdigit() and aspect < 1.7 and luck < 0.2:  # Othello players circle one side's numbers
            turn, half = np.linspace(0, 6.6, 20) + rng.uniform(0, 6), width_of(strokes) / 2
            ring = np.stack([(half + 0.35) * (1 + np.cos(turn)), 0.85 * np.sin(turn) - 0.5], 1)
            return [ring] + [stroke + (0.35, 0) for stroke in strokes]
        if is_move and text:
            self._written.append(strokes)
        if is_move and luck < (0.06 if text else 0.3) and aspect > 0.6 * len(text) + 0.8:
            wrong = self._texts.move(any_language(rng), rng)[: rng.integers(1, 5)]
            struck = _struck_out(hand.strokes(wrong, rng), rng)
            if rng.random() < 0.15:
                return _followed(strokes, struck, 0.25)
            return _followed(
                struck, strokes, rng.uniform(0.1, 0.5), rng.uniform(0.75, 1), rng.uniform(0, 0.25)
            )
        if is_move and text and luck > 0.92 and aspect > 0.4 * len(text) + 1:
            clock = hand.strokes(clock_time(rng), rng)
            return _followed(
                strokes, clock, rng.uniform(0.15, 0.9), rng.uniform(0.5, 0.85), rng.uniform(0, 0.3)
            )
        if is_move and text and 0.06 < luck < 0.09:
            under = hand.strokes(one_of("abcdefgh12345678", rng), rng)
            start = rng.uniform(0, max(0.0, width_of(strokes) - 0.5))
            again = [
                stroke + rng.normal(0, 0.035, 2)
                for stroke in strokes
                if abs(stroke[:, 0].mean() - start) < 0.6
            ]
            return strokes + again + [stroke + (start, 0) for stroke in under]
        return strokes
