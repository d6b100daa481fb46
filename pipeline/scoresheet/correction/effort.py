"""How widely to search, and when to go back and search wider."""

from __future__ import annotations

from dataclasses import dataclass

from scoresheet.correction.beam import Width


@dataclass(frozen=True)
class Retry:
    """Where the best game falls by `trouble` nats within TROUBLE_PLIES, search again from `rewind` plies
    back at this width; but no more than `allowance` plies in a hundred, so that time stays bounded."""

    width: Width
    trouble: float
    rewind: int
    allowance: int


@dataclass(frozen=True)
class Effort:
    """How hard to search: the usual width, and the retries from the narrowest to the widest."""

    usual: Width
    retries: tuple[Retry, ...]


TROUBLE_PLIES, ONWARD_PLIES = 20, 5
TOLERANCE = 0.6
"""The fall at each ply, in nats, that is no sign of trouble."""
EFFORT = Effort(
    Width(40, 15.0, 8.0, 250),
    (Retry(Width(120, 22.0, 11.0, 500), 11.0, 18, 100), Retry(Width(300, 28.0, 14.0, 1500), 20.0, 22, 30)),
)
"""Chosen on real sheets, as the widest that leaves the median sheet under a second."""
GLANCE = Effort(Width(20, 14.0), ())
"""Enough to tell whether a page follows from a position."""
