"""What a camera or scanner does to a sheet."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray


def smooth_noise(shape: tuple[int, ...], wavelength: float, rng: Generator) -> NDArray[np.float32]:
    """Noise of about unit deviation that changes over `wavelength` pixels."""
    coarse = rng.standard_normal((int(shape[0] / wavelength) + 2, int(shape[1] / wavelength) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def wear(picture: NDArray[Any], rng: Generator, contrast: float = 1.0) -> NDArray[np.uint8]:
    """Blur, sharpening, stains, noise and JPEG. Noise scales with the ink's `contrast`, to spare it."""
    luck, strength = rng.random(), max(contrast, 0.3)
    if luck < 0.45:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.0))
    elif luck < 0.6:
        picture = picture + (picture - cv2.GaussianBlur(picture, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    stains = smooth_noise(picture.shape, rng.uniform(8, 50), rng) * rng.uniform(0, 9)
    grain = smooth_noise(picture.shape, rng.uniform(1, 2), rng) * rng.exponential(3.5)
    worn = np.asarray(np.clip(picture + (stains + grain) * strength, 0, 255), np.uint8)
    if rng.random() < 0.25:
        _, packed = cv2.imencode(".jpg", worn, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 90))])
        worn = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE), np.uint8)
    return worn


def bilevel(marks: NDArray[np.uint8], strength: float, rng: Generator) -> NDArray[np.uint8]:
    """Bright marks on black, thresholded. Full marks break up below a `strength` of 0.6, and go below 0.2."""
    grain = sum(smooth_noise(marks.shape, size, rng) for size in (1.5, rng.uniform(4, 30))) * 0.16
    level = cv2.GaussianBlur(marks, (0, 0), 0.6) * (strength * (1 + grain) / 255)
    return np.asarray((level > 0.3) * 255, np.uint8)


def light(shape: tuple[int, ...], rng: Generator) -> NDArray[np.float32]:
    """Uneven light from 0 to 1, sometimes with the shadow of a hand."""
    small = (shape[0] // 8 + 1, shape[1] // 8 + 1)
    level = rng.uniform(0.65, 0.95) + 0.05 * smooth_noise(small, max(small) / 2, rng)
    if rng.random() < 0.4:
        edge = np.clip(smooth_noise(small, max(small), rng) * rng.uniform(4, 25), 0, 1)
        level *= 1 - rng.uniform(0.15, 0.45) * edge
    return np.asarray(cv2.resize(np.clip(level, 0.2, 1), (shape[1], shape[0])), np.float32)


def photograph(grey: NDArray[np.uint8], rng: Generator) -> NDArray[np.uint8]:
    """The whole page on a table: tilted, in perspective, slightly curled and unevenly lit."""
    height, width = grey.shape
    size = (round(width * 1.25), round(height * 1.2))
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
    angle = rng.uniform(-0.07, 0.07)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    placed = (corners + rng.uniform(-0.04, 0.04, (4, 2)) * width) @ turn + np.divide(size, 2)
    to_page = cv2.getPerspectiveTransform(
        placed.astype(np.float32), (corners - corners[0]).astype(np.float32)
    )
    knots = np.stack(np.meshgrid(*((np.arange(48) + 0.5) * side / 48 for side in size)), 2)
    source = cv2.perspectiveTransform(knots, to_page).astype(np.float32)
    source += np.stack([smooth_noise((48, 48), 24, rng) for _ in range(2)], 2) * width * 0.0025
    table = rng.uniform(30, 190)
    picture = cv2.remap(grey, cv2.resize(source, size), None, cv2.INTER_LINEAR, borderValue=(table,))
    return wear(picture * light(picture.shape, rng), rng)
