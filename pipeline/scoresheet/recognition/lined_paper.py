"""A grid for moves on lined paper: each handwritten number is found, and its two moves are what follows it.

The numbers may go down columns or run on like print. They are a chain, and the best is found by Viterbi.
"""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import greedy_texts
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import cut_alone
from scoresheet.scanning.columns import Floats
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.ruling import Lines, Picture
from scoresheet.scanning.words import Pieces, find_pieces

# Lengths are in rows, and scores are roughly log odds.
_SPACE, _WIDE_SPACE = 0.3, 1.0
"""A gap that may be a space, and one that surely is."""
_FARTHEST_MOVE = 7.0
"""From White's to Black's."""
_WIDEST_NUMBER, _NUMBER_PIECES = 1.4, 3
_NARROWEST_PAIR = 1.7
"""Less writing than this, with no wide space in it, is one move."""
_CELL = 2.6
"""A cell's width, where the writing is no wider and the next word leaves room."""
_CROP_WIDTH = 72
_RIGHT, _FIGURES, _UNREADABLE, _WORD = 3.0, 0.8, -0.5, -2.0
"""For a piece that reads as the number that is due, as another, as nothing much, and as part of a move."""
_ODD_STEP, _NEW_COLUMN = -1.5, -3.0
_LEAST_ROWS, _LEAST_RIGHT_SHARE = 4, 0.4
_MOST_CANDIDATES = 900
"""Twice what a page of 100 moves has."""
_SPARE_ROWS = 4
"""Cells past the last number. Empty, they show that the game ends here."""


@dataclass(frozen=True, eq=False)
class _Chain:
    """The first piece of each number and the piece after its last, in the order of play."""

    pieces: Pieces
    spans: NDArray[np.intp]
    rows: NDArray[np.intp]
    """The row of each, from 0. One is passed over where its number was not found."""
    first_number: int
    right: int
    """How many of the numbers were read exactly."""


def lined_grid(grey: Picture, flat: Picture, rules: Lines, reader: Reader) -> Grid | None:
    """None unless the writing has numbers that count up."""
    pieces = find_pieces(grey, flat, rules)
    best = _best_chain(pieces, flat, reader)
    if best is None or best.right < 3 * _LEAST_ROWS:
        other = _best_chain(pieces.upside_down(), flat, reader)
        best = other if other and (best is None or other.right > best.right) else best
    if best is None or best.right < max(_LEAST_ROWS, _LEAST_RIGHT_SHARE * len(best.spans)):
        return None
    found = np.array([_row(best, start, stop) for start, stop in best.spans.tolist()])
    every = np.arange(best.rows[-1] + 1)
    rows = list(np.apply_along_axis(lambda known: np.interp(every, best.rows, known), 0, found))
    below = np.diag(_is_below(best.pieces, best.spans[:, 0]), 1)
    columns = np.diff([0, *best.rows[1:][~below], len(rows)]).tolist()
    spare = np.column_stack([rows[-1][:, :2], np.full(2, rows[-1][:, 2].max())])
    rows += [spare + np.array([0, 0, step + 1]) for step in range(_SPARE_ROWS)]
    columns[-1] += _SPARE_ROWS
    return Grid(best.pieces.cells(np.concatenate(rows)), tuple(columns), best.first_number)


def _best_chain(pieces: Pieces, flat: Picture, reader: Reader) -> _Chain | None:
    gaps = pieces.gaps
    spans = np.array(
        [
            (start, stop)
            for start in np.flatnonzero(gaps[:-1] > _SPACE).tolist()
            for stop in range(start + 1, min(start + _NUMBER_PIECES, len(pieces)) + 1)
            if (gaps[start + 1 : stop] < 2 * _SPACE).all()
            and pieces.right[stop - 1] - pieces.left[start] < _WIDEST_NUMBER
        ]
    )
    if not _LEAST_ROWS <= len(spans) <= _MOST_CANDIDATES:
        return None
    texts = _read(pieces, spans, flat, reader)
    values = np.array([int(text) if text.isdecimal() else 0 for text in texts])
    read: set[int] = set(values.tolist()) - {0}
    if not (runs := [n for n in sorted(read) if len(read & {n + 1, n + 2, n + 3}) >= 2]):
        return None
    first = 1 if runs[0] <= _LEAST_ROWS else runs[0]
    unread = [_WORD if re.search(r"[^\d\W]", text) else _UNREADABLE for text in texts]
    spaced = np.minimum(gaps[spans[:, 1]] / _SPACE, 1) - 1
    fits = [
        np.where(values == number, _RIGHT, np.where(values, _FIGURES, unread)) + spaced
        for number in range(first, runs[-1] + 2 * _LEAST_ROWS)
    ]
    _, found = max(_viterbi(fits, *steps(pieces, spans)) for steps in (_down_columns, _running_on))
    rows, path = np.array(found).T
    return _Chain(pieces, spans[path], rows, first, int((values[path] == first + rows).sum()))


def _read(pieces: Pieces, spans: NDArray[np.intp], flat: Picture, reader: Reader) -> list[str]:
    """Each span alone, as what stands beside it would be read too."""
    left, right = pieces.left[spans[:, 0]], pieces.right[spans[:, 1] - 1]
    middle, half = (left + right) / 2, _WIDEST_NUMBER / 2
    boxes = np.stack([middle - half, middle + half, pieces.y[spans[:, 0]]], 1)
    crops = cut_alone(flat, pieces.cells(boxes), (right - left + _SPACE / 2) / _WIDEST_NUMBER, _CROP_WIDTH)
    return [text.strip(".,)") for text in greedy_texts(reader.read(crops)[0], reader.alphabet)]


def _is_below(pieces: Pieces, starts: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether the second of two pieces is next under the first. Some writers leave every other line empty."""
    across, down = (values[starts] - values[starts, None] for values in (pieces.left, pieces.y))
    return np.asarray((np.abs(across) < 1) & (down > 0.5) & (down < 2.5))


def _down_columns(pieces: Pieces, spans: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """The scores of going from one number to the next, and to the next but one.

    A chain that could also run on would go in circles.
    """
    starts = spans[:, 0]
    across, down = (values[starts] - values[starts, None] for values in (pieces.left, pieces.y))
    below = _is_below(pieces, starts)
    steps = np.select(
        [below & (down < 1.5), below, (across > 3) & (down < 0)], [0, _ODD_STEP, _NEW_COLUMN], -np.inf
    )
    return steps, np.where(below & (down > 1.5), _ODD_STEP, -np.inf)


def _running_on(pieces: Pieces, spans: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """The same, where the next number follows two words on. Nothing shows where a missing one would be."""
    starts, stops = spans.T
    words = np.cumsum(pieces.gaps > _SPACE)
    between, down = words[starts] - words[stops, None], pieces.y[starts] - pieces.y[starts, None]
    runs_on = (starts > stops[:, None]) & (between <= 5) & (down < 2.5)
    steps = np.select([runs_on & (between == 2), runs_on], [0, _ODD_STEP], -np.inf)
    return steps, np.full_like(steps, -np.inf)


def _viterbi(fits: list[Floats], steps: Floats, skips: Floats) -> tuple[float, list[tuple[int, int]]]:
    """The score of the best path of any length from the first row, and its rows with their spans."""
    scores, came_from = [fits[0]], []
    for fit in fits[1:]:
        options = np.concatenate(
            [before[:, None] + step for before, step in zip(scores[::-1], (steps, skips), strict=False)]
        )
        came_from.append(options.argmax(0))
        scores.append(options.max(0) + fit)
    path = [divmod(int(np.argmax(scores)), len(steps))]
    while path[-1][0]:
        row, span = path[-1]
        skipped, span = divmod(int(came_from[row - 1][span]), len(steps))
        path.append((row - 1 - skipped, span))
    return float(np.max(scores)), path[::-1]


def _row(chain: _Chain, number: int, start: int) -> Floats:
    """The left, right and height of the two cells that follow a number. Its pieces end before `start`."""
    pieces, gaps = chain.pieces, chain.pieces.gaps
    stop = min((int(other) for other in chain.spans[:, 0] if other > number), default=len(pieces))
    stop = next((n for n in range(start, stop) if pieces.y[n] - pieces.y[number] > 1.5), stop)
    stop = next((n for n in range(start + 1, stop) if _FARTHEST_MOVE < gaps[n] < np.inf), stop)
    inner = np.minimum(gaps[start + 1 : stop], _WIDE_SPACE)
    widest = float(inner.max(initial=0))
    if (
        widest < _WIDE_SPACE
        and (pieces.right - pieces.left)[start:stop].sum() + inner.sum() < _NARROWEST_PAIR
    ):
        ends = [stop, stop]
    else:
        # Anything after a second space as wide, such as the result, is no move.
        ends = [*(start + 1 + np.flatnonzero(inner >= 0.9 * widest)).tolist(), stop, stop]
    cells, left, y = [], pieces.right[start - 1] + _SPACE, pieces.y[number]
    for first, after in ((start, ends[0]), (ends[0], ends[1])):
        right = left + _CELL
        if after > first:
            left, y = pieces.left[first] - _SPACE / 2, pieces.y[(first + after) // 2]
            end = pieces.right[after - 1]
            right = max(end, min(left + _CELL, end + gaps[after] - 1.5 * _SPACE))
        cells.append((left, right, y))
        left = right + _SPACE
    return np.array(cells)
