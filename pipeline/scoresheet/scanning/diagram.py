"""Finding an 8×8 diagram on a page that has no code of ours."""

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.cells import quad_sizes
from scoresheet.scanning.grid import Quads

_SIDE = 8
_WORKING_SIDE = 1000
"""Pixels: the page's length while outlines are sought."""
_LEAST_AREA = 0.04
"""The share of the page that a diagram must cover."""
_MOST_ASPECT = 1.4
_STEP, _PLAY = 40, 3
"""Pixels: a square once straightened, and how far a rule may lie from its place."""
_RULED, _UNRULED = 0.8, 0.4
"""The least share of a square's sides that must be ruled, and the most of the lines through its middle."""
_UNIT = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def find_diagram(flat: NDArray[np.uint8]) -> NDArray[np.float32] | None:
    """The corners of the largest outline that is ruled into 64 squares, clockwise from the top left."""
    scale = min(_WORKING_SIDE / max(flat.shape), 1.0)
    if min(flat.shape) * scale < _SIDE * _SIDE:
        return None
    small = cv2.resize(flat, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    ink = cv2.adaptiveThreshold(small, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 21, 10)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for hull in sorted(map(cv2.convexHull, outlines), key=cv2.contourArea, reverse=True):
        if cv2.contourArea(hull) < _LEAST_AREA * ink.size:
            break
        corners = np.asarray(cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True), np.float32)[:, 0]
        if len(corners) == 4:
            corners = np.roll(corners, -int(corners.sum(1).argmin()), 0)
            if _is_ruled(np.asarray(ink, np.uint8), corners):
                return np.asarray((corners + 0.5) / scale, np.float32)
    return None


def _is_ruled(ink: NDArray[np.uint8], corners: NDArray[np.float32]) -> bool:
    (width,), (height,) = quad_sizes(corners[None])
    if not 1 / _MOST_ASPECT < width / height < _MOST_ASPECT:
        return False
    side = _SIDE * _STEP
    straightening = cv2.getPerspectiveTransform(corners, _UNIT * side)
    board = cv2.warpPerspective(cv2.dilate(ink, np.ones((3, 3), np.uint8)), straightening, (side, side)) > 127
    for view in (board, board.T):
        # For each row of pixels and each square across: whether ink runs the whole way.
        crossed = view.reshape(side, _SIDE, _STEP).mean(2) > 0.85
        near = np.stack(
            [crossed[at - _PLAY : at + _PLAY + 1].any(0) for at in range(_STEP // 2, side, _STEP // 2)]
        )
        if near[1::2].mean() < _RULED or near[::2].mean() > _UNRULED:
            return False
    return True


def squares_within(corners: NDArray[np.float32]) -> Quads:
    """The 64 squares of a diagram with these corners, row by row from the first corner."""
    rows, files = np.divmod(np.arange(_SIDE * _SIDE), _SIDE)
    plan = (np.column_stack([files, rows])[:, None] + _UNIT) / _SIDE
    return np.asarray(cv2.perspectiveTransform(plan, cv2.getPerspectiveTransform(_UNIT, corners)), np.float32)
