"""Random notebook pages with no form: numbered moves in uneven columns, on squared, lined or plain paper."""

from __future__ import annotations

import itertools
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .drawn_cells import scribble
from .forms import Form, Writing, paste
from .glyphs import spline
from .hands import Ink, draw

ROW = 28
"""Pixels: the usual distance between two rows of writing. Other lengths are in rows."""
Doubles = NDArray[np.float64]


def _wander(count: int, step: float, rng: Generator) -> Doubles:
    """How far a hand with nothing to guide it strays from row to row."""
    return np.cumsum(rng.normal(rng.normal(0, step / 2), step, count))


def _paper(shape: tuple[int, ...], top: float, on_lines: bool, rng: Generator) -> NDArray[np.uint8]:
    """Bright on black. A writer who is `on_lines` takes one or two of them for a row."""
    paper, kind = np.zeros(shape, np.uint8), rng.choice(["squared", "lined", "plain"], p=[0.5, 0.3, 0.2])
    gap = ROW * (rng.choice([1, 1, 0.5]) if on_lines else rng.uniform(0.45, 1.1))
    level = int(rng.triangular(10, 35, 130))
    if kind != "plain":
        paper[np.arange(top * ROW % gap, shape[0], gap).astype(int)] = level
    if kind == "squared":
        paper[:, np.arange(rng.uniform(0, gap), shape[1], gap).astype(int)] = level
    return paper


def random_notebook(writing: Writing, number: Callable[[int], Ink], rng: Generator) -> Form:
    """`number` gives the handwritten number of a move."""
    on_lines, rows, blocks = rng.random() < 0.55, int(rng.integers(9, 26)), int(rng.choice([1, 2, 2, 2, 3]))
    top, size = rng.uniform(2, 4), rng.triangular(0.35, 0.6, 0.85)
    ink = np.zeros((round((top + rows + rng.uniform(1, 3)) * ROW), 60 * ROW), np.uint8)
    cells, numbers, left = list[Doubles](), list[tuple[float, float]](), rng.uniform(0.4, 2.5)
    parted, unsteady = rng.random() < 0.35, rng.uniform(0.2, 1.7)
    for block in range(blocks):
        pitch = 1.0 if on_lines else rng.uniform(0.78, 1.05)
        count = int(rows / pitch) if block < blocks - 1 or rng.random() < 0.6 else int(rng.integers(5, rows))
        steps = pitch * np.exp(rng.normal(0, 0.07 * (not on_lines), count) + _wander(count, 0.012, rng))
        tops = top + (np.arange(count + 1) if on_lines else np.append(0, steps.cumsum()))
        tops = top + (tops - top) * min(1, rows / (tops[-1] - top))
        widths = [
            size * rng.uniform(1.5, 2.4),
            *(size * rng.triangular(2, 3.6, 7.5) * rng.uniform(0.9, 1.1, 2)),
        ]
        edges = left + np.cumsum([0, *widths]) + _wander(count, 0.035 * unsteady, rng)[:, None]
        edges[:, 2:] += np.maximum(_wander(count, 0.04 * unsteady, rng), -0.25 * widths[1])[:, None]
        tilt, indent = rng.normal(0, 0.015 * (not on_lines)), rng.uniform(0.1, 0.5)
        for row, (upper, lower) in zip(edges, itertools.pairwise(tops), strict=True):
            lift = (lower - upper - size * pitch) * (0.2 if on_lines else 0.45)
            for part, (x0, x1) in enumerate(itertools.pairwise(row)):
                y0, y1 = (y + tilt * (x0 - left) for y in (upper, lower))
                written = writing.move(len(cells) % 40) if part else number(len(cells) // 2 + 1)
                where = np.clip(indent + rng.normal(0, 0.13 * unsteady), 0, 1) if part else 0.4
                base, room = y1 - lift + rng.normal(0, 0.04 * unsteady), x1 - x0 - 0.4
                paste(ink, written or writing.word, ROW, (x0, base), room, size * pitch, where)
                if part:
                    cells.append(np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]))
                else:
                    numbers.append(((x0 + x1) / 2 - 0.1, base - size * pitch / 2))
                if part and rng.random() < 0.03:
                    blot = scribble(rng.uniform(0.3, 1) * (x1 - x0), size, 14, rng)
                    draw(ink, [(stroke + (x0, base)) * ROW for stroke in blot], 1)
        for edge in [2] * parted + [3] * (block < blocks - 1 and rng.random() < 0.6):
            line = np.stack([edges[::3, edge] + rng.normal(0, 0.05, len(edges[::3])), tops[:-1:3]], 1)
            draw(ink, [spline(np.vstack([line, (line[-1, 0], tops[-1])]) * ROW)], int(rng.integers(1, 3)))
        left = edges[:, 3].max() + rng.choice([0, rng.uniform(0, 0.5), rng.uniform(0, 2)])
    for y in np.arange(top - rng.uniform(0.2, 1), 0.8, -1.1):
        for x in rng.uniform(0, left, rng.integers(3)):
            paste(ink, writing.word, ROW, (x, y), 6, size, 0)
    pen = cv2.convertScaleAbs(
        ink[:, : round((left + rng.uniform(0.2, 3)) * ROW)], alpha=rng.uniform(0.3, 1.3)
    )
    grey = cv2.multiply(255 - _paper(pen.shape, top, on_lines, rng), 255 - pen, scale=1 / 255)
    return Form(
        np.asarray(grey, np.uint8), np.array(cells, np.float32) * ROW, np.array(numbers, np.float32) * ROW
    )
