"""A shipped reader's weights back into the model, so that training can go on with no checkpoint."""

from __future__ import annotations

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from .cell_model import CellModel
from .export import weight_names

_USUAL_WEIGHT = 0.06
"""The root mean square at which weight decay holds a convolution's weights. It sets how fast they learn."""


def torch_gates(weight: Tensor) -> Tensor:
    """ONNX orders an LSTM's gates i, o, f, c, and torch i, f, c, o."""
    i, o, f, c = weight.chunk(4)
    return torch.cat([i, f, c, o])


@torch.no_grad()
def import_reader(path: Path, cells: Tensor) -> CellModel:
    """The model that computes what the file does.

    Exporting folded each batch normalisation into its convolution. Typical `cells` give it statistics again.
    """
    exported = onnx.load(path)
    stored = {
        weight.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(weight)).float()
        for weight in exported.graph.initializer
    }
    weights = {module: [stored[name] for name in names] for module, names in weight_names(exported).items()}
    model = CellModel({prop.key: prop.value for prop in exported.metadata_props}["alphabet"]).eval()
    modules, hooks = list(model.named_modules()), []
    for (name, module), (_, following) in zip(modules, [*modules[1:], modules[0]], strict=True):
        if isinstance(module, nn.Conv2d) and isinstance(following, nn.BatchNorm2d):
            hooks.append(_unfold(module, following, *weights[name]))
        elif isinstance(module, nn.Conv2d | nn.Linear | nn.LayerNorm):
            weight, bias = weights[name]
            module.load_state_dict({"weight": weight.T if weight.ndim == 2 else weight, "bias": bias})
    for suffix, inward, onward, biases in zip(("l0", "l0_reverse"), *weights["lstm"], strict=True):
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        for name, weight in zip(names, (inward, onward, *biases.chunk(2)), strict=True):
            getattr(model.lstm, f"{name}_{suffix}").copy_(torch_gates(weight))
    model(cells)
    for hook in hooks:
        hook.remove()
    return model


def _unfold(
    convolution: nn.Conv2d, norm: nn.BatchNorm2d, weight: Tensor, bias: Tensor
) -> torch.utils.hooks.RemovableHandle:
    scale = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / _USUAL_WEIGHT
    convolution.weight.copy_(weight / scale[:, None, None, None])

    def calibrate(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        state = {"weight": scale * (variance + norm.eps).sqrt(), "bias": bias + scale * mean}
        norm.load_state_dict(state | {"running_mean": mean, "running_var": variance}, strict=False)

    return norm.register_forward_pre_hook(calibrate)
