"""What a person has settled about a game, by the numbers of its plies."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from scoresheet.games.record import CellRef, Move


@dataclass(frozen=True)
class Constraints:
    """Plies count from 1."""

    fixes: Mapping[int, str] = field(default_factory=dict)
    """The move at each of these plies."""
    unwritten: frozenset[int] = frozenset()
    """Plies that were played but are on no sheet."""
    not_moves: frozenset[CellRef] = frozenset()
    """Cells that hold no move of the game."""
    last_ply: int | None = None
    """The ply that ends the game."""
    cells: frozenset[tuple[int, CellRef]] = frozenset()
    """Fixed plies and the last, each with a cell that holds it."""
    lead: tuple[Move, ...] = field(default=(), compare=False)
    """The first moves as a person saw them. Those that no lattice has yet are taken as they are."""

    def cells_of(self, ply: int) -> frozenset[CellRef]:
        """The cells that must hold a ply."""
        return frozenset(cell for at, cell in self.cells if at == ply)

    @property
    def shortest(self) -> int:
        """The fewest plies that the game can have."""
        return max([*self.fixes, *self.unwritten, self.last_ply or 0, len(self.lead)])

    def agrees_until(self, other: Constraints) -> int:
        """The number of plies that are searched alike under both."""
        plies = {ply for ply, _ in self.fixes.items() ^ other.fixes.items()}
        plies |= self.unwritten ^ other.unwritten
        plies |= {ply for ply, _ in self.cells ^ other.cells if ply in {*self.fixes, *other.fixes}}
        if self.last_ply != other.last_ply:
            plies |= {last + 1 for last in (self.last_ply, other.last_ply) if last}
        return min(plies, default=1 << 30) - 1


UNCONSTRAINED = Constraints()
