"""Written figures -> a tag's value. They are read at several sizes, or by two models, which must agree."""

import math
import statistics
import string
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from scoresheet.evidence import ALPHABET, path_text
from scoresheet.recognition.header.figures import ANY_ORDER, Order, parse_figures, usualness
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.header.writing import Views

FIGURE_TAGS = ("Round", "Board", "Elo", "Date", "Result", "Score")
"""How the tags that hold figures end."""
_DRAWS = 150
_SURE = {1: (0.85, 0.45), 2: (0.82, 0.18)}
"""By the number of models: the least share that a sure value has of the weight of all values, and of all
readings. Chosen on rendered headers, as the lowest at which wrong values stayed guesses."""
_DOUBT = 0.04
"""Added to a model's share for each value, so that no one model can rule a value out."""
_GUESS_SHARE = 0.03
_LOOKALIKES = {
    **{figure: figure for figure in "3467½"},
    **{"0": "0OoD○〇◯。", "1": "1Il|iΛA∧^丨", "2": "2Zz乙", "5": "5Ss", "8": "8", "9": "9gq", "M": "Mμ"},
    **{".": ".,·", "/": "/\\)(", "-": "-:：–—−~一", "": " _'"},
}
"""What a model may make of each figure. A 1 with a long upstroke is often an A, and two are an M."""
_LOOKALIKES["?"] = "".join(sorted(set(ALPHABET + string.punctuation) - set("".join(_LOOKALIKES.values()))))


def read_figures(
    tag: str, models: Sequence[Sequence[Views]], orders: Sequence[Order] = ANY_ORDER
) -> FieldValue | None:
    """Each model may have seen the writing in several ways. They err alike, so it still has one voice.

    `orders` are those in which the form's users write a date.
    """
    shares = [_shares(tag, ways, orders) for ways in models]
    support = {
        value: math.prod(one.get(value, 0) + _DOUBT for one in shares) for one in shares for value in one
    }
    weights = {value: (support[value] - _DOUBT ** len(models)) * usualness(tag, value) for value in support}
    best = max(weights, key=weights.__getitem__, default=None)
    if best is None or (share := statistics.mean(one.get(best, 0) for one in shares)) < _GUESS_SHARE:
        return None
    lead, least = _SURE[len(models)]
    # That a value is usual does not make it sure on one model's word.
    weights = weights if len(models) > 1 else shares[0]
    return FieldValue(best, weights[best] >= lead * sum(weights.values()) and share >= least)


def _shares(tag: str, ways: Sequence[Views], orders: Sequence[Order]) -> dict[str, float]:
    """Readings are drawn at random from the frames: the share of them that gives each value.

    A reading that can mean several values is divided evenly among them.
    """
    rng, alphabet = np.random.default_rng(0), "".join(_LOOKALIKES)
    texts: Counter[str] = Counter()
    for frames in (frames for views in ways for frames in views.merged(_LOOKALIKES).frames):
        paths = (rng.random((_DRAWS, len(frames), 1)) > np.cumsum(frames[:, :-1], axis=1)).sum(axis=2)
        texts.update(path_text(path, alphabet) for path in paths.tolist())
    shares: defaultdict[str, float] = defaultdict(float)
    for text, count in texts.items():
        for value in (values := [] if "?" in text else parse_figures(tag, text, orders)):
            shares[value] += count / texts.total() / len(values)
    return shares
