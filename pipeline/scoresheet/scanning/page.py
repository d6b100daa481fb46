"""A page, as every kind of file becomes at the door."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False)
class Page:
    """One image: upright by its EXIF, on white, in square pixels, and at most `pixels.WORKING_SIDE` long."""

    source: str
    """The name for messages: `scan.jpg`, or `round.pdf page 3`."""
    grey: NDArray[np.uint8]
    """Height × width, ink dark."""
    scale: tuple[float, float] = (1.0, 1.0)
    """Across and down: pixels of `grey` to a pixel of the picture as it was given, or to a PDF's point."""
    origin: tuple[int, int] = (0, 0)
    """Where `grey` was cut from, in its own pixels, if it is one sheet of several in a picture."""

    def from_picture(self, points: ArrayLike) -> NDArray[np.float64]:
        """Points of the picture as it was given, in pixels of `grey`."""
        return np.asarray(points, np.float64) * self.scale - self.origin

    def to_picture(self, points: ArrayLike) -> NDArray[np.float64]:
        """The inverse of `from_picture`."""
        return (np.asarray(points, np.float64) + self.origin) / self.scale
