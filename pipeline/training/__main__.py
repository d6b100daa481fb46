"""Retrain the cell detector and both handwriting models: `python -m training DATA FONTS WORK`.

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

from .chinese.glyphs import SYSTEM_FONTS, load_glyphs
from .cleaning import cleaned
from .drawn_cells import DrawnCells
from .export import export_detector, export_reader
from .hands import Hands
from .hcs import hcs_cells
from .real_cells import RealCell
from .texts import Texts
from .train_cells import cell_trainer, mixture, train_cells
from .train_detector import detector_trainer, train_detector
from .xiangqi_cells import XIANGQI_ALPHABET, XiangqiCells, XiangqiTexts

DETECTOR_STEPS = 4400
READER_STEPS = 17_000
XIANGQI_STEPS = 7500
_XIANGQI_REAL_SHARE = 0.08
"""Real chess cells stay in the xiangqi reader's training, so that it does not forget real ink."""
_SYNTHETIC_SHARE, _UNCLEANED_SHARE = 0.09, 0.34
"""How far through its steps the reader first gets real cells, and has their labels checked."""


def _kept(path: Path, make: Callable[[], list[RealCell]]) -> list[RealCell]:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return list(pickle.loads(path.read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and games/")
    parser.add_argument("fonts", type=Path, help="where the fonts were installed: see docs/model-card.md")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    parser.add_argument("--reader-steps", type=int, default=READER_STEPS)
    parser.add_argument(
        "--detector-steps", type=int, default=DETECTOR_STEPS, help="0 keeps the present detector"
    )
    parser.add_argument("--xiangqi-steps", type=int, default=XIANGQI_STEPS, help="0 keeps the present reader")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    hands, texts = Hands(options.data, options.fonts), Texts(options.data)
    glyphs = load_glyphs(options.data, [options.fonts, SYSTEM_FONTS]) if options.xiangqi_steps else None

    if options.detector_steps:
        finder = detector_trainer(options.work / "detector.pt")
        train_detector(finder, hands, texts, options.detector_steps)
        export_detector(finder.average, detector.MODEL)

    trainer, drawn = cell_trainer(options.work / "reader.pt"), DrawnCells(hands, texts)

    def train(real: list[RealCell], share: float) -> None:
        steps = options.reader_steps
        train_cells(trainer, mixture(drawn.sample, real), steps, round(share * steps))
        export_reader(trainer.average, MODELS / "latin.onnx")
        inference.forget_models()

    train([], _SYNTHETIC_SHARE)
    cells = _kept(options.work / "cut.pickle", lambda: list(hcs_cells(options.data)))
    train(
        _kept(options.work / "marked.pickle", lambda: list(cleaned(cells, trust_reader=False))),
        _UNCLEANED_SHARE,
    )
    real = _kept(options.work / "cleaned.pickle", lambda: list(cleaned(cells, trust_reader=True)))
    train(real, 1.0)

    if glyphs:
        xiangqi = cell_trainer(options.work / "xiangqi.pt", XIANGQI_ALPHABET, trainer.average)
        supply = XiangqiCells(hands, XiangqiTexts(options.data), glyphs)
        train_cells(xiangqi, mixture(supply.sample, real, _XIANGQI_REAL_SHARE), options.xiangqi_steps)
        export_reader(xiangqi.average, MODELS / "xiangqi.onnx")


if __name__ == "__main__":
    main()
