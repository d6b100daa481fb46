"""What a person has settled about a game, other than its moves."""

from __future__ import annotations

from dataclasses import dataclass

from scoresheet.record import CellRef


@dataclass(frozen=True)
class Pins:
    """Plies count from 1."""

    unwritten: frozenset[int] = frozenset()
    """Plies that were played but are on no sheet."""
    not_moves: frozenset[CellRef] = frozenset()
    """Cells that hold no move of the game."""
    last_ply: int | None = None
    """The ply that ends the game."""


NO_PINS = Pins()
