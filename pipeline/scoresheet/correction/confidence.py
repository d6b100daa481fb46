"""From a move's share among the games searched to the chance that it is right.

The share alone is too hopeful: where ink and game fit badly, the true game may be one that the search
lost or that the slips do not describe. A logistic model adds those signs.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from scoresheet.correction.line import Line, Vote
from scoresheet.correction.matching import Doubles

SHARPNESS = 0.8
"""Scores are scaled by this before shares are taken."""

WEIGHTS = {
    "constant": 0.5,
    "share": 0.8,
    "strain": -0.1,
    "strain nearby": -0.5,
    "strain after": -0.3,
    "unread": -1.0,
}
"""Fitted by `python -m benchmarks.calibration`."""

FLAG_BELOW = 0.9
"""The confidence under which a person is asked."""

_USUAL_STRAIN = 2.0
_MOST_STRAIN = 9.0


def strain(line: Line) -> Doubles:
    """For each ply, how many nats worse than its plain reading the best-fitting cell spells the move."""
    return np.clip(np.nan_to_num(-line.fit(), nan=_MOST_STRAIN).min(axis=0) - _USUAL_STRAIN, 0, _MOST_STRAIN)


def signs(line: Line, votes: Sequence[Vote]) -> Doubles:
    """Plies × the terms of WEIGHTS."""
    share = np.clip([min(vote.share, 1 - vote.gap) for vote in votes], 1e-3, 1 - 1e-5)
    own = strain(line)
    padded = np.pad(own, 12)
    windows = np.lib.stride_tricks.sliding_window_view(padded, 25)
    nearby = (windows[:, 8:17].sum(axis=1) - own) / 8
    after = windows[:, 13:].mean(axis=1)
    return np.column_stack(
        [np.ones(len(own)), np.log(share / (1 - share)), own, nearby, after, ~line.read.any(axis=0)]
    )


def confidences(line: Line, votes: Sequence[Vote]) -> Doubles:
    """The chance that each move is the one played."""
    return 1 / (1 + np.exp(-signs(line, votes) @ np.array(list(WEIGHTS.values()))))
