"""What is written in a cell whose move is known: the label that a reader can learn from."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from scoresheet.correction.best_path import BestPath
from scoresheet.correction.copy import Copy, CopyPage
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
            if text := _text(search, pages[place.page], place.cell, path.form[ply - 1], steps.model.language):
                yield Transcript(place, text, ply in answered)


def texts_of_game(
    search: Search, page: Evidence, moves: Sequence[str], plies: Mapping[int, int]
) -> dict[int, str]:
    """The same by cell, for a page whose moves and their places are known. `plies` is by cell too."""
    language, positions, forms = Copy(search, [CopyPage(0, page)], None).ranked(0)[0], search.start(), []
    for text in moves[: max(plies.values(), default=0)]:
        legal = search.moves(positions)
        played = np.flatnonzero(search.named(positions, legal, text, next(iter(search.languages))))[:1]
        forms.append(int(legal.form[played[0]]))
        positions = search.play(positions, legal.move[played])
    texts = {cell: _text(search, page, cell, forms[ply - 1], language) for cell, ply in plies.items()}
    return {cell: text for cell, text in texts.items() if text}


def _text(search: Search, page: Evidence, cell: int, form: int, language: str) -> str | None:
    usual = _usual_texts(search, form, language)
    if not (texts := [text for text in usual if set(text) <= set(page.alphabet)]):
        return None
    own = page.mixture.cell == cell
    probs = np.exp(page.mixture.log_probs[own].astype(np.float64))
    chances = page.mixture.weight[own] @ text_likelihoods(probs, texts, page.alphabet)
    return texts[int((chances * [usual[text] for text in texts]).argmax())]
