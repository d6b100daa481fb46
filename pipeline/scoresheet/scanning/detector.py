"""The cell detector: a small network that marks each move cell and printed number in a view of the page."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.inference import load_model, run_model

MODEL = Path(__file__).with_name("detector.onnx")
STRIDE = 4
ROW = 18.0
"""The height of a row, in pixels, that the network sees most in training."""
REACH = 32.0
"""The unit of the network's offsets, in pixels."""
CELL, NUMBER, BLACK, LOG_HEIGHT = range(4)
LEFT, RIGHT = slice(4, 6), slice(6, 8)
CHANNELS = 8
"""Logits of nearness to a cell's and a number's centre, and of being a pair's right cell; the cell's
height; and the offsets to the middles of its left and right edges."""
_LEAST_PEAK = 0.2
_BARE = 0.003
"""The mean input in the middle of a cell. The faintest rule gives 0.01."""


@dataclass(frozen=True, eq=False)
class Detections:
    """What the detector found in a view, in its pixels. All but `numbers` have an entry for each cell."""

    left: NDArray[np.float64]
    right: NDArray[np.float64]
    height: NDArray[np.float64]
    strength: NDArray[np.float64]
    black: NDArray[np.float64]
    is_bare: NDArray[np.bool_]
    """Whether there is nothing at all in a cell, not even a rule or the paper's grain."""
    numbers: NDArray[np.float64]

    @property
    def centre(self) -> NDArray[np.float64]:
        return (self.left + self.right) / 2

    @property
    def width(self) -> NDArray[np.float64]:
        return np.asarray(np.linalg.norm(self.right - self.left, axis=1))


def as_input(flat: NDArray[np.uint8]) -> NDArray[np.float32]:
    """The square root of darkness: thin rules are very faint once a page is scaled down."""
    return np.sqrt(np.maximum(250 - flat.astype(np.float32), 0) / 250)


def _peaks(heat: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float32]]:
    """Each peak's 3 × 3 neighbourhood as rows and columns, strongest first, and weights that sum to 1."""
    y, x = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 5), np.uint8))) & (heat > _LEAST_PEAK))
    order = np.argsort(-heat[y, x], kind="stable")
    down, across = np.mgrid[-1:2, -1:2].reshape(2, 1, 9)
    ys = np.clip(y[order, None] + down, 0, heat.shape[0] - 1)
    xs = np.clip(x[order, None] + across, 0, heat.shape[1] - 1)
    weights = heat[ys, xs] ** 2
    return ys, xs, weights / weights.sum(1, keepdims=True)


def detect(view: NDArray[np.uint8]) -> Detections:
    """Mark the cells of a flattened view whose rows lie within about 20° of level."""
    padded = np.pad(as_input(view), [(0, -side % 32) for side in view.shape])
    maps = run_model(load_model(MODEL), padded[None, None], ["maps"])[0][0]
    heat = 1 / (1 + np.exp(-np.clip(maps[:LOG_HEIGHT], -20, 20)))

    ys, xs, weights = _peaks(heat[NUMBER])
    numbers = (np.stack([xs, ys]) * weights).sum(2).T * STRIDE + STRIDE / 2

    ys, xs, weights = _peaks(heat[CELL])
    here = (np.stack([xs, ys]) * weights).sum(2).T * STRIDE + STRIDE / 2
    mean = (maps[:, ys, xs] * weights).sum(2).T.astype(np.float64)
    left, right = here + mean[:, LEFT] * REACH, here + mean[:, RIGHT] * REACH
    height = ROW * np.exp(mean[:, LOG_HEIGHT])
    black = (heat[BLACK, ys, xs] * weights).sum(1).astype(np.float64)

    # A wide cell can peak twice: keep the stronger.
    apart = np.abs((left + right)[:, None] - (left + right)[None]) / 2
    same = (apart[..., 0] < 0.45 * (right - left)[:, 0]) & (apart[..., 1] < 0.55 * height)
    keep = ~np.tril(same, -1).any(1) & ((right - left)[:, 0] > 0.5 * height)
    strength = heat[CELL, ys[:, 4], xs[:, 4]].astype(np.float64)
    around = cv2.blur(padded, (int(ROW) | 1, int(1.3 * ROW) | 1))
    is_bare = around[ys[:, 4] * STRIDE, xs[:, 4] * STRIDE] < _BARE
    return Detections(
        left[keep], right[keep], height[keep], strength[keep], black[keep], is_bare[keep], numbers
    )
