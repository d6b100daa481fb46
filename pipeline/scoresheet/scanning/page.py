"""A page, as every kind of file becomes at the door."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Page:
    """One image, with EXIF rotation applied, on white, and at most `files.WORKING_SIDE` pixels long."""

    source: str
    """The name for messages: `scan.jpg`, or `round.pdf page 3`."""
    grey: NDArray[np.uint8]
    """Height × width, ink dark."""
    scale: float = 1.0
    """Pixels of `grey` to a pixel of the image file, or to a point of the PDF."""
