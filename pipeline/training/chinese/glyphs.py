"""Pictures of the characters of Chinese notation, from fonts, stroke data and real numerals."""

from __future__ import annotations

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from scoresheet.games.xiangqi.spelling import NUMERALS

Bitmap = NDArray[np.uint8]
"""`SIDE` × `SIDE`, ink bright."""
Style = dict[str, list[Bitmap]]
"""One font's or writer's pictures of each character."""

SIDE, EM = 64, 52
"""Pixels: a glyph's picture, and the square that a character fills in it."""
DIGITS = "123456789"
WORDS = "帅帥将將仕士相象马馬傌车車俥炮砲包兵卒进進退平前中后後红紅黑胜勝负負和棋先"

SYSTEM_FONTS = Path("/usr/share/fonts")
TRAINING_FONTS = (
    "ukai.ttc",
    "cwkai.ttf",
    "YOzRS_.ttf",
    "kouzan-mouhitsu.ttf",
    "kouzan-mouhitsu-gyosho.ttf",
    "AoyagiKouzanT.ttf",
    "lxgw-wenkai-latin-300-normal.woff",
    "liu-jian-mao-cao-chinese-simplified-400-normal.woff",
    "ma-shan-zheng-chinese-simplified-400-normal.woff",
    "zhi-mang-xing-chinese-simplified-400-normal.woff",
    "zcool-kuaile-chinese-simplified-400-normal.woff",
    "yomogi-japanese-400-normal.woff",
    "yusei-magic-japanese-400-normal.woff",
    "zen-kurenaido-japanese-400-normal.woff",
    "klee-one-japanese-400-normal.woff",
    "hachi-maru-pop-japanese-400-normal.woff",
    "yuji-mai-japanese-400-normal.woff",
    "yuji-boku-japanese-400-normal.woff",
    "iansui-chinese-traditional-400-normal.woff",
    "zcool-xiaowei-chinese-simplified-400-normal.woff",
)
HELD_OUT_FONTS = ("long-cang-chinese-simplified-400-normal.woff", "kiloji.ttf", "setofont.ttf")
HELD_OUT_EVERY = 8
"""One real writer in this many is kept out of training."""
STROKE_WRITERS = 400
"""How many writers are made up by disturbing the stroke data."""


@dataclass(frozen=True)
class Glyphs:
    """Fonts have all kinds of character; real writers have only numerals, or digits."""

    fonts: list[Style]
    strokes: list[Style]
    numerals: list[Style]
    latin: list[Style]


def load_glyphs(data: Path, folders: Sequence[Path], *, held_out: bool = False) -> Glyphs:
    """The styles for training, or those kept out of it. Fonts and stroke data are found under `folders`."""
    rng = np.random.default_rng(0)
    fonts = [_font(_find(name, folders)) for name in (HELD_OUT_FONTS if held_out else TRAINING_FONTS)]
    strokes = []
    if not held_out:
        medians = _medians(_find("hanzi-writer-data", folders))
        strokes = [_stroke_writer(medians, rng) for _ in range(STROKE_WRITERS)]
    return Glyphs(fonts, strokes, _numeral_writers(data, held_out), _latin_writers(data, held_out))


def _find(name: str, folders: Sequence[Path]) -> Path:
    for folder in folders:
        for path in folder.rglob(name):
            return path
    raise SystemExit(
        f"{name} is in none of {', '.join(map(str, folders))}: docs/model-card.md lists the packages"
    )


def _font(path: Path) -> Style:
    """Each character that a font has, as drawn and as a pen would trace it."""
    font = ImageFont.truetype(path, 2 * EM)

    def drawn(char: str) -> Bitmap:
        image = Image.new("L", (2 * SIDE, 2 * SIDE))
        left, top, right, bottom = font.getbbox(char)
        ImageDraw.Draw(image).text((SIDE - (left + right) / 2, SIDE - (top + bottom) / 2), char, 255, font)
        return np.asarray(image)

    missing = drawn("\U000f0000")
    style = {}
    for char in WORDS + NUMERALS + DIGITS:
        picture = drawn(char)
        if picture.any() and not np.array_equal(picture, missing):
            traced = cv2.dilate(
                _skeleton(picture > 127), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
            )
            style[char] = [_shrunk(picture), _shrunk(traced)]
    return style


def _shrunk(picture: NDArray[np.generic]) -> Bitmap:
    return np.asarray(
        cv2.resize(np.asarray(picture, np.uint8), (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8
    )


def _skeleton(ink: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Zhang and Suen's thinning, which the headless OpenCV build leaves out."""
    ink = np.pad(ink, 1)
    around = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
    while True:
        before = ink.sum()
        for first, second in (((0, 2, 4), (2, 4, 6)), ((0, 2, 6), (0, 4, 6))):
            ring = np.stack([np.roll(ink, (-down, -right), (0, 1)) for down, right in around])
            count, changes = ring.sum(0), (~ring & np.roll(ring, -1, 0)).sum(0)
            on_edge = ~ring[list(first)].all(0) & ~ring[list(second)].all(0)
            ink &= ~((count >= 2) & (count <= 6) & (changes == 1) & on_edge)
        if ink.sum() == before:
            return ink[1:-1, 1:-1].astype(np.uint8) * np.uint8(255)


def _traced(strokes: Iterable[NDArray[np.float64]], pen: int) -> Bitmap:
    """Strokes in ems from the glyph's centre, drawn with a pen of `pen` half pixels."""
    picture = np.zeros((2 * SIDE, 2 * SIDE), np.uint8)
    lines = [np.rint(stroke * 2 * EM + SIDE).astype(np.int32) for stroke in strokes]
    cv2.polylines(picture, lines, False, 255, pen)
    return _shrunk(picture)


def _medians(folder: Path) -> dict[str, list[NDArray[np.float64]]]:
    """The middle line of each stroke, in ems. The data has y upwards in a box of 1024 that starts at -124."""
    paths = {char: folder / f"{char}.json" for char in WORDS + NUMERALS}
    return {
        char: [
            (np.array(line) - (512, 388)) / (1024, -1024) for line in json.loads(path.read_bytes())["medians"]
        ]
        for char, path in paths.items()
        if path.exists()
    }


def _stroke_writer(medians: dict[str, list[NDArray[np.float64]]], rng: np.random.Generator) -> Style:
    """A writer who misplaces every stroke a little and, if hasty, does not lift the pen between some."""
    unsteadiness, haste, pen = rng.uniform(0.3, 1.2), rng.uniform(-0.3, 0.8), int(rng.integers(4, 9))
    style = {}
    for char, strokes in medians.items():
        lines: list[NDArray[np.float64]] = []
        for stroke in strokes:
            centre = stroke.mean(0)
            turn = np.eye(2) + rng.normal(0, 0.13 * unsteadiness, (2, 2))
            line = (stroke - centre) @ turn + centre + rng.normal(0, 0.028 * unsteadiness, 2)
            if lines and rng.random() < haste and (char not in NUMERALS or rng.random() < 0.3):
                line = np.concatenate([lines.pop(), line])
            lines.append(line)
        for _ in range(2 * (haste > 0.2)):
            lines = [_rounded(line) for line in lines]
        style[char] = [_traced(lines, pen)]
    return style


def _rounded(line: NDArray[np.float64]) -> NDArray[np.float64]:
    """Chaikin's corner cutting."""
    cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], 1)
    return np.concatenate([line[:1], cuts.reshape(-1, 2), line[-1:]])


def _chosen(writers: dict[object, Style], held_out: bool) -> list[Style]:
    ordered = [dict(writers[writer]) for writer in sorted(writers, key=str)]
    return [style for index, style in enumerate(ordered) if (index % HELD_OUT_EVERY == 0) == held_out]


def _numeral_writers(data: Path, held_out: bool) -> list[Style]:
    writers: dict[object, Style] = defaultdict(lambda: defaultdict(list))
    with np.load(data / "train/glyphs/chinese-numerals.npz") as numerals:
        for image, label, writer in zip(
            numerals["images"], numerals["labels"], numerals["writers"], strict=True
        ):
            writers[int(writer)][str(label)].append(_filling(image))
    return _chosen(writers, held_out)


def _filling(image: Bitmap) -> Bitmap:
    """A faint, small, scanned numeral, made bright and as large as a font's."""
    ink = np.clip((image / max(int(image.max()), 1) - 0.12) * 2.2, 0, 1).astype(np.float32)
    left, top, width, height = cv2.boundingRect((ink > 0.4).astype(np.uint8))
    scale = 0.85 * EM / max(width, height, 8)
    shift = SIDE / 2 - scale * np.array([left + width / 2, top + height / 2])
    fitted = cv2.warpAffine(ink, np.column_stack([scale * np.eye(2), shift]), (SIDE, SIDE))
    return np.asarray(255 * np.clip(1.7 * fitted - 0.25, 0, 1), np.uint8)


def _latin_writers(data: Path, held_out: bool) -> list[Style]:
    writers: dict[object, Style] = defaultdict(lambda: defaultdict(list))
    with gzip.open(data / "train/glyphs/digilets.jsonl.gz", "rt", encoding="utf-8") as lines:
        for glyph in map(json.loads, lines):
            if glyph["label"] in DIGITS:
                strokes = [np.reshape(stroke, (-1, 2)).astype(float) for stroke in glyph["strokes"]]
                extent = np.concatenate(strokes).max(0)
                scale = 0.8 / max(*extent, 100)
                writers[glyph["writer"]][glyph["label"]].append(
                    _traced([(s - extent / 2) * scale for s in strokes], 6)
                )
    return _chosen(writers, held_out)
