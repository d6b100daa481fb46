"""Image and PDF files to pages. Files are known by their content, never by their names."""

import io
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from scoresheet.errors import InputError, LimitError, ScoresheetError
from scoresheet.scanning.page import Page

MOST_BYTES = 4 * 2**30
MOST_PAGES = 2000
MOST_PIXELS = 260_000_000
WORKING_SIDE = 3000
"""Pixels. A 40-row sheet that fills half the frame still has rows as tall as the recogniser's."""
_LEAST_DRAFT_SIDE = 2400
"""A JPEG is decoded at a half, a quarter or an eighth of its size if that leaves this many pixels."""
_PDF_SIDE = 2400
"""About 200 dpi on A4."""
_HEAD_BYTES = 1024
_SIGNATURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
    b"MM\0+": "TIFF",
}
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
# PDFium is not thread-safe, and Pillow's pixel limit is a global.
_decoding = threading.RLock()


def _kind(head: bytes) -> str | None:
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature):
            return kind
    if head[:4] == b"RIFF" and head[8:12] == b"WEBP":
        return "WEBP"
    if head[4:8] == b"ftyp" and head[8:12] in _HEIF_BRANDS:
        return "HEIF"
    return "PDF" if b"%PDF-" in head else None


def is_image(path: Path) -> bool:
    """Whether the file begins like one that `load_page` reads."""
    try:
        with Path(path).open("rb") as file:
            return _kind(file.read(_HEAD_BYTES)) is not None
    except OSError:
        return False


def count_pages(path: Path, name: str | None = None) -> int:
    with _opened(Path(path), name or str(path)) as (_, count):
        return count


def load_page(path: Path, index: int = 0, name: str | None = None) -> Page:
    """One page of a file, counted from 0. `name` stands for the path in messages."""
    name = name or str(path)
    with _opened(Path(path), name) as (document, count):
        if not 0 <= index < count:
            raise InputError(f"has no page {index + 1}", source=name)
        source = f"{name} page {index + 1}" if count > 1 else name
        if isinstance(document, Image.Image):
            if count > 1:
                document.seek(index)
            length, grey = max(document.size), _grey(_decoded(document, source))
        else:
            length, grey = max(document[index].get_size()), _grey(_rendered(document[index], source))
        return Page(source, grey, max(grey.shape) / length)


@contextmanager
def _opened(path: Path, name: str) -> Iterator[tuple[Any, int]]:
    """The open image or PDF and its page count. Whatever a decoder raises becomes an InputError."""
    kind = _checked_kind(path, name)
    with _decoding, path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow warns of odd metadata, which is of no matter here
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            with _open_pdf(file, name) if kind == "PDF" else _open_image(file, kind) as document:
                # Further frames of other formats are previews, depth maps or animation.
                count = len(document) if kind == "PDF" else _tiff_pages(document) if kind == "TIFF" else 1
                if count > MOST_PAGES:
                    raise LimitError(f"has more than {MOST_PAGES} pages", source=name, remedy="split it")
                yield document, count
        except (ScoresheetError, MemoryError):
            raise
        except Exception as error:
            raise InputError(
                f"the {kind} file is truncated or damaged", source=name, remedy="copy or scan it again"
            ) from error
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _checked_kind(path: Path, name: str) -> str:
    if path.is_dir():
        raise InputError(
            "is a folder", source=name, remedy="name the images in it, or use `scoresheet ingest`"
        )
    if path.exists() and not path.is_file():
        raise InputError("is not an ordinary file", source=name, remedy="save the image to a file first")
    try:
        with path.open("rb") as file:
            head, size = file.read(_HEAD_BYTES), file.seek(0, os.SEEK_END)
    except FileNotFoundError as error:
        raise InputError("no such file", source=name, remedy="check the name") from error
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", source=name) from error
    if not size:
        raise InputError("the file is empty", source=name, remedy="copy or scan it again")
    if size > MOST_BYTES:
        raise LimitError(f"is larger than {MOST_BYTES // 2**30} GiB", source=name, remedy="split it")
    if kind := _kind(head):
        return kind
    raise InputError(
        "is not a JPEG, PNG, TIFF, WebP, HEIC or PDF file",
        source=name,
        remedy="for typed moves use `scoresheet convert`",
    )


def _open_image(file: io.BufferedReader, kind: str) -> Any:
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    return Image.open(file, formats=[kind])


def _tiff_pages(image: Image.Image) -> int:
    """The page count, or one past the limit: a longer chain is not followed to its end."""
    count = 1
    try:
        while count <= MOST_PAGES:
            image.seek(count)
            count += 1
    except EOFError:
        pass
    image.seek(0)
    return count


def _open_pdf(file: io.BufferedReader, name: str) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(
                "the PDF is encrypted", source=name, remedy="save a copy without its password"
            ) from error
        raise


def _check_pixels(width: int, height: int, source: str) -> None:
    if width * height > MOST_PIXELS:
        limit = f"more than {MOST_PIXELS // 10**6} megapixels"
        raise LimitError(
            f"{width} × {height} is {limit}", source=source, remedy="save it at a lower resolution"
        )


def _rendered(page: Any, source: str) -> Image.Image:
    import pypdfium2

    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        _check_pixels(width, height, source)
    image: Image.Image = page.render(scale=_PDF_SIDE / max(page.get_size())).to_pil()
    return image.copy()


def _decoded(image: Image.Image, source: str) -> Image.Image:
    """The image upright, as 8-bit grey or RGB on white, and less than twice the working size."""
    _check_pixels(*image.size, source)
    share = min(1.0, _LEAST_DRAFT_SIDE / max(image.size))
    image.draft(None, (max(1, round(image.width * share)), max(1, round(image.height * share))))
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image)
        image = Image.fromarray(
            cv2.convertScaleAbs(_native(levels), alpha=255 / max(float(levels.max()), 1e-6))
        )
    elif image.has_transparency_data:
        image = image if image.mode in ("RGBA", "LA") else image.convert("RGBA")
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    if (factor := max(image.size) // WORKING_SIDE) > 1:
        image = image.reduce(factor)
    if image.mode in ("RGBA", "LA"):
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image


def _native(levels: NDArray[Any]) -> NDArray[Any]:
    return levels.astype(levels.dtype.newbyteorder("="), copy=False)


def _grey(image: Image.Image) -> NDArray[np.uint8]:
    pixels: NDArray[Any] = np.asarray(image if image.mode in ("L", "RGB") else image.convert("RGB"))
    if pixels.ndim == 3:
        # Once the paper is balanced to white, ink of any colour is dark in at least one channel.
        height, width, _ = pixels.shape
        middle = pixels[
            height // 4 : height - height // 4 : 16, width // 4 : width - width // 4 : 16
        ].reshape(-1, 3)
        paper = np.maximum(np.sort(middle, axis=0)[len(middle) * 3 // 4], 40)
        gains = paper.mean() / paper
        red, green, blue = (
            cv2.convertScaleAbs(c, alpha=g) for c, g in zip(cv2.split(pixels), gains, strict=True)
        )
        pixels = cv2.addWeighted(cv2.min(cv2.min(red, green), blue), 0.6, green, 0.4, 0)
    scale = WORKING_SIDE / max(pixels.shape)
    if scale < 1:
        size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
        pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR)
    return np.ascontiguousarray(pixels, np.uint8)
