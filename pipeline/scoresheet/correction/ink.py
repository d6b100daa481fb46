"""A page's character probabilities, cut down to the few frames of each cell that hold a character."""

from __future__ import annotations

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scoresheet.alphabet import ALPHABET, fold
from scoresheet.evidence import Evidence

FRAMES = 10
"""Frames kept of each cell: enough for a move in long form with its marks."""

SHARPNESS = 0.8
"""The reader's probabilities are raised to this power, as it is too sure of itself. Chosen on real sheets."""

_INKS: WeakKeyDictionary[Evidence, Ink] = WeakKeyDictionary()


class Ink:
    """`chances` is cells × FRAMES × classes. Each frame is one character or none: repeats are merged."""

    def __init__(self, page: Evidence) -> None:
        self.alphabet = page.alphabet
        self.readings = [_collapse(best, page.alphabet) for best in page.log_probs.argmax(axis=2).tolist()]
        chances = np.exp(SHARPNESS * np.maximum(page.log_probs, -60))
        chances /= chances.sum(axis=2, keepdims=True)
        held = chances[:, 1:, 1:] * chances[:, :-1, 1:]
        chances[:, 1:, 1:] -= held
        chances[:, 1:, 0] += held.sum(axis=2)
        self.frames = np.sort(np.argsort(chances[:, :, 0], axis=1, kind="stable")[:, :FRAMES], axis=1)
        self.chances: NDArray[np.float32] = np.zeros((len(chances), FRAMES, chances.shape[2]), np.float32)
        self.chances[:, :, 0] = 1
        self.chances[:, : self.frames.shape[1]] = np.take_along_axis(chances, self.frames[:, :, None], axis=1)
        self.empty: NDArray[np.float32] = self.chances[:, :, 0].prod(axis=1)
        self.clarity: NDArray[np.float32] = self.chances.max(axis=2).prod(axis=1)
        written = np.flatnonzero(self.empty < 0.5)
        self.length = int(written[-1]) + 1 if len(written) else 0
        """The number of cells up to the last that is written in."""


def ink_of(page: Evidence) -> Ink:
    """A page's ink, worked out once for as long as the page is kept."""
    if page not in _INKS:
        _INKS[page] = Ink(page)
    return _INKS[page]


def plain_readings(page: Evidence) -> list[str]:
    """The likeliest text of each cell, with no regard for any rules."""
    return list(ink_of(page).readings)


def _collapse(classes: list[int], alphabet: str) -> str:
    return "".join(
        alphabet[now - 1]
        for before, now in zip([0, *classes], classes, strict=False)
        if now and now != before
    )


def evidence_from_text(
    texts: Sequence[str], source: str = "text", *, sureness: Sequence[float] | None = None
) -> Evidence:
    """Evidence for text that is already read, one text a cell; `sureness` is from 0 to 1 for each."""
    cells = [fold(text)[: 2 * FRAMES] for text in texts]
    alphabet = ALPHABET + "".join(sorted(set("".join(cells)) - set(ALPHABET)))
    # A spare row shows that the text ends where it does, and not for want of room.
    chances = np.full(
        (len(cells) + 2, 2 * max(map(len, cells), default=0) + 1, len(alphabet) + 1), 1e-9, np.float32
    )
    chances[:, :, 0] = 1
    for n, text in enumerate(cells):
        sure = 1.0 if sureness is None else min(max(sureness[n], 0.5), 1.0) ** (1 / max(len(text), 1))
        for place, char in enumerate(text):
            chances[n, 2 * place] = max(1 - sure, 1e-7) / len(alphabet)
            chances[n, 2 * place, alphabet.index(char) + 1] = sure
    return Evidence(source, alphabet, np.log(chances))
