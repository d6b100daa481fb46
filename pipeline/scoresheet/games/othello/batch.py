"""The rules of Othello for many positions at once, and the features of their moves."""

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.move_prior import feature_table
from scoresheet.games.othello.rules import DIRECTIONS, START
from scoresheet.games.search import Ints

Bits = NDArray[np.uint64]
"""Bitboards. A batch of positions is count × 3: the mover's discs, the other's, and 1 after a pass."""

_STEPS, _MASKS = (np.array(column, np.uint64)[:, None] for column in zip(*DIRECTIONS, strict=True))
_BITS = np.uint64(1) << np.arange(64, dtype=np.uint64)
_ROWS, _FILES = np.divmod(np.arange(64), 8)
_FROM_EDGE = np.sort([np.minimum(_ROWS, 7 - _ROWS), np.minimum(_FILES, 7 - _FILES)], 0)
_SQUARE_KINDS = 4 * _FROM_EDGE[0] + _FROM_EDGE[1]
_NEIGHBOURS = np.bitwise_or.reduce(
    _BITS * (np.maximum(abs(_ROWS - _ROWS[:, None]), abs(_FILES - _FILES[:, None])) == 1), 1
)
_NEAREST_CORNER = _BITS[56 * (_ROWS > 3) + 7 * (_FILES > 3)]
_CORNERS = np.bitwise_or.reduce(_NEAREST_CORNER)


def start() -> Bits:
    return np.array([[START.mover, START.other, 0]], np.uint64)


def _runs(origins: Bits, other: Bits) -> tuple[Bits, Bits]:
    """Directions × count, towards higher squares and towards lower: the runs of `other` next to `origins`."""
    turnable = other & _MASKS
    up, down = origins << _STEPS & turnable, origins >> _STEPS & turnable
    for _ in range(5):
        up |= up << _STEPS & turnable
        down |= down >> _STEPS & turnable
    return up, down


def _mobility(mover: Bits, other: Bits) -> Bits:
    up, down = _runs(mover, other)
    return np.asarray(np.bitwise_or.reduce(up << _STEPS | down >> _STEPS) & ~(mover | other), np.uint64)


def _turned(mover: Bits, other: Bits, placed: Bits) -> Bits:
    up, down = _runs(placed, other)
    closed = up * (up << _STEPS & mover != 0) | down * (down >> _STEPS & mover != 0)
    return np.asarray(np.bitwise_or.reduce(closed), np.uint64)


def play(positions: Bits, squares: Ints) -> Bits:
    mover, other = positions[:, 0], positions[:, 1]
    turned = _turned(mover, other, _BITS[squares])
    mover, other = mover | turned | _BITS[squares], other ^ turned
    passes = (_mobility(other, mover) == 0) & (_mobility(mover, other) != 0)
    return np.column_stack([np.where(passes, mover, other), np.where(passes, other, mover), passes])


def moves(positions: Bits) -> tuple[Ints, Ints, Ints]:
    """Each legal move's position, square and features."""
    position, squares = np.nonzero(_mobility(positions[:, 0], positions[:, 1])[:, None] & _BITS)
    mover, other, placed = positions[position, 0], positions[position, 1], _BITS[squares]
    turned, empty = _turned(mover, other, placed), ~(mover | other)
    replies = _mobility(other ^ turned, mover | turned | placed)
    reply_count, turned_count, open_sides, discs = (
        np.bitwise_count(bits).astype(np.int64)
        for bits in (replies, turned, empty & _NEIGHBOURS[squares], ~empty)
    )
    stage, kind = (discs // 8, 8), (_SQUARE_KINDS[squares], 16)
    corner_taken = (_NEAREST_CORNER[squares] & empty == 0).astype(np.int64)
    features = feature_table(
        (stage, kind, (corner_taken, 2)),
        (stage, (reply_count, 20)),
        (stage, (turned_count, 8), (open_sides, 8)),
        (stage, (np.bitwise_count(replies & _CORNERS).astype(np.int64), 3)),
    )
    return position, squares, features
