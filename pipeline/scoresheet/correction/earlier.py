"""What earlier readings of the same pages said. They can only lower a move's confidence.

A second look can go wrong where the first was right, and an answer removes a move's rivals whether or not
the move is right. So:

    confidence <= 1 - DISSENT × Σ over earlier readings of their confidence in another move for that cell
    confidence <= max(its confidence before any answer, its share by its own ink), once there are answers
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from scoresheet.games.record import CellRef, GameRecord, Move

DISSENT = 0.075
"""How often the earlier reading is the right one, where it was sure and the last one differs."""


class EarlierReadings:
    """Games found with no answers. If there are answers now, the last is the one that was asked about."""

    def __init__(self, records: Sequence[GameRecord] = ()) -> None:
        self._last = {cell: move for record in records[-1:] for move in record.moves for cell in move.cells}
        self._all: dict[CellRef, list[Move]] = defaultdict(list)
        for move in (move for record in records for move in record.moves):
            for cell in move.cells:
                self._all[cell].append(move)

    def __bool__(self) -> bool:
        return bool(self._all)

    def dissent(self, move: Move) -> float:
        """The summed confidence of the readings that had another move in one of this move's cells."""
        rivals = ([one for one in self._all.get(cell, ()) if one.move != move.move] for cell in move.cells)
        return max((sum(one.confidence for one in each) for each in rivals), default=0.0)

    def unanswered_confidence(self, move: Move) -> float:
        """Zero if the move was not in these cells."""
        same = (self._last.get(cell) for cell in move.cells)
        return max((one.confidence for one in same if one and one.move == move.move), default=0.0)

    def ceiling(self, move: Move, is_answered: bool, own_share: Callable[[], float]) -> float:
        """The most confidence that a move may have. `is_answered` says that the game has answers."""
        ceiling = 1 - DISSENT * self.dissent(move)
        if is_answered and self and (before := self.unanswered_confidence(move)) < move.confidence:
            return min(ceiling, max(before, own_share()))
        return ceiling
