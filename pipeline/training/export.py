"""Writing the trained models as ONNX."""

from __future__ import annotations

import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from scoresheet.files.output import write_atomically

_LEAST_HALVED = 1000
"""Weights of at least this many numbers are stored as float16, and widened when the model is loaded."""


def _export(model: nn.Module, shape: tuple[int, ...], axes: dict[str, dict[int, str]]) -> onnx.ModelProto:
    file, (name, *outputs) = io.BytesIO(), axes
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        example = (torch.zeros(shape),)
        torch.onnx.export(
            model,
            example,
            file,  # type: ignore[arg-type]
            input_names=[name],
            output_names=outputs,
            dynamic_axes=axes,
            dynamo=False,
            opset_version=17,
        )
    return halved(onnx.load_from_string(file.getvalue()))


def halved(exported: onnx.ModelProto) -> onnx.ModelProto:
    """The same model, changed to store its large weights as float16."""
    for weight in exported.graph.initializer:
        values = numpy_helper.to_array(weight)
        if values.dtype == np.float32 and values.size >= _LEAST_HALVED:
            widen = onnx.helper.make_node(
                "Cast", [f"{weight.name}.half"], [weight.name], to=onnx.TensorProto.FLOAT
            )
            exported.graph.node.insert(0, widen)
            weight.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{weight.name}.half"))
    return exported


def weight_names(exported: onnx.ModelProto) -> dict[str, list[str]]:
    """The names that the file gives to each module's weights, by the module's own dotted name."""
    stored = {weight.name.removesuffix(".half") for weight in exported.graph.initializer}
    found: dict[str, list[str]] = {}
    for node in exported.graph.node:
        module = ""
        for part in node.name.split("/")[1:-1]:  # as in /layer2/layer2.0/conv1/Conv
            parent, _, index = part.rpartition(".")  # An item of a list repeats the list's name.
            module += f".{index}" if module.endswith(f".{parent}") else f".{part}"
        found.setdefault(module[1:], []).extend(name for name in node.input if name in stored)
    return found


def export_reader(model: nn.Module, path: Path, outputs: Sequence[str] = ("log_probs", "features")) -> None:
    """The large reader has only the first of the `outputs`."""
    axes = {"cells": {0: "count", 3: "width"}} | {name: {0: "count", 1: "frames"} for name in outputs}
    exported = _export(model, (1, 1, 48, 160), axes)
    onnx.helper.set_model_props(exported, {"alphabet": str(model.alphabet)})
    write_atomically(path, exported.SerializeToString())


def export_detector(model: nn.Module, path: Path) -> None:
    exported = _export(
        model, (1, 1, 64, 64), {"view": {2: "height", 3: "width"}, "maps": {2: "rows", 3: "columns"}}
    )
    write_atomically(path, exported.SerializeToString())
