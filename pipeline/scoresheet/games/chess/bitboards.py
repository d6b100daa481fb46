"""Attacks on arrays of bitboards. Bit 0 is a1 and bit 63 is h8, as in python-chess."""

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.search import Ints

Bitboards = NDArray[np.uint64]

SQUARES = np.arange(64)
BIT: Bitboards = np.uint64(1) << SQUARES.astype(np.uint64)
_FILE_GAP = (SQUARES & 7)[None] - (SQUARES & 7)[:, None]
_RANK_GAP = (SQUARES >> 3)[None] - (SQUARES >> 3)[:, None]
DISTANCE: Ints = np.maximum(abs(_FILE_GAP), abs(_RANK_GAP))


def pack(squares: NDArray[np.bool_]) -> Bitboards:
    """Bitboards from an array whose last axis is the 64 squares."""
    return np.packbits(squares.ravel(), bitorder="little").view("<u8").reshape(squares.shape[:-1])


def unpack(boards: Bitboards) -> NDArray[np.bool_]:
    """The reverse of `pack`."""
    bits = np.unpackbits(np.ascontiguousarray(boards, "<u8").ravel().view(np.uint8), bitorder="little")
    return bits.view(np.bool_).reshape(*boards.shape, 64)


KING_ATTACKS = pack(DISTANCE == 1)
KNIGHT_ATTACKS = pack(abs(_FILE_GAP * _RANK_GAP) == 2)
PAWN_ATTACKS_UP = pack((_RANK_GAP == 1) & (abs(_FILE_GAP) == 1))
PAWN_ATTACKS_DOWN = pack((_RANK_GAP == -1) & (abs(_FILE_GAP) == 1))
PAWN_FRONT = pack((_RANK_GAP > 0) & (abs(_FILE_GAP) <= 1))
"""The squares from which an enemy pawn could stop a pawn that is going up."""


_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
"""The four lines through a square, as steps of file and rank."""


def _line(file_step: int, rank_step: int) -> tuple[Bitboards, Bitboards, Bitboards]:
    """By square: the line's inner squares, the factor that gathers them into six bits, and the attacks
    for each value of those bits."""
    along = SQUARES & 7 if file_step else SQUARES >> 3
    mask = pack((_FILE_GAP * rank_step == _RANK_GAP * file_step) & (along > 0) & (along < 7))
    factor = np.full(64, 0x0202020202020202, np.uint64)
    if not file_step:
        factor = np.uint64(0x0080402010080400) >> (SQUARES & 7).astype(np.uint64)
    occupied = mask[:, None] & pack((2 * SQUARES[:, None] >> along & 1).astype(bool))[None]
    attacks = np.zeros_like(occupied)
    for sign in (1, -1):
        unblocked = np.ones(occupied.shape, bool)
        for step in range(sign, 8 * sign, sign):
            away = np.equal(_FILE_GAP, step * file_step) & np.equal(_RANK_GAP, step * rank_step)
            reached = pack(away)[:, None]
            attacks |= reached * unblocked
            unblocked &= occupied & reached == 0
    table = np.zeros_like(attacks)
    table[SQUARES[:, None], occupied * factor[:, None] >> np.uint64(58)] = attacks
    return mask, factor, table


_MASKS, _FACTORS, _ATTACKS = map(np.array, zip(*(_line(*step) for step in _STEPS), strict=True))
_TABLE_STARTS = (np.arange(4)[:, None] * 64 + SQUARES) << 6


def rays(squares: Ints, occupied: Bitboards) -> tuple[Bitboards, Bitboards]:
    """What a rook and a bishop would attack from each square."""
    index = _MASKS.take(squares, axis=1)
    index &= occupied
    index *= _FACTORS.take(squares, axis=1)
    index >>= np.uint64(58)
    lines = _ATTACKS.take(index.view(np.int64) + _TABLE_STARTS.take(squares, axis=1))
    return lines[0] | lines[1], lines[2] | lines[3]
