"""Linking the detector's cells into columns. Each link is local, so a column follows folds and curl."""

from dataclasses import dataclass
from itertools import dropwhile

import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.detector import Detections

Floats = NDArray[np.float64]
_LONGEST_GAP = 9
"""Rows. A finger, glare or a signature can hide this many cells of a column."""
_LEAST_CELLS = 3
_MOST_BARE = 0.97
"""A first column is none if this share of its cells shows nothing."""


@dataclass(frozen=True, eq=False)
class Column:
    """Cells from the top down. A cell that was filled in, not seen, has a strength of 0."""

    edges: Floats
    """Cells × 2 × 2: x and y of the middles of each cell's left and right edges."""
    strength: Floats
    black: float
    """The probability that this is the second column of a pair."""

    def __len__(self) -> int:
        return len(self.edges)

    @property
    def centres(self) -> Floats:
        return np.asarray(self.edges.mean(1))

    @property
    def pitch(self) -> float:
        return float(np.median(np.diff(self.centres[:, 1])))

    @property
    def width(self) -> float:
        return float(np.median(self.edges[:, 1, 0] - self.edges[:, 0, 0]))


def _chains(marks: Detections) -> list[list[int]]:
    """Join each cell to the one below it, nearest and likest first."""
    centre, width = marks.centre, marks.width
    step = centre[None] - centre[:, None]
    rows = step[..., 1] / ((marks.height[None] + marks.height[:, None]) / 2)
    aside = np.abs(step[..., 0]) / np.maximum(width[None], width[:, None])
    unlike = np.abs(np.log(width[None] / width[:, None])) + np.abs(
        np.log(marks.height[None] / marks.height[:, None])
    )
    weak = 1 - np.minimum(marks.strength[None], marks.strength[:, None])
    possible = (rows > 0.6) & (rows < _LONGEST_GAP) & (aside < 0.3 + 0.02 * rows) & (unlike < 0.55)
    cost = np.abs(rows - 1) + 2 * aside + unlike + 0.3 * weak
    below: dict[int, int] = {}
    taken: set[int] = set()
    for upper, lower in np.argwhere(possible)[np.argsort(cost[possible], kind="stable")].tolist():
        if upper not in below and lower not in taken:
            below[upper] = lower
            taken.add(lower)
    chains = [[top] for top in below if top not in taken]
    for chain in chains:
        while chain[-1] in below:
            chain.append(below[chain[-1]])
    return chains


def _without_strays(chain: list[int], marks: Detections) -> list[int]:
    """Drop a few cells that hang on across a gap: header and footer fields can look like cells."""
    gaps = np.diff(marks.centre[chain, 1]) / np.median(marks.height[chain]) > 1.55
    runs = np.split(np.array(chain), np.flatnonzero(gaps) + 1)
    solid = [index for index, run in enumerate(runs) if (marks.strength[run] ** 2).sum() > 0.8]
    return np.concatenate(runs[solid[0] : solid[-1] + 1]).tolist() if solid else []


def smooth(values: Floats, rows: Floats, weights: Floats, count: int, reach: float, slack: float) -> Floats:
    """Values at rows 0 to count - 1, from local lines that ignore points more than about `slack` off."""
    offsets = rows[None] - np.arange(count)[:, None]
    near = weights / (1 + (offsets / reach) ** 2) ** 3
    trust = np.ones(len(rows))
    for _ in range(3):
        w = near * trust
        w /= w.sum(1, keepdims=True)
        mean_offset, mean = (w * offsets).sum(1), w @ values
        spread = offsets - mean_offset[:, None]
        slope = (w * spread) @ values / ((w * spread**2).sum(1) + 1e-9)
        fitted = mean - slope * mean_offset
        trust = 1 / (1 + ((values - fitted[rows.astype(int)]) / slack) ** 2)
    return np.asarray(fitted)


def _column(chain: list[int], marks: Detections) -> Column:
    steps, heights = np.diff(marks.centre[chain, 1]), marks.height[chain]
    steps = steps / ((heights[1:] + heights[:-1]) / 2)
    single = steps[steps < 1.5]
    counts = np.maximum(np.rint(steps / (np.median(single) if len(single) else 1)), 1)
    rows = np.concatenate([[0], np.cumsum(counts)])
    count, weights, height = int(rows[-1]) + 1, marks.strength[chain] ** 2, float(np.median(heights))
    edges = np.empty((count, 2, 2))
    for side, points in enumerate((marks.left[chain], marks.right[chain])):
        edges[:, side, 0] = smooth(points[:, 0], rows, weights, count, 6.0, 0.15 * height)
        edges[:, side, 1] = smooth(points[:, 1], rows, weights, count, 2.2, 0.15 * height)
    strength = np.zeros(count)
    strength[rows.astype(int)] = marks.strength[chain]
    return Column(edges, strength, float(np.average(marks.black[chain], weights=weights)))


def _overlaps(weaker: Column, stronger: Column) -> bool:
    apart = np.abs(weaker.centres[:, None] - stronger.centres[None])
    reach = (0.3 * (weaker.width + stronger.width), 0.6 * stronger.pitch)
    return bool(np.any(np.all(apart < reach, axis=2), axis=1).mean() > 0.5)


def link_columns(marks: Detections) -> list[Column]:
    """The columns of cells, from left to right."""
    chains = [_without_strays(chain, marks) for chain in _chains(marks)]
    found = {_column(chain, marks): chain for chain in chains if len(chain) >= _LEAST_CELLS}
    columns: list[Column] = []
    for column in sorted(found, key=lambda column: -column.strength.sum()):
        if column.pitch > 1 and not any(_overlaps(column, other) for other in columns):
            columns.append(column)
    if not columns:
        return []
    # Columns lean in a tilted photo, so their order is taken at one height.
    (x0, y0), (x1, y1) = columns[0].centres[[0, -1]]
    columns.sort(key=lambda column: float(column.centres.mean(0) @ (1, -(x1 - x0) / (y1 - y0))))
    # Where rules may have vanished in a scan, the detector can see a column in the margin beside the numbers.
    return list(dropwhile(lambda column: marks.is_bare[found[column]].mean() >= _MOST_BARE, columns))
