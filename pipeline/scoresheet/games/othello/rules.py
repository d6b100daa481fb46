"""The rules of Othello, on bitboards. Square 0 is a1, at the top left; square 7 is h1 and 63 is h8."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scoresheet.tags.results import parse_count

NAMES = tuple(file + row for row in "12345678" for file in "abcdefgh")
SQUARES = {name: square for square, name in enumerate(NAMES)}
CENTRE = tuple(SQUARES[name] for name in ("d4", "e4", "d5", "e5"))
LONGEST_GAME = 64 - len(CENTRE)

_ALL = (1 << 64) - 1
_INNER_FILES = 0x7E7E7E7E7E7E7E7E
# A line of discs to turn never reaches the a or h file unless it is upright, so masking them stops wrapping.
DIRECTIONS = ((1, _INNER_FILES), (7, _INNER_FILES), (8, _ALL), (9, _INNER_FILES))


def _rays(square: int) -> tuple[tuple[int, ...], ...]:
    row, file = divmod(square, 8)
    rays = (
        tuple(
            1 << (row + down * step) * 8 + file + right * step
            for step in range(1, 8)
            if 0 <= row + down * step < 8 and 0 <= file + right * step < 8
        )
        for down in (-1, 0, 1)
        for right in (-1, 0, 1)
        if down or right
    )
    return tuple(ray for ray in rays if len(ray) > 1)


_RAYS = tuple(_rays(square) for square in range(64))


def squares_of(bits: int) -> Iterator[int]:
    """The squares of a bitboard, in rising order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def mobility(mover: int, other: int) -> int:
    """The bitboard of the squares where `mover` could play."""
    reached = 0
    for step, mask in DIRECTIONS:
        turnable = other & mask
        line = mover << step & turnable
        while line:
            line <<= step
            reached |= line
            line &= turnable
        line = mover >> step & turnable
        while line:
            line >>= step
            reached |= line
            line &= turnable
    return reached & ~(mover | other) & _ALL


def turned(mover: int, other: int, square: int) -> int:
    """The bitboard of the discs that a disc of `mover` on `square` would turn."""
    discs = 0
    for ray in _RAYS[square]:
        line = 0
        for bit in ray:
            if not bit & other:
                if bit & mover:
                    discs |= line
                break
            line |= bit
    return discs


class Position(NamedTuple):
    """A board and the side to move. Passes are implied: that side has a move unless the game is over."""

    mover: int
    other: int
    black_to_move: bool

    @property
    def black(self) -> int:
        return self.mover if self.black_to_move else self.other

    @property
    def white(self) -> int:
        return self.other if self.black_to_move else self.mover

    def moves(self) -> list[int]:
        return list(squares_of(mobility(self.mover, self.other)))

    def is_legal(self, square: int) -> bool:
        return not (self.mover | self.other) >> square & 1 and bool(turned(self.mover, self.other, square))

    def is_over(self) -> bool:
        return not mobility(self.mover, self.other)

    def play(self, square: int) -> Position:
        """The position after a legal move, and after the opponent's pass if it forces one."""
        discs = turned(self.mover, self.other, square)
        mover, other = self.mover | discs | 1 << square, self.other ^ discs
        if not mobility(other, mover) and mobility(mover, other):
            return Position(mover, other, self.black_to_move)
        return Position(other, mover, not self.black_to_move)

    def score(self) -> tuple[int, int]:
        """Black's and White's discs, with the empty squares going to the winner as in tournament play."""
        black, white = self.black.bit_count(), self.white.bit_count()
        if black == white:
            return 32, 32
        return (64 - white, white) if black > white else (black, 64 - black)


START = Position(1 << SQUARES["e4"] | 1 << SQUARES["d5"], 1 << SQUARES["d4"] | 1 << SQUARES["e5"], True)

SYMMETRIES = (
    tuple(range(64)),
    tuple(63 - square for square in range(64)),
    tuple(square % 8 * 8 + square // 8 for square in range(64)),
    tuple(63 - (square % 8 * 8 + square // 8) for square in range(64)),
)
"""The four ways to turn the board that leave the start as it is. Each is its own inverse."""


def normalizing(first_move: int) -> tuple[int, ...]:
    """The symmetry that takes a legal first move to f5."""
    return next(symmetry for symmetry in SYMMETRIES if symmetry[first_move] == SQUARES["f5"])


def replay(moves: Iterable[str]) -> Position:
    """The position after a legal game's moves."""
    position = START
    for move in moves:
        position = position.play(SQUARES[move])
    return position


def turns(moves: Iterable[str]) -> Iterator[bool]:
    """For each move of a legal game, whether Black made it."""
    position = START
    for move in moves:
        yield position.black_to_move
        position = position.play(SQUARES[move])


def final_score(moves: Iterable[str]) -> str | None:
    """The count at the end of a finished game, Black's first, such as `33-31`."""
    position = replay(moves)
    return "{}-{}".format(*position.score()) if position.is_over() else None


def parse_score(text: str) -> str | None:
    """A written count in its usual form, or None if the text is not one that a board can hold."""
    black, white = parse_count(text) or (0, 0)
    # The shortest game ends with 13 discs; this also keeps a chess-style 1-0 from passing as a count.
    return f"{black}-{white}" if 13 <= black + white <= 64 else None
