"""The glyphs that a document uses, as small TrueType fonts inside the PDF.

ReportLab embeds only fixed TrueType outlines, picked by character. The Noto fonts are variable, some have
PostScript outlines, and shaping picks glyphs that no character names. So each face is rebuilt from
the glyphs used.
"""

import hashlib
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from scoresheet.printing.fonts import EM, Face, Run, font_of

_PRIVATE_USE = 0xE000
_CURVE_ERROR = 1.0
"""How far a converted outline may stray, in thousandths of the font size: too little to see."""


@dataclass(frozen=True)
class EmbeddedFont:
    """A font registered with ReportLab under `name`, with the character and advance of each glyph id."""

    name: str
    chars: dict[int, str]
    advances: dict[int, int]


def embed(runs: Iterable[Run]) -> dict[Face, EmbeddedFont]:
    """A glyph keeps its own character where it has one, so that the text can be searched and copied."""
    by_face: dict[Face, list[Run]] = {}
    for run in runs:
        by_face.setdefault(run.face, []).append(run)
    return {face: _embed(face, used) for face, used in by_face.items()}


def _embed(face: Face, runs: list[Run]) -> EmbeddedFont:
    font = font_of(face)
    own = {font.get_nominal_glyph(ord(char)): char for char in sorted({c for run in runs for c in run.text})}
    spare = (chr(point) for point in count(_PRIVATE_USE) if chr(point) not in own.values())
    ids = sorted({glyph.id for run in runs for glyph in run.glyphs})
    chars = {glyph: own.get(glyph) or next(spare) for glyph in ids}
    advances = {glyph: font.get_glyph_h_advance(glyph) for glyph in ids}
    digest = hashlib.sha256(repr((face.path.name, face[1:], chars)).encode()).hexdigest()[:8]
    family = re.sub(r"[\[.].*|[^A-Za-z0-9]", "", face.path.name)
    embedded = EmbeddedFont(f"{family}-{face.weight}-{digest}", chars, advances)
    if embedded.name not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(embedded.name, _build(face, embedded)))
    return embedded


def _build(face: Face, embedded: EmbeddedFont) -> io.BytesIO:
    outlines = {".notdef": TTGlyphPen(None).glyph()}
    advances = {".notdef": 0}
    for glyph, advance in embedded.advances.items():
        pen = TTGlyphPen(None)
        font_of(face).draw_glyph_with_pen(glyph, Cu2QuPen(pen, _CURVE_ERROR))
        outlines[f"g{glyph}"], advances[f"g{glyph}"] = pen.glyph(), advance
    builder = FontBuilder(EM, isTTF=True)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({ord(char): f"g{glyph}" for glyph, char in embedded.chars.items()})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {name: (advances[name], getattr(outline, "xMin", 0)) for name, outline in outlines.items()}
    )
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": embedded.name, "styleName": "Regular", "psName": embedded.name})
    builder.setupOS2(fsType=0, sTypoAscender=800, sTypoDescender=-200, sCapHeight=714)
    builder.setupPost(keepGlyphNames=False)
    data = io.BytesIO()
    builder.save(data)
    data.seek(0)
    return data
