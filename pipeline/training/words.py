"""Real joined-up words, for the letter shapes that pen-stroke data, written a letter at a time, lacks."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scoresheet.evidence import ALPHABET, fold

from .glyphs import is_held_out
from .hands import Hands, Ink
from .scene import Sample, Scene
from .texts import one_of

_LONGEST = 14
"""Letters. A longer word is too narrow once it is squeezed into a crop."""
_BASELINE = 0.8
"""The share of a word's height that usually lies above its baseline."""


class Words:
    """The place names of `dhsd-words.npz`, each set in a ruled cell."""

    def __init__(self, data: Path, hands: Hands) -> None:
        self._hands, self._words = hands, list[tuple[Ink, str]]()
        with np.load(data / "train" / "glyphs" / "dhsd-words.npz") as file:
            for image, label, writer in zip(file["images"], file["labels"], file["writers"], strict=True):
                text = fold(label.replace("ß", "β"))
                left, top, width, height = cv2.boundingRect((image > 70).astype(np.uint8))
                usable = len(text) <= _LONGEST and set(text) <= set(ALPHABET) and height > 12
                if usable and not is_held_out(f"dhsd-{writer}"):
                    pixels = image[top : top + height, left : left + width] / np.float32(image.max())
                    self._words.append((Ink(pixels, round(_BASELINE * height)), text))

    def sample(self, rng: Generator) -> Sample:
        word, text = one_of(self._words, rng)
        scene = Scene(max(3.2, len(text) * rng.uniform(0.42, 0.55)), self._hands.pick(rng), rng)
        scene.rule()
        for row in (-1, 1):
            if rng.random() < 0.5:
                other, _ = one_of(self._words, rng)
                scene.paste(other, other.baseline, row)
        return scene.develop(text, scene.paste(word, word.baseline))
