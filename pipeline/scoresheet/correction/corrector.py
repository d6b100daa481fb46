"""The corrector's entry points: pages in, the likeliest legal game out."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from scoresheet.correction.arrangement import OPENING_CELLS_TRIED, arrange, follows, opens_game
from scoresheet.correction.best_path import BestPath
from scoresheet.correction.constraints import UNCONSTRAINED, Constraints
from scoresheet.correction.copy import Copy, CopyPage
from scoresheet.correction.copy_model import CopyModel, Steps
from scoresheet.correction.earlier import EarlierReading
from scoresheet.correction.effort import FULL_SEARCH, QUICK_SEARCH, Budget, Effort
from scoresheet.correction.lattice import Lattice
from scoresheet.correction.matching import Doubles, Frames, Matcher
from scoresheet.correction.posteriors import posteriors_of
from scoresheet.correction.report import Report, with_findings
from scoresheet.errors import MoveError, NoMovesError
from scoresheet.evidence import Evidence
from scoresheet.findings import found
from scoresheet.games.record import GameRecord
from scoresheet.games.search import Search

CLOSE_LANGUAGES = 7.0
"""Languages whose letters fit within this many nats of the best are weighed on the opening."""
OPENING_CELLS = 24
FEW_WELL_FORMED = 0.5
"""With a smaller share of its cells well-formed, a copy is also tried in an unfamiliar language."""
UNFAMILIAR_ODDS = 3.0
"""That is taken if it explains the opening better by so many nats."""
POSSIBLE_LANGUAGES = 30.0
"""Those within this many are weighed again once the game is known."""
LEAST_ODDS = 1.0
"""A game must explain the sheet this much better than no game does, in nats."""
SHAKY_OPENING = 0.2
"""With more than this share of the first moves in doubt, check that the first page is there."""
MOST_UNWRITTEN = 6
"""How many plies past the last cell a fix may lie."""


class Searchable(Protocol):
    """The part of a `Game` that the corrector needs."""

    @property
    def search(self) -> Search:
        """Its rules, prior and spellings."""


class Correction:
    """One game's pages, ready to be searched again and again as a person settles doubts.

    Raises NoMovesError if the pages are blank, and DifferentGamesError.
    """

    def __init__(
        self,
        game: Searchable,
        pages: Sequence[Evidence],
        language: str | None = None,
        effort: Effort = FULL_SEARCH,
    ) -> None:
        self._search, self._pages, self._effort = game.search, pages, effort
        self._arrangement = arrange(self._search, pages, language)
        each = zip(self._arrangement.copies, self._arrangement.weights, strict=True)
        self._models = [
            CopyModel(copy, self._likely_language(copy), weight, is_chosen=True) for copy, weight in each
        ]
        self._lattice: Lattice | None = None
        self._last: list[str] = []
        self._languages_checked = language is not None

    def search(
        self,
        constraints: Constraints = UNCONSTRAINED,
        earlier: GameRecord | None = None,
        budget: Budget | None = None,
    ) -> GameRecord:
        """The best game under the constraints. Raises MoveError and NoMovesError.

        `earlier` is the game that was last found in these cells.
        """
        if self._last[: len(constraints.lead)] != [move.move for move in constraints.lead]:
            self._lattice = None
        self._last = []
        path = self.path(constraints, budget)
        record = Report(path, self._arrangement, self._pages, EarlierReading(earlier)).record()
        self._last = [move.move for move in record.moves]
        is_answered = all(move.ply in constraints.fixes for move in record.moves[:OPENING_CELLS_TRIED])
        if not is_answered and any(one and _opens_shakily(one) for one in (record, earlier)):
            return self._unless_started_midway(record, constraints.fixes)
        return record

    def has_searched(self, constraints: Constraints, record: GameRecord) -> bool:
        """Whether its lattice is that of this game, so that one more fix may need no search."""
        is_same = self._last == [move.move for move in record.moves]
        return is_same and self._lattice is not None and self._lattice.constraints == constraints

    def rival(self, constraints: Constraints, budget: Budget) -> tuple[float, list[int]]:
        """The log odds of other constraints against the last search's, and the plies that then have no cell.

        Raises MoveError.
        """
        assert self._lattice is not None
        other = self._lattice.branch().grow(FULL_SEARCH, constraints, budget)
        unwritten = np.flatnonzero((BestPath(other).cell < 0).all(axis=0)) + 1
        return other.score - self._lattice.score, unwritten.tolist()

    def _unless_started_midway(self, record: GameRecord, fixes: Mapping[int, str]) -> GameRecord:
        """A later page given alone can be forced into a legal game that was never played."""
        firsts = [self._pages[pages[0]] for pages in record.copies]
        if any(opens_game(self._search, page) for page in firsts):
            return record
        names = " and ".join(page.source for page in firsts)
        if not fixes and all((page.first_number or 1) > 1 for page in firsts):
            raise NoMovesError(
                f"starts at move {firsts[0].first_number}", source=names, remedy="give the first page too"
            )
        moves = tuple(replace(move, flagged=move.ply not in fixes) for move in record.moves)
        return with_findings(
            replace(record, moves=moves), [*record.findings, found("first_page", source=names)]
        )

    def path(self, constraints: Constraints = UNCONSTRAINED, budget: Budget | None = None) -> BestPath:
        """The best game before it is written up."""
        self._check(constraints)
        path = self._grow(constraints, budget)
        if not self._languages_checked:
            self._languages_checked = True
            path = self._with_best_languages(path, budget)
        if not len(path) or (not constraints.shortest and path.lattice.gain < LEAST_ODDS):
            names = ", ".join(page.source for page in self._pages)
            raise NoMovesError(
                f"nothing reads as the start of a game of {self._search.name}",
                source=names,
                remedy="check that this is the game's first page",
            )
        return path

    def _check(self, constraints: Constraints) -> None:
        cells = max(len(model.cells) for model in self._models) + len(constraints.unwritten)
        for ply in (*constraints.fixes, constraints.shortest or 1):
            if not 0 < ply <= max(cells, len(constraints.lead)) + MOST_UNWRITTEN + len(constraints.fixes):
                raise MoveError(f"there is no ply {ply} to fix: the sheet has about {cells}", ply)

    def _grow(self, constraints: Constraints, budget: Budget | None) -> BestPath:
        if self._lattice is None or self._lattice.constraints.not_moves != constraints.not_moves:
            total = sum(model.weight for model in self._models)
            alternate, struck = self._search.sides_alternate, constraints.not_moves
            steps = [Steps(model, model.weight / total, alternate, struck) for model in self._models]
            self._lattice = Lattice(self._search, steps)
        return BestPath(
            self._lattice.grow(FULL_SEARCH if constraints.shortest else self._effort, constraints, budget)
        )

    def _likely_language(self, copy: Copy) -> str:
        """Where the letters leave a doubt, a quick look at the opening settles it before the long search."""
        first, *rivals = copy.ranked(CLOSE_LANGUAGES)
        opening = cache(partial(self._opening, copy))
        if copy.well_formed(first).sum() < FEW_WELL_FORMED * (1 - copy.empty).sum():
            other = next((code for code in copy.ranked(math.inf) if code in self._search.unfamiliar), first)
            if other != first and opening(other).gain > opening(first).gain + UNFAMILIAR_ODDS:
                return other
        if not rivals or len(copy.cells) <= OPENING_CELLS:
            return first
        path = BestPath(opening(first))
        return copy.language_of(path.cell[0], path.form, [first, *rivals])

    def _opening(self, copy: Copy, language: str) -> Lattice:
        model = CopyModel(Copy(self._search, copy.parts[:1], language, OPENING_CELLS), language)
        return Lattice(self._search, [Steps(model, 1.0, self._search.sides_alternate)]).grow(QUICK_SEARCH)

    def _with_best_languages(self, path: BestPath, budget: Budget | None) -> BestPath:
        """Search again if the game found is spelled better in another language."""
        better = []
        for model, cells in zip(self._models, path.cell, strict=True):
            candidates = [model.language, *model.copy.ranked(POSSIBLE_LANGUAGES)]
            code = model.copy.language_of(cells, path.form, candidates)
            better.append(
                model if code == model.language else CopyModel(model.copy, code, model.weight, is_chosen=True)
            )
        if better == self._models:
            return path
        self._models, self._lattice = better, None
        return self._grow(path.lattice.constraints, budget)


def _opens_shakily(record: GameRecord) -> bool:
    opening = record.moves[:OPENING_CELLS_TRIED]
    return sum(move.flagged for move in opening) > SHAKY_OPENING * len(opening)


def correct(
    game: Searchable,
    pages: Sequence[Evidence],
    *,
    language: str | None = None,
    fixes: Mapping[int, str] | None = None,
) -> GameRecord:
    """The legal game that best explains all the pages: copies and continuations of one game, in any order."""
    return Correction(game, pages, language).search(Constraints(fixes or {}))


def continuation(game: Searchable, moves: Sequence[str], page: Evidence) -> float:
    """The log odds that a page goes on from these moves; with none, that it starts a game."""
    search = game.search
    positions = search.start()
    for text in moves[: search.in_whole_rows(len(moves))]:
        legal = search.moves(positions)
        positions = search.play(
            positions, legal.move[search.named(positions, legal, text, next(iter(search.languages)))][:1]
        )
    return follows(search, page, positions)


def legibility(game: Searchable, page: Evidence, language: str | None = None) -> float:
    """The expected number of a page's cells that read as well-formed moves, by default in any language."""
    copy = Copy(game.search, [CopyPage(0, page)], language)
    return float(copy.well_formed(copy.ranked(0)[0]).sum())


def move_chances(game: Searchable, page: Evidence) -> Callable[[NDArray[np.float32]], Doubles]:
    """A function from the readings of this page's crops to the chance of each one's likeliest move."""
    language = Copy(game.search, [CopyPage(0, page)], None).ranked(0)[0]

    def chances(log_probs: NDArray[np.float32]) -> Doubles:
        posteriors = posteriors_of(Evidence(page.source, page.alphabet, log_probs))
        matcher = Matcher(
            game.search, Frames([(posteriors, len(posteriors.empty))], game.search.marks), language
        )
        return np.minimum(np.minimum(matcher.well_formed(), posteriors.clarity), 1 - posteriors.empty)

    return chances
