"""Training examples for the cell detector: distorted windows on a form, with what it should mark in them."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.scanning import detector
from scoresheet.scanning.cells import flatten, quad_sizes
from scoresheet.scanning.detector import REACH, ROW, STRIDE

from .forms import Form
from .photo import light, smooth_noise, wear

WIDTH, HEIGHT = 288, 160
_OUT = (HEIGHT // STRIDE, WIDTH // STRIDE)
Floats = NDArray[np.float32]


def cropped(form: Form, rng: Generator) -> tuple[Form, bool]:
    """Often cut the page close to or into its grid, as tight photos do. Says whether it was cut."""
    if rng.random() < 0.55:
        return form, False
    row = float(np.median(quad_sizes(form.cells)[1]))
    reach = np.array([_margin(rng) for _ in range(4)]).reshape(2, 2) * row
    start = np.maximum(form.cells.min((0, 1)) - reach[0], 0).astype(int)
    end = np.minimum(form.cells.max((0, 1)) + reach[1], form.grey.shape[::-1]).astype(int)
    if (end - start < 3 * row).any():
        return form, False
    cells = form.cells - start
    clipped = np.clip(cells, 0, end - start).astype(np.float32)
    seen = np.divide(quad_sizes(clipped), quad_sizes(cells.astype(np.float32)))
    clipped[..., 1] = cells[..., 1]
    # A cell that is mostly gone keeps its place in the order, far away.
    clipped[(seen[0] < 0.45) | (seen[1] < 0.5)] = -1e4
    numbers = (form.numbers - start).astype(np.float32)
    return Form(form.grey[start[1] : end[1], start[0] : end[0]], clipped, numbers), True


def _margin(rng: Generator) -> float:
    return float(
        rng.choice([rng.uniform(-0.3, 0.6), rng.uniform(0, 2.5), rng.uniform(-1.5, 0)], p=[0.5, 0.35, 0.15])
    )


def _warp(form: Form, row: float, quarter_turns: int, rng: Generator) -> tuple[Floats, float]:
    """For each output pixel, the form's point that it shows; and the row's height in the view."""
    pitch = ROW * np.exp(rng.normal(0, 0.16)) if rng.random() < 0.72 else np.exp(rng.uniform(2.1, 4.0))
    y, x = (np.mgrid[: _OUT[0], : _OUT[1]] + 0.5) * STRIDE - np.array([HEIGHT, WIDTH])[:, None, None] / 2
    depth = 1 + x * rng.normal(0, 2.5e-4) + y * rng.normal(0, 3e-4)
    x, y = (x + y * rng.normal(0, 0.06)) / depth * rng.uniform(0.88, 1.12), y / depth
    if rng.random() < 0.6:
        y += smooth_noise(_OUT, rng.uniform(25, 70), rng) * rng.uniform(0, 4)
        x += smooth_noise(_OUT, rng.uniform(25, 70), rng) * rng.uniform(0, 3)
    if rng.random() < 0.25:  # a fold
        y += np.exp(
            -np.abs(x - rng.uniform(-140, 140) + y * rng.normal(0, 0.2)) / rng.uniform(10, 50)
        ) * rng.normal(0, 4)
    angle = rng.normal(0, 0.04 if rng.random() < 0.8 else 0.2) + quarter_turns * np.pi / 2
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    size = np.array(form.grey.shape[::-1])
    inset = np.minimum(np.array([WIDTH, HEIGHT]) * 0.3 * row / pitch, size / 2)
    if rng.random() < 0.08:  # mostly the table that the page lies on
        inset = -0.5 * inset
    centre = inset + (size - 2 * inset) * rng.beta(0.7, 0.7, 2)
    return (np.stack([x, y], 2) @ turn * row / pitch + centre).astype(np.float32), float(pitch)


def _picture(
    form: Form, cut: bool, points: Floats, shrink: float, pitch: float, rng: Generator
) -> NDArray[np.uint8]:
    # Extending the coarse map by a point before scaling it up keeps the picture true out to its edges.
    wider = np.pad(points, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    fine = 2 if shrink > 1.15 else 1
    step = STRIDE * fine
    source = cv2.resize(wider, None, fx=step, fy=step)[step:-step, step:-step] - 0.5
    grey = form.grey if shrink < 2.6 else cv2.blur(form.grey, (2, 2))
    sampled = cv2.remap(grey, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    page = cv2.resize(sampled, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32)
    outside = ((source < 0) | (source > form.grey.shape[::-1]))[::fine, ::fine]
    outside = outside[..., 0] | outside[..., 1]
    if not cut and outside.any():
        grain = cv2.resize(
            smooth_noise((HEIGHT, rng.choice([6, 90, WIDTH])), 1 + rng.exponential(2), rng), (WIDTH, HEIGHT)
        )
        page[outside] = (rng.uniform(20, 240) * (1 + grain * rng.uniform(0, 0.35)))[outside]
    if rng.random() < 0.15:  # a finger, glare or a label
        centre, axes = rng.integers((WIDTH, HEIGHT)), (rng.uniform(0.4, 1.6, 2) * pitch).astype(int)
        cv2.ellipse(
            page, centre.tolist(), axes.tolist(), rng.uniform(0, 180), 0, 360, (rng.uniform(90, 255),), -1
        )
    page = 255 - (255 - page) * (rng.uniform(0.3, 1) if rng.random() < 0.4 else 1)
    if rng.random() < 0.25:  # creases
        page *= 1 - np.clip(
            1 - np.abs(smooth_noise(page.shape, 90, rng)) * rng.uniform(4, 20), 0, 1
        ) * rng.uniform(0.05, 0.25)
    flat = flatten(
        wear(page * light(page.shape, rng), rng, contrast=rng.uniform(0.3, 0.8)),
        pitch * rng.uniform(0.3, 1.5),
    )
    if cut:
        flat[outside] = 255
    return flat


def _targets(form: Form, points: Floats, row: float, upside_down: bool) -> Floats:
    targets = np.zeros((detector.CHANNELS, *_OUT), np.float32)
    flat = points.reshape(-1, 2)
    low, high = flat.min(0) - 3 * row, flat.max(0) + 3 * row
    near = np.flatnonzero(((form.cells.mean(1) > low) & (form.cells.mean(1) < high)).all(1))
    if len(near):
        quads = form.cells[near]
        centre, (width, height) = quads.mean(1), quad_sizes(quads)
        across = (quads[:, 1] + quads[:, 2] - quads[:, 0] - quads[:, 3]) / 4
        down = np.stack([-across[:, 1], across[:, 0]], 1) / (width * height / 4)[:, None]
        along = across / (width**2 / 4)[:, None]
        u, v = flat @ along.T - (centre * along).sum(1), flat @ down.T - (centre * down).sum(1)
        distance = (u / 0.42) ** 2 + (v / 0.42) ** 2
        cell = distance.argmin(1).reshape(_OUT)
        targets[detector.CELL] = np.exp(-distance.min(1) / 2).reshape(_OUT)
        targets[detector.BLACK] = (near[cell] + upside_down) % 2
        by_y, by_x = (np.asarray(np.gradient(points, STRIDE, axis=axis)) for axis in (0, 1))
        area = by_x[..., 0] * by_y[..., 1] - by_x[..., 1] * by_y[..., 0]
        for channels, sign in ((detector.LEFT, -1), (detector.RIGHT, 1)):
            x, y = (centre[cell] + across[cell] * (-sign if upside_down else sign) - points).transpose(
                2, 0, 1
            )
            offset = [by_y[..., 1] * x - by_y[..., 0] * y, by_x[..., 0] * y - by_x[..., 1] * x]
            targets[channels] = np.array(offset) / area / REACH
        targets[detector.LOG_HEIGHT] = np.log(height[cell] / np.linalg.norm(by_y, axis=2) / ROW)
    if len(numbers := form.numbers[((form.numbers > low) & (form.numbers < high)).all(1)]):
        distance = (flat[:, :1] - numbers[:, 0]) ** 2 + (flat[:, 1:] - numbers[:, 1]) ** 2
        targets[detector.NUMBER] = np.exp(-distance.min(1) / (2 * (0.22 * row) ** 2)).reshape(_OUT)
    targets[: detector.BLACK, ((points < 0) | (points > form.grey.shape[::-1])).any(2)] = 0
    return targets


def random_view(form: Form, cut: bool, rng: Generator) -> tuple[NDArray[np.uint8], Floats]:
    """A window and its targets. A page on its side has no cells."""
    row = float(quad_sizes(form.cells)[1].max())
    turns = int(rng.choice(4, p=[0.82, 0.04, 0.1, 0.04]))
    points, pitch = _warp(form, row, turns, rng)
    sideways = np.zeros((detector.CHANNELS, *_OUT), np.float32)
    targets = sideways if turns % 2 else _targets(form, points, row, turns == 2)
    return _picture(form, cut, points, row / pitch, pitch, rng), targets
