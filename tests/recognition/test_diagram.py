import re

import numpy as np
import pytest

from scoresheet.correction import correct
from scoresheet.errors import NoMovesError
from scoresheet.evidence import ALPHABET
from scoresheet.games.othello.game import GAME
from scoresheet.games.othello.rules import CENTRE, NAMES
from scoresheet.recognition.diagram import read_diagram

MOVES = re.findall("..", "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7c5")
SQUARES = np.array(
    [
        [(x, y), (x + 40, y), (x + 40, y + 40), (x, y + 40)]
        for y in range(0, 320, 40)
        for x in range(0, 320, 40)
    ],
    np.float32,
)


class ScriptedReader:
    """Reads in each square what it is told to. A character may be given as a dict of chances."""

    alphabet = ALPHABET

    def __init__(self, texts):
        self.texts = [texts.get(name, "") for square, name in enumerate(NAMES) if square not in CENTRE]

    def read(self, crops):
        probs = np.full((len(crops), 8, len(ALPHABET) + 1), 1e-8, np.float32)
        probs[:, :, 0] = 1
        for cell, text in enumerate(self.texts):
            for frame, chars in enumerate(text):
                probs[cell, 2 * frame, 0] = 1e-8
                for char, chance in ({chars: 1} if isinstance(chars, str) else chars).items():
                    probs[cell, 2 * frame, ALPHABET.index(char) + 1] = chance
        return np.log(probs), None


def read(texts):
    return read_diagram("diagram", np.full((320, 320), 255, np.uint8), SQUARES, ScriptedReader(texts))


def game_of(**misread):
    _, evidence = read({move: str(number) for number, move in enumerate(MOVES, 1)} | misread)
    record = correct(GAME, [evidence])
    assert record.complete
    return [move.move for move in record.moves]


def test_numbers_in_squares_give_the_moves_in_order():
    assert game_of() == MOVES


def test_each_cell_of_the_grid_is_its_moves_square():
    grid, _ = read({"f5": "1", "d6": "2"})
    assert grid.cells[:2, 0].tolist() == [[200, 160], [120, 200]]


def test_a_number_that_is_sure_elsewhere_settles_a_doubtful_one():
    assert game_of(h4=["1", {"1": 0.95, "7": 0.05}]) == MOVES


def test_letters_shaped_like_digits_and_rings_are_seen_through():
    assert game_of(f5="l", e7="1O", c4="(S)", g5="(15)") == MOVES


def test_an_unreadable_number_is_found_by_elimination():
    assert game_of(f7="xx") == MOVES


def test_an_empty_diagram_is_no_game():
    with pytest.raises(NoMovesError):
        correct(GAME, [read({})[1]])
