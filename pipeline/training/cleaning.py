"""Checking the noisy labels of the real cells against a part-trained reader and the rules of chess."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

import numpy as np
import torch
from numpy.typing import NDArray

from scoresheet.correction import correct
from scoresheet.errors import NoMovesError
from scoresheet.evidence import Evidence, greedy_texts
from scoresheet.games import get_game
from scoresheet.recognition.reader import Reader

from .real_cells import RealCell, plain
from .train_cells import ctc_losses

_SPAN_MARGIN = 0.08
"""A share of the crop's width: about a letter."""
_RELABEL_NATS = 2.5
"""A label gives way to a reading that is this much likelier, if that reading is also the legal
game's move."""
_DROP_NATS = 7.0
"""A label that the game does not bear out is dropped if the reading is this much likelier."""


def _bare(text: str) -> str:
    return re.sub(r"[x+#=]", "", text)


def _played(cells: Sequence[RealCell], log_probs: NDArray[np.float32], alphabet: str) -> dict[int, str]:
    """The move that the corrector is sure of in each cell of one sheet."""
    whole = np.full((max(cell.index for cell in cells) // 2 * 2 + 2, *log_probs.shape[1:]), -20, np.float32)
    whole[:, :, 0] = 0
    whole[[cell.index for cell in cells]] = log_probs
    with suppress(NoMovesError):
        record = correct(get_game("chess"), [Evidence(cells[0].sheet, alphabet, whole, 1)], language="en")
        return {
            place.cell: _bare(move.move) for move in record.moves if not move.flagged for place in move.cells
        }
    return {}


def _with_span(cell: RealCell, log_probs: NDArray[np.float32], reading: str) -> RealCell:
    frames = np.flatnonzero(log_probs[:, 0] < np.log(0.8)) / len(log_probs)
    if not reading or len(reading) < len(cell.text):
        return cell
    return replace(cell, span=(max(0, frames[0] - _SPAN_MARGIN), min(1, frames[-1] + 1.3 * _SPAN_MARGIN)))


def cleaned(cells: Sequence[RealCell], trust_reader: bool) -> Iterator[RealCell]:
    """The cells with the span of their ink marked and, if the reader is good enough, their labels checked."""
    reader, verdicts = Reader(), Counter[str]()
    for _, group in groupby(cells, lambda cell: cell.sheet):
        sheet = list(group)
        log_probs = reader.read(np.stack([plain(cell) for cell in sheet]))[0]
        readings, scores = greedy_texts(log_probs, reader.alphabet), torch.from_numpy(log_probs)
        doubts = (ctc_losses(scores, [cell.text for cell in sheet]) - ctc_losses(scores, readings)).tolist()
        played = _played(sheet, log_probs, reader.alphabet) if trust_reader else {}
        for cell, frames, reading, doubt in zip(sheet, log_probs, readings, doubts, strict=True):
            move, verdict = played.get(cell.index), "kept"
            if not cell.text:
                verdict = "dropped" if reading else "kept"
            elif move == _bare(reading) != _bare(cell.text) and doubt > _RELABEL_NATS:
                verdict, cell = "relabelled", replace(cell, text=reading)
            elif trust_reader and doubt > _DROP_NATS * (1.6 if move == _bare(cell.text) else 1):
                verdict = "dropped"
            verdicts[verdict if cell.text else f"{verdict} as empty"] += 1
            if verdict != "dropped":
                yield _with_span(cell, frames, reading)
    print(dict(verdicts))
