"""Pictures of a page, of its header and of one cell, cut from the original when they are asked for."""

import json
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import cv2
import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from scoresheet.archive.ingest.scans import load_picture, load_reading
from scoresheet.archive.store.cache import page_version
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.sources import StoredSource
from scoresheet.errors import OptionError
from scoresheet.review.views import View
from scoresheet.scanning.cells import flatten, quad_sizes, straighten
from scoresheet.scanning.grid import Quads, quarter_turns

Grey = NDArray[np.uint8]
Kept = TypeVar("Kept")

_KEPT_PICTURES = 12
_ROW_PIXELS = 90
_CONTEXT_ROWS = 0.45
"""Shown around a cell: writing overflows, and a rewritten move is squeezed in above the line."""
_LEAST_CROP_ROWS = 4
"""A crop is at least so many rows wide, if its cell is."""
_LEAST_EDGE = 0.06
"""The share of a page's height that is shown at its head and at its foot, however near the grid lies."""
_HEAD, _FOOT, _SIDE = 0.36, 0.16, 0.1
"""What is shown above, below and beside the grid, in its widths. More would make the writing small."""
_HANDLE_MARGIN = 0.005
"""Of the picture's size. A grid that is cut off has corners outside it, out of reach."""
_INK, _INKED_SHARE = 215, 0.003
"""A grey level that pale pencil is under, and the share of a row or column that is more than dust."""
_JPEG_QUALITY = 85


class Layout(View):
    """A page in its own pixels."""

    width: int
    height: int
    quarter_turns: int
    """Clockwise, to make it upright."""
    cells: list[list[tuple[int, int]]]
    corners: list[tuple[float, float]]
    """The grid's, or else those of a likely one. Each lies inside the picture."""


class Pictures:
    """Keeps the last few pages decoded. Safe to share among threads."""

    def __init__(self) -> None:
        self._turn = threading.RLock()
        self._kept: LRUCache[tuple[str, str], Any] = LRUCache(_KEPT_PICTURES)

    def layout(self, db: Database, page: StoredSource) -> Layout:
        height, width = self._grey(page).shape
        cells = self._cells(db, page)
        turns = quarter_turns(cells)
        corners = json.loads(page.corners) if page.corners else _corners(cells, turns, width, height)
        size = np.array([width, height])
        inside = np.clip(corners, _HANDLE_MARGIN * size, (1 - _HANDLE_MARGIN) * size).tolist()
        quads = cells.round().astype(int).tolist()
        return Layout(width=width, height=height, quarter_turns=turns, cells=quads, corners=inside)

    def whole(self, page: StoredSource) -> bytes:
        """JPEG, as it was scanned."""
        return _jpeg(self._grey(page))

    def header(self, db: Database, page: StoredSource, *, with_foot: bool) -> bytes:
        """JPEG of what lies just above the grid, upright. Many forms have the result below it."""
        cells = self._cells(db, page)
        if not len(cells):
            return self.whole(page)
        turns = quarter_turns(cells)
        upright = np.rot90(self._flat(page), -turns)
        height, width = upright.shape
        points = _turned(cells.reshape(-1, 2), turns) + (
            width * (turns in (1, 2)),
            height * (turns in (2, 3)),
        )
        (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
        span, least = max(right - left, width / 2), _LEAST_EDGE * height
        band = upright[:, max(round(left - _SIDE * span), 0) : round(left + (1 + _SIDE) * span)]
        head = band[max(round(top - _HEAD * span), 0) : round(max(top, least))]
        foot = band[round(np.clip(bottom, 0, height - least)) : round(max(bottom, 0) + _FOOT * span)]
        parts = [head, np.full_like(band[: height // 100], 225), foot] if with_foot else [head]
        return _jpeg(_without_gaps(np.vstack(parts)))

    def cell(self, db: Database, page: StoredSource, index: int) -> bytes:
        """JPEG of one cell, straightened, with its surroundings paler."""
        cells = self._cells(db, page)
        if not 0 <= index < len(cells):
            raise OptionError(f"{page.name} has no cell {index}")
        (aspect,) = np.divide(*quad_sizes(cells[index : index + 1]))
        margin, width = round(_CONTEXT_ROWS * _ROW_PIXELS), round(min(aspect, 12) * _ROW_PIXELS)
        box = (margin, margin, margin + width, margin + _ROW_PIXELS)
        crop = straighten(self._flat(page), cells[index], box, (width + 2 * margin, _ROW_PIXELS + 2 * margin))
        # Stretched so that a faint carbon can be read; not so far that an empty cell turns to noise.
        ink = (255 - crop.astype(np.float32)) * 255 / max(255 - float(np.percentile(crop, 0.5)), 110)
        shade = np.full(crop.shape, 0.45, np.float32)
        shade[margin * 2 // 3 : -margin // 2, margin // 2 : -margin // 2] = 1
        shown = np.clip(255 - ink * cv2.blur(shade, (15, 15)), 0, 255).astype(np.uint8)
        return _jpeg(shown[:, _written_part(ink, margin)])

    def _grey(self, page: StoredSource) -> Grey:
        return self._keep("grey", page, lambda: load_picture(page).grey)

    def _flat(self, page: StoredSource) -> Grey:
        return self._keep("flat", page, lambda: flatten(self._grey(page)))

    def _cells(self, db: Database, page: StoredSource) -> Quads:
        if page.state != "read":
            return np.zeros((0, 4, 2), np.float32)
        return self._keep("cells", page, lambda: load_reading(db, page).grid.cells)

    def _keep(self, what: str, page: StoredSource, make: Callable[[], Kept]) -> Kept:
        key = (what, page_version(page))
        with self._turn:
            if key not in self._kept:
                self._kept[key] = make()
            value: Kept = self._kept[key]
        return value


def _written_part(ink: NDArray[np.floating[Any]], margin: int) -> slice:
    """The columns around a cell's writing. The rest of a wide cell would make that small."""
    clear = margin + _ROW_PIXELS // 6  # Of the cell's rules.
    inked = clear + np.flatnonzero(ink[clear:-clear, clear:-clear].max(axis=0, initial=0) > 255 - _INK)
    if not len(inked):
        return slice(None)
    width = max(int(np.ptp(inked)) + 2 * clear, _LEAST_CROP_ROWS * _ROW_PIXELS)
    left = int(np.clip((inked[0] + inked[-1] - width) // 2, 0, max(ink.shape[1] - width, 0)))
    return slice(left, left + width)


def _without_gaps(flat: Grey) -> Grey:
    """Bare paper takes room that the writing needs."""
    ink = (flat < _INK).view(np.uint8)
    reach = max(flat.shape) // 100 + 1
    rows, columns = (
        np.convolve(ink.mean(axis=axis) > _INKED_SHARE, np.ones(reach), "same")[: ink.shape[1 - axis]] > 0
        for axis in (1, 0)
    )
    return flat[rows][:, columns] if rows.any() and columns.any() else flat


def _turned(points: NDArray[np.float32], turns: int) -> NDArray[np.float32]:
    """About the origin."""
    for _ in range(turns):
        points = np.stack([-points[:, 1], points[:, 0]], axis=1)
    return points


def _corners(cells: Quads, turns: int, width: int, height: int) -> list[list[float]]:
    if not len(cells):
        return [[x * width, y * height] for x, y in ((0.1, 0.2), (0.9, 0.2), (0.9, 0.9), (0.1, 0.9))]
    points = cells.reshape(-1, 2)
    reach = _turned(points, turns) @ np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])
    return [[float(x), float(y)] for x, y in points[reach.argmax(axis=0)]]


def _jpeg(grey: Grey) -> bytes:
    _, data = cv2.imencode(".jpg", np.ascontiguousarray(grey), [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return data.tobytes()
