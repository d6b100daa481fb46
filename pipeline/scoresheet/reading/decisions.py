"""What a person has decided about one game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True)
class Decisions:
    """Cells are named by their page's id, so decisions hold whichever pages join or leave the game."""

    moves: Mapping[int, str] = field(default_factory=dict)
    """The move fixed at each ply."""
    unwritten: frozenset[int] = frozenset()
    """The plies, among `moves`, that were inserted."""
    not_moves: frozenset[tuple[int, int]] = frozenset()
    """The page and cell of each ply that was deleted."""
    last_ply: int | None = None
    tags: Mapping[str, str] = field(default_factory=dict)

    def before(self, ply: int) -> Self:
        """Without the decisions about this ply and later ones."""
        return replace(
            self,
            moves={at: move for at, move in self.moves.items() if at < ply},
            unwritten=frozenset(at for at in self.unwritten if at < ply),
            last_ply=self.last_ply if self.last_ply is not None and self.last_ply < ply else None,
        )

    def with_move(self, ply: int, move: str) -> Self:
        """With one ply fixed. A move after the decided end takes that end back."""
        ended = self.last_ply is not None and self.last_ply >= ply
        return replace(self, moves={**self.moves, ply: move}, last_ply=self.last_ply if ended else None)
