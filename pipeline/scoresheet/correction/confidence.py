"""From a move's share among the games searched to the chance that it is right.

The share alone is too hopeful: where ink and game fit badly, the true game may be one that the search
lost or that the slips do not describe. A logistic model adds those signs.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from scoresheet.correction.line import Line, Vote
from scoresheet.correction.matching import Doubles

WEIGHTS = {
    "constant": 1.42,
    "share": 0.82,
    "strain": -0.08,
    "strain nearby": -0.36,
    "strain after": -0.81,
    "unread": -1.36,
}
"""Fitted on real sheets by `python -m benchmarks.calibration`."""

FLAG_BELOW = 0.95
"""The confidence under which a person is asked: the highest that keeps to about 1 move in 20 on real sheets."""

_NEARBY, _AFTER = 4, 16
"""In plies."""
_USUAL_STRAIN = 2.0
_MOST_STRAIN = 9.0


def strain(line: Line) -> Doubles:
    """For each ply, how many nats worse than usual its best cell spells the move."""
    return np.clip(np.nan_to_num(-line.fit(), nan=np.inf).min(axis=0) - _USUAL_STRAIN, 0, _MOST_STRAIN)


def signs(line: Line, votes: Sequence[Vote]) -> Doubles:
    """Plies × the terms of WEIGHTS."""
    share = np.clip([min(vote.share, 1 - vote.gap) for vote in votes], 1e-2, 1 - 1e-4)
    own = strain(line)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(own, (_NEARBY, _AFTER)), _NEARBY + 1 + _AFTER)
    nearby = (windows[:, : 2 * _NEARBY + 1].sum(axis=1) - own) / (2 * _NEARBY)
    after = windows[:, -_AFTER:].mean(axis=1)
    return np.column_stack(
        [np.ones(len(own)), np.log(share / (1 - share)), own, nearby, after, ~line.read.any(axis=0)]
    )


def confidences(line: Line, votes: Sequence[Vote]) -> Doubles:
    """The chance that each move is the one played."""
    return 1 / (1 + np.exp(-signs(line, votes) @ np.array(list(WEIGHTS.values()))))
