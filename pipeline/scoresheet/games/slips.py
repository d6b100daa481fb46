"""The slips of the pen, for every game: the chance of each particular one, against 1 for what is right."""

from collections.abc import Sequence
from typing import NamedTuple


class CoordinateSlips(NamedTuple):
    """By where the wrong symbol stands from the right one. Mid-row, a mirror is a neighbour."""

    neighbour: float
    mirror: float
    both: float
    other: float


CHESS = CoordinateSlips(neighbour=0.0025, mirror=0.0033, both=0.0055, other=0.0003)
WRONG_PIECE, WRONG_CASTLING = 0.0007, 0.02
"""These give the counts on club sheets: in 100 cells, 1.8 name a wrong square and 0.2 a wrong piece."""

SLIP = 0.003
OTHER_GAMES = CoordinateSlips(neighbour=SLIP, mirror=SLIP, both=SLIP, other=0.0)
"""With no sheets to count on, chess's wrong squares are shared evenly among two coordinates' three slips."""

STRAY_MARK = 0.4
"""Punctuation where the move has no use for it."""


def coordinate(symbols: Sequence[str], index: int, slips: CoordinateSlips = OTHER_GAMES) -> dict[str, float]:
    """The choice for one of a row of numbers or letters: itself, or a slip."""
    chances = dict.fromkeys(range(len(symbols)), slips.other)
    chances |= dict.fromkeys({index - 1, index + 1} & set(chances), slips.neighbour)
    mirror = len(symbols) - 1 - index
    chances |= {mirror: slips.both if abs(mirror - index) == 1 else slips.mirror, index: 1.0}
    return {symbols[at]: chance for at, chance in chances.items() if chance}
