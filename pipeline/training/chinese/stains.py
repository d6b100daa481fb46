"""A filter in front of the trained network that takes stains and mottled shadow out of a cell."""

from __future__ import annotations

import onnx
from onnx.helper import make_node

_WINDOW = 7
"""Pixels: anything dark that is wider than this both ways is no pen stroke. On five rendered sheets, 7 and 9
did equally well."""
_PAPER = 1 - 245 / 255
"""Clean paper, as `scanning.cells` levels it."""


def prepend_stain_filter(model: onnx.ModelProto) -> None:
    """Subtract from the input its morphological opening. The network is trained on clean paper only."""
    window = {"kernel_shape": [_WINDOW] * 2, "pads": [_WINDOW // 2] * 4}
    top_hat = [
        make_node("Neg", ["cells"], ["negated"]),
        make_node("MaxPool", ["negated"], ["negated_erosion"], **window),  # type: ignore[arg-type]
        make_node("Neg", ["negated_erosion"], ["erosion"]),
        make_node("MaxPool", ["erosion"], ["stains"], **window),  # type: ignore[arg-type]
        make_node("Sub", ["cells", "stains"], ["strokes"]),
        make_node("Constant", [], ["paper"], value_float=_PAPER),
        make_node("Add", ["strokes", "paper"], ["clean_cells"]),
    ]
    for node in model.graph.node:
        node.input[:] = ["clean_cells" if name == "cells" else name for name in node.input]
    for index, node in enumerate(top_hat):
        model.graph.node.insert(index, node)
