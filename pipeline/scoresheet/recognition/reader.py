"""The handwriting models."""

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
    """One model. It reads a cell as written, less any struck-out text or clock time beside a move."""

    def __init__(self, model_name: str = "latin") -> None:
        self._path = MODELS / f"{model_name}.onnx"
        self.widest_crop = _WIDEST_CROPS[model_name]
        self.alphabet: str = load_model(self._path).get_modelmeta().custom_metadata_map["alphabet"]

    def read(self, crops: NDArray[np.uint8]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Log-probabilities and features of each frame, for crops as `cut_cells` makes them."""
        ink = (255 - crops[:, None]).astype(np.float32) / np.float32(255)
        if not len(ink):
            log_probs, features = run_model(self._path, np.zeros((1, *ink.shape[1:]), np.float32))
            return log_probs[:0], features[:0]
        parts = [run_model(self._path, ink[start : start + _BATCH]) for start in range(0, len(ink), _BATCH)]
        return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])
