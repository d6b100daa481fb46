"""Pairing columns into blocks of rows, and making neighbouring blocks agree."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoresheet.scanning.columns import Column, Floats

_WIDEST_GAP = 4.0
"""Rows. A number and a clock column may stand between a row's two moves."""
_WIDEST_SPLIT = 0.6
"""Rows between the two halves of one cell."""
_LEAST_ROWS = 4
_LEAST_BREAK = 2
"""Rows in which no cell is seen."""
_END_STRENGTH = 0.3
"""The mean strength below which a block's first or last row is taken for a heading or a footer."""
_SAME_PITCH = 0.12
"""The share by which perspective may make the rows of neighbouring blocks differ in height."""
_MOST_UNEVEN = 3
"""Blocks whose ends differ by more rows than this are taken to differ on the form, unless those
rows are faint."""


@dataclass(frozen=True, eq=False)
class Block:
    """Rows of two cells."""

    edges: Floats
    """Rows × 2 cells × 2 edges × 2: as in `Column.edges`."""
    strength: Floats
    """The mean of each row's two cells."""

    def __len__(self) -> int:
        return len(self.edges)

    @property
    def pitch(self) -> float:
        return float(np.median(np.diff(self.edges[..., 1].mean((1, 2)))))

    def rows(self, start: int, stop: int) -> Block:
        """The rows from `start` up to `stop`. Rows beyond either end are extrapolated."""
        wanted = np.arange(start, stop)
        nearest = np.clip(wanted, 0, len(self) - 1)
        span = min(3, len(self) - 1)
        steps = (self.edges[span] - self.edges[0]) / span, (self.edges[-1] - self.edges[-1 - span]) / span
        beyond = (wanted - nearest)[:, None, None, None]
        edges = self.edges[nearest] + beyond * np.where(beyond < 0, *steps)
        return Block(edges, self.strength[nearest] * (wanted == nearest))

    def parts(self) -> list[Block]:
        """The runs of rows that were seen. What lies between may be a thumb, or the next sheet's header."""
        seen = np.flatnonzero(self.strength > _END_STRENGTH / 2)
        runs = np.split(seen, np.flatnonzero(np.diff(seen) > _LEAST_BREAK) + 1)
        return [self.rows(run[0], run[-1] + 1) for run in runs if len(run) >= _LEAST_ROWS]

    def row_beside(self, left: Block) -> int | None:
        """The row, perhaps before the first, that is level with the first of the block to the left."""
        shift, gap, _ = _row_shift(left.edges[:, 1], self.edges[:, 0], left.pitch)
        return shift if abs(gap) < _WIDEST_GAP else None

    def quads(self) -> Floats:
        """The cells' corners, in the order of play."""
        half = np.gradient(self.edges, axis=0) / 2
        top, bottom = self.edges - half, self.edges + half
        return np.stack([top[:, :, 0], top[:, :, 1], bottom[:, :, 1], bottom[:, :, 0]], 2).reshape(-1, 4, 2)


def _row_shift(left: Floats, right: Floats, pitch: float) -> tuple[int, float, int]:
    """What to add to a left row to get its right row, the gap between them, and the rows that agree."""
    along = left[:, 1] - left[:, 0]
    along = along / np.linalg.norm(along, axis=1, keepdims=True)
    step = right[None, :, 0] - left[:, None, 1]
    gap = (step * along[:, None]).sum(2)
    off = np.abs(step[..., 1] * along[:, None, 0] - step[..., 0] * along[:, None, 1])
    rows = np.flatnonzero(off.min(1) < 0.5 * pitch)
    if not len(rows):
        return 0, np.inf, 0
    partners = off.argmin(1)[rows]
    shifts, votes = np.unique(partners - rows, return_counts=True)
    return int(shifts[votes.argmax()]), float(np.median(gap[rows, partners])) / pitch, int(votes.max())


def _pair_score(left: Column, right: Column) -> float:
    _, gap, rows = _row_shift(left.edges, right.edges, left.pitch)
    unlike = abs(np.log(left.width / right.width))
    if not -1.2 < gap < _WIDEST_GAP or rows < _LEAST_ROWS - 1 or abs(np.log(left.pitch / right.pitch)) > 0.25:
        return -1.0
    seen = np.sqrt(left.strength.sum() * right.strength.sum()) * rows / min(len(left), len(right))
    return float(seen * (0.6 + (1 - left.black) + right.black - min(unlike, 0.5) - 0.05 * max(gap, 0)))


def _join(left: Column, right: Column) -> Block:
    """The shorter column's missing cells follow the longer, as far from it as in the nearest whole row."""
    shift = _row_shift(left.edges, right.edges, left.pitch)[0]
    rows = np.arange(min(0, -shift), max(len(left), len(right) - shift))
    whole = np.clip(rows, max(0, -shift), min(len(left), len(right) - shift) - 1)
    apart = right.edges[whole + shift] - left.edges[whole]
    seen = []
    for column, index in ((left, rows), (right, rows + shift)):
        inside = np.clip(index, 0, len(column) - 1)
        seen.append((column.edges[inside], column.strength[inside] * (inside == index), inside == index))
    (white, white_strength, has_white), (black, black_strength, has_black) = seen
    white = np.where(has_white[:, None, None], white, black - apart)
    black = np.where(has_black[:, None, None], black, white + apart)
    return Block(np.stack([white, black], 1), (white_strength + black_strength) / 2)


def _completed(column: Column, is_black: bool) -> Block:
    """A block for a column whose partner is hidden or cut off by the frame."""
    across = (column.edges[:, 1] - column.edges[:, 0])[:, None]
    pair = [column.edges - across, column.edges] if is_black else [column.edges, column.edges + across]
    return Block(np.stack(pair, 1), column.strength * 0.6)


def _trimmed(block: Block) -> Block | None:
    firm = np.flatnonzero(block.strength > min(_END_STRENGTH, 0.5 * float(np.median(block.strength))))
    return block.rows(firm[0], firm[-1] + 1) if len(firm) >= _LEAST_ROWS else None


def pair_columns(columns: list[Column]) -> list[Block]:
    """The blocks, from left to right: the pairing of neighbouring columns that the detector supports best."""
    best: list[tuple[float, tuple[tuple[int, int], ...]]] = [(0.0, ())]
    for right in range(len(columns)):
        options = [best[right]]
        for left in range(max(0, right - 3), right):
            score = _pair_score(columns[left], columns[right])
            options.append((best[left][0] + score, (*best[left][1], (left, right))))
        best.append(max(options))
    pairs = dict(best[-1][1])
    if not pairs:
        return []
    found = {left: _join(columns[left], columns[right]) for left, right in pairs.items()}
    main = columns[max(found, key=lambda left: found[left].strength.sum())]
    for index, column in enumerate(columns):
        free = not any(left <= index <= right for left, right in pairs.items())
        alike = (
            abs(np.log(column.width / main.width)) < 0.2 and column.strength.sum() > 0.7 * main.strength.sum()
        )
        if free and alike and (index > min(pairs) or column.black > 0.5):
            room = _row_shift(columns[index - 1].edges, column.edges, column.pitch)[1] if index else np.inf
            found[index] = _completed(column, column.black > 0.5 and room * column.pitch > 0.7 * column.width)
    most = max(block.strength.sum() for block in found.values())
    blocks = [_trimmed(found[index]) for index in sorted(found) if found[index].strength.sum() > 0.15 * most]
    return _levelled([block for block in blocks if block and abs(np.log(block.pitch / main.pitch)) < 0.4])


def joined_halves(blocks: Sequence[Block]) -> list[Block]:
    """The blocks that there are if each of these is really one column, whose writing has a gap down it."""
    gaps = (np.median(block.edges[:, 1, 0, 0] - block.edges[:, 0, 1, 0]) / block.pitch for block in blocks)
    if len(blocks) % 2 or any(gap > _WIDEST_SPLIT for gap in gaps):
        return []
    return pair_columns([Column(_outer_edges(one), one.strength, n % 2) for n, one in enumerate(blocks)])


def _outer_edges(block: Block) -> Floats:
    """Where a row was miscounted in one half, the two are out of step, and the more even half is followed."""
    halves, across = block.edges, block.edges[:, :, 1] - block.edges[:, :, 0]
    outer, slope = np.stack([halves[:, 0, 0], halves[:, 1, 1]], 1), np.median(across[..., 1] / across[..., 0])
    rise = outer[:, 1, 1] - outer[:, 0, 1] - slope * (outer[:, 1, 0] - outer[:, 0, 0])
    if np.ptp(rise) > block.pitch / 2:
        uneven = int(np.diff(halves[..., 1].mean(2), axis=0).std(0).argmax())
        outer[:, uneven, 1] += rise * (1 - 2 * uneven)
    return outer


def _levelled(blocks: list[Block]) -> list[Block]:
    """Give blocks that nearly agree the same first and last rows: those that the blocks together support."""
    if len(blocks) < 2:
        return blocks
    tops = [0]
    for left, right in itertools.pairwise(blocks):
        shift, gap, _ = _row_shift(left.edges[:, 1], right.edges[:, 0], left.pitch)
        # Rows cannot be followed that far, nor from one hand-drawn block to the next.
        if gap > _WIDEST_GAP or abs(np.log(left.pitch / right.pitch)) > _SAME_PITCH:
            return blocks
        tops.append(tops[-1] - shift)
    starts = np.array(tops) - min(tops)
    stops = starts + [len(block) for block in blocks]
    support = np.zeros((len(blocks), stops.max()))
    for row, block, start in zip(support, blocks, starts, strict=True):
        row[start : start + len(block)] = block.strength
    firm = np.flatnonzero(support.mean(0) > 0.35 * np.median(support.mean(0)))
    first, last = firm[0], firm[-1] + 1
    levelled = []
    for block, start, stop in zip(blocks, starts, stops, strict=True):
        typical = np.median(block.strength)
        above, below = block.strength[: max(0, first - start)], block.strength[max(0, last - start) :]
        top = (
            first if abs(first - start) <= _MOST_UNEVEN or above.sum() < 0.6 * typical * len(above) else start
        )
        bottom = (
            last if abs(last - stop) <= _MOST_UNEVEN or below.sum() < 0.6 * typical * len(below) else stop
        )
        levelled.append(block.rows(top - start, bottom - start) if bottom - top >= _LEAST_ROWS else block)
    return levelled
