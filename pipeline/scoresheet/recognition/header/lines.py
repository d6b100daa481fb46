"""A line of a foreign form as PP-OCR reads it whole: print and handwriting together, and nothing cleaned."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoresheet.forms.geometry import Box
from scoresheet.forms.labels import bare
from scoresheet.recognition.header import ocr
from scoresheet.recognition.header.strip import Picture, window

_NEXT_WORD = re.compile(r"(?<=\d)\W*[^\W\d]{3}")


@dataclass(frozen=True, eq=False)
class Line:
    box: Box
    text: str
    frames: NDArray[np.intp]
    """The frame in which each character begins."""
    chances: NDArray[np.float32]
    """Of each character."""
    step: float
    """Pixels a frame."""

    @property
    def middles(self) -> NDArray[np.float64]:
        """Where in the strip each character is."""
        return np.asarray(max(self.box.x, 0) + (self.frames + 0.5) * self.step, np.float64)


def read_line(picture: Picture, box: Box, squeeze: float = 1.0) -> tuple[Line, NDArray[np.float32]]:
    """The likeliest text in a box, and the frames that it comes from."""
    crop = picture[window(box)]
    frames = ocr.read_line(crop, squeeze)
    path = frames.argmax(axis=1)
    starts = np.flatnonzero((path > 0) & (np.diff(path, prepend=0) != 0))
    text = "".join(ocr.alphabet()[index - 1] for index in path[starts])
    return Line(box, text, starts, frames[starts, path[starts]], crop.shape[1] / len(path)), frames


def figures_after(line: Line, frames: NDArray[np.float32], label: str, x: float) -> NDArray[np.float32]:
    """The frames after a bare label that ends near `x`, up to the next word: that may be a label too."""
    first = 0
    for count, (char, middle) in enumerate(zip(line.text, line.middles, strict=True), 1):
        # Writing may begin over the label's last letter, and that letter may lie beyond `x`.
        if not char.isdigit() and (
            middle < x or (char.isalpha() and label.startswith(bare(line.text[:count]) or "?"))
        ):
            first = count
    word = _NEXT_WORD.search(line.text, first)
    path, start = frames.argmax(axis=1), line.frames[first - 1] + 1 if first else 0
    while 0 < start < len(path) and path[start] == path[start - 1]:
        start += 1
    return frames[min(start, len(frames) - 1) : line.frames[word.start()] if word else None]
