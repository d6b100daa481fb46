"""Train the shipped models: `python -m training DATA FONTS WORK`.

Each model but xiangqi's goes on from its shipped ONNX file, unless `--fresh` is given. Each stage keeps a
checkpoint in WORK, so a run that was stopped goes on where it was.
"""

from __future__ import annotations

import argparse
import pickle
from collections.abc import Callable
from pathlib import Path

import torch
from numpy.random import Generator

from scoresheet import inference
from scoresheet.recognition.header import ocr
from scoresheet.recognition.reader import MODELS
from scoresheet.scanning import detector

from .chinese.glyphs import SYSTEM_FONTS, load_glyphs
from .cleaning import cleaned
from .drawn_cells import DrawnCells
from .export import export_detector, export_reader
from .hands import Hands
from .hcs import hcs_cells
from .real_cells import RealCell
from .scene import Sample
from .texts import Texts
from .train_cells import LARGE_BATCH, cell_trainer, large_trainer, mixture, shipped_trainer, train_cells
from .train_detector import train_detector
from .words import Words
from .xiangqi_cells import XIANGQI_ALPHABET, XiangqiCells, XiangqiTexts

READER_STEPS = 12_000
_WORD_SHARE = 0.08
"""Of the cells that are not real moves, this share holds real joined-up words."""
_XIANGQI_REAL_SHARE = 0.08
"""Real chess cells stay in the xiangqi reader's training, so that it does not forget real ink."""
_SYNTHETIC_SHARE, _UNCLEANED_SHARE = 0.09, 0.34
"""How far through its steps a fresh reader first gets real cells, and has their labels checked."""
_ALSO_IN_DEV = ("065_0.jpg", "126_0.jpg")
"""Two development sheets are carbons of these."""


def _kept(path: Path, make: Callable[[], list[RealCell]]) -> list[RealCell]:
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return list(pickle.loads(path.read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and games/")
    parser.add_argument("fonts", type=Path, help="where the fonts were installed: see docs/model-card.md")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    parser.add_argument(
        "--fresh", action="store_true", help="start from ImageNet, PP-OCR or, for the detector, nothing"
    )
    parser.add_argument("--reader-steps", type=int, default=READER_STEPS, help="0 to train only the others")
    parser.add_argument("--detector-steps", type=int, default=0, help="train the detector for this long")
    parser.add_argument(
        "--xiangqi-steps", type=int, default=0, help="train a new xiangqi reader for this long"
    )
    parser.add_argument("--large-steps", type=int, default=0, help="train the large reader for this long")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    hands, texts = Hands(options.data, options.fonts), Texts(options.data)
    glyphs = load_glyphs(options.data, [options.fonts, SYSTEM_FONTS]) if options.xiangqi_steps else None

    if options.detector_steps:
        trained = None if options.fresh else detector.MODEL
        finder = train_detector(options.work / "detector.pt", trained, hands, texts, options.detector_steps)
        export_detector(finder, detector.MODEL)

    moves, words = DrawnCells(hands, texts), Words(options.data, hands)

    def drawn(rng: Generator) -> Sample:
        return (words if rng.random() < _WORD_SHARE else moves).sample(rng)

    checkpoint, shipped = options.work / "reader.pt", MODELS / "latin.onnx"
    trainer = cell_trainer(checkpoint) if options.fresh else shipped_trainer(checkpoint, shipped, drawn)

    def train(real: list[RealCell], share: float) -> None:
        steps = options.reader_steps
        train_cells(trainer, mixture(drawn, real), steps, round(share * steps))
        export_reader(trainer.average, shipped)
        inference.forget_models()

    if options.fresh:
        train([], _SYNTHETIC_SHARE)
    cells = _kept(options.work / "cut.pickle", lambda: list(hcs_cells(options.data)))
    if options.fresh:
        marked = _kept(options.work / "marked.pickle", lambda: list(cleaned(cells, trust_reader=False)))
        train(marked, _UNCLEANED_SHARE)
    real = _kept(options.work / "cleaned.pickle", lambda: list(cleaned(cells, trust_reader=True)))
    if options.reader_steps:
        train(real, 1.0)

    if options.large_steps:
        file = MODELS / "latin-large.onnx"
        start = file if file.exists() and not options.fresh else ocr.READER
        large = large_trainer(options.work / "large.pt", start)
        unseen = [cell for cell in real if cell.sheet not in _ALSO_IN_DEV]
        train_cells(large, mixture(drawn, unseen), options.large_steps, batch=LARGE_BATCH)
        export_reader(large.average, file, ["log_probs"])

    if glyphs:
        xiangqi = cell_trainer(options.work / "xiangqi.pt", XIANGQI_ALPHABET, trainer.average)
        supply = XiangqiCells(hands, XiangqiTexts(options.data), glyphs)
        train_cells(xiangqi, mixture(supply.sample, real, _XIANGQI_REAL_SHARE), options.xiangqi_steps)
        export_reader(xiangqi.average, MODELS / "xiangqi.onnx")


if __name__ == "__main__":
    main()
