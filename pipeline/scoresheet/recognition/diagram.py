"""The Othello diagram: move numbers written in the squares, turned into one cell for each move."""

from __future__ import annotations

import string
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import Evidence, text_likelihoods
from scoresheet.games.othello.rules import CENTRE, LONGEST_GAME, NAMES
from scoresheet.scanning.cells import ABOVE, BELOW, BESIDE, cut_cells
from scoresheet.scanning.diagram import find_diagram, squares_within
from scoresheet.scanning.grid import Grid, Quads

if TYPE_CHECKING:
    from scoresheet.recognition.reader import Reader

Chances = NDArray[np.float64]

_PLAYED = np.setdiff1d(np.arange(64), CENTRE)
_DIGIT_SHAPES = ("0OoD", "1lIi/", "2Zz", "3", "4", "5Ss", "6bG", "7T", "8B", "9gq")
"""Only numbers are written here, so a letter of the same shape counts as the digit."""
_MARKS = "().,:-"
"""What a ring round a number, or a line under it, can be read as."""
_ROW = 0.66
"""The share of a square's height that is cut as a row: with its margins, the crop is the square."""
_FLOOR = 1e-4
"""The least chance of any number in any square, for the reader's blunders and the writer's."""
_ABSENT = 0.05
"""The weight of a number being nowhere, beside 1 for a square that is sure to hold it."""
_ROUNDS = 20
_UPRIGHT = 0.7
"""A diagram is taken as upright if this share of its written squares read as different numbers."""


def read_diagram(
    source: str, flat: NDArray[np.uint8], squares: Quads, reader: Reader
) -> tuple[Grid, Evidence]:
    """Read the 64 squares of a flattened page, a1 to h1 first.

    Cell i of the evidence spells the square that holds number i + 1, so the corrector takes it as it would a
    move list. Cell i of the grid is the likeliest such square.
    """
    return _as_cells(source, squares, _read_numbers(flat, squares, reader), reader.alphabet)


def read_unmarked_diagram(
    source: str, flat: NDArray[np.uint8], reader: Reader
) -> tuple[Grid, Evidence] | None:
    """`read_diagram` for a page with no code to go by, any way up. None if it shows no diagram."""
    corners = find_diagram(flat)
    if corners is None:
        return None
    tried = []
    for turns in range(4):
        squares = squares_within(np.roll(corners, turns, 0))
        readings = _read_numbers(flat, squares, reader)
        found = float(readings[:, 1:].max(0).sum())
        tried.append((found, squares, readings))
        if found >= _UPRIGHT * (1 - readings[:, 0]).sum():
            break
    _, squares, readings = max(tried, key=lambda each: each[0])
    return _as_cells(source, squares, readings, reader.alphabet)


def _read_numbers(flat: NDArray[np.uint8], squares: Quads, reader: Reader) -> Chances:
    log_probs, _ = reader.read(cut_cells(flat, _writing_areas(squares[_PLAYED])))
    return _number_chances(np.exp(log_probs.astype(np.float64)), reader.alphabet)


def _as_cells(source: str, squares: Quads, readings: Chances, alphabet: str) -> tuple[Grid, Evidence]:
    places = _place_numbers(readings)
    grid = Grid(squares[_PLAYED[places[:, 1:].argmax(1)]], (LONGEST_GAME // 2,), first_number=1)
    return grid, Evidence(source, alphabet, _spelled(places, alphabet), first_number=1)


def _writing_areas(squares: Quads) -> Quads:
    """Quads inside the squares, such that a crop's margins show little of the neighbours' numbers."""
    top, left = 0.5 - _ROW * (1 + (BELOW - ABOVE) / 2) / 2, 0.8 * _ROW * BESIDE
    across, down = np.array([[left, 1 - left, 1 - left, left], [top, top, top + _ROW, top + _ROW]])
    weights = np.stack(
        [(1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down], 1
    )
    return np.asarray(weights @ squares, np.float32)


def _number_chances(probs: Chances, alphabet: str) -> Chances:
    """Squares × 61: the chance that each reads as nothing, and as each number."""
    classes = ["", *alphabet]
    digits = probs @ np.array(
        [[bool(char) and char in shapes for shapes in _DIGIT_SHAPES] for char in classes]
    )
    blanks = probs @ np.array([char in _MARKS for char in classes])
    merged, numbers = np.dstack([blanks, digits]), range(1, LONGEST_GAME + 1)
    chances = text_likelihoods(merged, ["", *map(str, numbers)], string.digits)
    chances[:, 1:10] += text_likelihoods(merged, [f"0{number}" for number in numbers[:9]], string.digits)
    return chances


def _place_numbers(readings: Chances) -> Chances:
    """Numbers × (1 + squares): the chance that each number is nowhere, and in each square.

    A number is written once and a square holds one, so a sure 17 elsewhere makes a doubtful 17 an 11.
    This is belief propagation over that matching.
    """
    empty, holds = readings[:, :1] + _FLOOR, readings[:, 1:] + _FLOOR
    free = np.ones_like(holds)
    for _ in range(_ROUNDS):
        offers = holds * free
        claims = holds / (empty + offers.sum(1, keepdims=True) - offers)
        free = 1 / (_ABSENT + claims.sum(0) - claims)
    weights = np.column_stack([np.full(LONGEST_GAME, _ABSENT), claims.T])
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float64)


def _spelled(places: Chances, alphabet: str) -> NDArray[np.float32]:
    """Two frames for each number: its square's file, then its row."""
    frames = [
        places
        @ np.eye(len(alphabet) + 1)[[0, *(alphabet.index(NAMES[square][part]) + 1 for square in _PLAYED)]]
        for part in (0, 1)
    ]
    return np.log(np.stack(frames, 1) + 1e-12).astype(np.float32)
