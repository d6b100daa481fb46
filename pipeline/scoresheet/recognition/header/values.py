"""One handwritten field -> a tag's value. The same writing is read at three sizes, which must agree."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from scoresheet.evidence import greedy_texts, path_text, text_likelihoods
from scoresheet.forms.code import SIDES
from scoresheet.forms.geometry import Box
from scoresheet.forms.labels import bare
from scoresheet.recognition.header.figures import parse_figures
from scoresheet.recognition.header.pen_marks import FieldValue
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import BESIDE, CROP_WIDTH, cut_cells, used_width

Frames = NDArray[np.float64]
"""Frames × classes of probabilities. Class 0 is the blank."""

_TEXT_SHARES = (0.52, 0.62, 0.74)
"""Of a row's height: the sizes at which players write moves, which the model knows."""
_WIDEST_CROP = 640
_PAPER = 250
"""The grey that a crop has beyond its picture's edge."""
_DRAWS = 150
_SURE_SHARE, _LEAST_SHARE = 0.85, 0.45
"""A sure value has this share of the readings that make sense, and this share of all. Chosen on rendered
headers as the lowest at which wrong values stayed guesses."""
_SURE_NAME = 0.97
_UNLISTED_COST = 1.2
"""In nats a letter: what a reading pays for naming nobody on the list. No unlisted rendered name passed."""
_SHORTLIST = 40

_FIGURES = "0123456789./-"
_AS_FIGURES = str.maketrans("OoIlZzSgq,:", "001122599.-")


def read_value(
    tag: str,
    picture: NDArray[np.uint8],
    ink: NDArray[np.uint8],
    band: Box,
    least: float,
    reader: Reader,
    players: Sequence[str] = (),
    day_first: bool = False,
) -> FieldValue | None:
    """The writing whose strokes are centred in `band`; None if none is at least `least` pixels high.

    `ink` marks the picture's strokes. `day_first` says that the form's language writes 1/2 for 1 February.
    """
    crops = _crops(picture, ink, band, least)
    if crops is None:
        return None
    views = np.exp(reader.read(crops)[0].astype(np.float64))
    written = greedy_texts(views, reader.alphabet)[len(views) // 2]
    if not written:
        return None
    if tag in SIDES and (listed := _listed_name(views, reader.alphabet, players)):
        return listed
    if tag.endswith(("Round", "Board", "Elo", "Date", "Result", "Score")):
        return _figures(tag, views, reader.alphabet, day_first)
    return FieldValue(re.sub(r"(?<=[a-z,.])(?=[A-Z])", " ", written), False) if len(written) > 2 else None


def strokes_in(ink: NDArray[np.uint8], band: Box) -> tuple[NDArray[np.uint8], list[Box]]:
    """The connected strokes whose middles lie in the band: as a mask, and each one's box."""
    own = np.zeros_like(ink)
    top = max(0, round(band.y - band.height))
    rows = slice(top, max(0, round(band.bottom + band.height)))
    if not ink[rows].size:
        return own, []
    _, labels, stats, centres = cv2.connectedComponentsWithStats(ink[rows])
    inside = np.all((centres >= (band.x, band.y - top)) & (centres < (band.right, band.bottom - top)), axis=1)
    inside[0] = False
    own[rows] = inside[labels]
    return own, [Box(x, y + top, width, height) for x, y, width, height, _ in stats[inside].tolist()]


def _crops(
    picture: NDArray[np.uint8], ink: NDArray[np.uint8], band: Box, least: float
) -> NDArray[np.uint8] | None:
    own, boxes = strokes_in(ink, band)
    if not (letters := [box for box in boxes if box.height >= least]):
        return None
    height = float(np.percentile([box.height for box in letters], 75))
    foot = float(np.median([box.bottom for box in letters]))
    left, right = min(box.x for box in letters), max(box.right for box in letters)
    own[round(foot + height * 0.6) :] = 0
    for box in boxes:
        if box.height < least / 2 and box.width > height * 0.7 and box.y > foot - height * 0.15:
            own[int(box.y) : int(box.bottom), int(box.x) : int(box.right)] = 0  # a short line to write on
    near = cv2.dilate(own, np.ones((7, 7), np.uint8))
    # Dots are too small for `ink`.
    near[max(0, round(foot - height)) : round(foot), round(left) : round(right)] = 1
    clean = np.minimum(np.where(near, picture, np.uint8(np.median(picture))), _PAPER)
    cells = []
    for share in _TEXT_SHARES:
        row = height / share
        width = max(right - left + row * 0.5, row * 3)
        cells.append(Box(left - row * 0.25, foot + (row - height) * 0.4 - row, width, row))
    widest = used_width(cells[-1].width / cells[-1].height + BESIDE, _WIDEST_CROP)
    quads = np.array([cell.corners() for cell in cells], np.float32)
    return cut_cells(clean, quads, max(CROP_WIDTH, widest + -widest % 32))


def _merged(views: Frames, spelt: Sequence[str | None], alphabet: str) -> Frames:
    """The same frames over a smaller alphabet. A class spelt "" joins the blank; one not in it is lost."""
    into = [[True, *(False for _ in alphabet)]] + [
        [to == "", *(to == char for char in alphabet)] for to in spelt
    ]
    return views @ np.array(into, np.float64)


def _figures(tag: str, views: Frames, alphabet: str, day_first: bool) -> FieldValue | None:
    """Readings are drawn at random from the frames, and those that the tag can have are counted."""
    totals = np.cumsum(_merged(views, alphabet.translate(_AS_FIGURES), _FIGURES), axis=2)
    luck = np.random.default_rng(0).random((_DRAWS, *totals.shape[:2], 1))
    paths = (luck > totals).sum(axis=3).reshape(-1, totals.shape[1])
    texts = Counter(path_text(path, _FIGURES + "?") for path in paths.tolist())
    tally: Counter[FieldValue] = Counter()
    for text, count in texts.items():
        if "?" not in text and (value := parse_figures(tag, text, day_first)):
            tally[value] += count
    if not tally:
        return None
    best, count = tally.most_common(1)[0]
    agreed = count >= _SURE_SHARE * tally.total() and count >= _LEAST_SHARE * len(paths)
    return FieldValue(best.text, best.sure and agreed)


@lru_cache(maxsize=8192)
def _spellings(name: str) -> tuple[str, ...]:
    """The ways to write a listed name, in bare small letters: either order, an initial, the surname alone."""
    words = list(filter(None, map(bare, re.split(r"[\s,]+", anyascii(name)))))
    if len(words) < 2:
        return tuple(words)
    family = len(name.partition(",")[0].split())
    splits = (
        [(words[:family], words[family:])]
        if "," in name
        else [(words[-1:], words[:-1]), (words[:1], words[1:])]
    )
    spellings = set()
    for last, first in splits:
        for surname in {"".join(last), *last[:1]}:
            for given in {"".join(first), "".join(first[:1]), "".join(first[:1])[:1], ""}:
                spellings |= {surname + given, given + surname}
    return tuple(sorted(spellings - {""}))


def _listed_name(views: Frames, alphabet: str, players: Sequence[str]) -> FieldValue | None:
    letters = string.ascii_lowercase
    alike = dict(zip("0125689", "olzsbbg", strict=True))
    views = _merged(views, [alike.get(c, c.lower()) if c.isalnum() else "" for c in alphabet], letters) + 1e-4
    plain = greedy_texts(views, letters)
    seen = {text[at : at + size] for text in plain for size in (1, 2) for at in range(len(text))}

    def overlap(name: str) -> float:
        shares = (np.mean([s[at : at + 2] in seen for at in range(len(s))]) for s in _spellings(name))
        return float(max(shares, default=-1))

    shortlist = sorted(dict.fromkeys(players), key=overlap, reverse=True)[:_SHORTLIST]
    entries = [(name, spelling) for name in shortlist for spelling in _spellings(name)]
    if not entries or min(map(len, plain)) < 2:
        return None
    scores = np.zeros(len(entries) + 1)
    for frames, text in zip(views, plain, strict=True):
        texts = [*(spelling for _, spelling in entries), text]
        found = np.log(text_likelihoods(frames[None], texts, letters)[0] + 1e-300)
        found[-1] -= _UNLISTED_COST * len(text)
        scores += found / len(views)
    weights = np.exp(scores - scores.max())
    by_name = {
        name: max(w for (who, _), w in zip(entries, weights, strict=False) if who == name)
        for name, _ in entries
    }
    best = max(by_name, key=by_name.__getitem__)
    share = by_name[best] / (sum(by_name.values()) + weights[-1])
    return FieldValue(best, bool(share >= _SURE_NAME)) if share > 0.01 else None
