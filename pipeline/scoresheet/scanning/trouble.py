"""Why a page could not be read, in terms that its photographer can act on."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.phrases import translatable
from scoresheet.scanning.blank import DARKEST_PAPER
from scoresheet.scanning.cells import flatten, quad_sizes
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.hidden import outside_frame

_LEAST_SIDE = 250
_LEAST_ROW = 13
"""Pixels. Below this, letters are too small to tell apart."""
_FAINTEST_MARK = 20
"""Grey levels below the paper."""
_SOFTEST_EDGE = 0.16
"""The steepest slopes, per pixel of a page 1000 long, as a share of the ink's depth. Sharp pages
have over 0.4."""
_WHITE, _BLACK, _LEAST_WHITE, _MOST_GREY = 245, 90, 0.7, 0.05
"""Grey levels; and the shares of a black-and-white page that is white, and of its marks that is grey."""
NOT_GREY = translatable(
    "the scan is in black and white, which loses pencil and pale ink; scan it again in grey"
)
BLANK = translatable("the page is blank or washed out; check that the written side was scanned")


def is_black_and_white(grey: NDArray[np.uint8]) -> bool:
    """Whether a scanner has made each pixel one or the other. Scaling and JPEG leave greys only at edges."""
    if np.mean(grey[::8, ::8] >= _WHITE) < _LEAST_WHITE:
        return False
    inner = grey[cv2.erode((grey < _WHITE).view(np.uint8), np.ones((4, 4), np.uint8)) > 0]
    return bool(len(inner) and np.mean(inner > _BLACK) < _MOST_GREY)


def size_fault(grey: NDArray[np.uint8]) -> str | None:
    if min(grey.shape) < _LEAST_SIDE:
        return translatable(f"the image is only {grey.shape[1]} × {grey.shape[0]} pixels; use a larger one")
    return None


def picture_fault(grey: NDArray[np.uint8]) -> str | None:
    """What is wrong with the picture itself, and its remedy."""
    if fault := size_fault(grey):
        return fault
    scale = min(1.0, 1000 / max(grey.shape))
    small = np.asarray(cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    if np.quantile(small, 0.95) < DARKEST_PAPER:
        return translatable("the image is too dark; photograph the sheet in better light")
    flat = cv2.blur(flatten(small, max(small.shape) / 10), (2, 2)).astype(np.float32)
    depth = float(np.median(flat) - np.quantile(flat, 0.002))
    if depth < _FAINTEST_MARK:
        return BLANK
    if is_black_and_white(grey):
        return NOT_GREY
    if np.quantile(np.abs(np.diff(flat, axis=0)), 0.998) < _SOFTEST_EDGE * depth:
        return translatable("the image is blurred; hold the camera still and take it again")
    return None


def grid_fault(grey: NDArray[np.uint8], grid: Grid) -> str | None:
    """What is wrong with how the grid lies in the picture, and its remedy."""
    if np.median(quad_sizes(grid.cells)[1]) < _LEAST_ROW:
        return translatable("the writing is too small in the image; photograph the sheet from closer")
    if outside_frame(grey.shape, grid)[: 2 * grid.block_rows[0]].sum() > 2:
        return translatable("the grid is cut off by the frame; photograph the whole sheet")
    return None
