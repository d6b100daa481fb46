"""A page's character probabilities, cut down to the few frames of each cell that hold a character."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import Evidence

FRAMES = 10
"""Frames kept of each cell: enough for a move in long form with its marks."""

SHARPNESS = 0.8
"""The reader's probabilities are raised to this power, as it is too sure of itself. Chosen on real sheets."""

_POSTERIORS: WeakKeyDictionary[Evidence, CellPosteriors] = WeakKeyDictionary()


class CellPosteriors:
    """`chances` is looks × FRAMES × classes. Each frame is one character or none: repeats are merged."""

    def __init__(self, page: Evidence) -> None:
        self.alphabet = page.alphabet
        self.readings = page.readings
        self.cell, self.weight = page.mixture.cell, page.mixture.weight
        chances = np.exp(SHARPNESS * np.maximum(page.mixture.log_probs, -60))
        chances /= chances.sum(axis=2, keepdims=True)
        held = chances[:, 1:, 1:] * chances[:, :-1, 1:]
        chances[:, 1:, 1:] -= held
        chances[:, 1:, 0] += held.sum(axis=2)
        frames = np.sort(np.argsort(chances[:, :, 0], axis=1, kind="stable")[:, :FRAMES], axis=1)
        self.chances: NDArray[np.float32] = np.zeros((len(chances), FRAMES, chances.shape[2]), np.float32)
        self.chances[:, :, 0] = 1
        self.chances[:, : frames.shape[1]] = np.take_along_axis(chances, frames[:, :, None], axis=1)
        self.empty = self.by_cell(self.chances[:, :, 0].prod(axis=1))
        self.clarity = self.by_cell(self.chances.max(axis=2).prod(axis=1))
        written = np.flatnonzero(self.empty < 0.5)
        self.length = int(written[-1]) + 1 if len(written) else 0
        """The number of cells up to the last that is written in, with any hidden ones straight after it."""
        while self.length and self.length in page.hidden:
            self.length += 1

    def by_cell(self, chances: NDArray[np.float32]) -> NDArray[np.float64]:
        """A chance for each look, mixed into one for each cell."""
        return np.bincount(self.cell, self.weight * chances).astype(np.float64)


def posteriors_of(page: Evidence) -> CellPosteriors:
    """A page's posteriors, worked out once for as long as the page is kept."""
    if page not in _POSTERIORS:
        _POSTERIORS[page] = CellPosteriors(page)
    return _POSTERIORS[page]
