"""Retrain the cell detector and the handwriting model: `python -m training DATA FONTS WORK`.

Each stage keeps a checkpoint in WORK, so a run that was stopped goes on where it was.
"""

from __future__ import annotations

import argparse
import pickle
from collections.abc import Callable
from pathlib import Path

import torch

from scoresheet import inference
from scoresheet.recognition.reader import MODELS
from scoresheet.scanning import detector

from .cleaning import cleaned
from .drawn_cells import DrawnCells
from .export import export_detector, export_reader
from .hands import Hands
from .hcs import hcs_cells
from .real_cells import RealCell
from .texts import Texts
from .train_cells import cell_trainer, train_cells
from .train_detector import detector_trainer, train_detector

DETECTOR_STEPS = 4400
READER_STEPS = 10_500
_SYNTHETIC_SHARE, _UNCLEANED_SHARE = 0.15, 0.55
"""How far through its steps the reader first gets real cells, and has their labels checked."""


def _kept(path: Path, make: Callable[[], list[RealCell]]) -> list[RealCell]:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return list(pickle.loads(path.read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and games/")
    parser.add_argument("fonts", type=Path, help="where npm installed the fonts of train/fonts.tsv")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    parser.add_argument("--reader-steps", type=int, default=READER_STEPS)
    parser.add_argument(
        "--detector-steps", type=int, default=DETECTOR_STEPS, help="0 keeps the present detector"
    )
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    hands, texts = Hands(options.data, options.fonts), Texts(options.data)

    if options.detector_steps:
        finder = detector_trainer(options.work / "detector.pt")
        train_detector(finder, hands, texts, options.detector_steps)
        export_detector(finder.average, detector.MODEL)

    trainer, drawn = cell_trainer(options.work / "reader.pt"), DrawnCells(hands, texts)

    def train(real: list[RealCell], share: float) -> None:
        train_cells(trainer, drawn, real, options.reader_steps, round(share * options.reader_steps))
        export_reader(trainer.average, MODELS / "latin.onnx")
        inference.forget_models()

    train([], _SYNTHETIC_SHARE)
    cells = _kept(options.work / "cut.pickle", lambda: list(hcs_cells(options.data)))
    train(
        _kept(options.work / "marked.pickle", lambda: list(cleaned(cells, trust_reader=False))),
        _UNCLEANED_SHARE,
    )
    train(_kept(options.work / "cleaned.pickle", lambda: list(cleaned(cells, trust_reader=True))), 1.0)


if __name__ == "__main__":
    main()
