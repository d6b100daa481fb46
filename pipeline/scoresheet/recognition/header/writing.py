"""One field's handwriting, taken out of its surroundings, and how the two models see it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import greedy_texts
from scoresheet.forms.geometry import Box
from scoresheet.recognition.header import ocr
from scoresheet.recognition.header.strip import window
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import BESIDE, CROP_WIDTH, cut_cells, finish_crop, straighten, used_width

_ROW_SHARES, _LINE_SHARES = (0.52, 0.62, 0.74), (0.6, 0.66)
"""The writing's height against that of a row, as players write moves; and against that of a line of text."""
_WIDEST_CROP = 640
_PAPER = 250
"""The grey that a crop has beyond its picture's edge."""


class Views(NamedTuple):
    """One model's readings of the same writing, each frames × classes of CTC probabilities."""

    frames: list[NDArray[np.float32]]
    alphabet: str

    def text(self) -> str:
        """The likeliest at the middle size."""
        return greedy_texts(self.frames[len(self.frames) // 2][None], self.alphabet)[0]

    def merged(self, classes: Mapping[str, str]) -> Views:
        """Over a smaller alphabet, given the characters that each of its own stands for.

        Those under "" join the blank. Any other character is taken not to be there.
        """
        alphabet = "".join(classes)
        columns = [[self.alphabet.find(char) + 1 for char in classes.get(to, "")] for to in ("", *alphabet)]
        columns = [[column for column in group if column] for group in columns]
        columns[0].append(0)
        sums = [np.stack([view[:, group].sum(axis=1) for group in columns], axis=1) for view in self.frames]
        return Views([view / (view.sum(axis=1, keepdims=True) + 1e-30) for view in sums], alphabet)


@dataclass(frozen=True, eq=False)
class Writing:
    """`picture` is clean paper but for the writing, whose letters stand in `box`, tails and loops aside."""

    picture: NDArray[np.uint8]
    uncleaned: NDArray[np.uint8]
    """Cleaning can also take away part of a figure."""
    box: Box

    def as_cell(self, reader: Reader) -> Views:
        """By the model that reads moves, at three sizes."""
        cells = []
        for share in _ROW_SHARES:
            row = self.box.height / share
            top = self.box.bottom + (row - self.box.height) * 0.4 - row
            cells.append(Box(self.box.x - row * 0.25, top, max(self.box.width + row * 0.5, row * 3), row))
        widest = used_width(cells[-1].width / cells[-1].height + BESIDE, _WIDEST_CROP)
        quads = np.array([cell.corners() for cell in cells], np.float32)
        crops = cut_cells(self.picture, quads, max(CROP_WIDTH, widest + -widest % 32))
        return Views(list(np.exp(reader.read(crops)[0])), reader.alphabet)

    def as_line(self, sizes: int = len(_LINE_SHARES)) -> Views:
        """By PP-OCR."""
        frames = []
        for share, picture in zip(_LINE_SHARES[:sizes], (self.uncleaned, self.picture), strict=False):
            line = self.box.inset(-self.box.height * 0.3, -self.box.height * (1 / share - 1) / 2)
            size = min(round(ocr.HEIGHT * line.width / line.height), _WIDEST_CROP), ocr.HEIGHT
            crop = straighten(picture, np.array(line.corners(), np.float32), (0, 0, *size), size)
            frames.append(ocr.read_line(finish_crop(crop, size[0])))
        return Views(frames, ocr.alphabet())


def strokes_in(ink: NDArray[np.uint8], band: Box) -> tuple[NDArray[np.uint8], list[Box]]:
    """The connected strokes whose middles lie in the band: as a mask, and each one's box."""
    own = np.zeros_like(ink)
    area = window(band.inset(-band.height * 2, -band.height))
    if not ink[window(band)].any():
        return own, []
    _, labels, stats, centres = cv2.connectedComponentsWithStats(ink[area])
    corner = area[1].start, area[0].start
    inside = np.all((centres + corner >= band[:2]) & (centres + corner < (band.right, band.bottom)), axis=1)
    inside[0] = False
    own[area] = inside[labels]
    return own, list(map(Box._make, (stats[inside, :4] + (*corner, 0, 0)).tolist()))


def writing_in(picture: NDArray[np.uint8], ink: NDArray[np.uint8], band: Box, least: float) -> Writing | None:
    """The strokes of `ink` that are centred in `band`; None if none is at least `least` pixels high."""
    own, boxes = strokes_in(ink, band)
    if not (letters := [box for box in boxes if box.height >= least]):
        return None
    height = float(np.percentile([box.height for box in letters], 75))
    foot = float(np.median([box.bottom for box in letters]))
    left, right = min(box.x for box in letters), max(box.right for box in letters)
    own[round(foot + height * 0.6) :] = 0
    for box in boxes:
        if box.height < least / 2 and box.width > height * 0.7 and box.y > foot - height * 0.15:
            own[int(box.y) : int(box.bottom), int(box.x) : int(box.right)] = 0  # a short line to write on
    near = cv2.dilate(own, np.ones((7, 7), np.uint8))
    # Dots are too small for `ink`.
    near[max(0, round(foot - height)) : round(foot), round(left) : round(right)] = 1
    clean = np.minimum(np.where(near, picture, np.uint8(np.median(picture[::4, ::4]))), _PAPER)
    # The model that reads moves takes what follows a wide gap for a clock time, and leaves it out.
    kept = np.ones(picture.shape[1], bool)
    marks = sorted(box for box in boxes if left <= box.x < right)
    for end, following in zip(accumulate((box.right for box in marks), max), marks[1:], strict=False):
        kept[round(end + height * 0.3) : max(0, round(following.x - height * 0.3))] = False
    box = Box(left, foot - height, right - left - int((~kept).sum()), height)
    return Writing(clean.compress(kept, axis=1), picture.compress(kept, axis=1), box)
