"""The reader's layers above its convolutions, in numpy, with their gradient, so that they can learn a hand.

    columns -> dense, layer norm, ReLU -> + BiLSTM -> dense, GELU (two frames a column) -> dense, softmax

Arrays inside are steps × cells × depth. The LSTM's have the direction first, and its gates in ONNX's order.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import ctc_forward, ctc_states

Array = NDArray[np.float32]
Weights = Mapping[str, Array]
Gradients = dict[str, Array]
Backward = Callable[[Array, Gradients], Array]
"""Takes the gradient of a layer's output, notes those of its weights, and returns that of its input."""

WEIGHT_NAMES = {
    "column.1": ("column", "column bias"),
    "column.2": ("norm", "norm bias"),
    "lstm": ("lstm input", "lstm state", "lstm bias"),
    "frames": ("frames", "frames bias"),
    "output": ("output", "output bias"),
}
"""For each of the training model's modules, the outputs of the ONNX file that hold its weights."""


def log_probs(weights: Weights, columns: Array) -> Array:
    """Cells × frames × classes, from the convolutions' cells × steps × depth."""
    return _forward(weights, columns)[0]


def ctc_losses(weights: Weights, columns: Array, texts: Sequence[str], alphabet: str) -> Array:
    """For each cell, -log P(text | cell)."""
    return _occupancy(np.exp(log_probs(weights, columns)), texts, alphabet)[0]


def ctc_gradients(
    weights: Weights, columns: Array, texts: Sequence[str], alphabet: str, emphasis: Callable[[Array], Array]
) -> Gradients:
    """The gradient of Σ over cells of emphasis × loss, where loss = -log P(text | cell).

    `emphasis` is given the losses, and counts as a constant.
    """
    frames, layers = _forward(weights, columns)
    probs = np.exp(frames)
    losses, occupancy = _occupancy(probs, texts, alphabet)
    gradient = _by_step((probs - occupancy) * emphasis(losses)[:, None, None], columns.shape[1])
    gradients: Gradients = {}
    for backward in reversed(layers):
        gradient = backward(gradient, gradients)
    return gradients


def _by_step(frames: Array, steps: int) -> Array:
    return frames.reshape(len(frames), steps, -1, frames.shape[2]).swapaxes(0, 1)


def _forward(weights: Weights, columns: Array) -> tuple[Array, list[Backward]]:
    x, column = _dense(weights, "column", columns.swapaxes(0, 1), is_first=True)
    x, norm = _norm_relu(weights, x)
    x, lstm = _residual_lstm(weights, x)
    x, frames = _dense(weights, "frames", x)
    x, gelu = _gelu(x.reshape(*x.shape[:2], -1, len(weights["output"])))
    x, output = _dense(weights, "output", x)
    x = x.swapaxes(0, 1).reshape(len(columns), -1, x.shape[-1])
    x -= x.max(2, keepdims=True)
    return x - np.log(np.exp(x).sum(2, keepdims=True)), [column, norm, lstm, frames, gelu, output]


def _occupancy(probs: Array, texts: Sequence[str], alphabet: str) -> tuple[Array, Array]:
    """Each cell's loss, and each class's share of the paths that spell its text, frame by frame."""
    states, last = ctc_states(texts, alphabet)
    mirrored, _ = ctc_states([text[::-1] for text in texts], alphabet)
    by_frame, cells = probs.swapaxes(0, 1).astype(np.float64) + 1e-12, np.arange(len(texts))[:, None]
    emitted = by_frame[:, cells, states]
    forward = ctc_forward(emitted, states)
    backward = ctc_forward(by_frame[::-1, cells, mirrored], mirrored)
    facing = last[:, None] - np.arange(states.shape[1])
    paths = forward * backward[::-1, cells, facing] * (facing >= 0) / emitted
    total = paths[0].sum(1) + 1e-300
    classes = np.eye(probs.shape[2], dtype=np.float32)[states]
    shares = (paths / total[:, None]).astype(np.float32)
    return -np.log(total).astype(np.float32), shares.swapaxes(0, 1) @ classes


def _dense(weights: Weights, name: str, x: Array, is_first: bool = False) -> tuple[Array, Backward]:
    rows = x.reshape(-1, x.shape[-1])

    def backward(gradient: Array, gradients: Gradients) -> Array:
        gradient = gradient.reshape(len(rows), -1)
        gradients[name], gradients[f"{name} bias"] = rows.T @ gradient, gradient.sum(0)
        return gradient if is_first else (gradient @ weights[name].T).reshape(x.shape)

    return (rows @ weights[name] + weights[f"{name} bias"]).reshape(*x.shape[:-1], -1), backward


def _norm_relu(weights: Weights, x: Array) -> tuple[Array, Backward]:
    deviation = np.sqrt(x.var(2, keepdims=True) + 1e-5)
    normal = (x - x.mean(2, keepdims=True)) / deviation
    y = np.maximum(normal * weights["norm"] + weights["norm bias"], 0)

    def backward(gradient: Array, gradients: Gradients) -> Array:
        gradient = gradient * (y > 0)
        gradients["norm"], gradients["norm bias"] = (gradient * normal).sum((0, 1)), gradient.sum((0, 1))
        gradient = gradient * weights["norm"]
        along = normal * (gradient * normal).mean(2, keepdims=True)
        return np.asarray((gradient - gradient.mean(2, keepdims=True) - along) / deviation)

    return y, backward


def _gelu(x: Array) -> tuple[Array, Backward]:
    """By its usual tanh approximation, as numpy has no error function."""
    squared = x * x
    gate = 0.5 + 0.5 * np.tanh(x * (0.7978846 + 0.0356774 * squared))

    def backward(gradient: Array, _: Gradients) -> Array:
        return np.asarray(gradient * gate * (1 + 2 * x * (1 - gate) * (0.7978846 + 0.1070322 * squared)))

    return np.asarray(x * gate), backward


def _residual_lstm(weights: Weights, x: Array) -> tuple[Array, Backward]:
    inward, onward = weights["lstm input"], weights["lstm state"]
    (steps, cells, depth), size = x.shape, onward.shape[2]
    both = np.stack([x, x[::-1]]).reshape(2, -1, depth)
    bias = weights["lstm bias"].reshape(2, 2, -1).sum(1, keepdims=True)
    gates = (both @ inward.mT + bias).reshape(2, steps, cells, 4, size)
    hidden, memory = np.zeros((2, 2, steps + 1, cells, size), np.float32)
    recurrent = np.ascontiguousarray(onward.mT)
    # sigmoid(z) = (1 + tanh(z / 2)) / 2, so one tanh serves all four gates.
    half = np.array([0.5, 0.5, 0.5, 1], np.float32)[:, None]
    for t in range(steps):
        now = gates[:, t] + (hidden[:, t] @ recurrent).reshape(2, cells, 4, size)
        gates[:, t] = np.tanh(now * half) * half + (1 - half)
        enter, leave, keep, new = np.moveaxis(gates[:, t], 2, 0)
        memory[:, t + 1] = keep * memory[:, t] + enter * new
        hidden[:, t + 1] = leave * np.tanh(memory[:, t + 1])

    def backward(gradient: Array, gradients: Gradients) -> Array:
        outer = np.stack([gradient[..., :size], gradient[::-1, :, size:]])
        enter, leave, keep, new = np.moveaxis(gates, 3, 0)
        squashed = np.tanh(memory[:, 1:])
        into_memory = leave * (1 - squashed**2)
        slopes = np.stack([new, squashed, memory[:, :-1], enter], 3) * (1 - gates) * (gates + (2 * half - 1))
        to_hidden, to_memory = np.zeros((2, 2, cells, size), np.float32)
        for t in reversed(range(steps)):
            to_hidden = to_hidden + outer[:, t]
            to_memory = to_memory + to_hidden * into_memory[:, t]
            slopes[:, t] *= np.stack([to_memory, to_hidden, to_memory, to_memory], 2)
            to_hidden, to_memory = slopes[:, t].reshape(2, cells, -1) @ onward, to_memory * keep[:, t]
        rows = slopes.reshape(2, -1, 4 * size)
        gradients["lstm input"] = rows.mT @ both
        gradients["lstm state"] = rows.mT @ hidden[:, :-1].reshape(2, -1, size)
        gradients["lstm bias"] = np.tile(rows.sum(1), 2)
        forwards, backwards = (rows @ inward).reshape(2, *x.shape)
        return np.asarray(gradient + forwards + backwards[::-1])

    return x + np.concatenate([hidden[0, 1:], hidden[1, :0:-1]], 2), backward
