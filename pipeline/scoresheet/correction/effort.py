"""How widely to search, and when to go back and search wider."""

import math
from dataclasses import dataclass, replace

from scoresheet.correction.beam import Width


@dataclass(frozen=True)
class Retry:
    """Where the best game drops by `fall` nats within TROUBLE_PLIES, search again from `rewind` plies
    back at this width; but no more than `percent` of the plies, so that time stays bounded."""

    width: Width
    fall: float
    rewind: int
    percent: int


@dataclass(frozen=True)
class Effort:
    """How hard to search: the usual width, and the retries from the narrowest to the widest."""

    usual: Width
    retries: tuple[Retry, ...]


class DroppedError(Exception):
    """Nobody wants the search any more."""


class Budget:
    """The nodes that some searches may still expand. After that they finish at a narrow width."""

    def __init__(self, nodes: float = math.inf) -> None:
        self.nodes, self._is_dropped = nodes, False

    def spend(self, nodes: int) -> None:
        """Raises DroppedError."""
        if self._is_dropped:
            raise DroppedError
        self.nodes -= nodes

    def drop(self) -> None:
        """Stop the searches, from any thread."""
        self._is_dropped = True


TROUBLE_PLIES = 20
ONWARD_PLIES = 5
"""A retry's width holds for so many plies past the trouble."""
TOLERANCE = 0.6
"""The fall at each ply, in nats, that is no sign of trouble."""
FULL_SEARCH = Effort(
    usual=Width(nodes=40, margin=15.0, close_margin=8.0, most_nodes=250),
    retries=(
        Retry(
            Width(nodes=120, margin=22.0, close_margin=11.0, most_nodes=500),
            fall=11.0,
            rewind=18,
            percent=100,
        ),
        Retry(
            Width(nodes=300, margin=28.0, close_margin=14.0, most_nodes=1500),
            fall=20.0,
            rewind=22,
            percent=30,
        ),
    ),
)
"""Chosen on real sheets, as the widest that leaves the median sheet under a second."""
BRIEF_SEARCH = Effort(FULL_SEARCH.usual, (replace(FULL_SEARCH.retries[0], percent=20),))
"""For a reading that will be made again if it is unclear: better evidence gains more than a wider search."""
QUICK_SEARCH = Effort(usual=Width(nodes=20, margin=14.0), retries=())
"""Enough to tell whether a page follows from a position."""
ANSWER_NODES = 30_000
"""The budget of one answer, which takes about a second to use up."""
OUT_OF_BUDGET = Width(nodes=40, margin=15.0)
