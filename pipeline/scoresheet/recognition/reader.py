"""The handwriting models."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoresheet.inference import load_model, run_model
from scoresheet.recognition.upper_layers import WEIGHT_NAMES, Weights
from scoresheet.scanning.cells import CROP_HEIGHT, CROP_WIDTH

MODELS = Path(__file__).with_name("models")
_BATCH = 16
"""Cells a call. Larger batches are no faster, and take more memory."""
_WIDEST_CROPS = {"latin": CROP_WIDTH, "xiangqi": 240}
"""Pixels. Not squeezing a wide cell gains 5 to 10 xiangqi cells in 100, and nothing on real chess sheets."""


class Reader:
    """One model. It reads a cell as written, less any struck-out text or clock time beside a move."""

    def __init__(self, model_name: str = "latin") -> None:
        self._path = MODELS / f"{model_name}.onnx"
        self.widest_crop = _WIDEST_CROPS[model_name]
        self.alphabet: str = load_model(self._path).get_modelmeta().custom_metadata_map["alphabet"]

    def read(self, crops: NDArray[np.uint8]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Log-probabilities and features of each frame, for crops as `cut_cells` makes them."""
        log_probs, features = self._run(crops, ["log_probs", "features"])
        return log_probs, features

    def read_columns(self, crops: NDArray[np.uint8]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Log-probabilities, and the convolutions' output that the upper layers made them from."""
        log_probs, columns = self._run(crops, ["log_probs", "columns"])
        return log_probs, columns

    @cached_property
    def upper_weights(self) -> Weights:
        names = [name for module in WEIGHT_NAMES.values() for name in module]
        blank = np.zeros((1, 1, CROP_HEIGHT, CROP_HEIGHT), np.float32)
        return dict(zip(names, run_model(load_model(self._path), blank, names), strict=True))

    def _run(self, crops: NDArray[np.uint8], outputs: list[str]) -> list[NDArray[np.float32]]:
        ink = (255 - crops[:, None]).astype(np.float32) / np.float32(255)
        parts = [
            run_model(load_model(self._path), ink[start : start + _BATCH], outputs)
            for start in range(0, len(ink), _BATCH)
        ]
        return [np.concatenate(output) for output in zip(*parts, strict=True)]


Readers = Callable[[str], Reader]
"""Gives the reader for the name of a model, as in `Game.reader`."""
