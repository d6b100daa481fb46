"""One player's copy: its cells through all its pages, and the language that they are written in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scoresheet.correction.ink import ink_of
from scoresheet.correction.matching import Doubles, Frames, Matcher
from scoresheet.evidence import Evidence
from scoresheet.games.search import Ints, Search
from scoresheet.record import CellRef

UNREADABLE = 0.02
"""The chance that a cell reads as no move even in the right language."""
MISMATCH = 1e-4
"""The least that a cell can count against a language once its move is known."""


@dataclass(frozen=True)
class Leaf:
    """A page of a copy, and its number among the pages given."""

    number: int
    page: Evidence


class Copy:
    """Cells are numbered through the pages, up to the last that is written in."""

    def __init__(
        self, search: Search, leaves: Sequence[Leaf], language: str | None, most_cells: int | None = None
    ) -> None:
        self.search, self.leaves = search, leaves
        inks = [ink_of(leaf.page) for leaf in leaves]
        # Pages before the last keep whole rows, so that a cell's column follows from its number.
        sizes = [min(ink.length + ink.length % 2, len(ink.empty)) for ink in inks[:-1]]
        sizes.append(min(inks[-1].length, most_cells or inks[-1].length))
        pages = list(zip(inks, sizes, strict=True))
        self.cells = [
            CellRef(leaf.number, n) for leaf, size in zip(leaves, sizes, strict=True) for n in range(size)
        ]
        self.readings = [text for ink, size in pages for text in ink.readings[:size]]
        self.empty: Doubles = np.concatenate([ink.empty[:size] for ink, size in pages]).astype(np.float64)
        self.clarity: Doubles = np.concatenate([ink.clarity[:size] for ink, size in pages]).astype(np.float64)
        self.frames = Frames(pages, search.marks)
        self._priors: Mapping[str, float] = {language: 0.0} if language else search.languages
        self.matchers = {code: Matcher(search, self.frames, code) for code in self._priors}
        self._by_letters = {
            code: prior + float(np.log(self.matchers[code].well_formed + UNREADABLE).sum())
            for code, prior in self._priors.items()
        }

    def ranked(self, within: float) -> list[str]:
        """The languages whose letters fit within so many nats of the best, the best first."""
        least = max(self._by_letters.values()) - within
        return sorted(
            (code for code, odds in self._by_letters.items() if odds >= least),
            key=lambda code: -self._by_letters[code],
        )

    def language_of(self, cells: Ints, forms: Ints, candidates: Sequence[str]) -> str:
        """The language in which these cells best spell these forms."""

        def fit(code: str) -> float:
            chances = self.matchers[code].chance(cells, self.search.spell(forms, code))
            return self._priors[code] + float(np.log(chances + MISMATCH).sum())

        return max(candidates, key=fit)
