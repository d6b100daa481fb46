"""The large handwriting model: the network of PP-OCRv6's small recogniser, with the project's alphabet.

It has no batch normalisation, which the published weights have folded into their convolutions. Each module
makes its layers in the order in which it uses them, as `import_large.py` matches weights by that order.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from scoresheet.evidence import ALPHABET

_STAGES = ((96, "G.."), (192, "-G.G.G."), (384, "-G."))
"""Each stage's channels and blocks: `-` halves the height, `G` has a gate, and `.` is plain."""
_DEPTH, _HEADS = 120, 8


class Stem(nn.Module):
    """To a quarter of the height and width."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(1, 48, 3, 2, 1)
        self.narrow, self.widen = nn.Conv2d(48, 24, 2), nn.Conv2d(24, 48, 2)
        self.halve, self.last = nn.Conv2d(96, 48, 3, 2, 1), nn.Conv2d(48, 96, 1)

    def forward(self, x: Tensor) -> Tensor:
        x = functional.pad(self.first(x).relu_(), (0, 1, 0, 1))
        side = self.widen(functional.pad(self.narrow(x).relu_(), (0, 1, 0, 1))).relu_()
        x = self.halve(torch.cat([functional.max_pool2d(x, 2, 1), side], 1)).relu_()
        return torch.relu_(self.last(x))


class Gate(nn.Module):
    """Squeeze and excitation: each channel is scaled by what the whole crop holds."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.squeeze, self.excite = (
            nn.Conv2d(channels, channels // 4, 1),
            nn.Conv2d(channels // 4, channels, 1),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x * functional.hardsigmoid(self.excite(self.squeeze(x.mean((2, 3), keepdim=True)).relu_()))


class Block(nn.Module):
    """Mixes neighbouring pixels in each channel, and then the channels of each pixel."""

    def __init__(self, channels: int, kind: str) -> None:
        super().__init__()
        self.halves = kind == "-"
        before = channels // 2 if self.halves else channels
        self.pixels = nn.Conv2d(before, before, 3, (2, 1) if self.halves else 1, 1, groups=before)
        self.gate = Gate(before) if kind == "G" else nn.Identity()
        self.widen, self.narrow = nn.Conv2d(before, 2 * before, 1), nn.Conv2d(2 * before, channels, 1)

    def forward(self, x: Tensor) -> Tensor:
        x = self.gate(self.pixels(x))
        mixed: Tensor = self.narrow(functional.gelu(self.widen(x)))
        return mixed if self.halves else x + mixed


class Attention(nn.Module):
    """A transformer's layer over the frames."""

    def __init__(self) -> None:
        super().__init__()
        self.norm1, self.inward = nn.LayerNorm(_DEPTH), nn.Linear(_DEPTH, 3 * _DEPTH)
        self.outward, self.norm2 = nn.Linear(_DEPTH, _DEPTH), nn.LayerNorm(_DEPTH)
        self.widen, self.narrow = nn.Linear(_DEPTH, 2 * _DEPTH), nn.Linear(2 * _DEPTH, _DEPTH)

    def forward(self, x: Tensor) -> Tensor:
        heads = self.inward(self.norm1(x)).reshape(x.shape[0], -1, 3, _HEADS, _DEPTH // _HEADS)
        query, key, value = heads.permute(2, 0, 3, 1, 4).unbind()
        shares = (query @ key.transpose(2, 3) * (_DEPTH // _HEADS) ** -0.5).softmax(3)
        x = x + self.outward((shares @ value).transpose(1, 2).flatten(2))
        return torch.add(x, self.narrow(functional.silu(self.widen(self.norm2(x)))))


class LargeModel(nn.Module):
    """Count × 1 × 48 × width (ink is 1) to the log-probabilities of width / `frame_width` frames.

    PP-OCR has a frame for 8 pixels. With 4, a long move fits a narrow cell, and both readers' frames match.
    """

    def __init__(self, alphabet: str = ALPHABET, frame_width: int = 4) -> None:
        super().__init__()
        self.alphabet, self._pooled = alphabet, (3, frame_width // 4)
        self.stem = Stem().requires_grad_(False)
        self.blocks = nn.Sequential(*(Block(channels, kind) for channels, kinds in _STAGES for kind in kinds))
        self.bypass, self.reduce = nn.Conv2d(384, _DEPTH, 1), nn.Conv2d(384, _DEPTH, 1)
        self.nearby = nn.Conv2d(_DEPTH, _DEPTH, (1, 7), padding=(0, 3), groups=_DEPTH)
        self.attention = nn.Sequential(Attention(), Attention(), nn.LayerNorm(_DEPTH, 1e-6))
        self.output = nn.Linear(_DEPTH, len(alphabet) + 1)

    def forward(self, cells: Tensor) -> tuple[Tensor]:
        with torch.autocast("cpu", enabled=self.training and torch.cpu._is_avx512_bf16_supported()):
            x = self.blocks(self.stem(1 - 2 * cells))
        x = functional.avg_pool2d(x.float(), self._pooled)
        bypass, x = functional.silu(self.bypass(x)), functional.silu(self.reduce(x))
        x = x + functional.silu(self.nearby(x))
        frames = self.attention(x.flatten(2).transpose(1, 2)) + bypass.flatten(2).transpose(1, 2)
        return (self.output(frames).log_softmax(2),)
