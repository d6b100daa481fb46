"""What the recogniser hands to the corrector: its alphabet, its CTC posteriors, and how they decode."""

import string
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

ALPHABET = string.digits + string.ascii_letters + "+#=-:/().,!?" + "ФЛПДЦΣβγδεζηθ"
"""Class 0 of the model is the CTC blank; class i + 1 is ALPHABET[i]."""

_LOOKALIKES = str.maketrans("АВЕКМНОРСТХаерсхΑΒΙΚΠΡΤα×–—†", "ABEKMHOPCTXaepcxABIKПPTax--+")
_CHINESE_AS_WXF = str.maketrans(
    "一二三四五六七八九帅将仕士相象马车炮兵卒进退平前中后", "123456789ggaaeehrcss+-=+=-"
)
_LONGEST_TEXT = 20
"""Characters of a typed cell that are kept: twice a move in long form with its marks."""


def fold(text: str) -> str:
    """Spell text as the model would: one class for letters that look alike, no accents and no spaces."""
    plain = unicodedata.normalize("NFD", text.replace("½", "1/2")).translate(_LOOKALIKES)
    return "".join(char for char in plain if not unicodedata.combining(char) and not char.isspace())


def comparable(text: str) -> str:
    """Text without what two players' copies of a move may differ in: letter case and script."""
    return text.lower().translate(_CHINESE_AS_WXF)


@dataclass(frozen=True, eq=False)
class Looks:
    """Readings of cells, through other crops or by other models, in the order of their cells, the best first.

    P(cell | text) = Σ over its looks of weight × P(look | text). A cell's weights sum to 1.
    """

    cell: NDArray[np.intp]
    weight: NDArray[np.float64]
    log_probs: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Evidence:
    """The character probabilities of one page's cells, in the order of play: two cells a row."""

    source: str
    """The page's name, for messages."""
    alphabet: str
    log_probs: NDArray[np.float32]
    """Cells × frames × classes. Class 0 is the CTC blank; class i + 1 is alphabet[i]."""
    first_number: int | None = None
    """The move number printed beside the first row, where it could be read."""
    features: NDArray[np.float32] | None = None
    """Cells × frames × depth: how each frame looks to the model, which tells hands apart."""
    copy: int | None = None
    """Which player's copy this is (0 or 1), where the sheet's own code says."""
    looks: Looks | None = None
    """Further readings of the first cells, which take the place of `log_probs` in the search."""
    hidden: frozenset[int] = frozenset()
    """The cells that read as empty because they cannot be seen."""

    @cached_property
    def mixture(self) -> Looks:
        """The looks of every cell: where there are no others, its `log_probs`."""
        rest = np.arange(self.looks.cell[-1] + 1 if self.looks else 0, len(self.log_probs))
        if self.looks is None:
            return Looks(rest, np.ones(len(rest)), self.log_probs)
        return Looks(
            np.append(self.looks.cell, rest),
            np.append(self.looks.weight, np.ones(len(rest))),
            np.concatenate([self.looks.log_probs, self.log_probs[rest]]),
        )

    @cached_property
    def readings(self) -> list[str]:
        """The likeliest text of each cell, with no regard for any rules."""
        first = np.diff(self.mixture.cell, prepend=-1) > 0
        return greedy_texts(self.mixture.log_probs[first], self.alphabet)

    @property
    def written_cells(self) -> int:
        """How many there are up to the last that reads as anything."""
        return max((cell + 1 for cell, text in enumerate(self.readings) if text), default=0)


def path_text(path: Sequence[int], alphabet: str) -> str:
    """The text that a class for each frame stands for: repeats are merged, and then blanks dropped."""
    return "".join(alphabet[now - 1] for last, now in zip([0, *path], path, strict=False) if last != now != 0)


def greedy_texts(frames: NDArray[Any], alphabet: str) -> list[str]:
    """Each cell's text by the likeliest class of every frame."""
    return [path_text(path, alphabet) for path in frames.argmax(axis=2).tolist()]


def ctc_states(texts: Sequence[str], alphabet: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Texts × states: each text's classes with blanks around them; and each text's last state."""
    last = np.array([2 * len(text) for text in texts])
    states = np.zeros((len(texts), last.max() + 1), np.intp)
    for row, text in zip(states, texts, strict=True):
        row[1 : 2 * len(text) : 2] = [alphabet.index(char) + 1 for char in text]
    return states, last


def ctc_forward(emitted: NDArray[np.float64], states: NDArray[np.intp]) -> NDArray[np.float64]:
    """Frames × ... × states, given each state's probability in each frame: that of all paths to it."""
    may_skip = states[..., 2:] != states[..., :-2]
    forward, before = np.empty(emitted.shape), np.zeros(emitted.shape[1:])
    before[..., 0] = 1
    for now, chances in zip(forward, emitted, strict=True):
        now[:] = before
        now[..., 1:] += before[..., :-1]
        now[..., 2:] += before[..., :-2] * may_skip
        now *= chances
        before = now
    return forward


def text_likelihoods(probs: NDArray[np.float64], texts: Sequence[str], alphabet: str) -> NDArray[np.float64]:
    """Cells × texts, from cells × frames × classes: the probability summed over all paths."""
    states, last = ctc_states(texts, alphabet)
    ends, rows = ctc_forward(probs.transpose(1, 0, 2)[:, :, states], states)[-1], np.arange(len(texts))
    return np.asarray(ends[:, rows, last] + ends[:, rows, last - 1] * (last > 0))


def evidence_from_text(
    texts: Sequence[str], source: str = "text", *, sureness: Sequence[float] | None = None
) -> Evidence:
    """Evidence for text that is already read, one text a cell; `sureness` is from 0 to 1 for each."""
    cells = [fold(text)[:_LONGEST_TEXT] for text in texts]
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
