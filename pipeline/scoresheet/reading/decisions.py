"""What a person has decided about one game, as one search takes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True)
class Decisions:
    """Plies are named by number and pages by id. An archive works these out from its `Verdict`s."""

    moves: Mapping[int, str] = field(default_factory=dict)
    """The move fixed at each ply."""
    unwritten: frozenset[int] = frozenset()
    """The plies, among `moves`, that are on no sheet."""
    not_moves: frozenset[tuple[int, int]] = frozenset()
    """The page and cell of each ply that was deleted."""
    last_ply: int | None = None
    tags: Mapping[str, str] = field(default_factory=dict)
    cells: frozenset[tuple[int, int, int]] = frozenset()
    """Plies among `moves`, each with a page and the cell of it that holds the ply."""

    def with_move(self, ply: int, move: str) -> Self:
        """With one more ply fixed."""
        return replace(self, moves={**self.moves, ply: move})
