"""Sort pages given in any order into each player's copy, and refuse those of another game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from scoresheet.correction.copy import Copy, CopyPage
from scoresheet.correction.copy_model import CopyModel, Steps
from scoresheet.correction.effort import QUICK_SEARCH
from scoresheet.correction.lattice import Lattice
from scoresheet.correction.likeness import affinity, hand_likeness, same_ink
from scoresheet.correction.posteriors import posteriors_of
from scoresheet.errors import DifferentGamesError, NoMovesError
from scoresheet.evidence import Evidence
from scoresheet.games.search import Positions, Search

SURE = 10.0
"""Log odds that settle whether pages are copies, or whether one follows another."""
NUMBERED_NEXT = 7.0
"""Log odds for a page whose numbers go on from another's: a last page's move or two cannot show it alone."""
OPENING_CELLS_TRIED = 18
START_ODDS = 1.3
"""Nats for each opening cell. Real first pages score over 2.6, and pages cut from mid-game under 0.7."""
SPARE_CELLS = 6
"""A page with no more empty cells than this at its end is full."""
LEGIBLE = 0.6
"""The share of cells that must read as moves before a page is called a record of another game."""
AGREEMENT = 0.6
"""The share of their moves that two copies, each read alone, must have in common."""

_OPENING_ODDS: WeakKeyDictionary[Evidence, dict[Search, float]] = WeakKeyDictionary()


@dataclass
class Arrangement:
    """The copies of one game, and the pages that belong to none of them."""

    copies: list[Copy] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    blank: list[int] = field(default_factory=list)
    loose: list[int] = field(default_factory=list)
    """Written pages that neither start the game nor follow any other page."""


def is_full(page: Evidence) -> bool:
    posteriors = posteriors_of(page)
    return len(posteriors.empty) - posteriors.length <= SPARE_CELLS


def follows(
    search: Search, page: Evidence, start: Positions | None = None, side: int = 0, language: str | None = None
) -> float:
    """The log odds that a page's first cells are played from one of these positions."""
    copy = Copy(search, [CopyPage(0, page)], language, most_cells=OPENING_CELLS_TRIED)
    if not copy.cells:
        return 0.0
    lattice = _quick_search(search, CopyModel(copy, copy.ranked(0)[0]), start, side)
    return lattice.score - (0.0 if start is None else float(np.log(len(start))))


def opening_odds(search: Search, page: Evidence) -> float:
    """As `follows`, from the game's start. It is asked more than once of every page, so it is kept."""
    known = _OPENING_ODDS.setdefault(page, {})
    if search not in known:
        known[search] = follows(search, page)
    return known[search]


def opens_game(search: Search, page: Evidence) -> bool:
    """Whether a page's first cells fit the start of a game as well as a true first page's do."""
    written = sum(map(bool, posteriors_of(page).readings))
    return opening_odds(search, page) > START_ODDS * min(written, OPENING_CELLS_TRIED)


def _quick_search(search: Search, model: CopyModel, start: Positions | None = None, side: int = 0) -> Lattice:
    return Lattice(search, [Steps(model, 1.0, search.sides_alternate)], start, side).grow(QUICK_SEARCH)


def arrange(search: Search, pages: Sequence[Evidence], language: str | None) -> Arrangement:
    """Raises NoMovesError if all are blank, and DifferentGamesError."""
    return _Sorter(search, pages, language).arrange()


class _Sorter:
    def __init__(self, search: Search, pages: Sequence[Evidence], language: str | None) -> None:
        self.search, self.pages, self.language = search, pages, language

    def arrange(self) -> Arrangement:
        blank = [n for n, page in enumerate(self.pages) if not posteriors_of(page).length]
        if len(blank) == len(self.pages):
            raise NoMovesError("no moves are written on the sheet", source=self._names(blank))
        # Clearest first, so that the order in which pages are given changes nothing.
        written = sorted(
            set(range(len(self.pages))) - set(blank),
            key=lambda n: -posteriors_of(self.pages[n]).clarity[: posteriors_of(self.pages[n]).length].sum(),
        )
        groups = self._groups(written)
        openers = groups if len(groups) == 1 else self._openers(groups)
        chains = [[n] for group in openers for n in group]
        for group in openers[1:]:
            self._check_same_game(openers[0][0], group[0])
        rest = [group for group in groups if group not in openers]
        while rest and self._extend(chains, rest):
            pass
        loose = [n for group in rest for n in group]
        for n in [n for n in loose if self._is_poor_copy(n, chains[0])]:
            loose.remove(n)
            chains.append([n])
        for n in loose:
            if self._legible(n) and not any(is_full(self.pages[chain[-1]]) for chain in chains):
                raise self._different(chains[0][0], n)
        copies = [self._copy(chain) for chain in chains]
        twins = [sum(a is b or same_ink(self.pages[a[0]], self.pages[b[0]]) for b in chains) for a in chains]
        return Arrangement(copies, [1 / count for count in twins], blank, loose)

    def _groups(self, numbers: list[int]) -> list[list[int]]:
        """Pages that hold the same moves."""
        groups: list[list[int]] = []
        for n in numbers:
            odds = [max(affinity(self.pages[n], self.pages[other]) for other in group) for group in groups]
            if odds and max(odds) > SURE:
                groups[int(np.argmax(odds))].append(n)
            else:
                groups.append([n])
        return groups

    def _openers(self, groups: list[list[int]]) -> list[list[int]]:
        odds = [
            max(follows(self.search, self.pages[n], language=self.language) for n in group)
            for group in groups
        ]
        least = min(max(odds), max(SURE, max(odds) / 3))
        return [group for group, one in zip(groups, odds, strict=True) if one >= least]

    def _copy(self, chain: Sequence[int]) -> Copy:
        return Copy(self.search, [CopyPage(n, self.pages[n]) for n in chain], self.language)

    def _alone(self, chain: Sequence[int]) -> Lattice:
        copy = self._copy(chain)
        return _quick_search(self.search, CopyModel(copy, copy.ranked(0)[0]))

    def _check_same_game(self, first: int, second: int) -> None:
        """Pages that look unalike may be in different languages, so compare the games that they give."""
        paths = []
        for n in (first, second):
            lattice = self._alone([n])
            paths.append([lattice.edges(ply).label[edge] for ply, edge in enumerate(lattice.best_edges(), 1)])
        short, long = sorted(paths, key=len)
        shared = sum(label in long[max(n - 4, 0) : n + 5] for n, label in enumerate(short))
        if shared < AGREEMENT * len(short) and self._legible(first) and self._legible(second):
            raise self._different(first, second)

    def _is_poor_copy(self, n: int, chain: list[int]) -> bool:
        """Whether a page that is too hard to follow alone makes sense beside another copy."""
        copies = self._copy(chain), self._copy([n])
        steps = [
            Steps(CopyModel(copy, copy.ranked(0)[0]), 0.5, self.search.sides_alternate) for copy in copies
        ]
        together = Lattice(self.search, steps).grow(QUICK_SEARCH).score
        return together > self._alone(chain).score + float(steps[1].ending[0]) + SURE

    def _extend(self, chains: list[list[int]], rest: list[list[int]]) -> bool:
        """Put the group that best follows a full page after it, a page to each copy."""
        full = [chain for chain in chains if is_full(self.pages[chain[-1]])]
        if not full:
            return False
        offers = []
        for chain in self._distinct(full):
            lattice = self._alone(chain)
            plies = len(lattice.best_edges())
            offers += [
                (self._odds(lattice, plies, group) + NUMBERED_NEXT * self._is_next(chain, group), n, chain)
                for n, group in enumerate(rest)
            ]
        odds, n, leader = max(offers, key=lambda offer: offer[0])
        if odds < SURE / 4 and not (len(rest) == 1 and self._lost(leader)):
            return False
        takers = [chain for chain in full if self._same_span(chain, leader)]
        self._deal(rest.pop(n), takers, chains)
        return True

    def _is_next(self, chain: list[int], group: list[int]) -> bool:
        """Whether a group's printed move numbers go on from those of a copy's last page."""
        last = self.pages[chain[-1]]
        following = last.first_number and last.first_number + len(last.log_probs) // 2
        return bool(following) and any(self.pages[n].first_number == following for n in group)

    def _same_span(self, a: list[int], b: list[int]) -> bool:
        cells = [sum(posteriors_of(self.pages[n]).length for n in chain) for chain in (a, b)]
        return abs(cells[0] - cells[1]) <= 2 * SPARE_CELLS

    def _distinct(self, chains: list[list[int]]) -> list[list[int]]:
        return [
            chain
            for n, chain in enumerate(chains)
            if not any(self._same_span(chain, other) for other in chains[:n])
        ]

    def _odds(self, lattice: Lattice, plies: int, group: list[int]) -> float:
        # A page starts in the left column, whether or not the one before it ended in the right.
        layer = lattice.layers[self.search.in_whole_rows(plies)]
        start = layer.positions[np.unique(layer.position[np.argsort(-layer.priority)[:8]])]
        return max(follows(self.search, self.pages[n], start, 0, self.language) for n in group[:2])

    def _lost(self, chain: list[int]) -> bool:
        """Whether a quick search strays before this copy's end, so that it says little about what follows."""
        lattice = self._alone(chain)
        return bool(lattice.layers[0].priority.max() - lattice.layers[-1].priority.max() > 3 * SURE)

    def _deal(self, group: list[int], takers: list[list[int]], chains: list[list[int]]) -> None:
        def fit(pair: tuple[int, list[int]]) -> tuple[bool, float]:
            page, last = self.pages[pair[0]], self.pages[pair[1][-1]]
            return page.copy is not None and page.copy == last.copy, hand_likeness(page, last)

        stem = list(takers[0])
        while group and takers:
            n, chain = max(((n, chain) for n in group for chain in takers), key=fit)
            group.remove(n)
            takers.remove(chain)
            chain.append(n)
        # A second page whose own first page is missing borrows the other copy's.
        chains += [[*stem, n] for n in group]

    def _legible(self, n: int) -> bool:
        copy = self._copy([n])
        return bool(copy.well_formed(copy.ranked(0)[0]).sum() > max(LEGIBLE * (1 - copy.empty).sum(), 4))

    def _names(self, numbers: Sequence[int]) -> str:
        return " and ".join(self.pages[n].source for n in sorted(numbers))

    def _different(self, first: int, second: int) -> DifferentGamesError:
        return DifferentGamesError(
            f"{self._names([first, second])} show different games", remedy="read them one at a time"
        )
