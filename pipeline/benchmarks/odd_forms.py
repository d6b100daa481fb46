"""Forms that the detector was not trained on, in rendered handwriting: python -m benchmarks.odd_forms DATA"""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

import scoresheet
from benchmarks.marking import Case, mark, rates
from training.chess_prior import read_games
from training.hands import Hand, Hands
from training.photo import photograph

Grey = NDArray[np.uint8]
_WIDTH, _HEIGHT, _ROW, _TOP = 1400, 1980, 56, 280
ROWS = 28
_SEED = 2_000_000


class Paper:
    """A white page to print and write on. Places are in pixels, and text stands on its `y`."""

    def __init__(self, hand: Hand, rng: Generator) -> None:
        self._hand, self._rng = hand, rng
        self._image = Image.new("L", (_WIDTH, _HEIGHT), 255)
        self.pen = ImageDraw.Draw(self._image)
        self._size, self._ink = rng.uniform(0.45, 0.58) * _ROW, int(rng.integers(20, 110))

    def print(self, text: str, right: float, y: float) -> None:
        self.pen.text((right, y), text, 30, ImageFont.load_default(0.45 * _ROW), "rs")

    def write(self, text: str, left: float, y: float, size: float = 1.0, most: float = _WIDTH) -> float:
        """Returns where the writing ends. It is squeezed to be at `most` so wide."""
        ink = self._hand.write(text, self._size * size, self._rng)
        mask = Image.fromarray((ink.pixels * 255).astype(np.uint8))
        mask = mask.resize((min(mask.width, int(most)), mask.height))
        left, y = left + self._rng.normal(0, 2), y + self._rng.normal(0, 2)
        self._image.paste(self._ink, (round(left), round(y) - ink.baseline), mask)
        return left + mask.width

    def table(self, edges: Sequence[float], rows: int = ROWS, width: int = 2, level: int = 60) -> None:
        for x in edges:
            self.pen.line((x, _TOP, x, _TOP + rows * _ROW), level, width)
        for y in range(_TOP, _TOP + rows * _ROW + 1, _ROW):
            self.pen.line((edges[0], y, edges[-1], y), level, 2)

    def lines(self) -> None:
        level = int(self._rng.integers(140, 215))
        for y in range(_TOP - 2 * _ROW, _HEIGHT - _ROW, _ROW):
            self.pen.line((0, y, _WIDTH, y), level, 2)
        if self._rng.random() < 0.6:
            self.pen.line((90, 0, 90, _HEIGHT), level - 20, 2)
        self.write("Open 2024", 300, baseline(-3))

    def grey(self) -> Grey:
        return np.array(self._image)


def baseline(row: int) -> float:
    return _TOP + (row + 0.8) * _ROW


def boxes(paper: Paper, texts: Sequence[str], rng: Generator) -> None:
    """Two blocks, with five or six boxes to a move."""
    count, border = int(rng.integers(5, 7)), int(rng.integers(2, 6))
    box = 290 / count
    for block, left in enumerate((90, 760)):
        paper.table([left + box * n for n in range(2 * count + 1)], level=int(rng.integers(60, 150)))
        paper.table([left, left + 290, left + 580], width=border)
        for row in range(ROWS):
            paper.print(str(block * ROWS + row + 1), left - 10, baseline(row) - 8)
    for ply, text in enumerate(texts):
        block, row = divmod(ply // 2, ROWS)
        for n, char in enumerate(text[:count]):
            paper.write(
                char, (90, 760)[block] + 290 * (ply % 2) + box * (n + 0.2), baseline(row), most=0.8 * box
            )


def across(paper: Paper, texts: Sequence[str], rng: Generator) -> None:
    """Two or three moves to a row: 1 and 2 in the first, 3 and 4 in the next."""
    blocks = int(rng.integers(2, 4))
    step = 1260 / blocks
    cell = (step - 60) / 2
    for block in range(blocks):
        left = 70 + step * block
        paper.table([left, left + 60, left + 60 + cell, left + step])
        for row in range(ROWS):
            paper.print(str(row * blocks + block + 1), left + 50, baseline(row) - 8)
    for ply, text in enumerate(texts):
        row, block = divmod(ply // 2, blocks)
        paper.write(text, 145 + step * block + cell * (ply % 2), baseline(row), most=cell - 20)


def lined(paper: Paper, texts: Sequence[str], rng: Generator) -> None:
    """Handwritten numbers, and the moves in columns by eye."""
    paper.lines()
    dot, apart, left = "." * int(rng.random() < 0.7), rng.uniform(190, 250), 110.0
    for number in range(-(-len(texts) // 2)):
        block, row = divmod(number, ROWS)
        left = left + rng.normal(0, 3) if row else 110 + 640 * block
        end = paper.write(f"{number + 1}{dot}", left, baseline(row))
        for side, text in enumerate(texts[2 * number : 2 * number + 2]):
            start = max(end + 20, left + 90 + apart * side + rng.normal(0, 6))
            end = paper.write(text, start, baseline(row), most=apart - 30)


def ragged(paper: Paper, texts: Sequence[str], rng: Generator) -> None:
    """A move to a line, each word a space after the last."""
    paper.lines()
    space = rng.uniform(25, 55)
    for number in range(-(-len(texts) // 2)):
        block, row = divmod(number, ROWS)
        end = 110.0 + 640 * block - space
        for text in (f"{number + 1}.", *texts[2 * number : 2 * number + 2]):
            end = paper.write(text, end + space * rng.uniform(0.8, 1.3), baseline(row), most=190)


def running(paper: Paper, texts: Sequence[str], rng: Generator) -> None:
    """Like print: as many moves to a line as fit."""
    paper.lines()
    space, row, end = rng.uniform(25, 45), 0, 80.0
    for number in range(-(-len(texts) // 2)):
        for text in (f"{number + 1}.", *texts[2 * number : 2 * number + 2]):
            row, end = (row + 1, 80) if end > _WIDTH - 260 else (row, end)
            end = paper.write(text, end + space * rng.uniform(0.8, 1.3), baseline(row), most=190)


Layout = Callable[[Paper, Sequence[str], Generator], None]
KINDS: dict[str, Layout] = {kind.__name__: kind for kind in (boxes, across, lined, ragged, running)}


def filled(layout: Layout, texts: Sequence[str], hand: Hand, rng: Generator) -> Grey:
    paper = Paper(hand, rng)
    layout(paper, texts, rng)
    return paper.grey()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.odd_forms", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--sheets", type=int, default=10)
    options = parser.parse_args()
    hands = Hands(options.data, held_out=True)
    games = [game for game in read_games(options.data, held_out=True) if 30 <= len(game) <= 4 * ROWS]
    print("| Form | Accuracy | Perfect | Flagged | Silent | Refused |")
    for kind in options.kinds:
        marks, refused = [], options.sheets
        for index, moves in enumerate(games[: options.sheets]):
            rng, record = np.random.default_rng(_SEED + index), None
            photo = photograph(filled(KINDS[kind], moves, hands.pick(rng), rng), rng)
            with suppress(scoresheet.ScoresheetError):
                record, refused = scoresheet.read(np.rot90(photo, index % 4)), refused - 1
            marks.append(mark(Case((), moves), record))
        print(f"| {kind} | {' | '.join(f'{rate:.1%}' for rate in rates(marks))} | {refused} |", flush=True)


if __name__ == "__main__":
    main()
