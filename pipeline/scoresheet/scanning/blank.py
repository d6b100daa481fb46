"""How much there is on a page, measured in a moment: a duplex scanner makes a blank page for every sheet."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.scanning.cells import flatten
from scoresheet.scanning.ruling import components

DARKEST_PAPER = 40
"""The grey level below which a picture is too dark to show anything."""
_LEAST_SIDE = 950
"""Pixels. The page is shrunk by a whole number to no less than this, where a pencil stroke still shows."""
_MARGIN = 12
"""One part in so many, at each edge, holds the scanner's shadow, punched holes and staples."""
_MARK_DEPTH, _INK_DEPTH = 16, 105
"""Grey levels below the paper: of what is more than its grain, and of what is surely on this side."""
_LEAST_MARK, _FEW_MARKS = 12, 12
"""The pixels of a mark that is more than dust, and the marks of about two moves."""
_BARE_SHARE, _INKLESS_SHARE = 0.006, 0.002
"""Of the page's area: what folds and streaks may cover, and a stamp. A sheet's rules alone cover 0.02."""
_DEEPEST_SHARE = 0.01
_FAINT_DEPTH, _USUAL_DEPTH = 80, 130
"""Grey levels below the paper, of the darkest `_DEEPEST_SHARE` of a page. Real sheets have 120 to 250."""
_SOFT_EDGE = 0.3
"""What is seen through paper has no steeper slope than this share of its depth. Pencil has about 0.5."""


@dataclass(frozen=True, eq=False)
class Marks:
    """What is darker than the paper, away from a page's edges."""

    depths: NDArray[np.uint8]
    """Grey levels below the paper, in a small picture."""
    is_lit: bool

    @classmethod
    def of(cls, grey: NDArray[np.uint8]) -> "Marks":
        step = max(1, min(max(grey.shape) // _LEAST_SIDE, *grey.shape))
        height, width = (side // step for side in grey.shape)
        small = cv2.resize(
            grey[: height * step, : width * step], (width, height), interpolation=cv2.INTER_AREA
        )
        top, left = height // _MARGIN, width // _MARGIN
        flat = cv2.blur(flatten(np.asarray(small, np.uint8)), (2, 2))[top : height - top, left : width - left]
        paper = np.median(flat[::4, ::4])
        depths = cv2.subtract(np.full_like(flat, paper), flat)
        return cls(np.asarray(depths, np.uint8), bool(np.median(small[::8, ::8]) > DARKEST_PAPER))

    @property
    def is_bare(self) -> bool:
        """Nothing is there but grain, dust and folds, so no grid need be looked for."""
        if not self.is_lit or self._share(_MARK_DEPTH) > _BARE_SHARE:
            return False
        areas = components(self.depths > _MARK_DEPTH)[2][1:]
        return bool((areas >= _LEAST_MARK).sum() < _FEW_MARKS)

    @property
    def is_faint(self) -> bool:
        """It may be pale pencil, or the other side of the sheet showing through."""
        return self.is_lit and self._share(_FAINT_DEPTH) < _DEEPEST_SHARE

    @property
    def is_back(self) -> bool:
        """For a page with no grid: it holds a stamp at most, and the blur of the other side."""
        if not self.is_lit or self._share(_INK_DEPTH) > _INKLESS_SHARE:
            return False
        clear = cv2.dilate((self.depths > _INK_DEPTH).view(np.uint8), np.ones((7, 7), np.uint8)) == 0
        faint = self.depths * clear
        if np.mean(faint > _MARK_DEPTH) < _INKLESS_SHARE:
            return True
        slopes = np.abs(np.diff(self.depths.astype(np.int16), axis=0))[clear[1:]]
        return bool(np.quantile(slopes, 0.999) < _SOFT_EDGE * np.quantile(faint, 0.999))

    def deepened(self, flat: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """The flattened page of faint marks, with the contrast of a usual one."""
        depth = max(float(np.quantile(self.depths[::2, ::2], 1 - _DEEPEST_SHARE)), _MARK_DEPTH)
        levels = 255 - (np.median(flat[::8, ::8]) - np.arange(256)) * _USUAL_DEPTH / depth
        return np.asarray(cv2.LUT(flat, np.clip(levels, 0, 255).astype(np.uint8)), np.uint8)

    def _share(self, depth: int) -> float:
        return float(np.count_nonzero(self.depths > depth) / self.depths.size)
