"""A club's logo, from an image file."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from scoresheet.errors import InputError, LimitError
from scoresheet.files.text import read_bytes

MAX_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_KEPT_PIXELS = 1000
"""A side: over 600 dpi at the size printed."""


def load_logo(path: Path) -> Image.Image:
    """Upright, in colour and on white."""
    limit = f"a logo may have at most {MAX_PIXELS // 10**6} megapixels"
    too_large = LimitError(limit, source=path, remedy="give a smaller one")
    try:
        opened = Image.open(io.BytesIO(read_bytes(path)), formats=_FORMATS)
        if opened.width * opened.height > MAX_PIXELS:
            raise too_large
        image = ImageOps.exif_transpose(opened)
        if image.mode.startswith("I;16"):
            image = image.point(lambda level: level / 256)
        image = image.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(
            "is not a picture that can be read", source=path, remedy="give a PNG or JPEG logo"
        ) from error
    image.thumbnail((_KEPT_PIXELS, _KEPT_PIXELS))
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
