"""Train the Chinese model for a given number of CPU minutes, and write it as ONNX."""

from __future__ import annotations

import argparse
import math
import time
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from scoresheet.scanning.cells import CROP_HEIGHT, CROP_WIDTH
from training.chinese.cells import ALPHABET, CellMaker
from training.chinese.glyphs import load_glyphs
from training.chinese.stains import prepend_stain_filter

MODEL = Path(__file__).parents[2] / "scoresheet/recognition/models/chinese.onnx"
BATCH, LEARNING_RATE, DEPTH = 32, 3e-3, 128
"""The first values tried; no search was made."""


def _block(
    inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int], pad: tuple[int, int]
) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, pad, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


class Network(nn.Module):
    """Convolutions only, 15 million multiply-adds a cell, a frame for every 8 pixels of width."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _block(1, 16, (5, 5), (2, 2), (2, 2)),
            _block(16, 32, (3, 3), (2, 2), (1, 1)),
            _block(32, 32, (3, 3), (1, 1), (1, 1)),
            _block(32, 64, (3, 3), (2, 2), (1, 1)),
            _block(64, 80, (3, 3), (2, 1), (1, 1)),
            _block(80, DEPTH, (3, 3), (1, 1), (0, 1)),
        )
        self.context = nn.Sequential(
            nn.Conv2d(DEPTH, DEPTH, (1, 3), 1, (0, 3), (1, 3), bias=False), nn.BatchNorm2d(DEPTH), nn.ReLU()
        )
        self.classes = nn.Linear(DEPTH, len(ALPHABET) + 1)

    def forward(self, cells: Tensor) -> tuple[Tensor, Tensor]:
        seen = self.body(cells)
        features = (seen + self.context(seen)).squeeze(2).transpose(1, 2)
        return self.classes(features).log_softmax(2), features


def _batch(maker: CellMaker, size: int) -> tuple[Tensor, list[str]]:
    crops, texts = zip(*(maker.make() for _ in range(size)), strict=True)
    cells = 1 - torch.from_numpy(np.stack(crops)[:, None]) / 255
    return cells.contiguous(memory_format=torch.channels_last), list(texts)


def _accuracy(network: Network, cells: Tensor, texts: list[str]) -> float:
    with torch.no_grad():
        paths = network.eval()(cells)[0].argmax(2)
    network.train()
    read = ["".join(ALPHABET[i - 1] for i in path.unique_consecutive().tolist() if i) for path in paths]
    return float(np.mean([one == other for one, other in zip(read, texts, strict=True)]))


def export(network: Network, path: Path) -> None:
    free = {
        "cells": {0: "count", 3: "width"},
        "log_probs": {0: "count", 1: "frames"},
        "features": {0: "count", 1: "frames"},
    }
    example = (torch.zeros(1, 1, CROP_HEIGHT, CROP_WIDTH),)
    torch.onnx.export(
        network.eval(),
        example,
        path,
        input_names=["cells"],
        output_names=["log_probs", "features"],
        dynamic_axes=free,
        dynamo=False,
    )
    model = onnx.load(path)
    prepend_stain_filter(model)
    onnx.helper.set_model_props(model, {"alphabet": ALPHABET})
    onnx.save(model, path)


def train(network: Network, maker: CellMaker, held_out: CellMaker, seconds: float) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    check, start, steps = _batch(held_out, 500), time.process_time(), 0
    while (done := (time.process_time() - start) / seconds) < 1:
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(steps / 100, (1 + math.cos(math.pi * done)) / 2)
        cells, texts = _batch(maker, BATCH)
        log_probs = network(cells)[0].transpose(0, 1)
        targets = torch.tensor([ALPHABET.index(char) + 1 for char in "".join(texts)])
        lengths = torch.tensor([len(text) for text in texts])
        loss = nn.functional.ctc_loss(
            log_probs, targets, torch.full((BATCH,), len(log_probs)), lengths, reduction="sum"
        )
        optimiser.zero_grad()
        torch.autograd.backward(loss / BATCH)
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        steps += 1
        if steps % 500 == 0:
            print(f"{done:4.0%}: {_accuracy(network, *check):.1%} of held-out cells", flush=True)
    exact = _accuracy(network, *_batch(held_out, 2000))
    print(f"{steps * BATCH} cells; {exact:.1%} of 2000 held-out cells read exactly")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument(
        "folders", type=Path, nargs="+", help="folders that hold the fonts and hanzi-writer-data"
    )
    parser.add_argument("--minutes", type=float, default=13.5, help="CPU minutes, on one thread")
    parser.add_argument("--output", type=Path, default=MODEL)
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    network = Network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    maker, held_out = (
        CellMaker(load_glyphs(args.data, args.folders, held_out=kept), 0) for kept in (False, True)
    )
    train(network, maker, held_out, 60 * args.minutes)
    export(network, args.output)


if __name__ == "__main__":
    main()
