"""Cutting cells out of a page, straightened and scaled for the recogniser."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.grid import Quads

CROP_HEIGHT = 48
CROP_WIDTH = 160
ABOVE, BELOW, BESIDE = 0.2, 0.35, 0.35
"""A crop's margins, in rows: writing overflows its cell, and the tails of g and f most of all."""
MOST_STRETCH = 1.3
"""A narrow cell is widened by at most this, and the rest of its crop is padding."""
PAPER = 245
"""The grey of a crop's paper."""
PADDING = 170
"""The grey of the padding: unlike paper, it shows the model where the cell ends."""
_FAINTEST_INK = 70
"""Grey levels below the paper. Contrast is stretched no further, or an empty cell's noise would
look like ink."""
_PAPER_WINDOW = 0.0225
"""The paper's brightness is the brightest level nearby: within this share of the page's length,
about a row."""
_WINDOW_STEPS = 9


def flatten(grey: NDArray[np.uint8], window: float | None = None) -> NDArray[np.uint8]:
    """The page with its paper's brightness divided out: shadows go, grey levels and ruled lines stay.

    Dark areas more than `window` pixels across count as shadow.
    """
    height, width = grey.shape
    step = max(1, min(round((window or _PAPER_WINDOW * max(height, width)) / _WINDOW_STEPS), height, width))
    small = cv2.blur(grey, (step, step))[step // 2 :: step, step // 2 :: step]
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((_WINDOW_STEPS, _WINDOW_STEPS), np.uint8))
    paper = cv2.resize(np.maximum(cv2.blur(paper, (3, 3)), 24), (width, height))
    return np.asarray(cv2.divide(grey, paper, scale=255), np.uint8)


def quad_sizes(quads: Quads) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The widths and heights of the quads."""
    across = quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]
    down = quads[:, 3] - quads[:, 0] + quads[:, 2] - quads[:, 1]
    return np.linalg.norm(across, axis=1) / 2, np.maximum(np.linalg.norm(down, axis=1) / 2, 1)


def used_width(aspect: float, width: int) -> int:
    """How much of a crop `width` pixels wide is filled by a cell that is `aspect` rows wide."""
    natural = (aspect + 2 * BESIDE) * CROP_HEIGHT / (1 + ABOVE + BELOW)
    return min(width, round(natural * MOST_STRETCH))


def finish_crop(picture: NDArray[Any], width: int) -> NDArray[np.uint8]:
    """Stretch a cell's contrast and pad it to `width`."""
    levels = np.sort(picture[::2, ::2], axis=None)
    paper = float(levels[len(levels) * 7 // 10])
    gain = 255 / max(paper - float(levels[len(levels) // 100]), _FAINTEST_INK)
    crop = np.full((CROP_HEIGHT, width), PADDING, np.uint8)
    crop[:, : picture.shape[1]] = np.clip(PAPER - (paper - picture.astype(np.float32)) * gain * 0.9, 0, 255)
    return crop


def straighten(
    flat: NDArray[np.uint8], quad: NDArray[np.float32], box: tuple[float, ...], size: tuple[int, int]
) -> NDArray[np.uint8]:
    """A picture of `size` in which the quad lies at `box`: left, top, right and bottom."""
    left, top, right, bottom = box
    corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)
    # Sampling finely and then averaging keeps thin strokes that direct sampling would step over.
    fine = int(np.clip(np.ceil(np.linalg.norm(quad[3] - quad[0]) / (bottom - top) - 0.2), 1, 4))
    to_picture = cv2.getPerspectiveTransform(quad.astype(np.float32), corners * fine)
    picture = cv2.warpPerspective(flat, to_picture, (size[0] * fine, size[1] * fine), borderValue=(250,))
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def cut_cells(flat: NDArray[np.uint8], quads: Quads, width: int = CROP_WIDTH) -> NDArray[np.uint8]:
    """Count × `CROP_HEIGHT` × `width` crops of a flattened page, with margins, ink dark."""
    crops = np.empty((len(quads), CROP_HEIGHT, width), np.uint8)
    row = CROP_HEIGHT / (1 + ABOVE + BELOW)
    for index, (quad, aspect) in enumerate(zip(quads, np.divide(*quad_sizes(quads)), strict=True)):
        used = used_width(aspect, width)
        margin = used * BESIDE / (aspect + 2 * BESIDE)
        box = (margin, ABOVE * row, used - margin, (1 + ABOVE) * row)
        crops[index] = finish_crop(straighten(flat, quad, box, (used, CROP_HEIGHT)), width)
    return crops


def cut_alone(flat: NDArray[np.uint8], quads: Quads, shares: NDArray[Any], width: int) -> NDArray[np.uint8]:
    """As `cut_cells`, with all but the middle share of each cell's width made paper."""
    crops = cut_cells(flat, quads, width)
    for crop, share, aspect in zip(crops, shares, np.divide(*quad_sizes(quads)), strict=True):
        used = used_width(aspect, width)
        margin = max(0, round(used * (1 - share * aspect / (aspect + 2 * BESIDE)) / 2))
        crop[:, :margin] = crop[:, used - margin : used] = PAPER
    return crops
