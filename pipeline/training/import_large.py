"""The large model's weights, from PP-OCR's file or from the shipped one."""

from __future__ import annotations

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from .large_model import LargeModel

_LEAST_WEIGHTS = 24
"""A smaller tensor is a constant of the graph, and was not learnt."""
_STAND_INS = str.maketrans("ФЛПДЦ", "ΦΛΠΔU")
"""PP-OCR knows no Cyrillic, so those classes start from letters that look like them."""


def _weights(graph: onnx.GraphProto) -> list[Tensor]:
    """In the order of use and as torch lays them out, with batch normalisations folded in."""
    stored = {
        weight.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(weight)).float()
        for weight in graph.initializer
    }
    found: list[Tensor] = []
    for node in graph.node:
        own = [stored[name] for name in node.input if name in stored]
        if node.op_type == "BatchNormalization":
            scale, bias, mean, variance = own
            gain = scale / (variance + 1e-5).sqrt()
            found[-1:] = found[-1] * gain[:, None, None, None], bias - mean * gain
        else:
            found += [
                one.T if node.op_type == "MatMul" else one for one in own if one.numel() >= _LEAST_WEIGHTS
            ]
    return found


@torch.no_grad()
def import_large(path: Path, frame_width: int = 4) -> LargeModel:
    """The model that computes what the file does, for the classes of the project's alphabet."""
    exported, model = onnx.load(path), LargeModel(frame_width=frame_width)
    weights, said = _weights(exported.graph), {prop.key: prop.value for prop in exported.metadata_props}
    if "character" in said:  # PP-OCR's own, which reads three colours
        known = said["character"].replace("\n", "")
        classes = [0, *(known.index(char) + 1 for char in model.alphabet.translate(_STAND_INS))]
        weights = [weights[0].sum(1), *weights[1:-2], weights[-2][classes], weights[-1][classes]]
    for parameter, weight in zip(model.parameters(), weights, strict=True):
        parameter.copy_(weight.reshape(parameter.shape))
    return model
