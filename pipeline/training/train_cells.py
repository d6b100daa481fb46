"""Training the handwriting model on synthetic and real cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor

from scoresheet.alphabet import ALPHABET
from scoresheet.scanning.cells import CROP_WIDTH

from .cell_model import CellModel
from .drawn_cells import DrawnCells
from .optimiser import Trainer
from .real_cells import RealCell, distorted
from .texts import one_of

BATCH = 48
RATE = 2e-3
REAL_SHARE = 0.42
_WIDTHS = (80, 112, CROP_WIDTH)
"""Most of a crop is empty. Training on a window around the ink, where it fits, saves about a third
of the time."""
_WHOLE_SHARE = 0.15
_SPAN_MARGIN = 6


def as_input(crops: Sequence[NDArray[np.uint8]]) -> Tensor:
    return (1 - torch.from_numpy(np.stack(crops))[:, None] / 255).contiguous(
        memory_format=torch.channels_last
    )


def ctc_losses(log_probs: Tensor, texts: Sequence[str]) -> Tensor:
    targets = torch.tensor([ALPHABET.index(char) + 1 for text in texts for char in text], dtype=torch.long)
    frames, lengths = torch.full((len(texts),), log_probs.shape[1]), torch.tensor(list(map(len, texts)))
    return torch.nn.functional.ctc_loss(
        log_probs.transpose(0, 1), targets, frames, lengths, reduction="none", zero_infinity=True
    )


def _batches(
    drawn: DrawnCells, real: Sequence[RealCell], rng: Generator
) -> Iterator[list[tuple[NDArray[np.uint8], str]]]:
    """Batches of windows of one width, with their texts."""
    waiting: dict[int, list[tuple[NDArray[np.uint8], str]]] = {width: [] for width in _WIDTHS}
    while True:
        is_real = real and rng.random() < REAL_SHARE
        sample = distorted(one_of(real, rng), rng) if is_real else drawn.sample(rng)
        start, end = max(0, sample.span[0] - _SPAN_MARGIN), min(CROP_WIDTH, sample.span[1] + _SPAN_MARGIN)
        width = CROP_WIDTH if rng.random() < _WHOLE_SHARE else next(w for w in _WIDTHS if w >= end - start)
        left = int(np.clip(start - rng.random() * (width - end + start), 0, CROP_WIDTH - width))
        waiting[width].append((sample.crop[:, left : left + width], sample.text))
        if len(waiting[width]) == BATCH:
            yield waiting[width]
            waiting[width] = []


def cell_trainer(checkpoint: Path) -> Trainer:
    model = CellModel()
    if not checkpoint.exists():
        model.load_pretrained()
    return Trainer(model.to(memory_format=torch.channels_last), checkpoint, RATE)  # type: ignore[call-overload]


def train_cells(
    trainer: Trainer, drawn: DrawnCells, real: Sequence[RealCell], steps: int, until: int
) -> None:
    batches = _batches(drawn, real, np.random.default_rng(trainer.step))

    def loss() -> Tensor:
        crops, texts = zip(*next(batches), strict=True)
        return ctc_losses(trainer.model(as_input(crops))[0], texts).mean()

    trainer.run(loss, steps, until)
