"""Where things are on a sheet: millimetres from the outer corner of the top left marker, y down."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["list", "diagram"]

CIRCLED_RESULTS = ("1-0", "1/2-1/2", "0-1")
"""From left to right."""
RESULT_TEXT_MM = (11.0, 4.0)
"""The width and height, in the middle of each result's box, that its printed text stays within."""


class Box(NamedTuple):
    """An upright rectangle."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the top left."""
        return [(self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)]

    def inset(self, across: float, down: float) -> Box:
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def joined(self, other: Box) -> Box:
        """The least box that holds both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def split(self, weights: list[float], gap: float = 0.0) -> list[Box]:
        """Boxes side by side, with widths in proportion to `weights`."""
        unit = (self.width - gap * (len(weights) - 1)) / sum(weights)
        lefts = (self.x + unit * sum(weights[:index]) + gap * index for index in range(len(weights)))
        return [Box(x, self.y, unit * weight, self.height) for x, weight in zip(lefts, weights, strict=True)]


@dataclass(frozen=True)
class Table:
    """The ruled part: blocks of numbered rows, or a diagram with `blocks` files and `rows` ranks."""

    kind: Kind
    box: Box
    """From the top of the first row to the bottom of the last, move numbers included."""
    blocks: int
    rows: int
    gap: float = 0.0
    moves: tuple[tuple[float, float], ...] = ()
    """The left edge, measured from its block's, and the width of each side's column. None in a diagram."""

    def block_boxes(self) -> list[Box]:
        return self.box.split([1.0] * self.blocks, self.gap)

    @property
    def row_height(self) -> float:
        return self.box.height / self.rows

    def first_number(self, page: int) -> int:
        """The number of the first move on a sheet's page."""
        return 1 if self.kind == "diagram" else 1 + (page - 1) * self.blocks * self.rows

    def square(self, name: str) -> Box:
        """A diagram's square, such as `d4`; a1 is at the top left."""
        return self.cells()[(int(name[1:]) - 1) * self.blocks + ord(name[0]) - ord("a")]

    def cells(self) -> list[Box]:
        """A list's cells in the order of play; a diagram's squares rank by rank from the top left."""
        height = self.row_height
        tops = [self.box.y + row * height for row in range(self.rows)]
        blocks = self.block_boxes()
        if self.kind == "diagram":
            return [Box(block.x, top, block.width, height) for top in tops for block in blocks]
        return [
            Box(block.x + left, top, width, height)
            for block in blocks
            for top in tops
            for left, width in self.moves
        ]


@dataclass(frozen=True)
class Geometry:
    """All that a reader needs to find the handwriting on one page."""

    width: float
    height: float
    """Width and height reach to the outer corner of the bottom right marker."""
    marker: float
    """The side of a corner marker."""
    table: Table
    fields: Mapping[str, Box] = field(default_factory=dict)
    """The room left for each tag that is to be written by hand."""
    signatures: Mapping[str, Box] = field(default_factory=dict)
    results: Box | None = None
    """The three results to circle, in equal parts."""

    def markers(self) -> list[Box]:
        """Clockwise from the top left; a marker's index is its ArUco id."""
        right, bottom = self.width - self.marker, self.height - self.marker
        places = (0.0, 0.0), (right, 0.0), (right, bottom), (0.0, bottom)
        return [Box(x, y, self.marker, self.marker) for x, y in places]

    def result_boxes(self) -> dict[str, Box]:
        if self.results is None:
            return {}
        return dict(zip(CIRCLED_RESULTS, self.results.split([1.0] * len(CIRCLED_RESULTS)), strict=True))
