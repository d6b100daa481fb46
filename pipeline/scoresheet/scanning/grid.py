"""Where a page's cells are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Quads = NDArray[np.float32]
"""Count × 4 × 2: x and y in page pixels of the top left, top right, bottom right and bottom left corners,
as the writer saw them. A page that lies on its side or upside down needs no turning."""


@dataclass(frozen=True, eq=False)
class Grid:
    """The move cells of a page in the order of play: two a row, down each block, block after block."""

    cells: Quads
    block_rows: tuple[int, ...]
    """The number of rows in each block."""
    first_number: int | None = None
    """The move number printed beside the first row, where known."""
    printed: "Grid | None" = None
    """If play runs across the printed blocks: the same cells down each. Each row is then a block here."""
    is_one_table: bool = True
    """False where its numbers do not show that the blocks belong together: they may be on several sheets."""


def quarter_turns(cells: Quads) -> int:
    """Clockwise, to make the writing run from left to right."""
    across, down = (cells[:, 1] - cells[:, 0]).sum(axis=0)
    return round(-float(np.arctan2(down, across)) / (np.pi / 2)) % 4
