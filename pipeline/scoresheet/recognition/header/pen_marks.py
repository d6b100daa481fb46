"""Pen marks: how much ink there is, and which of several printed choices it picks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box

_INK_DEPTH = 38
"""Grey levels below the paper nearby: under faint pencil, and above the grain of a dim photo."""
_PAPER_WINDOW = 11
"""Pixels: wider than a stroke, so that the edge of a shadow is not taken for one."""
_SPECK_PIXELS = 10
_CLEAR_LEAD = 2.2
"""A choice is sure when it has this many times the ink of the next."""


class FieldValue(NamedTuple):
    """A tag's value, and whether it may be used without a person's look."""

    text: str
    sure: bool


def pieces_of(mask: NDArray[Any]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each pixel's connected piece, 0 for the background; and each piece's left, top, width, height, area."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    return np.asarray(labels, np.int32), np.asarray(stats, np.int32)


def bounds_of(mask: NDArray[np.uint8]) -> list[Box]:
    """Of each connected piece that no other encloses. For a few pieces, far quicker than `pieces_of`."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [Box(*cv2.boundingRect(outline)) for outline in outlines]


def grown(mask: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """By a pixel on every side."""
    return np.asarray(cv2.dilate(mask, np.ones((3, 3), np.uint8)), np.uint8)


def ink_of(picture: NDArray[np.uint8], speck: int = _SPECK_PIXELS) -> NDArray[np.uint8]:
    """1 where a flattened picture has ink or print."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.7)
    depth = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, np.ones((_PAPER_WINDOW, _PAPER_WINDOW), np.uint8))
    # Half the darkest level nearby keeps blurred print from swelling.
    ink = (depth > _INK_DEPTH) & (depth > cv2.dilate(depth, np.ones((5, 5), np.uint8)) // 2)
    labels, stats = pieces_of(ink.astype(np.uint8))
    kept = np.zeros_like(picture)
    kept[ink] = stats[labels[ink], cv2.CC_STAT_AREA] >= speck
    return kept


def rules_of(ink: NDArray[np.uint8], length: int, upright: bool = False) -> NDArray[np.uint8]:
    """The level, or upright, lines of at least this length. They may slope by a pixel or two."""
    turn = -1 if upright else 1
    thick = cv2.dilate(ink, np.ones((3, 1)[::turn], np.uint8))
    line = np.ones((1, length | 1)[::turn], np.uint8)
    core = cv2.erode(thick, line, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    return np.asarray(cv2.dilate(core, line), np.uint8)


def without_rules(ink: NDArray[np.uint8], length: int) -> NDArray[np.uint8]:
    return ink & (1 - rules_of(ink, length))


def ink_length(ink: NDArray[np.uint8]) -> float:
    """The length of the strokes in pixels, whatever the pen's width: half their outline."""
    if not ink.any():
        return 0.0
    outlines, _ = cv2.findContours(np.ascontiguousarray(ink), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return sum(cv2.arcLength(outline, True) for outline in outlines) / 2


def choose_marked(lengths: Mapping[str, float], least: float) -> FieldValue | None:
    """The choice with the most ink; not sure where another is marked too, as when one was crossed out."""
    if not lengths:
        return None
    best, *others = sorted(lengths, key=lengths.__getitem__, reverse=True)
    if lengths[best] < least:
        return None
    return FieldValue(best, all(lengths[best] >= _CLEAR_LEAD * lengths[other] for other in others))
