"""One player's copy: its cells through all its pages, and the language that they are written in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from scoresheet.correction.matching import Doubles, Frames, Matcher
from scoresheet.correction.posteriors import CellPosteriors, posteriors_of
from scoresheet.evidence import Evidence
from scoresheet.games.record import CellRef
from scoresheet.games.search import Ints, Search

UNREADABLE = 0.02
"""The chance that a cell reads as no move even in the right language."""
MISMATCH = 1e-4
"""The least that a cell can count against a language once its move is known."""

_WELL_FORMED: WeakKeyDictionary[CellPosteriors, dict[tuple[str, str], Doubles]] = WeakKeyDictionary()
"""By game and language. A page is asked about while its grid is chosen, and again when it is corrected."""


@dataclass(frozen=True)
class CopyPage:
    """A page of a copy, and its number among the pages given."""

    number: int
    page: Evidence


class Copy:
    """Cells are numbered through the pages, up to the last that is written in."""

    def __init__(
        self, search: Search, parts: Sequence[CopyPage], language: str | None, most_cells: int | None = None
    ) -> None:
        self.search, self.parts = search, parts
        posteriors = [posteriors_of(part.page) for part in parts]
        # Pages before the last keep whole rows, so that a cell's column follows from its number.
        sizes = [min(page.length + page.length % 2, len(page.empty)) for page in posteriors[:-1]]
        sizes.append(min(posteriors[-1].length, most_cells or posteriors[-1].length))
        sized = list(zip(posteriors, sizes, strict=True))
        self.cells = [
            CellRef(part.number, n) for part, size in zip(parts, sizes, strict=True) for n in range(size)
        ]
        self.readings = [text for page, size in sized for text in page.readings[:size]]
        self.empty: Doubles = np.concatenate([page.empty[:size] for page, size in sized])
        self.clarity: Doubles = np.concatenate([page.clarity[:size] for page, size in sized]).astype(
            np.float64
        )
        self.hidden = np.array(
            [
                cell in part.page.hidden
                for part, size in zip(parts, sizes, strict=True)
                for cell in range(size)
            ],
            bool,
        )
        self.out_of_room = sizes[-1] == len(posteriors[-1].empty)
        """Whether the very last cell is written in."""
        self._pages = sized
        self._priors = search.candidates(language)
        self._matchers: dict[str, Matcher] = {}
        self._by_letters = {
            code: prior + float(np.log(self.well_formed(code) + UNREADABLE).sum())
            for code, prior in self._priors.items()
        }

    @cached_property
    def _frames(self) -> Frames:
        return Frames(self._pages, self.search.marks)

    def matcher(self, language: str) -> Matcher:
        if language not in self._matchers:
            self._matchers[language] = Matcher(self.search, self._frames, language)
        return self._matchers[language]

    def well_formed(self, language: str) -> Doubles:
        """For each cell, the chance that it reads as some move, legal or not."""
        parts = []
        for page, size in self._pages:
            known = _WELL_FORMED.setdefault(page, {})
            if (self.search.name, language) not in known:
                frames = Frames([(page, min(page.length + 1, len(page.empty)))], self.search.marks)
                for code in self._priors:
                    known[self.search.name, code] = Matcher(self.search, frames, code).well_formed()
            parts.append(known[self.search.name, language][:size])
        return np.minimum(np.concatenate(parts), 1 - self.empty)

    def ranked(self, within: float) -> list[str]:
        """The languages whose letters fit within so many nats of the best, the best first."""
        least = max(self._by_letters.values()) - within
        return sorted(
            (code for code, odds in self._by_letters.items() if odds >= least),
            key=lambda code: -self._by_letters[code],
        )

    def language_of(self, cells: Ints, forms: Ints, candidates: Sequence[str]) -> str:
        """The language in which these cells best spell these forms. A cell of -1 is no cell."""
        cells, forms = cells[cells >= 0], forms[cells >= 0]
        if len(set(candidates)) == 1 or not len(cells):
            return candidates[0]

        def fit(code: str) -> float:
            chances = self.matcher(code).chance(cells, self.search.spell(forms, code))
            return self._priors[code] + float(np.log(chances + MISMATCH).sum())

        return max(candidates, key=fit)
