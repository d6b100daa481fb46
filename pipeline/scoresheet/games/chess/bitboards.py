"""Attacks on arrays of bitboards. Bit 0 is a1 and bit 63 is h8, as in python-chess."""

from __future__ import annotations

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


class _Line:
    """Sliding along one line: a multiplication gathers the line's six inner squares into a table index."""

    def __init__(self, file_step: int, rank_step: int) -> None:
        on_line = _FILE_GAP * rank_step == _RANK_GAP * file_step
        along = SQUARES & 7 if file_step else SQUARES >> 3
        self.mask = pack(on_line & (along > 0) & (along < 7))
        self.gather: Bitboards = (
            np.full(64, 0x0202020202020202, np.uint64)
            if file_step
            else np.uint64(0x0080402010080400) >> (SQUARES & 7).astype(np.uint64)
        )
        patterns = (2 * SQUARES[:, None] >> along) & 1 == 1
        occupied = self.mask[:, None] & pack(patterns)[None]
        attacks = np.zeros_like(occupied)
        for sign in (1, -1):
            unblocked = np.ones(occupied.shape, bool)
            for step in range(sign, 8 * sign, sign):
                reached = pack((step * file_step == _FILE_GAP) & (step * rank_step == _RANK_GAP))[:, None]
                attacks |= reached * unblocked
                unblocked &= occupied & reached == 0
        self.table = np.zeros(64 * 64, np.uint64)
        self.table[self._index(SQUARES[:, None], occupied)] = attacks

    def _index(self, squares: Ints, occupied: Bitboards) -> Ints:
        inner = (occupied & self.mask.take(squares)) * self.gather.take(squares) >> np.uint64(58)
        return inner.view(np.int64) + (squares << 6)

    def attacks(self, squares: Ints, occupied: Bitboards) -> Bitboards:
        return self.table.take(self._index(squares, occupied))


_RANK, _FILE, _DIAGONAL, _ANTIDIAGONAL = _Line(1, 0), _Line(0, 1), _Line(1, 1), _Line(1, -1)


def rook_attacks(squares: Ints, occupied: Bitboards) -> Bitboards:
    return _RANK.attacks(squares, occupied) | _FILE.attacks(squares, occupied)


def bishop_attacks(squares: Ints, occupied: Bitboards) -> Bitboards:
    return _DIAGONAL.attacks(squares, occupied) | _ANTIDIAGONAL.attacks(squares, occupied)
