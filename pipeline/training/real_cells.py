"""Real cells for training: cut with room to spare, and distorted afresh each time that they are drawn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.scanning.cells import ABOVE, BELOW, BESIDE, CROP_HEIGHT, CROP_WIDTH, finish_crop, straighten

from .hands import draw
from .photo import smooth_noise, wear
from .scene import Sample
from .texts import one_of

_ROW = 44
"""A stored row's height in pixels."""
_SPARE = 1.0
"""The stored margin on every side, in rows."""
_ADRIFT_SHARE, _CROWDED_SHARE, _RULED_SHARE = 0.4, 0.2, 0.25
"""This form's writers keep well within their rows. So cells are cut off centre, overlapped by other rows, and
faded under dark rules that run through the writing."""


@dataclass(frozen=True, eq=False)
class RealCell:
    """A labelled cell. `span` holds its ink, as shares of its usual crop's width."""

    sheet: str
    index: int
    picture: NDArray[np.uint8]
    text: str
    span: tuple[float, float] = (0.0, 1.0)


def cut_with_room(flat: NDArray[np.uint8], quad: NDArray[np.float32], aspect: float) -> NDArray[np.uint8]:
    box = np.array([_SPARE, _SPARE, _SPARE + aspect, _SPARE + 1]) * _ROW
    return straighten(flat, quad, tuple(box), (round(box[2] + box[0]), round(box[3] + box[1])))


def _source(cell: RealCell) -> tuple[NDArray[np.float32], NDArray[np.float32], float]:
    """Each pixel of the usual crop as an offset from the stored picture's centre; and the crop's width."""
    width = cell.picture.shape[1] - 2 * (_SPARE - BESIDE) * _ROW
    x = ((np.arange(CROP_WIDTH, dtype=np.float32) + 0.5) / CROP_WIDTH - 0.5) * width
    y = (
        ((np.arange(CROP_HEIGHT, dtype=np.float32) + 0.5) / CROP_HEIGHT) * (1 + ABOVE + BELOW) - ABOVE - 0.5
    ) * _ROW
    return *np.meshgrid(x, y), width


def _sample_at(
    picture: NDArray[np.uint8], x: NDArray[np.float32], y: NDArray[np.float32]
) -> NDArray[np.uint8]:
    maps = (
        (x + picture.shape[1] / 2 - 0.5).astype(np.float32),
        (y + picture.shape[0] / 2 - 0.5).astype(np.float32),
    )
    soft = cv2.GaussianBlur(picture, (3, 3), 0.55)
    return np.asarray(cv2.remap(soft, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def plain(cell: RealCell) -> NDArray[np.uint8]:
    return finish_crop(_sample_at(cell.picture, *_source(cell)[:2]), CROP_WIDTH)


def _crowded(cell: RealCell, others: Sequence[RealCell], rng: Generator) -> NDArray[np.uint8]:
    """The cell's picture with two other rows of its sheet moved in to overlap it."""
    picture, height = cell.picture, len(cell.picture)
    for side in (-1, 1):
        row = one_of(others, rng).picture[round((_SPARE + 0.1) * _ROW) : round((_SPARE + 1.2) * _ROW)]
        ink = cv2.morphologyEx(250 - np.minimum(row, 250), cv2.MORPH_TOPHAT, np.ones((1, _ROW), np.uint8))
        row = np.asarray(250 - ink, np.uint8)
        shift = [
            [1, 0, rng.normal(0, 0.15) * _ROW],
            [0, 1, (_SPARE + 0.1 + side * rng.uniform(0.55, 0.8)) * _ROW],
        ]
        moved = cv2.warpAffine(row, np.array(shift), picture.shape[::-1], borderValue=(255,))
        far = np.arange(height)[:, None] * side > (height / 2 + side * 0.8 * _ROW) * side
        picture = np.asarray(np.where(far, np.minimum(moved, 250), np.minimum(picture, moved)), np.uint8)
    return picture


def distorted(cell: RealCell, others: Sequence[RealCell], rng: Generator) -> Sample:
    """`others` are the cells of the same sheet."""
    x, y, width = _source(cell)
    start, end = (np.array(cell.span) - 0.5) * width
    # Zooming in on the ink makes this form's wide cells look like the narrow cells of others.
    across = max(rng.uniform(0.6, 1.2 + 0.6 * (rng.random() < 0.25)), min((end - start) / width, 0.95))
    slack = max(0.0, (across * width - (end - start)) / 2)
    shift = np.clip(rng.normal(0, 0.25 * _ROW), (start + end) / 2 - slack, (start + end) / 2 + slack)
    crowded = rng.random() < _CROWDED_SHARE
    down, drift = rng.uniform(0.66 if crowded else 0.8, 1.18), rng.normal(0, 0.05)
    if not crowded and rng.random() < _ADRIFT_SHARE:
        down, drift = rng.uniform(0.8, 1.35), np.clip(rng.normal(0, 0.17), -0.26, 0.3)
    x, y = x * across + shift, y * down + (drift + 0.1 * crowded) * _ROW
    x, y = x + y * rng.normal(0, 0.23), y + (x - (start + end) / 2) * rng.normal(0, 0.02)
    x = x + smooth_noise(x.shape, 13, rng) * rng.uniform(0, 2.9)
    y = y + smooth_noise(y.shape, 16, rng) * rng.uniform(0, 2.2)
    picture, luck = _crowded(cell, others, rng) if crowded else cell.picture, rng.random()
    if luck < 0.3:
        other = (cv2.erode if luck < 0.17 else cv2.dilate)(picture, np.ones((2, 2), np.uint8))
        picture = np.asarray(cv2.addWeighted(picture, 0.3, other, 0.7, 0), np.uint8)
    darkness = (1 - _sample_at(picture, x, y).astype(np.float32) / 255) ** rng.uniform(0.7, 1.35)
    darkness *= np.clip(rng.uniform(0.5, 1.1) + 0.13 * smooth_noise(x.shape, 10, rng), 0.3, 1.1)
    paper = np.full(x.shape, 250, np.uint8)
    if not crowded and rng.random() < _RULED_SHARE:
        darkness *= rng.uniform(0.35, 1)
        first, pitch = rng.uniform(-10, 20), rng.uniform(24, 36)
        rules = [np.array([[0, y], [CROP_WIDTH, y + rng.normal(0, 1)]]) for y in first + pitch * np.arange(3)]
        draw(paper, rules, int(rng.choice([1, 1, 1, 2])), int(rng.uniform(20, 170)))
    worn = wear(paper * (1 - darkness), rng, contrast=0.6 * float(darkness.max()))
    left, right = ((np.array([start, end]) - shift) / (across * width) + 0.5) * CROP_WIDTH
    return Sample(finish_crop(worn, CROP_WIDTH), cell.text, (left, right))
