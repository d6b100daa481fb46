"""Image and PDF files to pages. Files are known by their content, never by their names."""

import io
import os
import re
import threading
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from PIL import ExifTags, Image

from scoresheet.errors import InputError, LimitError, ScoresheetError
from scoresheet.scanning.page import Page
from scoresheet.scanning.pixels import check_pixels, page_of

File = Path | bytes
"""A file, or its content."""

KINDS = "JPEG, PNG, HEIC, PDF, TIFF, WebP, AVIF, GIF or BMP"
"""For messages."""
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".png", ".heic", ".heif", ".pdf", ".tif", ".tiff", ".webp", ".avif", ".gif", ".bmp"}
)
MOST_BYTES = 4 * 2**30
MOST_PAGES = 2000
_PDF_SIDE = 2400
"""About 200 dpi on A4."""
_THUMBNAIL_SIDE = 320
"""Pixels. Beside larger pictures, one no longer than this is a preview, whether or not the file says so."""
_NO_PAGE_BITS = 0b101
"""In a TIFF's NewSubfileType: a reduced copy, and a transparency mask."""
_HEAD_BYTES = 1024
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "AVIF": rb"....ftyp(....){0,5}avi[fs]",
    "HEIF": rb"....ftyp(hei[cxms]|hev[cx]|mif1|msf1)",
    "PDF": rb".*%PDF-",
}
# PDFium is not thread-safe, and Pillow's pixel limit is a global.
_decoding = threading.RLock()


def _kind(head: bytes) -> str | None:
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL)), None)


def is_image(path: Path) -> bool:
    """Whether the file begins like one that `load_page` reads."""
    try:
        with Path(path).open("rb") as file:
            return _kind(file.read(_HEAD_BYTES)) is not None
    except OSError:
        return False


def list_pages(file: File, name: str | None = None) -> dict[int, str]:
    """The index and the name of each page. `name` stands for the file in messages."""
    name = name or str(file)
    with _opened(file, name) as (_, frames):
        return _page_names(frames, name)


def load_page(file: File, index: int | None = None, name: str | None = None) -> Page:
    """The page with one of the indexes that `list_pages` gives, or else the first."""
    name = name or str(file)
    with _opened(file, name) as (document, frames):
        index = next(iter(frames)) if index is None else index
        if index not in frames:
            raise InputError(f"has no page {index + 1}", source=name)
        source = _page_names(frames, name)[index]
        if not isinstance(document, Image.Image):
            return _rendered(document[index], source)
        document.seek(frames[index])
        return page_of(document, source)


def pdf_picture(pdf: bytes, pixels: int) -> Image.Image:
    """Its first page in colour, with so many pixels on the longer side."""
    with _opened(pdf, "the PDF") as (document, _):
        picture: Image.Image = document[0].render(scale=pixels / max(document[0].get_size())).to_pil().copy()
        return picture


def is_whole(path: Path) -> bool:
    """Whether a scan or a ZIP file has been written to its end."""
    try:
        if zipfile.is_zipfile(path):
            return True
        load_page(path, max(list_pages(path)))
        with path.open("rb") as file:
            # PDFium mends a file that is cut short.
            is_pdf = _kind(file.read(_HEAD_BYTES)) == "PDF"
            file.seek(max(file.seek(0, os.SEEK_END) - _HEAD_BYTES, 0))
            return not is_pdf or b"%%EOF" in file.read()
    except (InputError, OSError):
        return False
    except LimitError:
        return True


def _page_names(frames: dict[int, int], name: str) -> dict[int, str]:
    return {index: f"{name} page {n}" if len(frames) > 1 else name for n, index in enumerate(frames, 1)}


@contextmanager
def _opened(file: File, name: str) -> Iterator[tuple[Any, dict[int, int]]]:
    """The open image or PDF, and each page's frame. Whatever a decoder raises becomes an InputError."""
    with _stream(file, name) as stream, _decoding, warnings.catch_warnings():
        kind = _checked_kind(stream, name)
        warnings.simplefilter("ignore")  # Pillow warns of odd metadata, which is of no matter here
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            with _open_pdf(stream, name) if kind == "PDF" else _open_image(stream, kind) as document:
                frames = _frames(document, kind)
                if len(frames) > MOST_PAGES:
                    raise LimitError(f"has more than {MOST_PAGES} pages", source=name, remedy="split it")
                yield document, frames
        except (ScoresheetError, MemoryError):
            raise
        except Exception as error:
            raise InputError(
                f"the {kind} file is truncated or damaged", source=name, remedy="copy or scan it again"
            ) from error
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _stream(file: File, name: str) -> IO[bytes]:
    if isinstance(file, bytes):
        return io.BytesIO(file)
    path = Path(file)
    if path.is_dir():
        raise InputError(
            "is a folder", source=name, remedy="name the images in it, or use `scoresheet ingest`"
        )
    if path.exists() and not path.is_file():
        raise InputError("is not an ordinary file", source=name, remedy="save the image to a file first")
    try:
        return path.open("rb")
    except FileNotFoundError as error:
        raise InputError("no such file", source=name, remedy="check the name") from error
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", source=name) from error


def _checked_kind(stream: IO[bytes], name: str) -> str:
    try:
        head, size = stream.read(_HEAD_BYTES), stream.seek(0, os.SEEK_END)
        stream.seek(0)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", source=name) from error
    if not size:
        raise InputError("the file is empty", source=name, remedy="copy or scan it again")
    if size > MOST_BYTES:
        raise LimitError(f"is larger than {MOST_BYTES // 2**30} GiB", source=name, remedy="split it")
    if kind := _kind(head):
        return kind
    raise InputError(f"is not a {KINDS} file", source=name, remedy="for typed moves use `scoresheet convert`")


def _open_image(stream: IO[bytes], kind: str) -> Any:
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    return Image.open(stream, formats=[kind])


def _frames(document: Any, kind: str) -> dict[int, int]:
    """By page index. Archives store the indexes, so a TIFF's thumbnail leaves a gap in them."""
    if kind == "PDF":
        return {frame: frame for frame in range(min(len(document), MOST_PAGES + 1))}
    if kind == "TIFF":
        return {frame: frame for frame in _tiff_pages(document)}
    if kind == "HEIF":
        primary, count = document.tell(), min(document.n_frames, MOST_PAGES + 1)
        return dict(enumerate(sorted(range(count), key=lambda frame: frame != primary)))
    return {0: 0}  # Further frames of other formats are previews, depth maps or animation.


def _tiff_pages(image: Any) -> list[int]:
    """A chain that is longer than the limit, with a thumbnail for each page, is not followed to its end."""
    frames, pages = [], []
    with suppress(EOFError):
        for frame in range(2 * MOST_PAGES + 2):
            image.seek(frame)
            frames.append(frame)
            subfile = image.tag_v2.get(ExifTags.Base.NewSubfileType, 0)
            if not subfile & _NO_PAGE_BITS and max(image.size) > _THUMBNAIL_SIDE:
                pages.append(frame)
        return frames
    return pages or frames


def _open_pdf(stream: IO[bytes], name: str) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(stream)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(
                "the PDF is encrypted", source=name, remedy="save a copy without its password"
            ) from error
        raise


def _rendered(page: Any, source: str) -> Page:
    import pypdfium2

    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        check_pixels(max(width, 1), max(height, 1), source)
    scale = _PDF_SIDE / max(page.get_size())
    return replace(page_of(page.render(scale=scale).to_pil().copy(), source), scale=(scale, scale))
