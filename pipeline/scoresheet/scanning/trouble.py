"""Why a page could not be read, in terms that its photographer can act on."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.cells import flatten, quad_sizes
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.hidden import outside_frame

_LEAST_SIDE = 250
_LEAST_ROW = 13
"""Pixels. Below this, letters are too small to tell apart."""
_DARKEST_PAPER = 40
_FAINTEST_MARK = 20
"""Grey levels below the paper."""
_SOFTEST_EDGE = 0.16
"""The steepest slopes, per pixel of a page 1000 long, as a share of the ink's depth. Sharp pages
have over 0.4."""
_INK_LEVEL = 150
"""Grey level on white paper. What shows through from the front of a sheet stays lighter."""
_BLANK_SHARE = 0.002
"""A page with less ink than this share of its area is blank. A sheet's rules alone are ten times it."""


def is_blank(grey: NDArray[np.uint8]) -> bool:
    """Whether a page with no grid is bare paper, such as a sheet's back."""
    height, width = grey.shape
    # The margins hold the scanner's shadow, punched holes and staples.
    inner = flatten(grey)[height // 12 : height - height // 12, width // 12 : width - width // 12]
    return bool(np.count_nonzero(inner < _INK_LEVEL) <= _BLANK_SHARE * inner.size)


def picture_fault(grey: NDArray[np.uint8]) -> str | None:
    """What is wrong with the picture itself, and its remedy."""
    if min(grey.shape) < _LEAST_SIDE:
        return f"the image is only {grey.shape[1]} × {grey.shape[0]} pixels; use a larger one"
    scale = min(1.0, 1000 / max(grey.shape))
    small = np.asarray(cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    if np.quantile(small, 0.95) < _DARKEST_PAPER:
        return "the image is too dark; photograph the sheet in better light"
    flat = cv2.blur(flatten(small, max(small.shape) / 10), (2, 2)).astype(np.float32)
    depth = float(np.median(flat) - np.quantile(flat, 0.002))
    if depth < _FAINTEST_MARK:
        return "the page is blank or washed out; check that the written side was scanned"
    if np.quantile(np.abs(np.diff(flat, axis=0)), 0.998) < _SOFTEST_EDGE * depth:
        return "the image is blurred; hold the camera still and take it again"
    return None


def grid_fault(grey: NDArray[np.uint8], grid: Grid) -> str | None:
    """What is wrong with how the grid lies in the picture, and its remedy."""
    if np.median(quad_sizes(grid.cells)[1]) < _LEAST_ROW:
        return "the writing is too small in the image; photograph the sheet from closer"
    if outside_frame(grey.shape, grid)[: 2 * grid.block_rows[0]].sum() > 2:
        return "the grid is cut off by the frame; photograph the whole sheet"
    return None
