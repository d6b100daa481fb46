"""A shipped model's weights back into its module, so that training can go on with no checkpoint."""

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


def import_reader(path: Path, cells: Tensor) -> CellModel:
    """The small reader that computes what the file does."""
    model = CellModel({prop.key: prop.value for prop in onnx.load(path).metadata_props}["alphabet"])
    load_weights(model, path, cells)
    return model


@torch.no_grad()
def load_weights(model: nn.Module, path: Path, examples: Tensor) -> None:
    """Make a model compute what its exported file does.

    Exporting folded each batch normalisation into its convolution. Typical inputs give it statistics again.
    """
    exported = onnx.load(path)
    stored = {
        weight.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(weight)).float()
        for weight in exported.graph.initializer
    }
    weights = {module: [stored[name] for name in names] for module, names in weight_names(exported).items()}
    modules, hooks = list(model.named_modules()), []
    for (name, module), (_, following) in zip(modules, [*modules[1:], modules[0]], strict=True):
        if isinstance(module, nn.Conv2d) and isinstance(following, nn.BatchNorm2d):
            hooks.append(_unfold(module, following, *weights[name]))
        elif isinstance(module, nn.Conv2d | nn.Linear | nn.LayerNorm):
            weight, bias = weights[name]
            module.load_state_dict({"weight": weight.T if weight.ndim == 2 else weight, "bias": bias})
        elif isinstance(module, nn.LSTM):
            for suffix, inward, onward, biases in zip(("l0", "l0_reverse"), *weights[name], strict=True):
                parts = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
                for part, weight in zip(parts, (inward, onward, *biases.chunk(2)), strict=True):
                    getattr(module, f"{part}_{suffix}").copy_(torch_gates(weight))
    model.eval()(examples)
    for hook in hooks:
        hook.remove()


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
