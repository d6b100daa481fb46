"""Fitting the reader's upper layers to one hand, from cells whose moves are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoresheet.recognition.upper_layers import Array, Weights, ctc_gradients, ctc_losses

RATE = 4e-4
BATCH = 24
DROPOUT = 0.2
OUTLIER_NATS = 8.0
"""A label with this loss counts for half: it is likelier to be wrong than one that the reader can see."""
_MOMENTUM, _SQUARES_DECAY = 0.8, 0.99


@dataclass(frozen=True, eq=False)
class Example:
    """One look at a cell, and what is written there."""

    columns: Array
    text: str
    weight: float


def fitted(start: Weights, examples: Sequence[Example], alphabet: str, steps: int) -> Weights:
    """The weights after so many steps of Adam. The same arguments give the same weights."""
    rng, weights = np.random.default_rng(0), {name: value.copy() for name, value in start.items()}
    means, squares = ({name: np.zeros_like(value) for name, value in start.items()} for _ in range(2))
    chances = np.array([example.weight for example in examples])
    # Drawn evenly, so that few steps still meet every cell.
    drawn = np.searchsorted(
        chances.cumsum(), (np.arange(steps * BATCH) + 0.5) / (steps * BATCH) * chances.sum()
    )
    for step, batch in enumerate(rng.permutation(drawn).reshape(steps, BATCH), 1):
        columns = _stacked([examples[n].columns for n in batch])
        columns *= (rng.random(columns.shape, np.float32) >= DROPOUT) * np.float32(1 / (1 - DROPOUT))
        texts = [examples[n].text for n in batch]
        rate = RATE * (1 - _SQUARES_DECAY**step) ** 0.5 / (1 - _MOMENTUM**step)
        for name, gradient in ctc_gradients(weights, columns, texts, alphabet, _emphasis).items():
            means[name] += (1 - _MOMENTUM) * (gradient - means[name])
            squares[name] += (1 - _SQUARES_DECAY) * (gradient * gradient - squares[name])
            weights[name] -= rate * means[name] / (np.sqrt(squares[name]) + 1e-6)
    return weights


def misfit(weights: Weights, examples: Sequence[Example], alphabet: str) -> float:
    """What `fitted` lowers: the mean loss, with outliers damped."""
    losses = ctc_losses(
        weights, _stacked([one.columns for one in examples]), [one.text for one in examples], alphabet
    )
    damped = OUTLIER_NATS * np.log1p(losses / OUTLIER_NATS)
    return float(np.average(damped, weights=[one.weight for one in examples]))


def _emphasis(losses: Array) -> Array:
    return np.asarray(1 / (1 + losses / OUTLIER_NATS))


def _stacked(columns: Sequence[NDArray[np.floating]]) -> Array:
    """Crops of other widths are made alike by repeating their last column."""
    steps = np.arange(max(map(len, columns)))
    return np.stack([one[np.minimum(steps, len(one) - 1)] for one in columns], dtype=np.float32)
