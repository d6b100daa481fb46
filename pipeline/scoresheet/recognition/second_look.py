"""A page's cells read again: through the windows that hold them, by readers that have learnt the hand.

A model confirms whatever it was fitted to, mistakes included. So the cells are dealt into folds, and each
fold is read by a model that has learnt from the others alone. Nor does a cell's text weigh its own windows.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import Looks, text_likelihoods
from scoresheet.recognition import upper_layers
from scoresheet.recognition.adaptation import Example
from scoresheet.recognition.drift import Doubles, Windows
from scoresheet.recognition.upper_layers import Weights

FOLDS = 3
MOST_LOOKS, LEAST_WEIGHT = 5, 0.03
"""A cell keeps so many of its windows, if they have this share of its weight."""
UNADAPTED_SHARE = 0.15
"""The weight that the shipped reader keeps, so that what it sees plainly is never ruled out."""
TEXT_POWER, WRONG_TEXT = 0.7, 1e-3
"""A known text's likelihood in a window is softened by this power, and never counts for less than this."""


def fold_of(cell: int) -> int:
    """Neighbours, across and down, are in different folds."""
    return cell % FOLDS


class SecondLook:
    """A page's windows, and the texts that are known for some of its cells."""

    def __init__(self, windows: Windows, alphabet: str, texts: Mapping[int, str]) -> None:
        self._windows, self._texts = (
            windows,
            {cell: text for cell, text in texts.items() if cell < len(windows.near)},
        )
        self._fit = windows.legible.copy()
        for cell, text in self._texts.items():
            probs = np.exp(windows.log_probs[windows.near[cell].ravel()].astype(np.float64))
            fit = text_likelihoods(probs, [text], alphabet) ** TEXT_POWER + WRONG_TEXT
            self._fit[cell] = fit.reshape(windows.near[cell].shape)
        self._expected = windows.expected(self._fit)

    def examples(self) -> Iterator[tuple[int, Example]]:
        """Each known cell, in the windows where its text fits."""
        for cell, window, weight in zip(*self._likeliest(np.sqrt(self._expected * self._fit)), strict=True):
            if cell in self._texts:
                yield cell, Example(self._windows.columns[window], self._texts[cell], weight)

    def looks(self, folds: Sequence[Weights] = ()) -> Looks:
        """Every cell, read by the shipped reader or else mainly by its fold's upper layers."""
        cell, window, weight = self._likeliest(self._expected * self._windows.legible)
        shipped = self._windows.log_probs[window]
        if not folds:
            return Looks(cell, weight, shipped)
        adapted = np.empty_like(shipped)
        for fold, weights in enumerate(folds):
            if (own := cell % FOLDS == fold).any():
                adapted[own] = upper_layers.log_probs(weights, self._windows.columns[window[own]])
        best = np.flatnonzero(np.diff(cell, prepend=-1))
        cell, order = np.append(cell, cell[best]), np.argsort(np.append(cell, cell[best]), kind="stable")
        weight = np.append((1 - UNADAPTED_SHARE) * weight, np.full(len(best), UNADAPTED_SHARE))
        return Looks(cell[order], weight[order], np.concatenate([adapted, shipped[best]])[order])

    def _likeliest(self, weights: Doubles) -> tuple[NDArray[np.intp], NDArray[np.intp], Doubles]:
        """Cells, windows and weights; each cell's best window first."""
        weights = weights.reshape(len(weights), -1)
        best = np.argsort(-weights, axis=1, kind="stable")[:, :MOST_LOOKS]
        kept = np.take_along_axis(weights, best, 1)
        kept *= kept >= LEAST_WEIGHT * weights.sum(1, keepdims=True)
        cell, rank = np.nonzero(kept)
        window = self._windows.near.reshape(weights.shape)[cell, best[cell, rank]]
        return cell, window, (kept / kept.sum(1, keepdims=True))[cell, rank]
