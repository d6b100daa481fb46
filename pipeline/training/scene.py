"""One synthetic cell's picture: ruled lines, printed numbers, and ink in it and in its neighbours."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.scanning.cells import ABOVE, BELOW, BESIDE, CROP_HEIGHT, CROP_WIDTH, finish_crop, used_width

from .glyphs import Glyph, spline
from .hands import Hand, Ink, draw, width_of
from .photo import bilevel, smooth_noise, wear
from .print_type import stamp
from .texts import one_of

ROW = 62
"""A row's height in pixels while drawing: twice the crop's."""
_ZOOMED_SHARE = 0.17
"""Small writing is enlarged before it is read, which moves its rules apart."""
_CROWDED_SHARE = 0.27
"""Large writing is cut with a taller crop, which brings its rules and its neighbours closer."""
_ADRIFT_SHARE = 0.4
"""Of hands, those that do not keep to their line."""
_MOST_OFF_CENTRE = 0.3
"""In rows. A crop that misses its writing by more is nearly as much a neighbour's."""
_PENCIL_SHARE = 0.18
_ROUGH_SHARE = 0.12
"""Evening out a shadow multiplies the grain and stains under it."""
_MOTTLED_SHARES = (0.45, 0.1)
"""Of empty and written cells. Blotches of a letter's size, on blank paper, are otherwise read as writing."""
_BILEVEL_SHARE = 0.06
"""A scanner's black-and-white mode leaves ink black or gone, and grey rules in specks."""

Pair = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Sample:
    """A crop and its text. `span` is the columns that hold all the cell's own ink."""

    crop: NDArray[np.uint8]
    text: str
    span: tuple[float, float]


class Scene:
    """One cell and its surroundings, drawn as bright ink on black."""

    def __init__(self, aspect: float, hand: Hand, rng: Generator) -> None:
        self.rng, self.hand, self.aspect = rng, hand, aspect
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
        luck = rng.random()
        if aspect > 2.5 and luck < _ZOOMED_SHARE:
            self.pitch = ROW * rng.uniform(1.1, 1.7)
            self.rule_top = self.top + ROW / 2 - self.pitch * rng.uniform(0.33, 0.7)
            self.letter = ROW * rng.uniform(0.42, 0.7)
            self.lift = (ROW - self.letter) / 2 + rng.normal(-0.04, 0.06) * ROW
        elif aspect > 1.3 and luck > 1 - _CROWDED_SHARE:
            self.pitch = ROW * rng.uniform(0.62, 1)
            self.rule_top = self.top + (ROW - self.pitch) / 2
            self.letter = min(self.pitch * rng.uniform(0.68, 1.15), ROW)
            self.lift = (ROW - self.letter) / 2 - rng.uniform(0, 0.1) * ROW
        self.wander = 0.03 + 0.05 * hand.haste
        """In rows: how far each neighbour may be from where an even hand would put it."""
        if aspect > 1.3 and rng.random() < _ADRIFT_SHARE:
            self.rule_top += self.pitch * rng.uniform(-0.5, 0.5) * (rng.random() < 0.8)
            centred = (ROW - self.letter) / 2 - 0.05 * ROW
            off = np.clip(rng.normal(0, 0.17), -_MOST_OFF_CENTRE, _MOST_OFF_CENTRE)
            self.lift, self.wander = centred + off * min(self.pitch, ROW), 0.09
        self.pencil = rng.random() < _PENCIL_SHARE
        self.indent = rng.beta(0.8, 1.1)
        self.pen = int(np.clip(round(rng.triangular(0.6, 1.8, 5)), 1, self.letter / 8))

    def rule(self) -> None:
        rng, level = self.rng, int(self.rng.uniform(150 if self.pencil else 50, 255))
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
        for y in self.rule_top + self.pitch * np.arange(-1, 3):
            ends = np.array([[0, y], [self.size[0], y]]) + rng.normal(0, 1, (2, 2))
            draw(self.form, [ends], thickness, level)
        if rng.random() < 0.15:
            period = rng.integers(5, 18)
            self.form[:, np.arange(self.size[0]) % period < period / 2] //= 6
        if rng.random() < 0.03:  # the first row, under a dark heading
            self.form[: max(0, round(self.rule_top))] = rng.uniform(120, 255)
        for x in (self.left, right):
            if rng.random() < 0.8:
                ends = np.array([[x, 0], [x + rng.normal(0, 2), self.size[1]]])
                draw(self.form, [ends], thickness + int(rng.integers(2)), level)

    def write_boxed(self, characters: list[Glyph], row: int = 0) -> Pair:
        """A box for each character, from the left, and the ink's span."""
        rng, step = self.rng, self.width / max(len(characters), round(self.aspect * 1.3), 5)
        walls = [np.array([[x, 0], [x, self.size[1]]]) for x in np.arange(self.left, self.size[0], step)]
        draw(self.form, walls, 1 + (self.pen > 2), 60 + int(self.indent * 170))
        for place, strokes in enumerate(characters):
            down = min(self.letter, 0.75 * self.pitch)
            across = min(down, 0.8 * step / max(width_of(strokes), 0.1))
            x = self.left + place * step + (step - across * width_of(strokes)) * rng.uniform(0.2, 0.8)
            y = self.rule_top + (row + rng.normal(0.5, 0.05)) * self.pitch + down / 2
            draw(self.ink, [stroke * (across, down) + (x, y) for stroke in strokes], self.pen)
        return self.left, self.left + step * max(len(characters), 1)

    def number(self, x: float, most_width: float, text: str, rows: tuple[int, ...] = (0,)) -> None:
        rng = self.rng
        face, height, level = int(rng.integers(100)), ROW * rng.uniform(0.3, 0.62), int(rng.uniform(130, 255))
        for row in rows:
            centre = (x, self.top + ROW * (row + rng.normal(0.52, 0.05)))
            stamp(self.form, text, face, centre, height, most_width, level)

    def number_beside(self, side: int) -> None:
        """Printed move numbers to the left (-1) or right (1)."""
        x = self.left + self.width / 2 + side * (self.width / 2 + 0.45 * ROW)
        self.number(x, 0.8 * ROW, str(self.rng.integers(1, 80)) + "." * (self.rng.random() < 0.2), (0, 1))

    def write(self, strokes: Glyph, row: int = 0, column: int = 0) -> tuple[float, float]:
        """Write in the cell or a neighbour, squeezed if need be, and return the ink's span."""
        scale, start, span = self._place(width_of(strokes), row, column)
        draw(self.ink, [stroke * scale + start for stroke in strokes], self.pen)
        return span

    def paste(self, line: Ink, letter: float, row: int = 0, column: int = 0) -> tuple[float, float]:
        """As `write`, for a picture of writing whose letters are `letter` pixels high."""
        width = line.pixels.shape[1]
        scale, start, span = self._place(width / letter, row, column)
        (across, down), tilt = np.divide(scale, letter), self.rng.normal(0, 0.025)
        place = [[across, 0, start[0]], [tilt, down, start[1] - down * line.baseline - tilt * width / 2]]
        placed = cv2.warpAffine((line.pixels * 255).astype(np.uint8), np.array(place), self.size)
        np.maximum(self.ink, placed, out=self.ink)
        return span

    def _place(self, letters: float, row: int, column: int) -> tuple[Pair, Pair, Pair]:
        """The scale, the start of the baseline and the span of writing that is so many heights wide."""
        rng, size = self.rng, self.letter * self.rng.uniform(0.92, 1.08)
        natural = max(letters * size, 1)
        width = min(natural, self.width * rng.uniform(0.85, 1.0) + ROW * rng.uniform(0, 0.3))
        across = size * width / natural
        down = min(size, across * 2.5)
        x = (
            self.left
            + column * self.width
            + (self.width - width) * np.clip(self.indent + rng.normal(0, 0.1), 0, 1)
        )
        x += rng.normal(0, 0.06) * ROW
        wander = np.clip(rng.normal(0, self.wander if row or column else 0.04), -0.15, 0.15)
        y = self.top + (row + wander) * self.pitch + ROW - self.lift
        return (across, down), (x, y), (x, x + width)

    def overwrite(self, strokes: Glyph, x: float) -> None:
        """Strokes in pixels, from `x` on the cell's line of writing."""
        draw(self.ink, [stroke + (x, self.top + ROW - self.lift) for stroke in strokes], self.pen)

    def flourish(self) -> None:
        """A signature's long strokes."""
        points = self.rng.uniform(-0.4, 1.4, (self.rng.integers(2, 9), 2)) * self.size
        draw(self.ink, [spline(points, 10)], self.pen)

    def develop(self, text: str, span: Pair) -> Sample:
        rng, used = self.rng, used_width(self.aspect, CROP_WIDTH)
        scale = used / self.size[0]
        span = (span[0] * scale, span[1] * scale)
        if self.pen > 1 and rng.random() < _BILEVEL_SHARE:
            marks = np.maximum(bilevel(self.ink, 0.7, rng), bilevel(self.form, rng.uniform(0.1, 0.9), rng))
            small = cv2.resize(255 - marks, (used, CROP_HEIGHT), interpolation=cv2.INTER_AREA)
            return Sample(finish_crop(small, CROP_WIDTH), text, span)
        ink, form = (
            cv2.resize(x, (used, CROP_HEIGHT), interpolation=cv2.INTER_AREA) for x in (self.ink, self.form)
        )
        pressure = np.clip(
            1 + rng.uniform(0.05, 0.35) * smooth_noise(ink.shape, rng.uniform(2, 9), rng), 0.25, 1.3
        )
        darkness = np.minimum(ink * pressure * rng.triangular(0.2, 0.85, 1) / 255, 1)
        if self.pencil:
            grain = np.clip(1 + rng.uniform(0.15, 0.45) * smooth_noise(ink.shape, 1.3, rng), 0.1, 1.6)
            darkness = np.minimum(ink * pressure * grain * rng.uniform(0.14, 0.5) / 255, 1)
        picture = 250 * (1 - darkness) * (1 - form / 280)
        if rng.random() < _MOTTLED_SHARES[bool(text)]:
            depth = rng.uniform(3, 17) * (float(darkness.max()) if text else 1)
            picture += smooth_noise(ink.shape, rng.uniform(2.5, 9), rng) * depth - depth
        roughness = rng.uniform(1.5, 3.5) if rng.random() < _ROUGH_SHARE else 1
        worn = wear(picture.astype(np.float32), rng, contrast=float(darkness.max()) * roughness)
        return Sample(finish_crop(worn, CROP_WIDTH), text, span)
