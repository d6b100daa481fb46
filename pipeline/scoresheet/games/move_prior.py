"""A move prior that adds up a learned weight for each of a move's features."""

import numpy as np

from scoresheet.games.search import Floats, Ints

AT_RANDOM = 0.1
"""The share of moves taken to be chosen at random. The corpora are of strong players, and a beginner's move
must still beat the chance of a slip of the pen, about 0.003."""


def log_prior(weights: Floats, features: Ints, position: Ints, at_random: float = AT_RANDOM) -> Floats:
    """The log of each move's chance among the moves of its position.

    `features` is kinds × moves, and indexes `weights`; `position` says which moves compete.
    """
    odds = np.exp(weights[features].sum(0))
    learned, even = odds / np.bincount(position, odds)[position], 1 / np.bincount(position)[position]
    return np.asarray(np.log((1 - at_random) * learned + at_random * even), np.float32)


def feature_table(*kinds: tuple[tuple[Ints, int], ...]) -> Ints:
    """Kinds × moves: each kind's (values, number of possible values) pairs combined into one index."""
    rows, offset = [], 0
    for kind in kinds:
        values, sizes = zip(*kind, strict=True)
        rows.append(offset + np.ravel_multi_index(values, sizes, mode="clip"))
        offset += int(np.prod(sizes))
    return np.stack(rows)
