"""What a person has said about the moves, tied to the paper.

Ply numbers move when a ply is inserted, and cell numbers when another grid is found. A place on a page stays.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from scoresheet.games.protocol import Game
from scoresheet.scanning.grid import Grid

START = "start"
"""The place before a game's first cell."""


@dataclass(frozen=True, order=True)
class Verdict:
    """What a ply is, that a cell holds no move, or that a ply is the last. Each copy has its own."""

    about: Literal["ply", "end"]
    page: int
    place: str
    """`x,y` in the page's pixels, or START. Archives before format 4 knew only a cell's number: `#10`."""
    after: int = 0
    """For a ply that is on no sheet, how many plies it comes after the one at that place."""
    move: str = ""
    ply: int = 0
    """The number that the ply had at the time. It is only a hint."""

    @property
    def key(self) -> tuple[int, str]:
        """A later verdict with the same key replaces it. A move and a deletion of one cell share theirs."""
        return self.page, f"{self.about} {self.place} {self.after}"

    def describe(self, game: Game) -> str:
        """As a person would recall it."""
        if self.strikes:
            return "a deleted ply"
        return f"{game.label(self.ply)} {self.move}" if self.move else f"the end after {game.label(self.ply)}"

    @property
    def strikes(self) -> bool:
        """Whether it says that its cell holds no move of the game."""
        return self.about == "ply" and not self.move

    @property
    def by_number(self) -> bool:
        """Whether its place is a cell's number, which another grid may give to another cell."""
        return self.place.startswith("#")


def place_of(grid: Grid, cell: int) -> str:
    """The middle of a cell."""
    x, y = grid.cells[cell].mean(axis=0)
    return f"{x:.0f},{y:.0f}"


def cell_at(grid: Grid, place: str) -> int | None:
    """The cell that covers a place, if any does."""
    if place == START or not len(grid.cells):
        return None
    if place.startswith("#"):
        return number if (number := int(place[1:])) < len(grid.cells) else None
    offset = np.array(place.split(","), float) - grid.cells.mean(axis=1)
    sides = grid.cells[:, [1, 3]] - grid.cells[:, :1]
    # How far the place lies from each cell's middle, in that cell's widths or heights.
    reach = np.abs(np.einsum("cd,cds->cs", offset, np.linalg.pinv(sides))).max(axis=1)
    reach[np.linalg.det(sides) == 0] = np.inf
    return int(reach.argmin()) if reach.min() <= 0.5 else None
