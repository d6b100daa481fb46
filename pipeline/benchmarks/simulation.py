"""Scoresheets without pictures: a game as a careless player writes it, and as an unsure reader reads it."""

from collections.abc import Sequence

import chess
import numpy as np
from numpy.typing import NDArray

from benchmarks.spellings import spellings
from scoresheet.evidence import ALPHABET, Evidence, fold
from scoresheet.games.chess.spelling import facts

# Per cell, as counted on club sheets. Repeats and dashes were too rare there to count.
WRONG_SQUARE, WRONG_PIECE, SKIPPED, STRUCK_OUT, REPEATED, DASH = 0.018, 0.002, 0.002, 0.003, 0.001, 0.001

BLUR = 0.19
"""The reader's noise, set so that about 87 cells in 100 are read exactly."""
OVERCONFIDENCE = 1.25
FRAMES = 24
_ALIKE = ("ce", "adg", "bh6", "17", "KRB", "38", "56", "49g", "27", "f+t", "x+", "Q0O", "NH", "cC")


def _shapes() -> NDArray[np.float64]:
    """A point for each class, with characters that are often confused close together."""
    shapes = np.eye(len(ALPHABET) + 1) * 1.15
    for group in _ALIKE:
        rows = [ALPHABET.index(char) + 1 for char in group]
        shapes[rows] = 0.62 * shapes[rows] + 0.38 * shapes[rows].mean(axis=0)
    return shapes


_SHAPES = _shapes()


def write(
    moves: Sequence[str], rng: np.random.Generator, language: str = "en", care: float = 1.0
) -> list[str]:
    """The text of each cell. Slips are `care` times rarer than on club sheets."""
    board, cells, skipping, shifted = chess.Board(), list[str](), 0, False
    for san in moves:
        move = board.parse_san(san)
        about = facts(board, move)
        board.push(move)
        luck = rng.random(6) * care
        if luck[0] < WRONG_SQUARE:
            about = about._replace(target=_mistaken(about.target, rng))
        elif luck[1] < WRONG_PIECE and about.piece != chess.PAWN:
            about = about._replace(piece=int(rng.integers(2, 6)))
        texts, shares = zip(*spellings(about, language), strict=True)
        text = str(rng.choice(texts, p=shares)) + "+" * (board.is_check() and rng.random() < 0.7)
        if not skipping and luck[2] < SKIPPED:
            skipping = int(rng.integers(1, 3))
            shifted ^= skipping == 1
        if skipping:
            skipping -= 1
            continue
        if luck[3] < STRUCK_OUT:
            cells += ["", ""]
        cells.append("-" if luck[4] < DASH else text)
        if luck[5] < REPEATED:
            cells += cells[-2:]
        if shifted and rng.random() < 0.3:
            cells.append(text)
            shifted = False
    return cells


def _mistaken(square: int, rng: np.random.Generator) -> int:
    near = [other for other in chess.SQUARES if chess.square_manhattan_distance(square, other) == 1]
    return int(
        rng.choice(
            [
                *near,
                *near,
                square ^ 7,
                square ^ 7,
                square ^ 56,
                square ^ 56,
                square ^ 63,
                int(rng.integers(64)),
            ]
        )
    )


def read(
    cells: Sequence[str], rng: np.random.Generator, source: str = "sheet", blur: float = BLUR, rows: int = 0
) -> Evidence:
    """A page of at least `rows` rows. Each character is a noisy point, and some cells are much noisier."""
    logits = np.full((max(len(cells) + len(cells) % 2, 2 * rows), FRAMES, len(_SHAPES)), -22.0)
    logits[:, :, 0] = 0
    for n, text in enumerate(cells):
        classes = [ALPHABET.find(char) + 1 for char in fold(text)][: FRAMES // 2 - 2]
        noise = blur * rng.lognormal(-0.1, 0.3)
        seen = _SHAPES[classes] + noise * rng.standard_normal((len(classes), len(_SHAPES)))
        closeness = 2 * seen @ _SHAPES.T - (_SHAPES**2).sum(axis=1)
        logits[n, rng.integers(4) + 2 * np.arange(len(classes))] = OVERCONFIDENCE * closeness / (2 * noise**2)
    logits -= np.logaddexp.reduce(logits, axis=2, keepdims=True)
    return Evidence(source, ALPHABET, logits.astype(np.float32))


def sheet(
    moves: Sequence[str], rng: np.random.Generator, source: str = "sheet", language: str = "en"
) -> Evidence:
    """One player's copy of a game, on a page with room to spare."""
    cells = write(moves, rng, language)
    return read(cells, rng, source, rows=len(cells) // 2 + 5)
