"""The handwriting models."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoresheet.inference import load_model, run_model
from scoresheet.scanning.cells import CROP_WIDTH

Spans = NDArray[np.intp]
"""For each crop, its first frame and the one after its last."""

MODELS = Path(__file__).with_name("models")
_BATCH = 16
"""Cells a call. Larger batches are no faster, and take more memory."""
_FRAME = 4
"""Pixels."""
_SPAN_MARGIN, _SPAN_STEP = 5, 4
"""In frames. Cut so close to its characters, a real cell reads a little better, in three fifths of the time.
Widths are rounded up to the step, so that cells can share a call."""
_BLANK = np.log(0.9)
"""The log-probability of no character, above which a frame has no writing."""
_NEVER = -25.0
"""The log-probability of a character where nothing was read."""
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

    def read_within(self, crops: NDArray[np.uint8], spans: Spans) -> NDArray[np.float32]:
        """The log-probabilities, where only the span of each crop is looked at."""
        return self._within(self._path, crops, spans)

    def read_large(self, crops: NDArray[np.uint8], spans: Spans | None = None) -> NDArray[np.float32]:
        """The large model's log-probabilities, at the precision that an archive's cache keeps."""
        spans = np.tile([0, crops.shape[2] // _FRAME], (len(crops), 1)) if spans is None else spans
        return self._within(self._large, crops, spans).astype(np.float16).astype(np.float32)

    def nothing(self, cells: int, frames: int) -> NDArray[np.float32]:
        """The log-probabilities of empty cells."""
        log_probs = np.full((cells, frames, len(self.alphabet) + 1), _NEVER, np.float32)
        log_probs[:, :, 0] = 0
        return log_probs

    def _within(self, model: Path, crops: NDArray[np.uint8], spans: Spans) -> NDArray[np.float32]:
        frames = crops.shape[2] // _FRAME
        widths = np.minimum(-((spans[:, 0] - spans[:, 1]) // _SPAN_STEP) * _SPAN_STEP, frames)
        starts = np.clip((spans.sum(1) - widths) // 2, 0, frames - widths)
        log_probs = self.nothing(len(crops), frames)
        for width in np.unique(widths).tolist():
            some = np.flatnonzero(widths == width)
            cut = np.array([crops[n, :, starts[n] * _FRAME :][:, : width * _FRAME] for n in some])
            (read,) = _run(model, cut, ["log_probs"])
            log_probs[some[:, None], starts[some, None] + np.arange(width)] = read
        return log_probs


def written_spans(log_probs: NDArray[np.float32]) -> Spans:
    """Where each reading has its characters, with a margin; all of it, if it has none."""
    written, frames = log_probs[:, :, 0] < _BLANK, log_probs.shape[1]
    first, after = written.argmax(1), frames - written[:, ::-1].argmax(1)
    return np.stack([first - _SPAN_MARGIN, after + _SPAN_MARGIN], 1).clip(0, frames)


def _run(model: Path, crops: NDArray[np.uint8], outputs: list[str]) -> list[NDArray[np.float32]]:
    ink = (255 - crops[:, None]).astype(np.float32) / np.float32(255)
    parts = [
        run_model(load_model(model), ink[start : start + _BATCH], outputs)
        for start in range(0, len(ink), _BATCH)
    ]
    return [np.concatenate(output) for output in zip(*parts, strict=True)]


Readers = Callable[[str], Reader]
"""Gives the reader for the name of a model, as in `Game.reader`."""
