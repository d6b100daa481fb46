"""A known form laid over its picture: a homography, then bent to follow the printed rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box, Table
from scoresheet.scanning.cells import straighten
from scoresheet.scanning.grid import Quads

Points = NDArray[np.float64]

_PIXELS_PER_MM = 3.0
_REACH_MM = 8.0
"""How far a rule may lie from where the homography puts it: more than a curled sheet has shown."""
_STRIP_MM = 22.0
"""Rules are followed in pieces this long: longer than a stroke of handwriting, shorter than a bend."""
_FULL_CONTRAST = 0.06
"""A rule this much darker than the paper counts in full; a blurred hairline still does."""
_SLIP_COST, _DRIFT_COST = 2.5, 0.06
"""In rules found: for each step of 1 mm between rules 1 mm apart, and for each mm of mean displacement."""
_BEND_MM = 55.0
"""The distance over which a sheet's bends change."""
MIN_RULES_MET = 0.6
"""The share of a form's rules that must be found on the page for a registration to be trusted."""


@dataclass(frozen=True, eq=False)
class Registration:
    """Takes a form's millimetres to a page's pixels."""

    homography: Points
    bends: tuple[tuple[Points, Points], ...] = ()
    """For x and for y: places on the form, and the weight of a bump at each."""

    def locate(self, points: Points) -> Points:
        moved = points.astype(np.float64)
        for axis, (places, weights) in enumerate(self.bends):
            moved[:, axis] += _kernel(points, places) @ weights
        return np.asarray(cv2.perspectiveTransform(moved[None], self.homography)[0], np.float64)

    def quads(self, boxes: Sequence[Box]) -> Quads:
        corners = np.array([box.corners() for box in boxes], np.float64).reshape(-1, 2)
        return self.locate(corners).reshape(-1, 4, 2).astype(np.float32)

    def cut(self, grey: NDArray[np.uint8], box: Box, pixels_per_mm: float) -> NDArray[np.uint8]:
        """The box, upright."""
        size = max(1, round(box.width * pixels_per_mm)), max(1, round(box.height * pixels_per_mm))
        return straighten(grey, self.quads([box])[0], (-0.5, -0.5, size[0] - 0.5, size[1] - 0.5), size)


def follow_rules(
    grey: NDArray[np.uint8], start: Registration, table: Table, anchors: Points
) -> tuple[Registration, float]:
    """`start`, bent to the table's rules but held at the anchors, and the share of rules that it meets."""
    area = table.box.inset(-_REACH_MM - 2, -_REACH_MM - 2)
    picture = np.log(start.cut(grey, area, _PIXELS_PER_MM) + np.float32(10))
    cells = table.cells()
    columns = sorted({round(x, 1) for box in (*cells, *table.block_boxes()) for x in (box.x, box.right)})
    columns = [x for x, before in zip(columns, [-np.inf, *columns], strict=False) if x - before > 0.5]
    rows = [table.box.y + row * table.row_height for row in range(table.rows + 1)]
    across = _trace(picture.T, np.array(columns) - area.x, area.height)[:, [1, 0, 2, 3]]
    down = _trace(picture, np.array(rows) - area.y, area.width)
    bends = tuple(_fit(np.add(seen, (area.x, area.y, 0, 0)), anchors) for seen in (across, down))
    return replace(start, bends=bends), float(np.mean(down[:, 3] > 0.5))


def _trace(picture: NDArray[Any], rules: Points, width: float) -> Points:
    """Level rules, strip by strip. Each row: the place along and across, the displacement, the strength."""
    lighter_below = np.clip((np.roll(picture, -2, axis=0) - picture) / _FULL_CONTRAST, -0.5, 4)
    reach = round(_REACH_MM * _PIXELS_PER_MM)
    offsets = np.arange(-reach, reach + 1)
    lines = np.clip(np.rint(rules * _PIXELS_PER_MM - 0.5).astype(int)[:, None] + offsets, 0, len(picture) - 1)
    margin = _REACH_MM + 2
    edges = np.linspace(margin, width - margin, max(2, round((width - 2 * margin) / _STRIP_MM)) + 1)
    steps = ((offsets[:, None] - offsets) / _PIXELS_PER_MM) ** 2 * _SLIP_COST
    seen = []
    for left, right in pairwise(edges):
        strip = lighter_below[:, round(left * _PIXELS_PER_MM) : round(right * _PIXELS_PER_MM)]
        # The share of the strip that is dark tells a rule from writing; the depth finds the rule's middle.
        profile = np.minimum(strip, 1).mean(axis=1) + 0.05 * strip.mean(axis=1)
        gains = profile[lines] - _DRIFT_COST * np.abs(offsets) / _PIXELS_PER_MM / len(rules)
        path = _best_path(gains, [steps / gap for gap in np.diff(rules)])
        found = lines[np.arange(len(rules)), path]
        middle = np.full(len(rules), (left + right) / 2)
        seen.append(np.stack([middle, rules, (found + 0.5) / _PIXELS_PER_MM - rules, profile[found]], axis=1))
    return np.concatenate(seen)


def _best_path(gains: Points, costs: Sequence[Points]) -> list[int]:
    """Viterbi: one state for each row of gains, paying costs[row][state, the state before]."""
    total, origins = gains[0], []
    for gain, cost in zip(gains[1:], costs, strict=True):
        choices = total - cost
        origins.append(choices.argmax(axis=1))
        total = choices.max(axis=1) + gain
    path = [int(total.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _kernel(a: Points, b: Points) -> Points:
    squared = ((a[:, None] - b[None]) ** 2).sum(axis=2) / (2 * _BEND_MM**2)
    return np.asarray(np.exp(-squared) + 4 * np.exp(-squared / 16))


def _fit(seen: Points, anchors: Points) -> tuple[Points, Points]:
    """Kernel regression of the displacements, repeated with less trust in those that disagree."""
    seen = seen[seen[:, 3] > 0.5]
    seen = seen[:: 1 + len(seen) // 150]
    places = np.concatenate([seen[:, :2], anchors])
    shifts = np.concatenate([seen[:, 2], np.zeros(len(anchors))])
    kernel, noise = _kernel(places, places), np.full(len(places), 0.5)
    for _ in range(4):
        weights = np.linalg.solve(kernel + np.diag(noise), shifts)
        noise = 0.03 + 2 * (shifts - kernel @ weights) ** 2
    return places, weights
