"""What a person has settled about a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from scoresheet.games.record import CellRef


@dataclass(frozen=True)
class Pins:
    """What is settled besides the moves themselves. Plies count from 1."""

    unwritten: frozenset[int] = frozenset()
    """Plies that were played but are on no sheet."""
    not_moves: frozenset[CellRef] = frozenset()
    """Cells that hold no move of the game."""
    last_ply: int | None = None
    """The ply that ends the game."""
    cells: frozenset[tuple[int, CellRef]] = frozenset()
    """Fixed plies, each with a cell that holds it."""

    def cells_of(self, ply: int) -> frozenset[CellRef]:
        """The cells that must hold a ply."""
        return frozenset(cell for at, cell in self.cells if at == ply)


NO_PINS = Pins()


@dataclass(frozen=True)
class Constraints:
    """All that a person has settled."""

    fixes: Mapping[int, str] = field(default_factory=dict)
    pins: Pins = NO_PINS

    @property
    def shortest(self) -> int:
        """The fewest plies that the game can have."""
        return max([*self.fixes, *self.pins.unwritten, self.pins.last_ply or 0])

    def agrees_until(self, other: Constraints) -> int:
        """The number of plies that are searched alike under both."""
        plies = {ply for ply, _ in self.fixes.items() ^ other.fixes.items()}
        plies |= self.pins.unwritten ^ other.pins.unwritten
        plies |= {ply for ply, _ in self.pins.cells ^ other.pins.cells}
        plies |= {self.pins.last_ply or 1 << 30, other.pins.last_ply or 1 << 30}
        return min(plies) - 1
