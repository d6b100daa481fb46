"""A grid in a black-and-white scan, where grey rules have vanished.

The detector then has only the writing to go by. Its edges wander with that, and its blocks end with it.
"""

from dataclasses import replace

import numpy as np

from scoresheet.scanning.blocks import Block
from scoresheet.scanning.columns import Floats
from scoresheet.scanning.finder import Layout

_OUTERMOST = 0.12
"""The share of rows whose edge may lie further out than the column's."""
_NUMBER_REACH = 1.6
"""Rows. A row's number stands within this of its first cell."""


def with_straight_edges(layout: Layout) -> Layout:
    """Each column as wide as in its widest rows, as a scan is flat; and each block as long as its numbers."""
    blocks = (_down_to_last_number(_widened(block), layout.numbers) for block in layout.blocks)
    return replace(layout, blocks=tuple(blocks))


def _widened(block: Block) -> Block:
    across, down = np.median(block.edges[:, :, 1] - block.edges[:, :, 0], axis=(0, 1))
    along = np.array([across, down]) / np.hypot(across, down)
    outward = block.edges @ along * (-1, 1)
    more = np.maximum(np.quantile(outward, 1 - _OUTERMOST, axis=0) - outward, 0) * (-1, 1)
    return replace(block, edges=block.edges + more[..., None] * along)


def _down_to_last_number(block: Block, numbers: Floats) -> Block:
    """The rows that are added count as seen, so that the block stays one run of rows."""
    while True:
        longer = block.rows(0, len(block) + 1)
        before, below = ((longer.edges[-1, 0, 0] - numbers) / block.pitch).T
        if not ((before > 0) & (before < _NUMBER_REACH) & (np.abs(below) < 0.4)).any():
            return block
        block = replace(longer, strength=np.append(block.strength, block.strength[-1]))
