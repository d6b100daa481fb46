"""Whatever a program gives as a picture: a path, bytes, an open file, a Pillow image or an array."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from os import PathLike, fsdecode
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scoresheet.errors import InputError
from scoresheet.scanning import files
from scoresheet.scanning.page import Page
from scoresheet.scanning.pixels import check_pixels, image_of, page_of

Source = str | PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | Image.Image | NDArray[Any]


@dataclass(frozen=True)
class WaitingPage:
    """A page that has not been decoded yet, and the name of the file or image that it is in."""

    name: str
    load: Callable[[], Page]


def pages_in(sources: Source | Iterable[Source]) -> Iterator[WaitingPage]:
    """Each page of one source or several. A file that is given twice counts once."""
    is_one = isinstance(sources, str | bytes | bytearray | memoryview | np.ndarray) or hasattr(
        sources, "read"
    )
    given: Iterable[Any] = sources if isinstance(sources, Iterable) and not is_one else [sources]
    seen = set()
    for number, source in enumerate(given, 1):
        name = _name(source) or f"image {number}"
        if isinstance(source, Image.Image | np.ndarray):
            yield WaitingPage(name, partial(_page_of_pixels, source, name))
        elif (file := _file(source, name)) not in seen:
            seen.add(file)
            for index in files.list_pages(file, name):
                yield WaitingPage(name, partial(files.load_page, file, index, name))


def _name(source: object) -> str | None:
    if isinstance(source, str | PathLike):
        return str(Path(source))
    name = getattr(source, "filename", None) or getattr(source, "name", None)
    return fsdecode(name) if isinstance(name, str | bytes | PathLike) else None


def _file(source: Any, name: str) -> files.File:
    if isinstance(source, str | PathLike):
        return Path(source)
    content = _content(source, name) if hasattr(source, "read") else source
    if not isinstance(content, bytes | bytearray | memoryview):
        raise InputError(
            f"a {type(source).__name__} is not a picture",
            source=name,
            remedy="give a path, bytes, a file opened with 'rb', a Pillow image or an array",
        )
    return bytes(content)


def _content(file: IO[bytes], name: str) -> bytes:
    """All of it, as Pillow reads it: a file that has just been written stands at its end."""
    try:
        if hasattr(file, "seekable") and file.seekable():
            file.seek(0)
        chunks, size = [], 0
        while size <= files.MOST_BYTES and (chunk := file.read(2**24)):
            chunks.append(chunk)
            size += len(chunk)
        return b"".join(chunks)
    except (OSError, ValueError, TypeError) as error:
        raise InputError("cannot be read as bytes", source=name, remedy="open it with 'rb'") from error


def _page_of_pixels(source: Image.Image | NDArray[Any], name: str) -> Page:
    if isinstance(source, np.ndarray):
        return page_of(image_of(source, name), name)
    check_pixels(*source.size, name)
    try:
        image = source.copy()
    except (OSError, ValueError) as error:
        raise InputError(f"the image cannot be decoded ({error})", source=name) from error
    return page_of(image, name)
