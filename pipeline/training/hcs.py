"""The real training cells: the sheets of `train/hcs`, cut by the project's own grid finder."""

from __future__ import annotations

import csv
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import ALPHABET, fold
from scoresheet.recognition.numbers import numbered
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import flatten, quad_sizes
from scoresheet.scanning.files import load_page
from scoresheet.scanning.finder import Finder
from scoresheet.scanning.grid import Grid

from .real_cells import RealCell, cut_with_room

_BLOCK_ROWS = (30, 30)
_WIDTH_SLACK = 0.2
"""This form's cells are all of one width: a grid whose widths differ by more than this share is wrong."""
_UNLABELLED_KEPT = 3
"""Cells after a sheet's last label, which `cleaning` keeps if they prove empty."""


def _labels(data: Path) -> dict[str, dict[int, str]]:
    labels: dict[str, dict[int, str]] = defaultdict(dict)
    with (data / "train" / "hcs" / "cells.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if (text := fold(row["text"])) and set(text) <= set(ALPHABET):
                labels[row["image"]][2 * int(row["move"]) - 2 + (row["side"] == "b")] = text
    return labels


def _grid(flat: NDArray[np.uint8], reader: Reader) -> Grid | None:
    for layout in islice(Finder(flat).layouts(), 3):
        grid = numbered(layout, flat, reader).grid()
        widths = quad_sizes(grid.cells)[0]
        alike = np.quantile(np.abs(widths / np.median(widths) - 1), 0.95) < _WIDTH_SLACK
        if grid.block_rows == _BLOCK_ROWS and grid.first_number == 1 and alike:
            return grid
    return None


def hcs_cells(data: Path, skip: frozenset[str] = frozenset()) -> Iterator[RealCell]:
    """Each labelled cell, and a few unlabelled ones with no text, of the sheets whose grid is found."""
    reader = Reader()
    for name, texts in _labels(data).items():
        if name in skip:
            continue
        flat = flatten(load_page(data / "train" / "hcs" / name).grey)
        if (grid := _grid(flat, reader)) is None:
            print(f"{name}: no grid")
            continue
        aspect = float(np.median(np.divide(*quad_sizes(grid.cells))))
        after = range(max(texts) + 1, len(grid.cells), 3)[:_UNLABELLED_KEPT]
        for index in [*texts, *after]:
            if index < len(grid.cells):
                yield RealCell(
                    name, index, cut_with_room(flat, grid.cells[index], aspect), texts.get(index, "")
                )
