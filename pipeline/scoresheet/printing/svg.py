"""The outlines of a simple SVG drawing, such as python-chess's pieces, as shapes."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any
from xml.etree import ElementTree

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib import SVGPath
from PIL.ImageColor import getrgb

from scoresheet.printing.shapes import Outline

_DEFAULTS = {"fill": "#000", "stroke": "none", "stroke-width": "1"}


@cache
def outlines(svg: str) -> tuple[Outline, ...]:
    """In the drawing's own units. Of styles, only fill, stroke and the stroke's width count."""
    return tuple(_outlines(ElementTree.fromstring(svg), _DEFAULTS))


def _outlines(element: ElementTree.Element, inherited: Mapping[str, str]) -> Iterator[Outline]:
    rules = (rule.partition(":") for rule in element.get("style", "").split(";"))
    style = {**inherited, **element.attrib, **{name.strip(): value.strip() for name, _, value in rules}}
    for child in element:
        yield from _outlines(child, style)
    if not len(element):
        pen: Any = RecordingPen()
        SVGPath.fromstring(ElementTree.tostring(element)).draw(pen)
        yield Outline(
            pen.value, _colour(style["fill"]), _colour(style["stroke"]), float(style["stroke-width"])
        )


def _colour(name: str) -> str | None:
    return None if name == "none" else f"#{bytes(getrgb(name)).hex()}"
