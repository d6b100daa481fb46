"""Finding the grid of a form that has never been seen: which way up, how large, and then each cell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.blocks import Block, pair_columns
from scoresheet.scanning.columns import Column, Floats, link_columns
from scoresheet.scanning.detector import ROW, Detections, detect
from scoresheet.scanning.grid import Grid, Quads

_GLANCES = ((720, 0), (260, 0), (720, 90), (260, 90), (1400, 0), (1400, 90), (720, 45), (720, -45))
"""The page's length in pixels and its turn in degrees, in the order tried, until rows show clearly."""
_CLEAR_GLANCE, _LEAST_GLANCE = 3.5, 0.4
"""The clarity that is looked into at once, and the least that is at all. A cell seen well adds about 0.45."""
_GLANCED_ROW = 15
"""Pixels: enough to tell that there are rows."""
_WIDEST_CELL, _LEAST_ROW = 105, 14
"""Pixels. The detector must see both ends of a cell at once, so a form with wide cells is viewed smaller."""
_USUAL_ROWS = 7
"""A grid with fewer rows is tried last: part of a page that lies on its side can look like one."""
_MOST_STARTS = 3
_ZOOMS: tuple[float, ...] = (1.0, 1.25)
_AROUND = 22
"""Rows of page, around the cells that a glance found, that the close look takes in."""
_LONGEST_VIEW = 2000
_BORDER = 24
"""Pixels of white around a view: in training, a page that is cut off ends in white."""
_LEAST_STRENGTH = 0.35


@dataclass(frozen=True, eq=False)
class Layout:
    """A hypothesis of a page's grid, in a view where the rows are level and `ROW` pixels high."""

    blocks: tuple[Block, ...]
    numbers: Floats
    """The centres of the printed move numbers."""
    to_page: Floats
    first_number: int | None = None
    runs_across: bool = False
    """Whether the next move is in the next block, and not in the next row."""
    is_one_table: bool = False

    @property
    def strength(self) -> float:
        """How sure the detector is of the cells, from 0 to 1."""
        return float(np.concatenate([block.strength for block in self.blocks]).mean())

    def on_page(self, quads: Floats) -> Quads:
        return np.asarray(_mapped(quads, self.to_page), np.float32)

    def grid(self) -> Grid:
        cells = self.on_page(np.concatenate([block.quads() for block in self.blocks]))
        grid = Grid(cells, tuple(map(len, self.blocks)), self.first_number, is_one_table=self.is_one_table)
        if not self.runs_across:
            return grid
        across = cells.reshape(len(self.blocks), -1, 2, 4, 2).swapaxes(0, 1).reshape(-1, 4, 2)
        return replace(grid, cells=across, block_rows=(1,) * (len(cells) // 2), printed=grid)


def _mapped(points: Floats, matrix: Floats) -> Floats:
    return np.asarray(
        cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(float), matrix), float
    ).reshape(points.shape)


def _turn(degrees: float, scale: float) -> Floats:
    return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, scale), (0, 0, 1)]).astype(float)


def _corners(low: Floats, high: Floats) -> Floats:
    return np.array([low, (high[0], low[1]), high, (low[0], high[1])], float)


def _clarity(columns: list[Column]) -> float:
    """The fourth power keeps many faint cells, which cloth or wood grain can give, below a few clear ones."""
    return sum(float((column.strength**4).sum()) for column in columns)


def _pitch(columns: list[Column]) -> float:
    """The row height of the clearer half of the cells."""
    ordered = sorted(columns, key=lambda column: column.pitch)
    weights = np.cumsum([_clarity([column]) for column in ordered])
    return ordered[int(np.searchsorted(weights, weights[-1] / 2))].pitch


class Finder:
    """Looks for the grid on one flattened page. Given a `row` in pixels, it tries no other size."""

    def __init__(self, flat: NDArray[np.uint8], row: float | None = None) -> None:
        self._row = row
        self._halvings = [flat]
        self._page = _corners(np.zeros(2), np.array(flat.shape[::-1], float))

    def layouts(self, corners: Floats | None = None) -> Iterator[Layout]:
        """Hypotheses, likeliest first: the detector cannot tell up from down, so each is also tried inverted.

        `corners` are the grid's, clockwise from the writer's top left.
        """
        starts = islice(self._glances(), _MOST_STARTS) if corners is None else self._within(corners)
        turns = (0, 180) if corners is None else (0,)
        scraps, zooms = [], _ZOOMS
        for to_view, region in starts:
            whole = False
            for zoom, turn in product(zooms, turns):
                layout = self._look(_turn(turn, zoom) @ to_view, region)
                if layout and sum(map(len, layout.blocks)) >= _USUAL_ROWS:
                    whole = True
                    yield layout
                elif layout:
                    scraps.append(layout)
            zooms = zooms[:1] if whole else zooms
        yield from scraps[: len(turns)]

    def shows_rows(self) -> bool:
        """Whether a glance finds any."""
        return next(self._glances(), None) is not None

    def _view(self, to_view: Floats, region: Floats) -> tuple[Detections, Floats]:
        """The marks in a view of `region`, and the map from that view to the page."""
        seen = _mapped(region, to_view)
        size = np.minimum(np.ptp(seen, axis=0) + 2 * _BORDER, _LONGEST_VIEW)
        shift = np.eye(3)
        shift[:2, 2] = size / 2 - (seen.min(0) + seen.max(0)) / 2
        to_page = np.linalg.inv(shift @ to_view)
        # Sample at twice the size from a page halved to about that, so that thin rules survive.
        shrink = np.sqrt(
            cv2.contourArea(region.astype(np.float32)) / max(cv2.contourArea(seen.astype(np.float32)), 1)
        )
        level = int(max(0, np.floor(np.log2(max(shrink, 1e-3) / 1.4))))
        while len(self._halvings) <= level:
            last = self._halvings[-1]
            half = (max(1, last.shape[1] // 2), max(1, last.shape[0] // 2))
            self._halvings.append(
                np.asarray(cv2.resize(last[: half[1] * 2, : half[0] * 2], half, interpolation=cv2.INTER_AREA))
            )
        centred = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        sample = np.linalg.inv(centred) @ _turn(0, 0.5**level) @ to_page @ _turn(0, 0.5) @ centred
        width, height = size.astype(int).tolist()
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        fine = cv2.warpPerspective(
            self._halvings[level], sample, (2 * width, 2 * height), flags=flags, borderValue=(255,)
        )
        return detect(
            np.asarray(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA))
        ), np.asarray(to_page)

    def _glances(self) -> Iterator[tuple[Floats, Floats]]:
        """Maps to views with level rows of the right height, each with the region that holds the rows."""
        unclear, glances = [], [(side / self._page.max(), degrees) for side, degrees in _GLANCES]
        if self._row:
            glances = [(_GLANCED_ROW / self._row, degrees) for degrees in (0, 90)]
        for scale, degrees in glances:
            marks, to_page = self._view(_turn(degrees, scale), self._page)
            columns = link_columns(marks)
            if (clarity := _clarity(columns)) > _CLEAR_GLANCE:
                yield self._start(columns, to_page, scale)
            elif clarity > _LEAST_GLANCE and not self._row:
                unclear.append((clarity, self._start(columns, to_page, scale)))
        yield from (start for _, start in sorted(unclear, key=lambda each: -each[0]))

    def _start(self, columns: list[Column], to_page: Floats, scale: float) -> tuple[Floats, Floats]:
        edges = _mapped(np.concatenate([column.edges[column.strength > 0] for column in columns]), to_page)
        pitch = _pitch(columns) / scale
        across, down = np.median(edges[:, 1] - edges[:, 0], axis=0)
        # Of the two ways to level the rows, the first keeps the page nearest to how it was saved.
        degrees = (np.degrees(np.arctan2(down, across)) + 80) % 180 - 80
        low = np.maximum(edges.min((0, 1)) - _AROUND * pitch, 0)
        high = np.minimum(edges.max((0, 1)) + _AROUND * pitch, self._page[2])
        row = np.clip(_WIDEST_CELL * pitch / np.hypot(across, down), _LEAST_ROW, ROW)
        return _turn(degrees, row / pitch), _corners(low, high)

    def _within(self, corners: Floats) -> list[tuple[Floats, Floats]]:
        sides = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
        size = np.array([sides[0] + sides[2], sides[1] + sides[3]])
        best, found = 0.0, None
        for side in (720, 300, 1200):
            square = _corners(np.zeros(2), size * side / size.max())
            to_view = cv2.getPerspectiveTransform(
                corners.astype(np.float32), square.astype(np.float32)
            ).astype(float)
            columns = link_columns(self._view(to_view, corners)[0])
            if (score := _clarity(columns)) > best:
                best, found = score, _turn(0, ROW / _pitch(columns)) @ to_view
        return [] if found is None else [(found, corners)]

    def _look(self, to_view: Floats, region: Floats) -> Layout | None:
        marks, to_page = self._view(to_view, region)
        blocks = pair_columns(link_columns(marks))
        if not blocks:
            return None
        layout = Layout(tuple(blocks), marks.numbers, to_page)
        strongest = max(blocks, key=lambda block: float(block.strength.sum()))
        return layout if strongest.strength.mean() > _LEAST_STRENGTH else None
