"""Text in any script -> positioned glyphs of the Noto fonts."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb
from anyascii import anyascii
from bidi import algorithm as bidi

from scoresheet.errors import InputError

EM = 1000
"""Glyph positions are in thousandths of the font size."""
REGULAR, BOLD = 400, 650
_CJK_FACES = {"ja": 0, "zh": 2}
"""The two draw some shared characters differently."""
_JOINERS = "\u200c\u200d"


class Face(NamedTuple):
    """One weight of one font."""

    path: Path
    number: int
    """Within a collection of fonts."""
    weight: int


class Glyph(NamedTuple):
    """`x` is from the start of its line and `y` up from the baseline."""

    id: int
    x: int
    y: int


@dataclass(frozen=True)
class Run:
    """A stretch of one font and one direction."""

    face: Face
    text: str
    glyphs: tuple[Glyph, ...]


@dataclass(frozen=True)
class ShapedText:
    """One line of text: its runs from left to right."""

    runs: tuple[Run, ...]
    width: int


@cache
def font_of(face: Face) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(face.path)), face.number))
    font.scale = (EM, EM)
    font.set_variations({"wght": face.weight})
    return font


@cache
def _noto(language: str) -> list[tuple[Path, int]]:
    """The Latin, Greek and Cyrillic font first; symbols last, as they borrow characters from scripts."""
    scripts = sorted(Path(str(files("manimgx_fonts"))).glob("Noto*.ttf"))
    scripts.sort(key=lambda path: ("NotoSans[" not in path.name, "Emoji" in path.name or "Sym" in path.name))
    cjk = next(Path(str(files("manimgx_fonts_cjk"))).glob("*.ttc"))
    fonts = [(path, 0) for path in scripts if "Italic" not in path.name]
    return [fonts[0], (cjk, _CJK_FACES.get(language, _CJK_FACES["zh"])), *fonts[1:]]


class Typesetter:
    """Shapes lines of text. A character that no font has is spelt in Latin letters and noted in `missing`."""

    def __init__(self, language: str = "en", extra: Sequence[Path] = ()) -> None:
        for path in extra:
            if not path.is_file() or not font_of(Face(path, 0, REGULAR)).face.glyph_count:
                raise InputError("not a font", source=path, remedy="give a TrueType or OpenType file")
        self._fonts = [*_noto(language), *((path, 0) for path in extra)]
        self.missing: set[str] = set()
        self.shape = lru_cache(maxsize=None)(self._shape)

    def width(self, text: str, size: float, weight: int = REGULAR) -> float:
        """In the unit of `size`."""
        return self.shape(text, weight).width * size / EM

    def _shape(self, text: str, weight: int) -> ShapedText:
        text = "".join(self._printable(char, weight) for char in text)
        runs, pen = [], 0
        for face, level, part in _visual_order(list(self._itemise(text, weight))):
            buffer = hb.Buffer()
            buffer.add_str(part)
            buffer.direction = "rtl" if level % 2 else "ltr"
            buffer.guess_segment_properties()
            # Without kerning and optional ligatures, plain text stays one searchable string in the PDF.
            hb.shape(font_of(face), buffer, {"kern": False, "liga": False})
            glyphs = []
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                glyphs.append(Glyph(info.codepoint, pen + place.x_offset, place.y_offset))
                pen += place.x_advance
            runs.append(Run(face, part, tuple(glyphs)))
        return ShapedText(tuple(runs), pen)

    def _printable(self, char: str, weight: int) -> str:
        if self._face_with(char, weight):
            return char
        self.missing.add(char)
        return anyascii(char) or "?"

    def _face_with(self, char: str, weight: int) -> Face | None:
        faces = (Face(path, number, weight) for path, number in self._fonts)
        return next((face for face in faces if font_of(face).get_nominal_glyph(ord(char))), None)

    def _itemise(self, text: str, weight: int) -> Iterator[tuple[Face, int, str]]:
        faces: list[Face] = []
        for char in text:
            attached = char in _JOINERS or unicodedata.category(char).startswith("M")
            stays = (
                faces and attached and (char in _JOINERS or font_of(faces[-1]).get_nominal_glyph(ord(char)))
            )
            face = faces[-1] if stays else self._face_with(char, weight)
            assert face is not None
            faces.append(face)
        items = zip(faces, _levels(text), text, strict=True)
        for (face, level), group in groupby(items, key=lambda item: item[:2]):
            yield face, level, "".join(char for _, _, char in group)


def _levels(text: str) -> list[int]:
    """The Unicode bidirectional level of each character: odd where it runs from right to left."""
    if not any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return [0] * len(text)
    # The algorithm drops invisible characters; as combining marks they keep their place and level.
    text = "".join("\u0300" if unicodedata.bidirectional(char) in ("BN", "") else char for char in text)
    storage = bidi.get_empty_storage()
    storage["base_level"] = bidi.get_base_level(text)
    storage["base_dir"] = "LR"[storage["base_level"]]
    bidi.get_embedding_levels(text, storage)
    bidi.explicit_embed_and_overrides(storage)
    bidi.resolve_weak_types(storage)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    return [char["level"] for char in storage["chars"]]


def _visual_order(runs: list[tuple[Face, int, str]]) -> list[tuple[Face, int, str]]:
    for level in range(max((run[1] for run in runs), default=0), 0, -1):
        groups = groupby([(run[1] >= level, run) for run in runs], key=lambda item: item[0])
        runs = [run for deep, group in groups for _, run in list(group)[:: -1 if deep else 1]]
    return runs
