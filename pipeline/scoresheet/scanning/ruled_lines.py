"""Moving a column's edge out to its printed rule. The detector can take small writing at a cell's edge for
a number or a clock column, and it works at a size where a faint rule barely shows."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.blocks import Block
from scoresheet.scanning.columns import Floats, smooth
from scoresheet.scanning.finder import Layout

_OUTWARD = np.linspace(-0.3, 1.7, 97)
"""Where a rule is sought: in rows beyond the detected edge."""
_HEIGHTS = np.linspace(-0.36, 0.36, 7)
_LEAST_DEPTH = 12
"""Grey levels by which a rule is darker than the paper beside it, at every one of `_HEIGHTS`."""
_LEAST_SHARE = 0.7
"""The share of rows in which the rule must show, within `_SLACK` rows of one smooth line."""
_SLACK = 0.1
_LEAST_SHORTFALL = 0.15
"""The share of a cell's width that must be missing before it is put back. Folds and curl take less."""


def _at_full_width(block: Block) -> Block:
    """The detector can also end cells where their writing begins or ends, too far from the rule to find it.

    But widths change evenly down a column, and White's cells are as wide as Black's if there is room.
    """
    x, rows = block.edges[..., 0].copy(), np.arange(len(block), dtype=float)

    def even(values: Floats) -> Floats:
        return smooth(values, rows, np.ones(len(rows)), len(rows), len(rows), _SLACK * block.pitch)

    for left, right in x.transpose(1, 2, 0):
        usual = even(right - left)
        lost = np.where(right - left < (1 - _LEAST_SHORTFALL) * usual, usual - (right - left), 0)
        is_left = left - even(left) > even(right) - right
        left -= lost * is_left
        right += lost * ~is_left
    white, black = np.diff(x)[..., 0].T
    lost = np.minimum(black - white, x[:, 1, 0] - x[:, 0, 1])
    x[:, 0, 1] += lost * (np.median(lost / black) > _LEAST_SHORTFALL)
    across = np.diff(block.edges, axis=2)
    return replace(block, edges=block.edges + across / across[..., :1] * (x - block.edges[..., 0])[..., None])


def _ruled_edge(layout: Layout, block: Block, side: int, edge: int, flat: NDArray[np.uint8]) -> Floats:
    """The middles of one edge of a block's White or Black cells."""
    points, pitch = block.edges[:, side, edge], block.pitch
    out = points - block.edges[:, side, 1 - edge]
    width = np.linalg.norm(out, axis=1, keepdims=True)
    out = out / width * pitch
    down = cv2.blur(np.gradient(block.edges.mean((1, 2)), axis=0), (1, 7))
    places = (
        points[:, None, None]
        + down[:, None, None] * _HEIGHTS[:, None, None]
        + out[:, None, None] * _OUTWARD[:, None]
    )
    on_page = layout.on_page(places).reshape(-1, len(_OUTWARD), 2)
    strips = cv2.remap(flat, on_page[..., 0], on_page[..., 1], cv2.INTER_LINEAR, borderValue=(255,))
    depth = cv2.morphologyEx(strips, cv2.MORPH_BLACKHAT, np.ones((1, 11), np.uint8))
    ruled = (
        cv2.dilate(depth, np.ones((1, 3), np.uint8)).reshape(len(block), len(_HEIGHTS), -1).min(1)
        > _LEAST_DEPTH
    )

    # The rule that is sought lies before any column of numbers, and before the far end of the next cell.
    in_line = np.abs(layout.numbers[:, None, 0] - layout.numbers[None, :, 0]) < 0.6 * pitch
    step = (layout.numbers[None, in_line.sum(1) > 0.4 * len(block)] - points[:, None]) / pitch
    beyond = np.where(np.abs(step[..., 1]) < 2.5, (step * out[:, None]).sum(2) / pitch, np.inf)
    limit = np.where(beyond > 0, beyond, np.inf).min(1, initial=np.inf)
    ruled &= np.minimum(limit[:, None], 0.7 * width / pitch) > _OUTWARD
    rows = np.flatnonzero(ruled.any(1))
    if len(rows) < max(_LEAST_SHARE * len(block), 4):
        return points
    x = points[rows, 0] + out[rows, 0] * _OUTWARD[ruled[rows].argmax(1)]
    line = smooth(x, rows.astype(float), np.ones(len(rows)), len(block), 4.0, _SLACK * pitch)
    if (np.abs(line[rows] - x) < _SLACK * pitch).sum() < _LEAST_SHARE * len(block):
        return points
    return np.asarray(points + out * ((line - points[:, 0]) / out[:, 0])[:, None])


def ruled(layout: Layout, flat: NDArray[np.uint8]) -> Layout:
    """The layout with each edge on its rule, where it has one."""
    blocks = []
    for block in map(_at_full_width, layout.blocks):
        edges = [[_ruled_edge(layout, block, side, edge, flat) for edge in (0, 1)] for side in (0, 1)]
        blocks.append(replace(block, edges=np.moveaxis(np.array(edges), 2, 0)))
    return replace(layout, blocks=tuple(blocks))
