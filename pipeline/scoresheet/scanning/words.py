"""The lines of writing on lined paper, which has no cells, cut into pieces wherever the pen was lifted."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.columns import Floats
from scoresheet.scanning.grid import Quads
from scoresheet.scanning.ruling import Lines, Picture, components, turned

_ROW = 36
"""Pixels from line to line, in the view that is cut up. All other lengths are in rows."""
_BLUR = 1.3, 0.18
"""Across and down: so blurred, a line of writing is one ridge."""
_LEAST_RIDGE = 0.008
_RIM = 0.5
_DEEPEST_SHADOW = 0.38
"""What has less than this share of the paper's brightness is the table."""
_BAND = 0.3
"""Either side of a ridge. The tails of the lines above and below seldom come so near."""
_INK_SHARE, _FAINTEST_INK = 0.4, 22
"""Ink is this share as deep as the deepest, and at least so many grey levels."""
_LEAST_PIECE = 0.016
"""In square rows: more than a full stop."""
_WRITING_DEPTH = 0.55
"""How far below a cell's top the reader expects the middle of its writing."""


@dataclass(frozen=True, eq=False)
class Pieces:
    """Letters and joined runs of letters, line after line from the left. Places are in rows."""

    left: Floats
    right: Floats
    y: Floats
    line: NDArray[np.intp]
    to_page: Floats
    """An affine map."""

    def __len__(self) -> int:
        return len(self.left)

    @property
    def gaps(self) -> Floats:
        """Before each piece and after the last. The end of a line is an endless gap."""
        between = np.where(np.diff(self.line), np.inf, self.left[1:] - self.right[:-1])
        return np.concatenate([[np.inf], between, [np.inf]])

    def upside_down(self) -> Self:
        flipped = (-values[::-1] for values in (self.right, self.left, self.y))
        return replace(
            self,
            **dict(zip(("left", "right", "y"), flipped, strict=True)),
            line=-self.line[::-1],
            to_page=self.to_page * (-1, -1, 1),
        )

    def cells(self, boxes: Floats) -> Quads:
        """On the page, from each cell's left, its right and the height of its writing."""
        left, right, y = boxes.T
        top = y - _WRITING_DEPTH
        points = np.array([(left, top), (right, top), (right, top + 1), (left, top + 1)]).transpose(2, 0, 1)
        return np.asarray(points @ self.to_page[:, :2].T + self.to_page[:, 2], np.float32)


def find_pieces(grey: Picture, flat: Picture, rules: Lines) -> Pieces:
    """The writing along these rules, one way up or the other."""
    along = rules.to_page[:, 1]
    row = float(np.median(rules.even_gaps) * np.linalg.norm(along))
    to_view, size = turned(flat.shape[::-1], float(np.degrees(np.arctan2(along[1], along[0]))), _ROW / row)
    smooth = cv2.blur(flat, (max(2, round(row / _ROW * 1.5)),) * 2)
    view = np.asarray(cv2.warpAffine(smooth, to_view, size, borderValue=(255,)), np.uint8)
    ink = _ink(view, _on_paper(np.asarray(cv2.warpAffine(grey, to_view, size), np.uint8), rules, to_view))
    found = [
        (start / _ROW, stop / _ROW, float(ridge[(start + stop) // 2]) / _ROW, line)
        for line, ridge in enumerate(_ridges(ink))
        for start, stop in _inked_spans(ink, ridge)
    ]
    left, right, y, lines = np.array(found).reshape(-1, 4).T
    return Pieces(
        left,
        right,
        y,
        lines.astype(np.intp),
        np.asarray(cv2.invertAffineTransform(to_view) * (_ROW, _ROW, 1), float),
    )


def _on_paper(grey: Picture, rules: Lines, to_view: Floats) -> NDArray[np.bool_]:
    """Where the long rules are, less a rim: the table's grain can look like writing."""
    labels, lengths, _ = components(rules.depth > 0)
    lengths[0] = 0
    hull = cv2.convexHull(cv2.findNonZero((lengths > lengths.max() / 2)[labels].view(np.uint8)))
    in_view = cv2.transform(cv2.transform(hull.astype(float), rules.to_page), to_view).astype(np.int32)
    ruled = cv2.fillConvexPoly(np.zeros_like(grey), in_view, (1,))
    light = cv2.blur(grey, (_ROW, _ROW))
    is_lit = light > _DEEPEST_SHADOW * np.quantile(light[ruled > 0], 0.9)
    ruled = cv2.dilate(ruled, np.ones((2 * _ROW, 1), np.uint8)) * is_lit
    return np.asarray(cv2.erode(ruled, np.ones((1, round(2 * _RIM * _ROW)), np.uint8)) > 0)


def _ink(view: Picture, on_paper: NDArray[np.bool_]) -> Picture:
    depth = cv2.subtract(np.full_like(view, np.median(view[on_paper])), view)
    for thickness, length in (((3, 1), (1, round(1.3 * _ROW))), ((1, 3), (2 * _ROW, 1))):
        thick = cv2.dilate(depth, np.ones(thickness, np.uint8))
        depth = cv2.subtract(depth, cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(length, np.uint8)))
    least = max(_INK_SHARE * float(np.quantile(depth[on_paper], 0.999)), _FAINTEST_INK)
    labels, _, areas = components((depth > least) & on_paper)
    kept = areas > _LEAST_PIECE * _ROW**2 / 2
    kept[0] = False
    return np.asarray(kept[labels], np.uint8)


def _ridges(ink: Picture) -> list[Floats]:
    """For each line of writing, from the top: its height at each x, or NaN where it has none."""
    step, width = 3, ink.shape[1]
    small = cv2.blur(ink.astype(np.float32), (step, step))[1::step, 1::step]
    blurred = cv2.GaussianBlur(small, (0, 0), _BLUR[0] * _ROW / step, sigmaY=_BLUR[1] * _ROW / step)
    highest = cv2.dilate(blurred, np.ones((_ROW // step // 2 + 1, 1), np.uint8))
    crest = ((blurred >= highest) & (blurred > _LEAST_RIDGE)).view(np.uint8)
    _, labels = cv2.connectedComponents(cv2.dilate(crest, np.ones((2, 2), np.uint8)))
    ys, xs = np.nonzero(crest)
    lines: list[Floats] = []
    for label in dict.fromkeys(labels[ys, xs][np.argsort(xs, kind="stable")].tolist()):
        x, y = (step * values[labels[ys, xs] == label] + 1.0 for values in (xs, ys))
        if np.ptp(x) < _ROW:
            continue
        # A straight line or a bow: the crest itself rises and falls with each capital and tail.
        span = np.arange(int(x.min()), min(int(x.max()) + 1, width))
        curve = np.polynomial.Polynomial.fit(x, y, 1 + (np.ptp(x) > 10 * _ROW))(span)
        ends = ((np.flatnonzero(np.isfinite(line))[-1], index) for index, line in enumerate(lines))
        apart, nearest = min(
            (
                (abs(lines[index][end] - curve[np.clip(end - span[0], 0, len(span) - 1)]), index)
                for end, index in ends
            ),
            default=(np.inf, 0),
        )
        if apart > _ROW / 2:
            nearest = len(lines)
            lines.append(np.full(width, np.nan))
        lines[nearest][span] = np.where(np.isnan(lines[nearest][span]), curve, lines[nearest][span])
    return sorted(lines, key=lambda line: line[np.isfinite(line)][0])


def _inked_spans(ink: Picture, ridge: Floats) -> list[tuple[int, int]]:
    xs = np.flatnonzero(np.isfinite(ridge))
    band = np.arange(-round(_BAND * _ROW), round(_BAND * _ROW) + 1)[:, None]
    profile = np.zeros(len(ridge), int)
    profile[xs] = ink[np.clip(ridge[xs].astype(int) + band, 0, len(ink) - 1), xs].sum(0)
    spans = np.flatnonzero(np.diff(profile > 0, prepend=False, append=False)).reshape(-1, 2).tolist()
    return [(start, stop) for start, stop in spans if profile[start:stop].sum() > _LEAST_PIECE * _ROW**2]
