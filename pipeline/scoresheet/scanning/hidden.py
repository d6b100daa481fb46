"""Which cells cannot be seen. A thumb or glare hides a cell's printed rules; bare paper does not."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.cells import quad_sizes, straighten
from scoresheet.scanning.grid import Grid

_ROW, _WIDTH = 24, 40
"""Pixels: the size at which a cell is looked at."""
_REACH = 8
"""Pixels above and below a cell's edge within which its rule is sought."""
_LEAST_DEPTH = 10
"""Grey levels. A form whose usual rule is fainter has none to go by."""
_GONE = 0.2
"""A rule with less than this share of the usual depth is hidden."""
_OUTSIDE = 0.45
"""The share of a cell that must lie beyond the frame for it to count as cut off."""


def outside_frame(shape: tuple[int, ...], grid: Grid) -> NDArray[np.bool_]:
    """For each cell, whether a picture of this shape cuts it off."""
    seen = np.clip(grid.cells, 0, shape[::-1]).astype(np.float32)
    return np.asarray(np.prod(np.divide(quad_sizes(seen), quad_sizes(grid.cells)), axis=0) < 1 - _OUTSIDE)


def hidden_cells(flat: NDArray[np.uint8], grid: Grid) -> NDArray[np.bool_]:
    """For each cell, whether it is cut off, or lacks a rule between it and the row above or below."""
    outside = outside_frame(flat.shape, grid)
    depths = rule_depths(flat, grid)
    usual = np.median(depths[~outside]) if not outside.all() else 0
    gone = depths < _GONE * usual * (usual >= _LEAST_DEPTH)
    # A block's outer rules may be missing from the form itself, or from a tight scan.
    starts = 2 * np.cumsum([0, *grid.block_rows])
    gone[starts[:-1, None] + (0, 1), 0] = gone[starts[1:, None] - (1, 2), 1] = False
    return np.asarray(outside | gone.any(1))


def rule_depths(flat: NDArray[np.uint8], grid: Grid) -> NDArray[np.float64]:
    """Cells × 2: how much darker than the paper the top and bottom rules are, along most of their length."""
    box, size = (0, _REACH, _WIDTH, _REACH + _ROW), (_WIDTH, _ROW + 2 * _REACH)
    pictures = np.hstack([straighten(flat, quad, box, size) for quad in grid.cells])
    lines = cv2.morphologyEx(pictures, cv2.MORPH_BLACKHAT, np.ones((7, 1), np.uint8))
    edges = np.stack([lines[: 2 * _REACH].max(0), lines[-2 * _REACH :].max(0)], 1)
    return np.asarray(np.median(edges.reshape(-1, _WIDTH, 2), axis=1))
