"""Characters as pen strokes, from stroke data, handwriting fonts and the project's own letter forms."""

from __future__ import annotations

import gzip
import json
import string
import tomllib
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import fold

Stroke = NDArray[np.float64]
"""Points × 2, y down, with the baseline at 0 and capitals 1 high."""
Glyph = list[Stroke]
Writer = dict[str, list[Glyph]]

HELD_OUT_ONE_IN = 10
"""One writer or font in this many is kept out of training, to write the benchmarks' sheets."""
_FONT_PIXELS = 72
_FONT_SUBSETS = {"latin": string.digits + string.ascii_letters, "greek": "αβγδεζηθΣ", "cyrillic": "ФЛПДЦ"}
_SHARE_BELOW_BASELINE = {"g": 0.42, "p": 0.42, "q": 0.42, "y": 0.42, "j": 0.33, "Q": 0.08}
_GREEK_EXTENTS = dict.fromkeys("αε", (0.6, 0.0)) | dict.fromkeys("γη", (0.6, -0.35))
_GREEK_EXTENTS |= dict.fromkeys("βζ", (1.0, -0.3)) | dict.fromkeys("δθ", (1.0, 0.0))
"""How high each letter's top and bottom are."""
_UNKNOWN_WRITERS = 400
"""Pictures whose writers are unknown are dealt out among so many."""


def is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % HELD_OUT_ONE_IN == 0


def spline(points: Stroke, steps: int = 4) -> Stroke:
    """The Catmull-Rom curve through the points."""
    p = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (p[i : len(p) - 3 + i, None] for i in range(4))
    t = (np.arange(steps) / steps)[None, :, None]
    curve = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.concatenate([curve.reshape(-1, 2), points[-1:]])


@cache
def own_letters() -> Writer:
    def stroke(text: str) -> Stroke:
        return spline(np.array([point.split(",") for point in text.split()], float) * (0.1, -0.1))

    forms = tomllib.loads(Path(__file__).with_name("letters.toml").read_text(encoding="utf-8"))
    return {char: [[stroke(s) for s in form.split("|")] for form in shapes] for char, shapes in forms.items()}


def stroke_writers(data: Path) -> dict[str, Writer]:
    """The writers of `train/glyphs`. The files have no baseline, so each letter's is estimated."""
    writers: dict[str, Writer] = defaultdict(lambda: defaultdict(list))
    for name in ("digilets", "chars74k"):
        with gzip.open(data / "train" / "glyphs" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for entry in map(json.loads, lines):
                strokes = [np.array(s, float).reshape(-1, 2) / 100 for s in entry["strokes"] if s]
                height = max(s[:, 1].max() for s in strokes)
                below = _SHARE_BELOW_BASELINE.get(entry["label"], 0.0) * height
                if entry["label"] == "f":
                    below = max(0.0, height - 1)
                glyph = [s - (0, height - below) for s in strokes]
                writers[f"{name}-{entry['writer']}"][entry["label"]].append(glyph)
    return {name: dict(writer) for name, writer in writers.items()}


def listed_fonts(data: Path) -> list[str]:
    """The Latin fonts of `train/fonts.tsv`. Fonts of capitals alone would teach that B is b."""
    lines = (data / "train" / "fonts.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    return [package.split("/")[-1] for _, package, style in rows if style in ("print", "cursive")]


def more_fonts() -> list[str]:
    """Fonts for training only. Most have the looped capitals of school cursive, which stroke data lacks."""
    packages = Path(__file__).with_name("more_fonts.txt").read_text(encoding="utf-8").split()
    return [package.split("/")[-1] for package in packages]


def font_writers(names: Iterable[str], fonts: Path) -> dict[str, Writer]:
    """Those of these Fontsource fonts that npm installed under `fonts`, thinned to their centre lines."""
    writers = {}
    for name in names:
        folder = fonts / "node_modules" / "@fontsource" / name / "files"
        writer: Writer = {}
        for subset, chars in _FONT_SUBSETS.items():
            for path in folder.glob(f"{name}-{subset}-400-normal.woff"):
                writer |= _centre_lines(path, chars)
        if "H" in writer:
            scale = 1 / max(-stroke[:, 1].min() for stroke in writer["H"][0])
            writers[name] = {char: [[s * scale for s in forms[0]]] for char, forms in writer.items()}
    return writers


def _centre_lines(path: Path, chars: str) -> Writer:
    from PIL import Image, ImageDraw, ImageFont

    font, origin = ImageFont.truetype(path, _FONT_PIXELS), (_FONT_PIXELS // 2, _FONT_PIXELS * 3 // 2)
    writer: Writer = {}
    for char in chars:
        image = Image.new("L", (_FONT_PIXELS * 2, _FONT_PIXELS * 5 // 2))
        ImageDraw.Draw(image).text(origin, char, 255, font, anchor="ls")
        if glyph := _thinned(np.asarray(image)):
            writer[char] = [[stroke - origin for stroke in glyph]]
    return writer


def _thinned(image: NDArray[np.uint8]) -> Glyph:
    """The centre lines of bright writing, in pixels."""
    from skimage.morphology import skeletonize

    line = skeletonize(image > 90).astype(np.uint8)  # type: ignore[no-untyped-call]
    outlines, _ = cv2.findContours(line, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [np.concatenate([outline[::3, 0], outline[:1, 0]]).astype(float) for outline in outlines]


def _fitted(glyph: Glyph, char: str) -> Glyph:
    """Strokes of any size and place, scaled to where the character stands on its line."""
    points = np.concatenate(glyph)
    top, bottom = _GREEK_EXTENTS.get(char, (1.0, 0.0))
    scale = (top - bottom) / max(np.ptp(points[:, 1]), 1e-6)
    return [(stroke - points.min(0)) * scale - (0, top) for stroke in glyph]


def partial_writers(data: Path) -> list[list[Writer]]:
    """Real writers of a part of the alphabet: of the digits, of Cyrillic capitals and of Greek files."""
    folder = data / "train" / "glyphs"
    digits, capitals, greek = (defaultdict[int, Writer](lambda: defaultdict(list)) for _ in range(3))
    for name, writers in (("mnist-digits", digits), ("comnist-cyrillic", capitals)):
        with np.load(folder / f"{name}.npz") as file:
            each = zip(file["images"], map(fold, file["labels"]), file["writers"].tolist(), strict=True)
        for index, (image, char, writer) in enumerate(each):
            enlarged = np.asarray(cv2.resize(image, (64, 64), interpolation=cv2.INTER_CUBIC), np.uint8)
            if glyph := _thinned(enlarged):
                writers[writer if writer >= 0 else index % _UNKNOWN_WRITERS][char].append(
                    _fitted(glyph, char)
                )
    with gzip.open(folder / "omniglot-greek.jsonl.gz", "rt", encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            if entry["label"] in _GREEK_EXTENTS:
                strokes = [np.array(s, float).reshape(-1, 2) for s in entry["strokes"] if s]
                thinned = [np.concatenate([stroke[::4], stroke[-1:]]) for stroke in strokes]
                greek[entry["writer"]][entry["label"]].append(_fitted(thinned, entry["label"]))
    return [[dict(writer) for writer in writers.values()] for writers in (digits, capitals, greek)]
