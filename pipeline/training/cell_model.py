"""The handwriting model: the first half of a ResNet-18, a BiLSTM, and two CTC frames for every 8 pixels."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from scoresheet.evidence import ALPHABET

PRETRAINED = "timm/resnet18.a1_in1k"
_FEATURES = 96
_SHRINK = 3.0
"""The pretrained weights are several times the usual size, which would slow their learning as much."""


class Block(nn.Module):
    """A residual block, named as in the pretrained weights."""

    def __init__(self, before: int, after: int, stride: int | tuple[int, int] = 1) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after)
        self.conv2, self.bn2 = nn.Conv2d(after, after, 3, 1, 1, bias=False), nn.BatchNorm2d(after)
        self.downsample: nn.Module = nn.Identity()
        if before != after:
            self.downsample = nn.Sequential(
                nn.Conv2d(before, after, 1, stride, bias=False), nn.BatchNorm2d(after)
            )

    def forward(self, x: Tensor) -> Tensor:
        inner = self.bn2(self.conv2(self.bn1(self.conv1(x)).relu_()))
        return torch.relu_(inner + self.downsample(x))


class CellModel(nn.Module):
    """Count × 1 × 48 × width (ink is 1) to log-probabilities and features of width / 4 frames."""

    def __init__(self, alphabet: str = ALPHABET) -> None:
        super().__init__()
        self.alphabet = alphabet
        self.stem = nn.Conv2d(1, 64, 7, 2, 3).requires_grad_(False)
        self.layer1 = nn.Sequential(Block(64, 64))
        self.layer2 = nn.Sequential(Block(64, 128, 2), Block(128, 128))
        self.layer3 = nn.Sequential(Block(128, 256, (2, 1)))
        self.column = nn.Sequential(nn.Dropout(0.1), nn.Linear(256 * 3, 192), nn.LayerNorm(192), nn.ReLU())
        self.lstm = nn.LSTM(192, 96, batch_first=True, bidirectional=True)
        self.frames = nn.Linear(192, 2 * _FEATURES)
        self.output = nn.Linear(_FEATURES, len(alphabet) + 1)
        with torch.no_grad():
            self.output.bias[0] = 5  # most frames are blank

    def forward(self, cells: Tensor) -> tuple[Tensor, Tensor]:
        # Where the processor has it, bfloat16 trains the convolutions about twice as fast.
        with torch.autocast("cpu", enabled=self.training and torch.cpu._is_avx512_bf16_supported()):
            x = nn.functional.max_pool2d(self.stem(cells), 3, 2, 1).relu_()
            x = self.layer3(self.layer2(self.layer1(x)))
        x = self.column(x.float().permute(0, 3, 2, 1).flatten(2))
        x = self.frames(x + self.lstm(x)[0])
        features = nn.functional.gelu(x.reshape(x.shape[0], -1, _FEATURES))
        return self.output(features).log_softmax(2), features

    @torch.no_grad()
    def shrink_convolutions(self) -> None:
        """Scale the blocks' weights down. Batch normalisation undoes it, so the model computes the same."""
        for module in (*self.layer1.modules(), *self.layer2.modules(), *self.layer3.modules()):
            if isinstance(module, nn.Conv2d):
                module.weight /= _SHRINK
            elif isinstance(module, nn.BatchNorm2d):
                assert module.running_mean is not None and module.running_var is not None
                module.running_mean /= _SHRINK
                module.running_var /= _SHRINK**2

    @torch.no_grad()
    def continue_from(self, other: CellModel) -> None:
        """Take the weights of a model whose alphabet is the start of this one's."""
        self.load_state_dict({k: v for k, v in other.state_dict().items() if "output" not in k}, strict=False)
        known = len(other.alphabet) + 1
        self.output.weight[:known], self.output.bias[:known] = other.output.weight, other.output.bias

    def load_pretrained(self) -> None:
        """Take ImageNet weights. The first layer is folded to one grey channel, and stays as it is."""
        from huggingface_hub import hf_hub_download
        from safetensors.torch import load_file

        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        self.load_state_dict(weights, strict=False)
        self.shrink_convolutions()
        grey = weights["conv1.weight"].sum(1, keepdim=True)
        gain = weights["bn1.weight"] / (weights["bn1.running_var"] + 1e-5).sqrt()
        # ImageNet inputs are about 1.5 - 3.5 × ink.
        self.stem.weight.copy_(-3.5 * grey * gain[:, None, None, None])
        assert self.stem.bias is not None
        self.stem.bias.copy_(
            weights["bn1.bias"] + (1.5 * grey.sum((1, 2, 3)) - weights["bn1.running_mean"]) * gain
        )
