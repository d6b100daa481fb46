"""Following the writing down each column: a hand may stray up to a row from its line, but does so gradually.

A column is cut into windows a third of a row apart, at two heights. A hidden Markov model says which windows
hold each row's move: its state is the hand's drift, and a window is likelier the better it reads as a move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scoresheet.evidence import Evidence
from scoresheet.recognition.reader import Reader, Spans, written_spans
from scoresheet.scanning.cells import cut_cells
from scoresheet.scanning.writing import GridPicture, bands

Doubles = NDArray[np.float64]
Legibility = Callable[[NDArray[np.float32]], Doubles]
"""From crops' log-probabilities to the chance of the likeliest well-formed move in each."""

# These were chosen on the hardest real sheets, by the likelihood of the moves played.
OTHER_HEIGHTS = (0.8, 1.25)
"""Of the first reading's crop. The one that reads some cells better is used beside that crop's own."""
PROBED_CELLS = 16
USUAL_DRIFT, DRIFT_A_ROW, JITTER = 0.45, 0.12, 0.16
"""Deviations in rows: of a hand's drift from its line, of that drift from one row to the next, and of one
move from the drift."""
ILLEGIBLE = 0.03
"""The weight of a window that reads as no move, beside 1 for a clear one."""

_WINDOWS_A_ROW = 3
_OFFSETS = np.linspace(-1, 1, 2 * _WINDOWS_A_ROW + 1)
"""In rows: where the windows lie that may hold a row's move."""
_DRIFTS = np.linspace(-0.9, 0.9, 19)


@dataclass(frozen=True, eq=False)
class Windows:
    """The crops down the columns of a page's first cells. Neighbouring rows share theirs."""

    crops: NDArray[np.uint8]
    log_probs: NDArray[np.float32]
    near: NDArray[np.intp]
    """Cells × heights × offsets: the windows that may hold each cell's move."""
    legible: Doubles
    """For each of `near`: how well it reads as some move."""
    runs: list[NDArray[np.intp]]
    """The cells of each column, from the top."""

    def chances(self) -> Doubles:
        """For each of `near`: how likely the move is there, by its own reading and the other rows'."""
        expected = np.empty(self.near.shape)
        for run in self.runs:
            heights = self.legible[run].mean((0, 2))[:, None]
            expected[run] = heights * _offsets_by_other_rows((self.legible[run] * heights).sum(1))[:, None]
        return expected * self.legible


def cut_windows(
    picture: GridPicture, page: Evidence, cells: int, reader: Reader, legibility: Legibility
) -> Windows:
    """Cut and read the windows of so many of a page's first cells."""
    is_empty = np.array([not text for text in page.readings[:cells]])
    runs, near = list(_runs(picture, cells)), np.empty((cells, len(_OFFSETS)), np.intp)
    homes, centres = list[int](), list[float]()
    for run in runs:
        # The outermost offset of a column's first and last rows is cut as the one before it.
        places = np.arange(1 - _WINDOWS_A_ROW, _WINDOWS_A_ROW * len(run)) / _WINDOWS_A_ROW
        own = _WINDOWS_A_ROW * np.arange(len(run))[:, None] + np.arange(len(_OFFSETS)) - 1
        near[run] = len(homes) + np.clip(own, 0, len(places) - 1)
        nearest = np.clip(np.rint(places), 0, len(run) - 1).astype(int)
        homes += run[nearest].tolist()
        centres += (picture.centre + places - nearest).tolist()
    heights = picture.height, _second_height(picture, cells, reader, legibility)
    quads = np.concatenate(
        [bands(picture.grid.cells[homes], np.array(centres), height) for height in heights]
    )
    crops = cut_cells(picture.flat, quads, picture.crop_width)
    log_probs = reader.read_within(crops, np.tile(_shared_spans(page, runs)[homes], (len(heights), 1)))
    near = np.stack([near, near + len(homes)], 1)
    # A cell that looked empty may well be so, and must not be drawn to its neighbour's move.
    empty = np.exp(log_probs[:, :, 0].sum(1))[near] * is_empty[:, None, None]
    return Windows(crops, log_probs, near, legibility(log_probs)[near] + empty + ILLEGIBLE, runs)


def _shared_spans(page: Evidence, runs: list[NDArray[np.intp]]) -> Spans:
    """A window may hold the move of the row above or below, so each cell's span takes in theirs."""
    spans = written_spans(page.log_probs)
    for run in runs:
        three = sliding_window_view(np.pad(spans[run], ((1, 1), (0, 0)), "edge"), 3, axis=0)
        spans[run] = np.stack([three[:, 0].min(1), three[:, 1].max(1)], 1)
    return spans


def _runs(picture: GridPicture, cells: int) -> Iterator[NDArray[np.intp]]:
    start = 0
    for rows in picture.grid.block_rows:
        for side in (0, 1):
            if len(run := np.arange(start + side, min(start + 2 * rows, cells), 2)):
                yield run
        start += 2 * rows


def _second_height(picture: GridPicture, cells: int, reader: Reader, legibility: Legibility) -> float:
    quads = picture.grid.cells[np.linspace(0, cells - 1, PROBED_CELLS).astype(int)]

    def fit(height: float) -> float:
        probes = bands(quads, np.full(len(quads), picture.centre), height)
        return float(legibility(reader.read(cut_cells(picture.flat, probes, picture.crop_width))[0]).sum())

    return max((picture.height * height for height in OTHER_HEIGHTS), key=fit)


def _bell(distance: Doubles, deviation: float) -> Doubles:
    weights = np.exp(-((distance / deviation) ** 2) / 2)
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def _offsets_by_other_rows(fit: Doubles) -> Doubles:
    """Rows × offsets, by forward-backward."""
    # Drift shrinks a little at each row, by as much as keeps its deviation at USUAL_DRIFT.
    kept = np.sqrt(1 - (DRIFT_A_ROW / USUAL_DRIFT) ** 2)
    steps = _bell(_DRIFTS - kept * _DRIFTS[:, None], DRIFT_A_ROW)
    offsets = _bell(_OFFSETS - _DRIFTS[:, None], JITTER)
    fit = fit @ offsets.T
    above, below = np.ones((2, *fit.shape))
    above[0] = _bell(_DRIFTS, USUAL_DRIFT / 2)
    for row in range(1, len(fit)):
        above[row] = (above[row - 1] * fit[row - 1]) @ steps
        below[-row - 1] = steps @ (below[-row] * fit[-row])
        above[row] /= above[row].sum()
        below[-row - 1] /= below[-row - 1].sum()
    return np.asarray((above * below) @ offsets)
