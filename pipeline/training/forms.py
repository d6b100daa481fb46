"""Random scoresheet forms, filled in: far more layouts than real ones, with every cell's place known."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.scanning.grid import Quads

from .drawn_cells import scribble
from .glyphs import spline
from .hands import Ink, draw
from .photo import bilevel
from .print_type import stamp
from .texts import one_of

_SIDES = [
    ("White", "Black"),
    ("WHITE", "BLACK"),
    ("Weiß", "Schwarz"),
    ("BLANCAS", "NEGRAS"),
    ("Blancs", "Noirs"),
]
_SIDES += [
    ("Brancas", "Pretas"),
    ("Wit", "Zwart"),
    ("BIANCO", "NERO"),
    ("Red", "Black"),
    ("W", "B"),
    ("Q", "M"),
]
_LABELS = [
    "Event",
    "Date:",
    "ROUND",
    "Board",
    "White",
    "Black",
    "Elo",
    "Club:",
    "Result",
    "Signature",
    "Datum",
    "1-0",
]
_LABELS += [
    "Opening",
    "WHITE WON",
    "DRAW",
    "Runde Nr.",
    "Mesa",
    "Time control",
    "Arbiter",
    "0-1",
    "Section",
    "Name",
]


@dataclass(frozen=True, eq=False)
class Form:
    """A page, its move cells in the order of play, and the centres of its printed move numbers."""

    grey: NDArray[np.uint8]
    cells: Quads
    numbers: NDArray[np.float32]


@dataclass(frozen=True)
class Writing:
    """What goes on a form: `move` gives the ink of the cell with an index, or None past the game's end."""

    move: Callable[[int], Ink | None]
    clock: Ink
    word: Ink


def paste(
    page: NDArray[np.uint8],
    ink: Ink,
    row: int,
    start: tuple[float, float],
    width: float,
    size: float,
    indent: float,
) -> None:
    """Write on the baseline from `start`, with capitals `size` high. Lengths are in rows of `row` pixels."""
    (x, y), scale = start, size * row * 1.6 / ink.baseline
    natural = ink.pixels.shape[1] * scale
    shape = (max(2, round(min(natural, (width + 0.2) * row))), round(ink.pixels.shape[0] * scale))
    pixels = (cv2.resize(ink.pixels, shape, interpolation=cv2.INTER_AREA) * 255).astype(np.uint8)
    left = max(0, round(x * row + ((width + 0.3) * row - shape[0]) * indent))
    area = page[max(0, round(y * row - ink.baseline * scale)) :, left:][: shape[1], : shape[0]]
    np.maximum(area, pixels[: area.shape[0], : area.shape[1]], out=area)


def _columns(rng: Generator) -> list[tuple[str, float]]:
    """A block's columns and their widths in rows: n is the number, w and b the moves, t a time, r remarks."""
    order = one_of(
        ["nwb"] * 17 + ["wnb"] * 7 + ["wb", "wb", "nwtbt", "nwtbt", "nwbt", "nwbtt", "twnbt", "nwbr"], rng
    )
    move = rng.triangular(1.8, 3.4, 7.2)
    widths = {"n": rng.triangular(0.55, 1, 1.7), "w": move, "b": move * rng.uniform(0.93, 1.07)}
    widths |= {"t": move * rng.uniform(0.3, 0.58), "r": move * rng.uniform(1.4, 2)}
    return [(kind, widths[kind]) for kind in order]


class _Press:
    """Draws one form. Lengths are in rows; ink is bright on black until the end."""

    def __init__(self, rng: Generator, row: int, rows: int | None, blocks: int | None) -> None:
        self.rng, self.row, self.columns = rng, row, _columns(rng)
        self.block_width = sum(width for _, width in self.columns)
        self.blocks = blocks or min(one_of([1, 2, 2, 2, 3, 3, 3, 4], rng), max(1, int(36 / self.block_width)))
        self.rows = rows or one_of([8, 10, 12, 15, 20, 20, 20, 25, 25, 30, 40], rng)
        self.gap = one_of([0, 0, 0, rng.uniform(0.1, 0.5), rng.uniform(0.3, 1.5), rng.uniform(0.3, 3)], rng)
        self.left, self.top = rng.uniform(0.3, 2.5) + 3.5 * (rng.random() < 0.1), rng.uniform(4, 8)
        self.right = self.left + self.blocks * (self.block_width + self.gap) - self.gap
        self.bottom = self.top + self.rows
        size = (
            round((self.bottom + rng.uniform(1, 5)) * row),
            round((self.right + rng.uniform(0.3, 2.5)) * row),
        )
        self.print, self.ink = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
        self.level, self.weight = int(rng.triangular(50, 230, 255)), row * rng.triangular(0.02, 0.035, 0.09)
        self.row_rules = rng.uniform(0.03, 0.5) if rng.random() < 0.25 else 1.0
        self.boxes = 0
        """For characters, in each cell."""
        self.face, self.type_height = int(rng.integers(100)), rng.uniform(0.28, 0.56)

    def area(self, x0: float, y0: float, x1: float, y1: float) -> NDArray[np.uint8]:
        left, top, right, bottom = (max(0, round(value * self.row)) for value in (x0, y0, x1, y1))
        return self.print[top:bottom, left:right]

    def line(self, x0: float, y0: float, x1: float, y1: float, heavy: float = 1, dash: int = 0) -> None:
        """A level or upright rule."""
        pixels = max(1, round(self.weight * heavy))
        area = self.area(x0, y0, x1 + pixels / self.row, y1 + pixels / self.row)
        level = int(self.level * min(1, self.weight * heavy / pixels) * (self.row_rules if y0 == y1 else 1))
        area[:, np.arange(area.shape[1]) % (2 * dash) < dash if dash else slice(None)] = level

    def box(self, x0: float, y0: float, x1: float, y1: float, heavy: float = 1) -> None:
        for side in ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)):
            self.line(*side, heavy)

    def text(self, text: str, x: float, y: float, most: float, size: float = 1, level: int = 240) -> None:
        row = self.row
        stamp(
            self.print, text, self.face, (x * row, y * row), self.type_height * size * row, most * row, level
        )

    def write(self, ink: Ink, x: float, y: float, width: float, size: float, indent: float) -> None:
        paste(self.ink, ink, self.row, (x, y), width, size, indent)

    def write_boxed(self, ink: Ink, x: float, y: float, width: float, size: float) -> None:
        """Each part of the writing that stands clear of the next goes into a box of its own."""
        edges, box = np.flatnonzero(np.diff(ink.pixels.max(0) > 0.3, prepend=0, append=0)), width / self.boxes
        for place, (start, end) in enumerate(edges.reshape(-1, 2)[: self.boxes].tolist()):
            part = Ink(ink.pixels[:, start:end], ink.baseline)
            self.write(part, x + place * box, y, box - 0.35, size, self.rng.uniform(0.3, 1))

    def spans(self, block: int) -> list[tuple[str, float, float]]:
        start = self.left + block * (self.block_width + self.gap)
        edges = start + np.cumsum([0, *(width for _, width in self.columns)])
        return [(kind, edges[i], edges[i + 1]) for i, (kind, _) in enumerate(self.columns)]

    def table(self, first: int) -> NDArray[np.float32]:
        """Rule the blocks, and return the numbers' centres."""
        rng, numbers = self.rng, []
        style = one_of(
            ["ruled"] * 7 + ["level", "level", "underlined", "underlined", "boxes", "white boxes"], rng
        )
        shaded = one_of(["", "", "", "", "n", "n", "b", "b", "rows", "fifth"], rng)
        shaded = "b" if style == "white boxes" else shaded
        shade, dash = int(rng.uniform(10, 90)), int(rng.integers(1, 5)) * (rng.random() < 0.2)
        heavy, fifth, inset = rng.uniform(1, 3), one_of([1, 1, 1, 2.5], rng), rng.uniform(0.05, 0.14)
        open_numbers, bare_numbers, framed = rng.random(3) < (0.2, 0.25, 0.5)
        dot = "." * (rng.random() < 0.2)
        drop = one_of([0.5, 0.5, 0.5, 0.6, 0.7, 0.76], rng)
        for block in range(self.blocks):
            spans = self.spans(block)
            for kind, x0, x1 in spans:
                for index in range(self.rows):
                    y = self.top + index
                    if (
                        shaded == kind
                        or (shaded, index % 2) == ("rows", 1)
                        or (shaded, index % 5) == ("fifth", 4)
                    ):
                        gap = inset * ("boxes" in style)
                        self.area(x0, y + gap + 0.04, x1, y + 1 - gap)[:] = shade
                    if kind == "n":
                        numbers.append(((x0 + x1) / 2, y + drop))
                        self.text(f"{first + block * self.rows + index}{dot}", *numbers[-1], (x1 - x0) * 0.85)
                    if "boxes" in style:
                        if kind != "n" and (kind, style) != ("b", "white boxes"):
                            self.box(x0 + inset, y + inset, x1 - inset, y + 1 - inset)
                    elif not (kind == "n" and (bare_numbers or style == "underlined")):
                        gap = inset * 1.5 * (style == "underlined")
                        self.line(x0 + gap, y + 1, x1 - gap, y + 1, fifth if index % 5 == 4 else 1, dash)
            if style == "ruled":
                for (before, _, _), (kind, x0, _) in itertools.pairwise(spans):
                    if not (open_numbers and "n" in (before, kind)):
                        self.line(x0, self.top, x0, self.bottom)
            if style == "ruled" or (framed and style != "underlined"):
                self.box(spans[0][1], self.top, spans[-1][2], self.bottom, heavy)
        return np.array(numbers, np.float32).reshape(-1, 2) * self.row

    def dividers(self) -> None:
        """A box for each character, parted by lighter lines than the moves are."""
        width, light = dict(self.columns)["w"], self.rng.uniform(0.3, 1.2)
        self.boxes = max(4, round(width * self.rng.uniform(0.9, 1.4)))
        for block in range(self.blocks):
            for x0, x1 in ((x0, x1) for kind, x0, x1 in self.spans(block) if kind in "wb"):
                for x in np.linspace(x0, x1, self.boxes + 1):
                    self.line(x, self.top, x, self.bottom, light if x0 < x < x1 else 2)

    def headings(self) -> float:
        """The row of column headings, often as tall as a row of moves. Returns its top."""
        rng = self.rng
        if rng.random() < 0.15:
            return self.top
        top, (white, black) = self.top - one_of([1, rng.uniform(0.55, 1.3)], rng), one_of(_SIDES, rng)
        dark, boxed, fill = (
            one_of(["", "", "", "b", "nwbtr"], rng),
            rng.random() < 0.75,
            one_of([0, 0, 40], rng),
        )
        for block in range(self.blocks):
            for kind, x0, x1 in self.spans(block):
                self.area(x0, top, x1, self.top)[:] = 220 if kind in dark else fill
                if boxed:
                    self.box(x0, top, x1, self.top)
                label = {"w": white, "b": black, "t": "Time", "r": "Remarks", "n": "No."}[kind]
                if kind != "n" or fill:
                    self.text(
                        label,
                        (x0 + x1) / 2,
                        (top + self.top) / 2,
                        (x1 - x0) * 0.9,
                        0.9,
                        240 * (kind not in dark),
                    )
        return top

    def fields(self, y: float, height: float, writing: Writing, boxed: bool) -> None:
        """A line of the header or footer."""
        rng = self.rng
        edges = np.linspace(self.left, self.right, rng.integers(2, 6))
        edges[1:-1] += rng.normal(0, 0.6, len(edges) - 2) * (rng.random() < 0.6)
        for x0, x1 in itertools.pairwise(edges):
            label = min(2.4, (x1 - x0) / 2)
            if boxed:
                self.box(x0, y, x1, y + height)
            elif rng.random() < 0.8:
                self.line(x0 + label, y + height * 0.85, x1 - 0.3, y + height * 0.85)
            self.text(
                one_of(_LABELS, rng), x0 + label / 2 + 0.1, y + height * rng.uniform(0.3, 0.6), label, 0.8
            )
            if rng.random() < 0.6 and x1 - x0 > 1:
                self.write(writing.word, x0 + label, y + height * 0.8, x1 - x0 - label, 0.6, rng.random())

    def surroundings(self, top: float, writing: Writing) -> None:
        rng, boxed = self.rng, self.rng.random() < 0.55
        y = top - one_of([0, 0.2, 0.5, 1], rng)
        for _ in range(rng.integers(1, 6)):
            height = one_of([1, rng.uniform(0.8, 1.6)], rng)
            if y - height > 0.3:
                self.fields(y := y - height, height, writing, boxed)
        self.text(one_of(_LABELS, rng) + " Open", (self.left + self.right) / 2, y / 2, self.right * 0.7, 2.2)
        self.chequers(rng.uniform(0, self.right), y - 3, rng.uniform(0.15, 0.35))
        y = self.bottom + one_of([0, 0, 0.3, 0.8], rng)
        for _ in range(rng.integers(3)):
            height = one_of([1, rng.uniform(0.8, 2)], rng)
            self.fields(y, height, writing, boxed)
            y += height
        self.chequers(rng.uniform(0, self.right), y + 0.3, rng.uniform(0.2, 1))
        if self.left > 3.6:
            for y in np.arange(self.top + rng.integers(self.rows), self.bottom - 2, 2.5):
                self.box(0.5, y, self.left - 0.3, y + 2.5)
                self.text(one_of(_LABELS, rng), self.left / 2, y + 0.5, 2.5)
        if rng.random() < 0.12:
            centre = (self.right / 2, (self.top + self.bottom) / 2)
            mark = np.zeros_like(self.print)
            stamp(
                mark,
                one_of(_LABELS, rng),
                self.face,
                (centre[0] * self.row, centre[1] * self.row),
                7 * self.row,
                600,
                45,
            )
            np.maximum(self.print, mark, out=self.print)

    def chequers(self, x: float, y: float, square: float) -> None:
        if self.rng.random() < 0.5:
            for i, j in np.ndindex(8, 8):
                self.area(x + i * square, y + j * square, x + (i + 1) * square, y + (j + 1) * square)[:] = (
                    (i + j) % 2 * 190
                )

    def fill(self, writing: Writing, stray_marks: bool) -> Quads:
        rng, cells = self.rng, list[list[tuple[float, float]]]()
        size, indent, unsteady = (
            rng.triangular(0.22, 0.6, 1.05),
            one_of([0, 1, *rng.beta(1, 1.4, 4)], rng),
            rng.uniform(0.2, 1.6),
        )
        lift, timed = rng.uniform(0, 0.1 + 0.8 * max(0, 1 - size)), rng.random() < 0.6
        for block, index in np.ndindex(self.blocks, self.rows):
            y, ink = self.top + index, writing.move(len(cells))
            for kind, x0, x1 in self.spans(block):
                base = y + 1 - lift + rng.normal(0, 0.05 * unsteady)
                if kind in "wb":
                    if (ink := writing.move(len(cells))) and self.boxes:
                        self.write_boxed(ink, x0, y + 0.8, x1 - x0, min(size, 0.7))
                    elif ink:
                        self.write(
                            ink,
                            x0,
                            base,
                            x1 - x0,
                            size,
                            np.clip(indent + rng.normal(0, 0.12 * unsteady), -0.05, 1.1),
                        )
                    cells.append([(x0, y), (x1, y), (x1, y + 1), (x0, y + 1)])
                elif ink and timed and rng.random() < {"t": 0.8, "r": 0.2, "n": 0}[kind]:
                    self.write(
                        writing.clock if kind == "t" else writing.word,
                        x0,
                        base,
                        x1 - x0 - 0.2,
                        size * 0.8,
                        0.4,
                    )
        for _ in range(rng.integers(6) * stray_marks):
            start = rng.uniform((self.left, self.top), (self.right, self.bottom + 2))
            blot = scribble(rng.uniform(0.5, 2), 0.7, 14, rng)
            strokes = (
                blot if rng.random() < 0.4 else [spline(rng.normal(0, 1.7, (rng.integers(3, 9), 2)), 10)]
            )
            draw(self.ink, [(stroke + start) * self.row for stroke in strokes], int(rng.integers(1, 3)))
        return np.array(cells, np.float32) * self.row


def random_form(
    writing: Writing,
    rng: Generator,
    row: int = 28,
    rows: int | None = None,
    blocks: int | None = None,
    first_number: int | None = None,
    stray_marks: bool = True,
    kind: Literal["grey", "black and white", "character boxes"] = "grey",
) -> Form:
    """A flat, evenly lit form with rows `row` pixels high. In black and white, its rules break up or go."""
    press = _Press(rng, row, rows, blocks)
    if kind == "black and white":
        press.level = int(rng.uniform(30, 190))
    top = press.headings()
    numbers = press.table(first_number or one_of([1, 1, 1, 1, 41, 61, 81], rng))
    press.surroundings(top, writing)
    if kind == "character boxes":
        press.dividers()
    cells = press.fill(writing, stray_marks)
    if kind == "black and white":
        marks = np.maximum(bilevel(press.print, 0.9, rng), bilevel(press.ink, rng.uniform(0.5, 1.1), rng))
        return Form(255 - marks, cells, numbers)
    ink = cv2.convertScaleAbs(press.ink, alpha=rng.uniform(0.2, 1.3))
    grey = cv2.multiply(255 - press.print, 255 - ink, scale=1 / 255)
    return Form(np.asarray(grey, np.uint8), cells, numbers)
