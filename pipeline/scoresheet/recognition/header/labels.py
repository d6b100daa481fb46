"""The printed labels of a foreign form's header, found by Tesseract."""

import difflib
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoresheet.errors import MissingProgramError
from scoresheet.forms.geometry import Box
from scoresheet.forms.labels import bare, vocabulary
from scoresheet.recognition import tesseract

_TIMEOUT_S, _DPI = 20, 200
_SETTINGS = {"tessedit_do_invert": 0, "load_system_dawg": 0, "load_freq_dawg": 0}
"""Looking for white print and loading the dictionaries only take time."""
_SHORTEST_MISREAD, _LEAST_LIKENESS = 5, 0.8
"""A word of this many letters may be a label misread, if difflib finds the two this much alike."""


@dataclass(frozen=True)
class Label:
    """`meaning` is a result, or a key of forms/labels.toml."""

    text: str
    box: Box
    meaning: str


def find_labels(picture: NDArray[np.uint8]) -> list[Label]:
    """Nothing where Tesseract is missing or fails: a header is never worth failing a game for."""
    try:
        words = tesseract.read_words([picture], tesseract.SPARSE_TEXT, _DPI, _SETTINGS, _TIMEOUT_S)
    except MissingProgramError:
        return []
    return [label for word in words if (label := _label(word.text, word.box))]


def _label(text: str, box: Box) -> Label | None:
    if result := re.fullmatch(r"\W*([1lI][-–—:]+[0O]|[0O][-–—:]+[1lI])\W*", text):
        return Label(text, box, "0-1" if result[1][0] in "0O" else "1-0")
    # Tesseract often joins a label to the rule or the writing after it.
    found = re.match(r"[\W_]*([^\W\d_]+)[.:;°º)\]]*", text)
    if not found:
        return None
    word, known, letter = bare(found[1]), vocabulary("on_forms"), box.width / len(text)
    close = difflib.get_close_matches(word, known, 1, 1 if len(word) < _SHORTEST_MISREAD else _LEAST_LIKENESS)
    box = box._replace(x=box.x + letter * found.start(1) * 0.7)
    box = box._replace(width=letter * (found.end() - found.start(1) * 0.7))
    return Label(word, box, known[close[0]]) if close else None
