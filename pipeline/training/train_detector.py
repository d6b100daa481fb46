"""The cell detector's network, a small U-Net, and its training."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from scoresheet.scanning import detector

from .forms import Form, Writing, random_form
from .hands import Hands
from .import_onnx import load_weights
from .notebooks import random_notebook
from .optimiser import Trainer
from .texts import Texts, any_language, clock_time, one_of, word
from .views import cropped, random_view

BATCH = 12
RATE, GOING_ON_RATE = 4e-3, 1.2e-3
_KINDS = {"grey": 0.58, "black and white": 0.14, "notebook": 0.17, "character boxes": 0.11}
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


def _batches(hands: Hands, texts: Texts, rng: Generator) -> Iterator[tuple[Tensor, Tensor]]:
    """Views and their targets."""
    writers = [hands.pick(rng, rng.random()) for _ in range(60)]
    moves = [[hand.write(texts.move(any_language(rng), rng), 18, rng) for _ in range(25)] for hand in writers]
    clocks = [hand.write(clock_time(rng), 18, rng) for hand in writers]
    words = [hand.write(one_of([word(rng), texts.other(rng)], rng), 18, rng) for hand in writers * 2]

    def new_form() -> tuple[Form, bool]:
        writer, length = int(rng.integers(len(writers))), rng.integers(0, 170)
        kind, inks = rng.choice([*_KINDS], p=[*_KINDS.values()]), moves[writer]
        if kind == "notebook":
            mark, hand = one_of([".", ".", ".", ")", ""], rng), writers[writer]
            writing = Writing(lambda _: one_of(inks, rng), clocks[writer], one_of(words, rng))
            return random_notebook(writing, lambda n: hand.write(f"{n}{mark}", 18, rng), rng), False
        writing = Writing(
            lambda index: one_of(inks, rng) if index < length else None,
            one_of(clocks, rng),
            one_of(words, rng),
        )
        return cropped(random_form(writing, rng, kind=kind), rng)

    forms = [new_form() for _ in range(_FORMS_KEPT)]
    while True:
        forms = [*forms[1:], new_form()]
        chosen = (random_view(*forms[int(index)], rng) for index in rng.permutation(_FORMS_KEPT)[:BATCH])
        views, targets = (np.stack(part) for part in zip(*chosen, strict=True))
        pictures = torch.from_numpy(detector.as_input(views))[:, None]
        yield pictures.contiguous(memory_format=torch.channels_last), torch.from_numpy(targets)


def train_detector(
    checkpoint: Path, shipped: Path | None, hands: Hands, texts: Texts, steps: int
) -> nn.Module:
    """Goes on from the checkpoint, or else from the `shipped` file, or else from nothing."""
    model, batches = DetectorModel(), _batches(hands, texts, np.random.default_rng())
    if shipped:
        load_weights(model, shipped, torch.cat([next(batches)[0] for _ in range(6)]))
    model = model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    trainer = Trainer(model, checkpoint, GOING_ON_RATE if shipped else RATE)

    def loss() -> Tensor:
        pictures, targets = next(batches)
        return _loss(model(pictures), targets)

    trainer.run(loss, steps)
    return trainer.average
