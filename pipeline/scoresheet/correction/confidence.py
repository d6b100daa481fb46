"""From a move's share among the games searched to the chance that it is right.

The share is honest while the true game is among them. Where the best game keeps contradicting the ink, the
true one may have been pruned or lie beyond what the slips describe: a logistic model gives that chance.
"""

from collections.abc import Sequence

import numpy as np

from scoresheet.correction.best_path import BestPath, MovePosterior
from scoresheet.correction.matching import Doubles

ON_TRACK = {"constant": 7.55, "strain": -0.52, "strain nearby": -2.84}
"""The log odds that the search has not lost the game. Fitted by `python -m benchmarks.calibration`."""

FLAG_BELOW = 0.93
"""The confidence under which a person is asked: on real sheets, hardly any move above it is wrong."""

_MOST_STRAIN = 8.0
_REACH = 24
_NEARBY = np.exp(-abs(np.arange(-_REACH, _REACH + 1)) / 8) * (np.arange(-_REACH, _REACH + 1) != 0)


def signs(path: BestPath) -> Doubles:
    """Plies × the terms of ON_TRACK. Strain is how badly, in nats, a move is spelled by the copy that
    agrees most: mainly beside that cell's best reading, and partly outright."""
    best = np.array(
        [one.model.best_fit[cells] for one, cells in zip(path.lattice.steps, path.cell, strict=True)]
    )
    fit = np.nan_to_num(path.fit(), nan=-np.inf)
    beside, outright = (best - fit).min(axis=0) - 1, -fit.max(axis=0) - 2
    strain = (2 * beside.clip(0, _MOST_STRAIN) + outright.clip(0, _MOST_STRAIN)) / 3
    strain[[ply - 1 for ply in path.lattice.constraints.fixes]] = 0
    nearby = np.convolve(np.pad(strain, _REACH), _NEARBY / _NEARBY.sum(), "valid")
    return np.column_stack([np.ones(len(strain)), strain, nearby])


def shares(move_posteriors: Sequence[MovePosterior]) -> Doubles:
    """The share of games that have each move, with none missing beside it."""
    return np.array([min(posterior.share, 1 - posterior.gap) for posterior in move_posteriors]).clip(
        0.001, 0.9999
    )


def confidences(path: BestPath, move_posteriors: Sequence[MovePosterior]) -> Doubles:
    """The chance that each move is the one played."""
    odds: Doubles = np.exp(signs(path) @ np.array(list(ON_TRACK.values())))
    return shares(move_posteriors) * odds / (1 + odds)
