"""How likely a club player is to make each legal move: a small network, and a book for known positions."""

from functools import cache
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.chess import batch, features
from scoresheet.games.chess.bitboards import unpack
from scoresheet.games.chess.moves import LegalMoves
from scoresheet.games.move_prior import AT_RANDOM
from scoresheet.games.search import Floats, Ints

FILE = "prior.npz"

BOOK_DOUBT = 12.0
"""How many games of the book the network's opinion is worth. Chosen on games kept out of both."""


@cache
def tables() -> dict[str, NDArray[Any]]:
    """The network's weights, the book and the names of openings, as `training.chess_prior` wrote them."""
    with resources.files(__package__).joinpath(FILE).open("rb") as file, np.load(file) as stored:
        arrays = {name: stored[name] for name in stored.files}
    return {name: one.astype(np.float32) if one.dtype == np.float16 else one for name, one in arrays.items()}


def log_prior(moves: LegalMoves) -> Floats:
    """The log of each move's chance in its position."""
    at = moves.position
    odds = np.exp(np.clip(_logits(moves), -30, 30))
    chance = odds / np.bincount(at, odds).take(at)
    played = _times_played(moves)
    if played is not None:
        chance = (played + BOOK_DOUBT * chance) / (np.bincount(at, played).take(at) + BOOK_DOUBT)
    mixed: Floats = ((1 - AT_RANDOM) * chance + AT_RANDOM / np.bincount(at).take(at)).astype(np.float32)
    return np.log(mixed)


def look_up(table: Ints, keys: Ints) -> Ints:
    """The index of each key in a sorted table, or -1."""
    index = np.minimum(np.searchsorted(table, keys), len(table) - 1)
    return np.where(table[index] == keys, index, -1)


def _logits(moves: LegalMoves) -> Floats:
    weights = tables()
    board = unpack(features.planes(moves.boards)).reshape(len(moves.boards.rows), -1).astype(np.float32)
    first = np.maximum(board @ weights["first"] + weights["first_bias"], 0)
    view = first + np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    squares = view @ weights["squares"]
    row = moves.position * squares.shape[1]
    sense = (view @ weights["context"]).take(moves.position, axis=0)
    for category in features.categories(moves):
        sense += weights["categories"].take(category, axis=0)
    logits: Floats = np.maximum(sense, 0, out=sense) @ weights["sense"]
    logits += squares.take(row + moves.origin) + squares.take(row + (moves.piece << 6 | moves.target))
    return logits


def _times_played(moves: LegalMoves) -> Floats | None:
    book = tables()
    keys = batch.keys(moves.boards.rows)
    known = np.flatnonzero((look_up(book["book_positions"], keys) >= 0).take(moves.position))
    if not len(known):
        return None
    entry = look_up(book["book_moves"], keys[moves.position[known]] ^ moves.code[known])
    played = np.zeros(len(moves.code), np.float32)
    played[known] = book["book_counts"][entry] * (entry >= 0)
    return played
