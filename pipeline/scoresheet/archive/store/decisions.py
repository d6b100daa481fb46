"""What people have decided about one game, and searching the game under those decisions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from scoresheet.errors import MoveError
from scoresheet.games.record import CellRef, GameRecord

if TYPE_CHECKING:
    from scoresheet.correction import Correction


@dataclass(frozen=True)
class Decisions:
    """Cells are named by their page's id, so decisions hold whichever pages join or leave the game."""

    moves: Mapping[int, str] = field(default_factory=dict)
    unwritten: frozenset[int] = frozenset()
    """The plies, among `moves`, that were inserted."""
    not_moves: frozenset[tuple[int, int]] = frozenset()
    """The page and cell of each ply that was deleted."""
    last_ply: int | None = None
    tags: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_stored(cls, stored: Mapping[str, str]) -> Self:
        """The inverse of `to_stored`."""

        def under(word: str) -> dict[str, str]:
            return {key.partition(" ")[2]: stored[key] for key in stored if key.startswith(f"{word} ")}

        return cls(
            moves={int(ply): move for ply, move in under("move").items()},
            unwritten=frozenset(map(int, under("unwritten"))),
            not_moves=frozenset((int(page), int(cell)) for page, cell in map(str.split, under("skip"))),
            last_ply=int(stored["end"]) if "end" in stored else None,
            tags=under("tag"),
        )

    def to_stored(self) -> dict[str, str]:
        """One key for each decision, so that each can be undone alone."""
        return {
            **{f"move {ply}": move for ply, move in self.moves.items()},
            **{f"unwritten {ply}": "" for ply in self.unwritten},
            **{f"skip {page} {cell}": "" for page, cell in self.not_moves},
            **({} if self.last_ply is None else {"end": str(self.last_ply)}),
            **{f"tag {name}": value for name, value in self.tags.items()},
        }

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


def search_decided(
    correction: Correction, pages: Sequence[int], decided: Decisions, earlier: Sequence[str]
) -> tuple[GameRecord, Decisions]:
    """The best game under the decisions, and those of them that it keeps.

    `earlier` are the moves that the game had before. A fix that no longer fits is left out, with all later.
    """
    lead_up: dict[int, str] = {}
    while True:
        try:
            return _search(correction, pages, decided, lead_up), decided
        except MoveError as error:
            if not decided.moves:
                raise
            ply = min(error.ply or max(decided.moves), max(decided.moves))
            # The beam may have lost the line that the person saw, so that line is tried before giving up.
            seen = dict(enumerate(earlier[: ply - 1], 1))
            if len(seen) > len(lead_up):
                lead_up = seen
            else:
                failed = min(at for at in decided.moves if at >= ply)
                decided, lead_up = decided.before(failed), {}


def _search(
    correction: Correction, pages: Sequence[int], decided: Decisions, lead_up: Mapping[int, str]
) -> GameRecord:
    from scoresheet.correction import Pins

    cells = frozenset(CellRef(pages.index(page), cell) for page, cell in decided.not_moves if page in pages)
    record = correction.search({**lead_up, **decided.moves}, Pins(decided.unwritten, cells, decided.last_ply))
    moves = (replace(move, flagged=False) if move.ply in decided.moves else move for move in record.moves)
    return replace(record, moves=tuple(moves))
