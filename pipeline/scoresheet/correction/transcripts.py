"""What is written in a cell whose move is known: the label that a reader can learn from."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from scoresheet.correction.best_path import BestPath
from scoresheet.evidence import Evidence, fold, text_likelihoods
from scoresheet.games.record import CellRef
from scoresheet.games.search import Search

MOST_TEXTS = 24
LEAST_CHANCE = 0.05
"""A way of writing one place that is rarer than this is a slip, which a reader must not be taught to see."""


@dataclass(frozen=True)
class Transcript:
    """A cell and its text. `is_answer` says that a person gave its move."""

    cell: CellRef
    text: str
    is_answer: bool


def _usual_texts(search: Search, form: int, language: str) -> dict[str, float]:
    """The commonest ways to write a move with no slip, and their weights."""
    spellings, choices = search.spell(np.array([form]), language), search.choices(language)
    found: list[tuple[float, str]] = []
    for places, weight in zip(spellings.places.tolist(), spellings.weight.tolist(), strict=True):
        texts = [(weight, "")]
        for place in filter(None, places):
            usual = [(char, chance) for char, chance in choices[place].items() if chance >= LEAST_CHANCE]
            texts = nlargest(
                MOST_TEXTS, ((so_far * p, text + char) for so_far, text in texts for char, p in usual)
            )
        found += texts
    return {fold(text): weight for weight, text in reversed(nlargest(MOST_TEXTS, found))}


def transcripts(path: BestPath, pages: Sequence[Evidence], plies: Collection[int]) -> Iterator[Transcript]:
    """The cells of these plies, each with the usual text for its move that fits it best."""
    search, answered = path.lattice.search, path.lattice.constraints.fixes
    for steps, cells in zip(path.lattice.steps, path.cell.tolist(), strict=True):
        for ply in (ply for ply in plies if cells[ply - 1] >= 0):
            place = steps.model.cells[cells[ply - 1]]
            page, usual = pages[place.page], _usual_texts(search, path.form[ply - 1], steps.model.language)
            if texts := [text for text in usual if set(text) <= set(page.alphabet)]:
                own = page.mixture.cell == place.cell
                probs = np.exp(page.mixture.log_probs[own].astype(np.float64))
                chances = page.mixture.weight[own] @ text_likelihoods(probs, texts, page.alphabet)
                best = int((chances * [usual[text] for text in texts]).argmax())
                yield Transcript(place, texts[best], ply in answered)
