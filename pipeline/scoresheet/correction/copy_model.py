"""A hidden Markov model of one player's copy: the steps by which its cells follow a game, and their costs.

A state is the copy's next cell and what happened at the ply before. Scores are log odds against knowing
nothing: reading a cell as a move scores `log P(step) + log P(cell | move) + SURPRISE`. Three tables look
ahead:

    best_fit(cell)       ≈ max over moves of log P(cell | move)
    expected_rest(state) = Σ over cells left of max(SURPRISE + best_fit + USUAL_PRIOR, log P(after the end))
    heuristic(state)     = max(expected_rest - CELL_BONUS × cells left, the score if the game ends here)
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from scoresheet.correction.copy import UNREADABLE, Copy
from scoresheet.correction.matching import Doubles
from scoresheet.games.record import CellRef
from scoresheet.games.search import Ints

SURPRISE = 7.0
"""The log of how many different moves a cell could hold: what one read for certain is worth."""
USUAL_PRIOR = -2.0
"""The mean log prior of moves that were really played."""
CELL_BONUS = 1.5
"""Nats by which pruning favours a game for each cell more that it has used. There are so many ways to
fill in unwritten moves that they would otherwise crowd every other explanation out of the beam."""

# Chances for one cell, by whether it reads as a move, as other writing, or as nothing (a scribble does).
# They start from slips counted on club sheets, and were adjusted on real sheets.
ILLEGIBLE = (0.015, 0.1, 0.03)
ILLEGIBLE_AGAIN = (0.08, 0.3, 0.3)
EXTRA = (0.0005, 0.005, 0.005)
EXTRA_AGAIN = (0.1, 0.3, 0.5)
HEADING = (0.01, 0.3, 0.3)
AFTER_THE_END = (0.01, 0.4, 1.0)
REPEATED = 0.1
"""The chance for an extra cell that reads the same as one of the two before it."""
OMITTED = (0.002, 0.2, 0.02)
"""That a ply is left out: the first, the one after it, and any more."""
FIRST_ROW_LOST = 0.01
WRONG_COLUMN = 0.3
"""For each ply that is written in the other side's column."""
BACK_IN_COLUMN = 8.0
"""How much likelier an extra cell is when it puts the columns right again."""
STOPS = 0.05
"""That a player gives up writing before the game ends."""
BREAKS_OFF = 1e-5
"""That the rest of a copy is moves which the search cannot follow."""
LEFT_OVER = 0.5
"""The nats that each such move costs besides, as the search finds only a part of the games that fit."""
ENDS_EARLY = 0.03
"""That a game ends in a position where play could go on."""
ENDS_UNWRITTEN = 0.01
"""How much less often the last move's cell is empty than another's."""
WRITES_STRAIGHT_ON = 0.4
"""How much less often a result or signature starts in the very next cell than in a later one."""

MOST_EXTRA = 4
READS = MOST_EXTRA + 2
"""The first steps read a cell: the next, one after some extra cells, or the one after a long gap."""
UNREAD, OMIT, STOP = READS, READS + 1, READS + 2
STEPS = READS + 3
MODES = 4
_IN_STEP, _AFTER_OMIT, _AFTER_OMITS, _AFTER_UNREAD = range(MODES)


class CopyModel:
    """A copy, read in one language."""

    def __init__(self, copy: Copy, language: str, weight: float = 1.0, *, is_chosen: bool = False) -> None:
        """`weight` is below 1 for each of several images of the same writing. `is_chosen` says that the
        language is taken as given, so that no score is compared with another language's."""
        self.copy, self.language, self.weight = copy, language, weight
        self.cells, self.readings, self.empty = copy.cells, copy.readings, copy.empty
        self.matcher = copy.matcher(language)
        self.well_formed = copy.well_formed(language)
        self.best_fit: Doubles = np.log(np.minimum(self.well_formed, copy.clarity) + 1e-9)
        """About the highest log chance that any move can have in each cell."""
        self.surprise: Doubles = np.full(len(self.cells), SURPRISE)
        """What reading each cell as a move gains, before the log chance that it spells that move."""
        if is_chosen and language in copy.search.unfamiliar:
            # The reader spends most of an unclear cell's probability on text that this language lacks, so
            # that the true game scores no better than none. Dividing by P(a move or nothing) gives it back.
            # In the languages that the reader expects, that left more plies wrong on real sheets.
            self.surprise -= np.log(UNREADABLE + (1 - UNREADABLE) * (self.well_formed + self.empty))

    def numbers_of(self, cells: Collection[CellRef]) -> list[int]:
        """The numbers that this copy gives to those of the cells that it has."""
        return [self.cells.index(cell) for cell in cells if cell in self.cells]

    def by_kind(self, chances: tuple[float, float, float]) -> Doubles:
        """Each cell's log chance, given those of a move, other writing and nothing."""
        other = np.maximum(1 - self.well_formed - self.empty, 0)
        return np.log(chances[0] * self.well_formed + chances[1] * other + chances[2] * self.empty)


class Steps:
    """What a copy can do at one ply. Tables are STEPS × states; `cost` starts with the ply's side."""

    def __init__(
        self, model: CopyModel, share: float, alternate: bool, not_moves: Collection[CellRef] = ()
    ) -> None:
        """`share` is this copy's part of all the copies' weight."""
        self.model = model
        self.size = len(model.cells)
        struck = np.array([cell in not_moves for cell in model.cells], bool)
        after = np.where(struck, 0, model.by_kind(AFTER_THE_END))
        rest = _to_the_end(after)
        broken = np.log(BREAKS_OFF) - LEFT_OVER * _to_the_end(model.well_formed * ~struck)
        self.breaks = rest < broken
        """For each next cell: whether moves are left over if the game ends here."""
        rest = np.maximum(rest, broken)

        cell, target, cost = _tables(model, struck, rest)
        self.cell, self.target = cell.reshape(STEPS, -1), target.reshape(STEPS, -1)
        cost = np.stack([cost + _columns(cell, side) * alternate for side in (0, 1)])
        cost[:, :READS] += np.append(model.surprise, 0)[cell[:READS]]
        self.cost = model.weight * cost.reshape(2, STEPS, -1)
        self.pass_gap = model.weight * np.append(SURPRISE + np.log(1.01 - model.well_formed), 0).repeat(MODES)
        """The cost of reading the second cell when the first may stand for a pass."""
        self.ending = model.weight * (rest[:, None] + _last_cell(model, share)).ravel()
        """The score of the cells after a state, if the game ends there."""

        as_move = model.surprise + model.best_fit + USUAL_PRIOR * share / model.weight
        gain = np.maximum(as_move, after) * ~struck
        self.expected_rest = model.weight * _to_the_end(gain).repeat(MODES)
        """What the cells after a state should add if the game goes on."""
        penalised = np.maximum(_to_the_end(gain - CELL_BONUS * share / model.weight), rest)
        self.heuristic = model.weight * penalised.repeat(MODES)
        """What pruning adds to a score, so that states at different cells can be compared."""
        self.best_fit = np.zeros(self.cell.shape)
        self.best_fit[:READS] = model.weight * np.append(model.best_fit, 0)[self.cell[:READS]]
        """The most that each step's cell can add, so that a hopeless step is never scored."""


def _to_the_end(values: Doubles) -> Doubles:
    """The sum from each cell on, and 0 after the last."""
    return np.append(values[::-1].cumsum()[::-1], 0)


def _last_cell(model: CopyModel, share: float) -> Doubles:
    """Next cell × mode: how the cells on either side of the end bear on its being the end."""
    odds = np.zeros((len(model.cells) + 1, MODES))
    odds[1:, _AFTER_UNREAD] = np.log(1 - model.empty + ENDS_UNWRITTEN * model.empty)
    odds[:-1] += np.log(model.empty + WRITES_STRAIGHT_ON * (1 - model.empty))[:, None]
    if model.copy.out_of_room:
        odds[-1, [_IN_STEP, _AFTER_UNREAD]] -= np.log(ENDS_EARLY) * share / model.weight
    return odds


def _tables(model: CopyModel, struck: NDArray[np.bool_], rest: Doubles) -> tuple[Ints, Ints, Doubles]:
    """Steps × next cell × mode: the cell used (-1 for none), the state reached, and the log chance."""
    size = len(struck)
    here = np.arange(size + 1)
    usable = np.append(np.flatnonzero(~struck), [size] * (MOST_EXTRA + 1))
    ahead = usable[np.searchsorted(usable, here) + np.arange(MOST_EXTRA + 1)[:, None]]
    first, again = (np.append(one, -np.inf) for one in _extra(model))
    skips = np.vstack([np.zeros(size + 1), first[ahead[0]], again[ahead[1:-1]]]).cumsum(axis=0)
    written = np.append(np.flatnonzero((model.empty < 0.5) & ~struck), size)
    beyond = written[np.searchsorted(written, here)]

    cell = np.full((STEPS, size + 1, MODES), -1)
    cost = np.zeros(cell.shape)
    cell[: READS - 1], cost[: READS - 1] = ahead[:, :, None], skips[:, :, None]
    cell[READS - 1], cost[READS - 1] = (
        beyond[:, None],
        np.where(beyond > ahead[-1], skips[-1], -np.inf)[:, None],
    )
    cell[UNREAD] = ahead[0][:, None]
    cost[UNREAD] = np.append(model.by_kind(ILLEGIBLE), 0)[ahead[0]][:, None]
    cost[UNREAD, :, _AFTER_UNREAD] = np.append(model.by_kind(ILLEGIBLE_AGAIN), 0)[ahead[0]]
    cost[UNREAD, np.append(model.copy.hidden, False)[ahead[0]]] = 0
    cost[cell == size] = -np.inf
    cost[OMIT] = np.log([*OMITTED, OMITTED[0]])
    cost[OMIT, 0, _IN_STEP] = np.log(FIRST_ROW_LOST)
    cost[OMIT, size] = -np.inf
    cost[STOP] = (np.log(STOPS) + rest)[:, None]
    cost[STOP, size, _AFTER_OMIT] = 0

    cell[cell == size] = -1
    target = (cell + 1) * MODES
    target[UNREAD] += _AFTER_UNREAD
    target[OMIT], target[STOP] = here[:, None] * MODES + _AFTER_OMIT, size * MODES + _AFTER_OMIT
    target[OMIT, :, _AFTER_OMIT:_AFTER_UNREAD] = here[:, None] * MODES + _AFTER_OMITS
    return cell, target, cost


def _extra(model: CopyModel) -> tuple[Doubles, Doubles]:
    """The log chance of each cell being the first that is no move of the game, and of being one more."""
    texts = model.readings
    repeats = np.array(
        [bool(text) and text in texts[max(n - 2, 0) : n] for n, text in enumerate(texts)], bool
    )
    first, again = model.by_kind(EXTRA), model.by_kind(EXTRA_AGAIN)
    first[repeats], again[repeats] = np.log(REPEATED), 0
    # A grid may take in the form's heading as its first row, or a footer as its last.
    tops = np.array([n for n, cell in enumerate(model.cells) if cell.cell == 0], np.int64)
    edges = np.append(tops, tops[tops > 1] - 2)
    first[edges] = np.maximum(first, model.by_kind(HEADING))[edges]
    return first, again


def _columns(cell: Ints, side: int) -> Doubles:
    """The log chance that comes from which column each step uses, at a ply of one side."""
    shifted = (cell >= 0) & (cell % 2 != side)
    costs: Doubles = shifted * np.log(WRONG_COLUMN)
    costs[1] += (shifted[0] & ~shifted[1]) * np.log(BACK_IN_COLUMN)
    return costs
