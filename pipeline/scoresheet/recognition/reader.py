"""The handwriting models."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoresheet.inference import load_model, run_model
from scoresheet.scanning.cells import CROP_WIDTH

MODELS = Path(__file__).with_name("models")
_BATCH = 16
"""Cells a call. Larger batches are no faster, and take more memory."""
_WIDEST_CROPS = {"latin": CROP_WIDTH, "xiangqi": 240}
"""Pixels. Not squeezing a wide cell gains 5 to 10 xiangqi cells in 100, and nothing on real chess sheets."""


class Reader:
    """A game's models. They read a cell as written, less any struck-out text or clock time beside a move."""

    def __init__(self, model_name: str = "latin") -> None:
        self._path = MODELS / f"{model_name}.onnx"
        self._large = MODELS / f"{model_name}-large.onnx"
        self.has_large = self._large.exists()
        self.widest_crop = _WIDEST_CROPS[model_name]
        self.alphabet: str = load_model(self._path).get_modelmeta().custom_metadata_map["alphabet"]

    def read(self, crops: NDArray[np.uint8]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Log-probabilities and features of each frame, for crops as `cut_cells` makes them."""
        log_probs, features = _run(self._path, crops, ["log_probs", "features"])
        return log_probs, features

    def read_large(self, crops: NDArray[np.uint8]) -> NDArray[np.float32]:
        """The large model's log-probabilities, at the precision that an archive's cache keeps."""
        return _run(self._large, crops, ["log_probs"])[0].astype(np.float16).astype(np.float32)


def _run(model: Path, crops: NDArray[np.uint8], outputs: list[str]) -> list[NDArray[np.float32]]:
    ink = (255 - crops[:, None]).astype(np.float32) / np.float32(255)
    parts = [
        run_model(load_model(model), ink[start : start + _BATCH], outputs)
        for start in range(0, len(ink), _BATCH)
    ]
    return [np.concatenate(output) for output in zip(*parts, strict=True)]


Readers = Callable[[str], Reader]
"""Gives the reader for the name of a model, as in `Game.reader`."""
