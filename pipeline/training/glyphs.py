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

Stroke = NDArray[np.float64]
"""Points × 2, y down, with the baseline at 0 and capitals 1 high."""
Glyph = list[Stroke]
Writer = dict[str, list[Glyph]]

HELD_OUT_ONE_IN = 10
"""One writer or font in this many is kept out of training, to write the benchmarks' sheets."""
_FONT_PIXELS = 72
_FONT_SUBSETS = {"latin": string.digits + string.ascii_letters, "greek": "αβγδεζηθΣ", "cyrillic": "ФЛПДЦ"}
_SHARE_BELOW_BASELINE = {"g": 0.42, "p": 0.42, "q": 0.42, "y": 0.42, "j": 0.33, "Q": 0.08}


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
    from skimage.morphology import skeletonize

    font, origin = ImageFont.truetype(path, _FONT_PIXELS), (_FONT_PIXELS // 2, _FONT_PIXELS * 3 // 2)
    writer: Writer = {}
    for char in chars:
        image = Image.new("L", (_FONT_PIXELS * 2, _FONT_PIXELS * 5 // 2))
        ImageDraw.Draw(image).text(origin, char, 255, font, anchor="ls")
        line = skeletonize(np.asarray(image) > 90).astype(np.uint8)  # type: ignore[no-untyped-call]
        outlines, _ = cv2.findContours(line, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        if glyph := [np.concatenate([o[::3, 0], o[:1, 0]]).astype(float) - origin for o in outlines]:
            writer[char] = [glyph]
    return writer
