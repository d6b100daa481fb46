"""An image of any size, depth and colour to a page's grey pixels."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from scoresheet.errors import InputError, LimitError
from scoresheet.scanning.page import Page

MOST_PIXELS = 260_000_000
WORKING_SIDE = 3000
"""Pixels. A 40-row sheet that fills half the frame still has rows as tall as the recogniser's."""
_LEAST_DRAFT_SIDE = 2400
"""A JPEG is decoded at a half, a quarter or an eighth of its size if that leaves this many pixels."""
_OBLONG = 1.4, 4.2
"""The ratios of a pixel's sides that are put right. A fax has 2.08; other values are more often mistakes."""
_BAND_ROWS = 48
"""Turned grey at a time: a band stays in the processor's cache."""
_ON_ITS_SIDE = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""


def check_pixels(width: int, height: int, source: str) -> None:
    """Refuses an image by its stated size, before it is decoded."""
    if not width * height:
        raise InputError("the image has no pixels", source=source)
    if width * height > MOST_PIXELS:
        limit = f"more than {MOST_PIXELS // 10**6} megapixels"
        raise LimitError(
            f"{width} × {height} is {limit}", source=source, remedy="save it at a lower resolution"
        )


def page_of(image: Image.Image, source: str) -> Page:
    """The image's current frame. The image is used up."""
    check_pixels(*image.size, source)
    length, tallness = max(image.size), _pixel_tallness(image)
    if image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
        tallness = 1 / tallness
    grey = _grey(_decoded(image))
    stretch = np.array([max(1 / tallness, 1), max(tallness, 1)])
    stretch *= min(1, WORKING_SIDE / (stretch * grey.shape[::-1]).max())
    across, down = (stretch * max(grey.shape) / length).tolist()
    if (stretch != 1).any():
        size = np.maximum(np.rint(stretch * grey.shape[::-1]), 1).astype(int).tolist()
        grey = cv2.resize(
            grey, size, interpolation=cv2.INTER_AREA if stretch.max() < 0.6 else cv2.INTER_LINEAR
        )
    return Page(source, np.ascontiguousarray(grey, np.uint8), (across, down))


def image_of(array: NDArray[Any], source: str) -> Image.Image:
    """Height × width, with or without a last axis of grey, RGB or RGBA. The largest value is white."""
    array = array[..., 0] if array.shape[2:] == (1,) else array
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or array.dtype.kind not in "buif":
        raise InputError(
            f"an array of {array.dtype} with the shape {array.shape} is not an image",
            source=source,
            remedy="give height × width, or height × width × 3",
        )
    check_pixels(array.shape[1], array.shape[0], source)
    return Image.fromarray(array if array.dtype == np.uint8 else _eight_bits(array))


def _pixel_tallness(image: Image.Image) -> float:
    """A pixel's height over its width, as the file is stored."""
    across, down = map(float, image.info.get("dpi") or image.info.get("resolution") or (1, 1))
    tallness = across / down if across > 0 and down > 0 else 1.0
    return tallness if _OBLONG[0] < max(tallness, 1 / tallness) < _OBLONG[1] else 1.0


def _decoded(image: Image.Image) -> Image.Image:
    """The image upright, as 8-bit grey or RGB on white, and less than twice the working size."""
    share = min(1.0, _LEAST_DRAFT_SIDE / max(image.size))
    image.draft(None, (max(1, round(image.width * share)), max(1, round(image.height * share))))
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bits(np.asarray(image)))
    elif image.has_transparency_data:
        image = image if image.mode in ("RGBA", "LA") else image.convert("RGBA")
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    if (factor := max(image.size) // WORKING_SIDE) > 1:
        image = image.reduce(factor)
    if image.mode in ("RGBA", "LA"):
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image


def _eight_bits(levels: NDArray[Any]) -> NDArray[np.uint8]:
    levels = np.nan_to_num(levels.astype(np.float32), copy=False, posinf=0, neginf=0)
    levels *= 255 / max(float(levels.max()), 1e-6)
    return np.asarray(np.clip(levels, 0, 255, out=levels), np.uint8)


def _grey(image: Image.Image) -> NDArray[Any]:
    if image.mode == "L":
        return np.asarray(image)
    # Once the paper is balanced to white, ink of any colour is dark in at least one channel.
    image, (width, height) = image if image.mode == "RGB" else image.convert("RGB"), image.size
    size = [len(range(side // 4, side - side // 4, 16)) for side in image.size]
    every_16th = (16, 0, width // 4 - 7.5, 0, 16, height // 4 - 7.5)
    middle = np.asarray(image.transform((size[0], size[1]), Image.Transform.AFFINE, every_16th))
    paper = np.maximum(np.quantile(middle, 0.75, axis=(0, 1), method="higher"), 40)
    gains, grey = paper.mean() / paper, np.empty((height, width), np.uint8)
    for top in range(0, height, _BAND_ROWS):
        band = image.crop((0, top, width, min(top + _BAND_ROWS, height))).split()
        red, green, blue = (
            cv2.convertScaleAbs(np.asarray(one), alpha=gain) for one, gain in zip(band, gains, strict=True)
        )
        grey[top : top + _BAND_ROWS] = cv2.addWeighted(cv2.min(cv2.min(red, green), blue), 0.6, green, 0.4, 0)
    return grey
