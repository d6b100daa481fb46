"""Clock times, as the minutes that a player had left. One is kept only if it is clear and fits a series.

A hidden Markov model follows each player's clock down the page. Its state is the minutes left, and each
time that is written is either that, or something else.
"""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from scoresheet.evidence import Evidence, greedy_texts, text_likelihoods
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.times import Jotting, find_jottings
from scoresheet.scanning.writing import GridPicture

Doubles = NDArray[np.float64]

_MINUTES = np.arange(151)
_FEWEST_TIMES = 4
_LEAST_START, _LEAST_FALL = 10, 3
"""Minutes. Small numbers that go nowhere are more likely the time that each move took."""
_USUAL_THINK = 2.5
"""Minutes a move."""
_GAIN, _BONUS = 0.05, 1e-4
"""The chances that a clock gains a minute in a move, by its increment, and any more, at a time control."""
_NO_TIME = 4e-6
"""The likelihood that is given to whatever is not the clock's time."""
_FAINTEST_CHARACTER = 0.002
"""Texts with a character that no frame gives this probability are not scored."""
_CLEAR = 0.25
"""The least likelihood of a time from its own figures. On a real sheet, most readings below it are wrong."""
_LIKELY, _SURE = 0.8, 0.99
"""Given all the others: the probability of a time that counts towards a series, and of one that is kept."""
_LEAST_SHARE = 0.6
"""Of a player's legible times, so many must fit the series."""
_LOOKALIKES = {"0": "OoD", "1": "IlAЛ/", "2": "Zz", "5": "S", "6": "b", "9": "g"}
"""The reader expects moves, and takes figures for these letters."""
_PROBED = 12
"""Jottings that are read to see whether a page has times at all."""
_HEIGHTS = (0.48, 0.62)
"""In rows: the large reader reads each time at these sizes, and the readings are averaged."""


def read_clocks(picture: GridPicture, evidence: Evidence, reader: Reader) -> dict[int, int]:
    """The minutes left after the move in each cell, for those cells where that is sure."""
    spelt = evidence.log_probs.argmax(axis=2) > 0
    ends = {cell: (row.nonzero()[0][-1] + 0.5) / len(row) for cell, row in enumerate(spelt) if row.any()}
    jottings = find_jottings(picture, ends)
    owners = [jotting.cell for jotting in jottings]
    if len(set(owners)) < _FEWEST_TIMES or not _has_figures(jottings, reader):
        return {}
    likelihoods = np.mean([_likelihoods(jottings, height, reader) for height in _HEIGHTS], axis=0)
    clocks: dict[int, int] = {}
    for side in (0, 1):
        cells = sorted({cell for cell in owners if cell % 2 == side})
        if len(cells) >= _FEWEST_TIMES:
            clocks |= series(cells, np.array([likelihoods[np.equal(owners, cell)].max(0) for cell in cells]))
    return clocks


def series(cells: list[int], likelihoods: Doubles) -> dict[int, int]:
    """One player's sure times. `likelihoods` are cells × styles × minutes."""
    fits = np.maximum(likelihoods, _NO_TIME)
    steps = [np.linalg.matrix_power(_one_move(), moves) for moves in (np.diff(cells) // 2).tolist()]
    before, after = np.ones((2, *fits.shape))
    for n, (step, back) in enumerate(zip(steps, reversed(steps), strict=True), 1):
        before[n] = (before[n - 1] * fits[n - 1]) @ step
        after[-n - 1] = (after[-n] * fits[-n]) @ back.T
        before[n] /= before[n].sum()
        after[-n - 1] /= after[-n - 1].sum()
    chances = (before * fits * after).sum(1)
    chances /= chances.sum(1, keepdims=True)
    best, own = chances.argmax(1), likelihoods.max(1)
    clear = own[np.arange(len(cells)), best] > _CLEAR
    times = best[clear & (chances.max(1) > _LIKELY)]
    if len(times) < _FEWEST_TIMES or clear.sum() < _LEAST_SHARE * (own.max(1) > _CLEAR).sum():
        return {}
    if times[0] < _LEAST_START or times[0] - times.min() < _LEAST_FALL:
        return {}
    return {cells[n]: int(best[n]) for n in np.flatnonzero(clear & (chances.max(1) > _SURE))}


@cache
def _one_move() -> Doubles:
    """From the minutes left before a move to those after it."""
    used = _MINUTES[:, None] - _MINUTES
    chances = np.select([used >= 0, used == -1], [1 / (1 + np.abs(used) / _USUAL_THINK) ** 3, _GAIN], _BONUS)
    return np.asarray(chances / chances[-1].sum())


@cache
def _spellings() -> dict[str, tuple[int, int]]:
    """The minutes that each text means, or -1: where times are in hours, and where they are in minutes."""
    meanings = {}
    for minutes in _MINUTES.tolist():
        for mark in (":", ".", "-", "h", ""):
            meanings[f"{minutes // 60}{mark}{minutes % 60:02}"] = minutes, -1
    for minutes in _MINUTES.tolist():
        for text in (f"{minutes:02}", f"({minutes})", str(minutes)):
            meanings[text] = minutes if minutes < 60 else meanings.get(text, (-1,))[0], minutes
    return meanings


def _has_figures(jottings: list[Jotting], reader: Reader) -> bool:
    probes = jottings[:: -(-len(jottings) // _PROBED)]
    texts = greedy_texts(
        reader.read(np.array([one.crop(np.mean(_HEIGHTS).item()) for one in probes]))[0], reader.alphabet
    )
    return sum(bool(re.search(r"\d\d", text)) for text in texts) >= len(probes) / 4


def _likelihoods(jottings: list[Jotting], height: float, reader: Reader) -> Doubles:
    """Jottings × styles × minutes, given that each is written in figures, if it may be."""
    alphabet, meanings = reader.alphabet, _spellings()
    probs = np.exp(reader.read_large(np.array([one.crop(height) for one in jottings])).astype(float))
    for figure, letters in _LOOKALIKES.items():
        probs[..., alphabet.index(figure) + 1] += probs[..., [alphabet.index(n) + 1 for n in letters]].sum(2)
    likelihoods = np.zeros((len(jottings), 2, len(_MINUTES) + 1))
    for jotting, own, found in zip(jottings, probs, likelihoods, strict=True):
        seen = {alphabet[n] for n in np.flatnonzero(own[:, 1:].max(0) > _FAINTEST_CHARACTER)}
        texts = [
            text for text in meanings if seen.issuperset(text) and (jotting.stands_apart or len(text) > 2)
        ]
        if texts:
            minutes = np.array([meanings[text] for text in texts]).T
            np.add.at(found, (np.array([[0], [1]]), minutes), text_likelihoods(own[None], texts, alphabet))
    return likelihoods[..., :-1]
