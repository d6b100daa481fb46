"""Dividing a picture among the sheets in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from scoresheet.scanning.cells import quad_sizes
from scoresheet.scanning.columns import Floats
from scoresheet.scanning.grid import Quads
from scoresheet.scanning.page import Page

_NUMBERS = 1.2
"""Rows: the width of the column of numbers, left of the cells."""
_GAP_SHARES = np.array([[0.5, 0.85], [0.5, 0.5]])
"""How much of the gap to another table goes to a sheet: to its left and above, to its right and below.
Most of what lies above a table is its own header."""
_LEAST_FILL = 0.6
"""The cells of one table cover more of their hull than this."""
_LEAST_ROOM = 0.6
"""Another sheet's table is taken to have at least this share of the area of the first."""


@dataclass(frozen=True, eq=False)
class Table:
    """Where some cells lie. Its own coordinates are in rows, across and down as its writer saw them."""

    points: Floats
    """The cells' corners, in page pixels."""
    axes: Floats
    """A step of one row's height across, and one down."""

    @classmethod
    def of(cls, cells: Quads) -> Self:
        across = (cells[:, 1] - cells[:, 0]).sum(0, dtype=float)
        across *= np.median(quad_sizes(cells)[1]) / np.linalg.norm(across)
        return cls(cells.reshape(-1, 2).astype(float), np.array([across, (-across[1], across[0])]))

    @property
    def row(self) -> float:
        """In pixels."""
        return float(np.linalg.norm(self.axes[0]))

    def span(self, points: Floats | None = None) -> Floats:
        """The least and the greatest own coordinates of some points of the page, or else of the table."""
        own = (self.points if points is None else points) @ np.linalg.inv(self.axes)
        return np.array([own.min(0), own.max(0)])

    def with_numbers(self) -> Self:
        return replace(self, points=np.vstack([self.points, self.points - _NUMBERS * self.axes[0]]))

    def corners(self, span: Floats) -> Floats:
        (left, top), (right, bottom) = span
        return np.asarray([(left, top), (right, top), (right, bottom), (left, bottom)] @ self.axes, float)


def is_scattered(cells: Quads) -> bool:
    """Whether the cells leave so much room among them that they may be from several sheets."""
    hull = cv2.contourArea(cv2.convexHull(cells.reshape(-1, 2)))
    return bool(np.prod(quad_sizes(cells), axis=0).sum() < _LEAST_FILL * hull)


def leaves_room(table: Table, shape: tuple[int, ...]) -> bool:
    """Whether another sheet could lie to one side of the table, in a picture of this shape."""
    size, low, high = np.array(shape[::-1]), table.points.min(0), table.points.max(0)
    beside = np.maximum(low, size - high) * size[::-1]
    return bool(beside.max() > _LEAST_ROOM * np.ptp(table.span(), axis=0).prod() * table.row**2)


def outline(table: Table, others: Sequence[Table], shape: tuple[int, ...]) -> Floats:
    """The corners of the part of the picture that is the table's sheet: as much as the others leave it."""
    own = table.span()
    span = table.span(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * shape[::-1])
    for other in (table.span(other.points) for other in others):
        gaps = np.array([own[0] - other[1], other[0] - own[1]])
        end, axis = np.unravel_index(gaps.argmax(), gaps.shape)
        reach = max(gaps[end, axis], 0) * _GAP_SHARES[end, axis]
        limit = own[end, axis] + (reach if end else -reach)
        span[end, axis] = (min if end else max)(span[end, axis], limit)
    return table.corners(span)


def erased(picture: NDArray[np.uint8], points: ArrayLike) -> NDArray[np.uint8]:
    """A copy that is white all over and among the points."""
    hull = cv2.convexHull(np.rint(np.reshape(points, (-1, 2))).astype(np.int32))
    return np.asarray(cv2.fillConvexPoly(picture.copy(), hull, (255,)), np.uint8)


def cut_out(page: Page, corners: ArrayLike, source: str) -> Page:
    """One sheet as a page of its own. `corners` are in the picture as it was given."""
    points, size = np.rint(page.from_picture(corners)).astype(np.int32), np.array(page.grey.shape[::-1])
    left, top = np.clip(points.min(0), 0, size - 1).tolist()
    right, bottom = np.clip(points.max(0), (left + 1, top + 1), size).tolist()
    grey = page.grey[top:bottom, left:right]
    inside = cv2.fillConvexPoly(np.zeros_like(grey), points - np.array((left, top), np.int32), (1,))
    paper = np.uint8(np.quantile(grey[::8, ::8], 0.75))
    return Page(source, np.where(inside, grey, paper), page.scale, (left, top))
