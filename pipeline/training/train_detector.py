"""The cell detector's network, a small U-Net, and its training."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from scoresheet.scanning import detector

from .forms import Form, Writing, random_form
from .hands import Hands
from .optimiser import Trainer
from .texts import Texts, any_language, clock_time, one_of, word
from .views import cropped, random_view

BATCH = 12
RATE = 4e-3
_FORMS_KEPT = 48
"""Each step replaces one of this many forms: drawing a form costs as much as several views of it."""


def _layer(before: int, after: int, stride: int = 1, kernel: tuple[int, int] = (3, 3)) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel[0] // 2, kernel[1] // 2), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class DetectorModel(nn.Module):
    """Count × 1 × height × width (multiples of 32) to the maps that `scanning.detector` describes."""

    def __init__(self) -> None:
        super().__init__()
        widths = (24, 48, 64, 96)
        self.down = nn.ModuleList(
            [
                nn.Sequential(_layer(1, 16, 2, (5, 5)), _layer(16, 24, 2), _layer(24, 24)),
                nn.Sequential(_layer(24, 48, 2), _layer(48, 48)),
                nn.Sequential(_layer(48, 64, 2), _layer(64, 64)),
                nn.Sequential(_layer(64, 96, 2), _layer(96, 96, 1, (3, 5)), _layer(96, 96)),
            ]
        )
        self.narrow = nn.ModuleList(nn.Conv2d(widths[i + 1], widths[i], 1) for i in (2, 1, 0))
        self.up = nn.ModuleList(_layer(widths[i], widths[i]) for i in (2, 1, 0))
        self.output = nn.Conv2d(widths[0], detector.CHANNELS, 1)
        self.output.bias = nn.Parameter(torch.tensor([-2.0, -4, 0, 0, -1, 0, 1, 0]))

    def forward(self, x: Tensor) -> Tensor:
        levels = []
        for stage in self.down:
            levels.append(x := stage(x))
        for narrow, up, level in zip(self.narrow, self.up, levels[-2::-1], strict=True):
            x = up(level + nn.functional.interpolate(narrow(x), scale_factor=2.0, mode="bilinear"))
        return self.output(x)  # type: ignore[no-any-return]


def _loss(maps: Tensor, targets: Tensor) -> Tensor:
    nearness = cross_entropy(maps[:, : detector.BLACK], targets[:, : detector.BLACK], reduction="none")
    inside = targets[:, :1] * (targets[:, :1] > 0.15)
    classes, shape = slice(detector.BLACK, detector.LOG_HEIGHT), slice(detector.LOG_HEIGHT, None)
    wrong_class = cross_entropy(maps[:, classes], targets[:, classes], reduction="none")
    wrong_shape = nn.functional.smooth_l1_loss(maps[:, shape], targets[:, shape], reduction="none", beta=0.03)
    # Errors of height and of level matter more than those along the row.
    weights = torch.tensor([2.0, 1, 3, 1, 3])[:, None, None]
    per_cell = (wrong_class * 0.7 + (wrong_shape * weights).sum(1, True)) * inside
    return 20 * nearness.sum(1).mean() + per_cell.sum() / (inside.sum() + 1)


def _batches(
    hands: Hands, texts: Texts, rng: Generator
) -> Iterator[list[tuple[NDArray[np.uint8], NDArray[np.float32]]]]:
    writers = [hands.pick(rng, rng.random()) for _ in range(60)]
    moves = [[hand.write(texts.move(any_language(rng), rng), 18, rng) for _ in range(25)] for hand in writers]
    clocks = [hand.write(clock_time(rng), 18, rng) for hand in writers]
    words = [hand.write(one_of([word(rng), texts.other(rng)], rng), 18, rng) for hand in writers * 2]

    def new_form() -> tuple[Form, bool]:
        inks, length = one_of(moves, rng), rng.integers(0, 170)
        writing = Writing(
            lambda index: one_of(inks, rng) if index < length else None,
            one_of(clocks, rng),
            one_of(words, rng),
        )
        return cropped(random_form(writing, rng), rng)

    forms = [new_form() for _ in range(_FORMS_KEPT)]
    while True:
        forms = [*forms[1:], new_form()]
        yield [random_view(*forms[int(index)], rng) for index in rng.permutation(_FORMS_KEPT)[:BATCH]]


def detector_trainer(checkpoint: Path) -> Trainer:
    return Trainer(DetectorModel().to(memory_format=torch.channels_last), checkpoint, RATE)  # type: ignore[call-overload]


def train_detector(trainer: Trainer, hands: Hands, texts: Texts, steps: int) -> None:
    batches = _batches(hands, texts, np.random.default_rng(trainer.step))

    def loss() -> Tensor:
        views, targets = (np.stack(part) for part in zip(*next(batches), strict=True))
        pictures = torch.from_numpy(detector.as_input(views))[:, None].contiguous(
            memory_format=torch.channels_last
        )
        return _loss(trainer.model(pictures), torch.from_numpy(targets))

    trainer.run(loss, steps)
