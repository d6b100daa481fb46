"""What a sheet is drawn with. Lengths are millimetres, y down; a colour is `#rrggbb`."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from scoresheet.forms.geometry import Box
from scoresheet.printing.fonts import EM, REGULAR, ShapedText, Typesetter

BLACK, WHITE = "#000000", "#ffffff"
CAP_HEIGHT = 0.714
"""Of Noto Sans, as a share of the font size."""
_SMALLEST_SHARE, _NARROWEST, _SMALLEST_MM = 0.62, 0.78, 1.7
"""A long text shrinks to this share of its size, then narrows to this share, then shrinks to this size."""


@dataclass(frozen=True)
class Rule:
    x0: float
    y0: float
    x1: float
    y1: float
    weight: float
    colour: str


@dataclass(frozen=True)
class Panel:
    """A rectangle or an ellipse: filled, outlined or both."""

    box: Box
    fill: str | None = None
    outline: str | None = None
    weight: float = 0.3
    oval: bool = False


@dataclass(frozen=True)
class Text:
    shaped: ShapedText
    x: float
    baseline: float
    size: float
    colour: str
    squeeze: float = 1.0

    @property
    def right(self) -> float:
        return self.x + self.shaped.width * self.size * self.squeeze / EM


@dataclass(frozen=True, eq=False)
class Modules:
    """A square of black and white modules: a marker or a QR code."""

    box: Box
    black: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Logo:
    box: Box
    image: Image


@dataclass(frozen=True, eq=False)
class Outline:
    """A path, as the calls and points that a fontTools pen recorded."""

    calls: Sequence[tuple[str, Sequence[tuple[float, float]]]]
    fill: str | None
    stroke: str | None
    weight: float


@dataclass(frozen=True, eq=False)
class Drawing:
    """Outlines on a square of `side` units, which fills the box."""

    box: Box
    side: float
    outlines: Sequence[Outline]


@dataclass(frozen=True, eq=False)
class Photo:
    """A JPEG file, which goes into the PDF as it is."""

    box: Box
    jpeg: bytes


Shape = Rule | Panel | Text | Modules | Logo | Drawing | Photo


def fit(
    setter: Typesetter,
    text: str,
    box: Box,
    size: float,
    *,
    align: float = 0.0,
    weight: int = REGULAR,
    colour: str = BLACK,
    baseline: float | None = None,
) -> Text:
    """One line that stays inside the box. `align` is 0 for left, 0.5 for centre and 1 for right."""
    room = max(box.width, 0.1)
    while len(text) > 2 and setter.width(text, _SMALLEST_MM * _NARROWEST, weight) > room:
        text = text[: min(len(text) - 2, len(text) * 19 // 20)].rstrip() + "…"
    natural = max(setter.width(text, size, weight), 1e-9)
    share = min(1.0, room / natural)
    squeeze = min(1.0, max(_NARROWEST, share / _SMALLEST_SHARE))
    size *= share / squeeze
    if baseline is None:
        baseline = box.centre[1] + size * CAP_HEIGHT / 2
    x = box.x + align * (room - natural * share)
    return Text(setter.shape(text, weight), x, baseline, size, colour, squeeze)


def abridged(setter: Typesetter, text: str, room: float, size: float) -> str:
    """Without as much of its middle as it takes to fit: the teams of a club differ only at the end."""
    # A letter keeps its accents and vowel signs.
    starts = [at for at, char in enumerate(text) if not unicodedata.category(char).startswith("M")]
    short, kept = text, min((len(starts) - 1) // 2, int(room))  # No type is as narrow as half a millimetre.
    while kept > 0 and setter.width(short, size) > room:
        short, kept = f"{text[: starts[kept]].rstrip()}…{text[starts[-kept] :].lstrip()}", kept - 1
    return short


def tint(colour: str, strength: float) -> str:
    """The colour thinned with white."""
    return "#" + bytes(round(255 - (255 - part) * strength) for part in bytes.fromhex(colour[1:])).hex()
