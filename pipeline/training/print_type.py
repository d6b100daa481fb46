"""Printed text for synthetic forms: move numbers, labels and typed moves."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
import reportlab
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

_PIXELS = 40
_SYSTEM_FACES = ("liberation*/*.ttf", "dejavu/DejaVuS*.ttf")


@cache
def faces() -> list[ImageFont.FreeTypeFont]:
    """ReportLab's fonts, and Liberation and DejaVu where the system has them."""
    paths = sorted((Path(reportlab.__file__).parent / "fonts").glob("Vera*.ttf"))
    paths += [
        path for pattern in _SYSTEM_FACES for path in sorted(Path("/usr/share/fonts/truetype").glob(pattern))
    ]
    return [
        ImageFont.truetype(path, _PIXELS) for path in paths if not {"Italic", "Oblique"} & set(_styles(path))
    ]


def _styles(path: Path) -> list[str]:
    return str(ImageFont.truetype(path, _PIXELS).getname()[1]).split()


@lru_cache(maxsize=20_000)
def _set(text: str, face: int) -> NDArray[np.uint8]:
    font = faces()[face % len(faces())]
    left, top, right, bottom = font.getbbox(text)
    image = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), text, 255, font)
    return np.asarray(image)


def stamp(
    canvas: NDArray[np.uint8],
    text: str,
    face: int,
    centre: tuple[float, float],
    height: float,
    most_width: float,
    level: int = 255,
) -> float:
    """Print text in ink of `level` (bright is dark ink), and return its width."""
    type_ = _set(text, face)
    width = max(2, round(min(type_.shape[1] * height / type_.shape[0], most_width)))
    cover = cv2.resize(type_, (width, max(2, round(height))), interpolation=cv2.INTER_AREA)
    x, y = round(centre[0] - width / 2), round(centre[1] - height / 2)
    cover = cover[max(0, -y) :, max(0, -x) :]
    region = canvas[max(0, y) :, max(0, x) :][: cover.shape[0], : cover.shape[1]]
    share = cover[: region.shape[0], : region.shape[1]] / 255
    region[:] = region * (1 - share) + level * share
    return width
