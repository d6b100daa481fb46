"""Pictures made of two real sheets, against the same sheets alone: python -m benchmarks.two_sheets DATA"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.marking import Marked, rates
from benchmarks.reading import dev_cases, marked
from scoresheet.errors import ScoresheetError
from scoresheet.games import get_game
from scoresheet.reading.decisions import Decisions
from scoresheet.reading.game import GameReading
from scoresheet.reading.page import PageReading
from scoresheet.reading.scanner import scan_page
from scoresheet.reading.sheets import scan_sheets
from scoresheet.scanning.files import load_page
from scoresheet.scanning.page import Page
from scoresheet.scanning.ruling import Picture, turned
from scoresheet.scanning.sources import pages_in

_SETS = (
    ("flatbed", "flatbed"),
    ("hcs-single", "hcs-single"),
    ("flatbed", "hcs-single"),
    ("photos", "flatbed"),
)
_WAYS = ("touching", "side by side", "one above the other", "one upside down", "one on its side")
_LENGTH = 2400
"""Pixels: each sheet's."""


def laid_out(sheets: list[Picture], way: str, rng: Generator) -> tuple[Picture, list[tuple[int, ...]]]:
    """The picture, and each sheet's left, top, right and bottom in it."""
    loose, table = way != "touching", int(rng.integers(50, 200))
    turns = 0, {"one upside down": 180, "one on its side": 90}.get(way, 0)
    placed = []
    for sheet, turn in zip(sheets, turns, strict=True):
        scale = _LENGTH / max(sheet.shape) * (1 - 0.1 * loose * rng.random())
        sheet = np.asarray(
            cv2.resize(sheet, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8
        )
        matrix, size = turned((sheet.shape[1], sheet.shape[0]), turn + loose * rng.uniform(-6, 6), 1)
        placed.append(cv2.warpAffine(sheet, matrix, size, borderValue=(table,)))
    margin, (height, width) = 40 * loose, placed[0].shape
    second = (margin, height + margin) if way == "one above the other" else (width + margin, margin)
    corners = zip(((margin, margin), second), placed, strict=True)
    boxes = [(x, y, x + sheet.shape[1], y + sheet.shape[0]) for (x, y), sheet in corners]
    picture = np.full(np.max(boxes, axis=0)[:1:-1] + margin, table, np.uint8)
    for (left, top, right, bottom), one in zip(boxes, placed, strict=True):
        picture[top:bottom, left:right] = one
    return picture, list(boxes)


def pictures(
    data: Path, count: int
) -> Iterator[tuple[str, list[dict[str, Any]], Page, list[tuple[int, ...]]]]:
    rng, cases = np.random.default_rng(0), [case for case in dev_cases(data) if len(case["images"]) == 1]
    rng.shuffle(cases)
    for index in range(count):
        pair = []
        for name in _SETS[index % len(_SETS)]:
            pair.append(next(case for case in cases if case["set"] == name))
            cases.remove(pair[-1])
        way, sheets = _WAYS[index % len(_WAYS)], [load_page(data / "dev" / c["images"][0]).grey for c in pair]
        picture, boxes = laid_out(sheets, way, rng)
        yield way, pair, next(pages_in(picture)).load(), boxes


def _marked(case: dict[str, Any], reading: PageReading | None) -> Marked:
    record = None
    with suppress(ScoresheetError):
        record = GameReading(get_game("chess"), {0: reading}).search(Decisions()) if reading else None
    return marked(case, record)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.two_sheets", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pictures", type=int, default=20)
    options = parser.parse_args()
    alone, together = [], []
    for way, pair, page, boxes in pictures(options.data, options.pictures):
        sheets = scan_sheets(page, scan_page)
        middles = [(one.page.to_picture(one.reading.grid.cells).mean((0, 1)), one.reading) for one in sheets]
        for case, (left, top, right, bottom) in zip(pair, boxes, strict=True):
            inside = (reading for (x, y), reading in middles if left < x < right and top < y < bottom)
            together.append(_marked(case, next(inside, None)))
            alone.append(_marked(case, scan_page(load_page(options.data / "dev" / case["images"][0]))))
        wrong = [[one.wrong for one in marks[-2:]] for marks in (alone, together)]
        print(
            *(case["id"] for case in pair),
            f"{way}: {len(sheets)} sheets; wrong {wrong[0]} alone, {wrong[1]} here",
            flush=True,
        )
    for name, marks in (("alone", alone), ("together", together)):
        print(name, "accuracy {:.1%}, perfect {:.1%}, flagged {:.1%}, silent {:.1%}".format(*rates(marks)))


if __name__ == "__main__":
    main()
