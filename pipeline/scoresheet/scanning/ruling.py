"""A page's long straight lines, which tell the kinds of paper that the detector has never seen."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.columns import Floats

Picture = NDArray[np.uint8]

_SIDE = 1000
"""Pixels: the page's length while its lines are measured. The lengths below are in those pixels."""
_STRAIGHT, _LEAST_LINE = 35, 110
"""A line is straight for longer than any letter is, and goes on for several rows."""
_WIDEST_LINE = 11
_LINE_DEPTH = 10
"""Grey levels below the paper."""
_EVEN = 0.12
"""The share by which gaps that are printed alike may differ."""
_LEAST_EVEN_GAPS = 5
"""One row's two cells have as many, if they are of five boxes each."""
_FEW_LINES = 5
_SQUARISH = 1.7
"""Boxes for characters are no longer than this, for their breadth. A move's cell is at least 2.2."""
_HEAVY = 1.35
"""A line with so many times the usual ink parts two moves, and not two characters."""


@dataclass(frozen=True, eq=False)
class Lines:
    """The lines of one direction, in a small view of the page that is turned so that they stand upright."""

    depth: Picture
    """Grey levels below the paper, of the lines alone."""
    to_page: Floats
    """An affine map."""

    @cached_property
    def _gaps(self) -> list[NDArray[np.intp]]:
        """From line to line, along some paths across the view."""
        return [np.diff(np.flatnonzero(row[1:] > row[:-1])) for row in self.depth[::16] > 0]

    @cached_property
    def even_gaps(self) -> NDArray[np.intp]:
        """The gaps that are as wide as those on both sides, along a path that has many."""
        paths = []
        for gaps in self._gaps:
            alike = np.abs(np.diff(gaps)) <= 1 + _EVEN * gaps[1:]
            paths.append(gaps[1:-1][alike[1:] & alike[:-1]])
        return sorted(paths, key=len)[len(paths) * 5 // 6]

    @property
    def count(self) -> float:
        """Of the lines that a path through the middle of the table crosses, roughly."""
        return float(np.quantile([len(gaps) + 1 for gaps in self._gaps], 0.7))


class Ruling:
    """The lines of a flattened page in their two directions."""

    def __init__(self, flat: Picture) -> None:
        self._flat, self._scale = flat, _SIDE / max(flat.shape)
        step = max(1, min(int(1 / self._scale), *flat.shape))
        height, width = (side // step for side in flat.shape)
        small = cv2.resize(
            flat[: height * step, : width * step], (width, height), interpolation=cv2.INTER_AREA
        )
        turn, size = turned((width, height), _slant(np.asarray(small)), self._scale * step)
        view = cv2.warpAffine(small, turn, size, borderMode=cv2.BORDER_CONSTANT, borderValue=(255,))
        to_page = cv2.invertAffineTransform(turn) * step + [0, 0, (step - 1) / 2]
        on_its_side = to_page @ np.array([[0, -1, size[0] - 1], [1, 0, 0], [0, 0, 1]])
        self.directions = (
            Lines(_upright_lines(np.asarray(view)), np.asarray(to_page, float)),
            Lines(_upright_lines(np.ascontiguousarray(np.rot90(view))), on_its_side),
        )

    @property
    def is_squared(self) -> bool:
        """A form with a box for each character, or squared paper."""
        if min(len(lines.even_gaps) for lines in self.directions) < _LEAST_EVEN_GAPS:
            return False
        narrow, wide = sorted(float(np.median(lines.even_gaps)) for lines in self.directions)
        return wide < _SQUARISH * narrow

    @property
    def plain_rules(self) -> Lines | None:
        """The rules of what may be lined paper: few lines cross them but its edges and its margin."""
        rules, others = sorted(self.directions, key=lambda lines: -len(lines.even_gaps))
        return rules if len(rules.even_gaps) >= _LEAST_EVEN_GAPS - 1 and others.count <= _FEW_LINES else None

    def without_dividers(self, direction: int) -> Picture:
        """The page less its light lines of one direction. Heavy lines and the table's edges stay."""
        lines, others = self.directions[direction], self.directions[1 - direction]
        labels, lengths, _ = components(lines.depth > 0)
        weights = np.bincount(labels.ravel(), lines.depth.ravel()) / lengths
        # At the table's edge, the lines that cross go on to one side only.
        crossing = np.rot90(others.depth, 1 if direction else -1) > 0
        left, right = (
            np.bincount(labels[np.roll(crossing, shift, 1)], minlength=len(lengths))
            for shift in (_WIDEST_LINE, -_WIDEST_LINE)
        )
        usual = np.median(np.repeat(weights[1:], lengths[1:]))
        light = (weights < _HEAVY * usual) & (np.minimum(left, right) > 0.4 * np.maximum(left, right))
        light[0] = False
        dividers = cv2.dilate(light[labels].view(np.uint8), np.ones((3, 3), np.uint8))
        on_page = cv2.warpAffine(dividers, lines.to_page, self._flat.shape[::-1], flags=cv2.INTER_NEAREST)
        # Closing along the rows takes out a thin line, and keeps the strokes and rules that cross it.
        reach = lines.to_page[:, 0] * _WIDEST_LINE / 3
        centre = int(np.abs(reach).max()) + 1
        kernel = np.zeros((2 * centre + 1,) * 2, np.uint8)
        start, end = np.rint([centre - reach, centre + reach]).astype(int).tolist()
        cv2.line(kernel, start, end, (1,))
        return np.where(on_page, cv2.morphologyEx(self._flat, cv2.MORPH_CLOSE, kernel), self._flat)


def turned(size: tuple[int, ...], degrees: float, scale: float) -> tuple[Floats, tuple[int, int]]:
    """The affine map that turns and scales a picture, and the width and height that then hold it."""
    matrix = np.asarray(cv2.getRotationMatrix2D((0, 0), degrees, scale), float)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size @ matrix[:, :2].T
    matrix[:, 2] = -corners.min(0)
    width, height = np.ceil(np.ptp(corners, axis=0)).astype(int).tolist()
    return matrix, (max(width, 1), max(height, 1))


def components(marked: NDArray[np.bool_]) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
    """Each pixel's label, and each label's height and area. Label 0 is what is not marked."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(marked.view(np.uint8))
    heights, areas = np.asarray(boxes[:, [cv2.CC_STAT_HEIGHT, cv2.CC_STAT_AREA]].T, np.int32)
    return np.asarray(labels, np.int32), heights, areas


def _slant(small: Picture) -> float:
    """Degrees, from -45 to 45: the mean of four times each edge's angle joins the two directions."""
    half = cv2.GaussianBlur(small, (0, 0), 1.5)[::2, ::2]
    across, down = (cv2.Scharr(half, cv2.CV_32F, *way).ravel() for way in ((1, 0), (0, 1)))
    edges = (across + 1j * down)[across**2 + down**2 > 100**2]
    return float(np.degrees(np.angle((edges**4 / np.abs(edges) ** 3).sum())) / 4)


def _upright_lines(view: Picture) -> Picture:
    depth = cv2.morphologyEx(view, cv2.MORPH_BLACKHAT, np.ones((1, _WIDEST_LINE), np.uint8))
    # Perspective leaves a slant of a few degrees, and a line that crosses leaves a gap.
    depth = cv2.dilate(depth, np.ones((1, 3), np.uint8))
    grain = np.median(depth[::8, ::8])
    for operation, length in ((cv2.MORPH_OPEN, 9), (cv2.MORPH_CLOSE, 7), (cv2.MORPH_OPEN, _STRAIGHT)):
        depth = cv2.morphologyEx(depth, operation, np.ones((length, 1), np.uint8))
    labels, lengths, _ = components(depth > _LINE_DEPTH + grain)
    long = lengths >= _LEAST_LINE
    long[0] = False
    return np.asarray(depth * long[labels], np.uint8)
