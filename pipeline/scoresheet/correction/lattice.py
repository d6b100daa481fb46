"""The whole search, ply by ply, and the games that it leaves: where they end and how likely each move is."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from scoresheet.correction.beam import Edges, Layer, PlyContext, Width, advance, first_layer
from scoresheet.correction.constraints import UNCONSTRAINED, Constraints
from scoresheet.correction.copy_model import ENDS_EARLY, MODES, Steps
from scoresheet.correction.effort import (
    ONWARD_PLIES,
    OUT_OF_BUDGET,
    TOLERANCE,
    TROUBLE_PLIES,
    Budget,
    Effort,
    Retry,
)
from scoresheet.correction.matching import Doubles
from scoresheet.correction.threads import one_thread
from scoresheet.errors import MoveError
from scoresheet.games.search import Positions, Search

HOPELESS = 12.0
"""How far in nats the best live game's `score + expected_rest` may trail the best finished game before the
search stops."""
ADRIFT = 30.0
"""The same for its score so far, for each copy: later cells are unlikely to bring it back."""
LIKELY_ANYWAY = 0.05
"""A fix with this share of the games already found leaves enough of them to choose among."""
_RULED_OUT = 500.0


class Lattice:
    """Layer n holds the games of n plies, and `endings[n]` the score of stopping at each of its nodes."""

    def __init__(
        self, search: Search, steps: Sequence[Steps], start: Positions | None = None, side: int = 0
    ) -> None:
        self.search, self.steps = search, steps
        self._side = search.plies_before if start is None else side
        self.layers = [first_layer(search.start() if start is None else start, steps)]
        self._endings: list[Doubles] = []
        self._finished: list[float] = []
        self.constraints, self._ended = UNCONSTRAINED, False
        self.led = 0
        """So many of the first plies were not searched, but taken from the constraints' lead."""
        self._retried: dict[int, int] = {}
        """For each ply that has been searched again, the number of the widest retry, from 1."""

    @one_thread()
    def grow(
        self, effort: Effort, constraints: Constraints = UNCONSTRAINED, budget: Budget | None = None
    ) -> Lattice:
        """Search to the end, keeping whatever an earlier search found that still holds."""
        budget = budget or Budget()
        if self._ended and self._narrow(constraints):
            return self
        kept = min(constraints.agrees_until(self.constraints), len(self.layers) - 1)
        self._rewind(kept if kept >= len(constraints.lead) >= min(self.led, kept) else 0)
        if constraints.lead:  # The answer may have ended the trouble that the later plies had.
            self._retried = {ply: level for ply, level in self._retried.items() if ply < len(self.layers)}
        self.constraints, self._ended = constraints, False
        while True:
            budget.spend(len(self.layers[-1].score))
            ply = len(self.layers)
            level, retries = self._retried.get(ply, 0), effort.retries
            width = retries[level - 1].width if level else effort.usual
            layer = self._next(width if budget.nodes > 0 else OUT_OF_BUDGET)
            if layer is not None:
                self.layers.append(layer)
            stuck = layer is None and ply <= constraints.shortest
            if budget.nodes > 0 and ply > len(constraints.lead) and self._retry(ply, retries, stuck):
                continue
            if stuck:
                raise MoveError(self._refusal(ply), ply)
            if layer is None:
                self._ended = True
                return self

    def branch(self) -> Lattice:
        """A copy that can be searched on under other constraints, and leaves this one as it is."""
        other = copy(self)
        other.layers, other._endings, other._finished = [*self.layers], [*self._endings], [*self._finished]
        other._retried, other._ended = dict(self._retried), False
        return other

    def _narrow(self, constraints: Constraints) -> bool:
        """Meet one more fix without searching, if it picks a move that was likely anyway."""
        new = constraints.fixes.items() - self.constraints.fixes.items()
        if len(new) != 1:
            return False
        ((ply, text),) = new
        cells, own = constraints.cells_of(ply), self.constraints
        more = replace(own, fixes={**own.fixes, ply: text}, cells=own.cells | {(ply, cell) for cell in cells})
        if (
            constraints != more
            or ply in own.fixes
            or not self.led <= len(constraints.lead)
            or ply >= len(self.layers)
        ):
            return False
        before, edges = self.layers[ply - 1], self.edges(ply)
        moves = self.search.moves(before.positions)
        meant = self.search.named(before.positions, moves, text, self.steps[0].model.language)
        size = len(before.positions)
        kept = np.isin(
            edges.move * size + before.position[edges.source], (moves.move * size + moves.position)[meant]
        )
        for one, step, state in zip(self.steps, edges.step, before.state[:, edges.source], strict=True):
            for cell in one.model.numbers_of(cells):
                kept &= one.cell[step, state] == cell
        if self.shares()[ply - 1][kept].sum() < LIKELY_ANYWAY:
            return False
        edges.score[~kept] -= _RULED_OUT
        for n in range(ply, len(self.layers)):
            layer, edges = self.layers[n], self.edges(n)
            score = np.full(len(layer.score), -np.inf)
            np.logaddexp.at(score, edges.target, self.layers[n - 1].score[edges.source] + edges.score)
            self.layers[n] = replace(layer, score=score, priority=layer.priority + score - layer.score)
            self._finished[n] = float((score + self._endings[n]).max())
        self.constraints = constraints
        return True

    def _next(self, width: Width) -> Layer | None:
        layer, ply, constraints = self.layers[-1], len(self.layers), self.constraints
        moves = self.search.moves(layer.positions)
        playable = np.bincount(moves.position, minlength=len(layer.positions))[layer.position] > 0
        ending = playable * np.log(ENDS_EARLY) + sum(
            one.ending[state] for one, state in zip(self.steps, layer.state, strict=True)
        )
        certain = ply <= constraints.shortest
        self._endings[ply - 1 :] = [ending]
        self._finished[ply - 1 :] = [float((layer.score + ending).max())]
        if ply - 1 == constraints.last_ply or (not certain and self._hopeless()):
            return None
        allowed, text = None, constraints.fixes.get(ply)
        if ply <= len(constraints.lead):
            text, self.led = text or constraints.lead[ply - 1].move, ply
        if text:
            allowed = self.search.named(layer.positions, moves, text, self.steps[0].model.language)
        side = (ply - 1 + self._side) % 2
        return advance(
            self.search,
            self.steps,
            layer,
            PlyContext(
                side, moves, allowed, ply in constraints.unwritten, certain, constraints.cells_of(ply)
            ),
            width,
        )

    @property
    def endings(self) -> list[Doubles]:
        shortest, last = self.constraints.shortest, self.constraints.last_ply
        endings = [ending - (np.inf if n < shortest else 0) for n, ending in enumerate(self._endings)]
        if last and last < len(endings):  # That ply may have been searched before it was given its cell.
            for one, state in zip(self.steps, self.layers[last].state, strict=True):
                for cell in one.model.numbers_of(self.constraints.cells_of(last)):
                    endings[last] -= _RULED_OUT * (state // MODES != cell + 1)
        return endings

    @property
    def _best_finished(self) -> float:
        return max(self._finished[self.constraints.shortest :], default=-np.inf)

    def _expected_total(self, layer: Layer) -> float:
        ahead = sum(one.expected_rest[state] for one, state in zip(self.steps, layer.state, strict=True))
        return float((layer.score + ahead).max())

    def _behind(self) -> float:
        """How far the best live game's expected total trails the best finished game."""
        return self._best_finished - self._expected_total(self.layers[-1])

    def _hopeless(self) -> bool:
        adrift = self._best_finished - max(float(self.layers[-1].score.max()), self._finished[-1])
        return self._behind() > HOPELESS or adrift > ADRIFT * len(self.steps)

    def _retry(self, ply: int, retries: Sequence[Retry], stuck: bool) -> bool:
        """If the search is in trouble, go back to try the plies around this one at the next width."""
        level = self._retried.get(ply, 0)
        if level == len(retries):
            return False
        retry = retries[level]
        best = np.array([self._expected_total(layer) for layer in self.layers[: -TROUBLE_PLIES - 2 : -1]])
        best[0] = max(best[0], self._best_finished)
        falls = best - best[0] - TOLERANCE * np.arange(len(best))
        fall = falls.max() / sum(one.model.weight for one in self.steps) ** 0.5
        spent = sum(one > level for n, one in self._retried.items() if n > ply - 100)
        if not stuck and (fall < retry.fall or spent >= retry.percent):
            return False
        first = max(ply - retry.rewind * (3 if stuck else 1), len(self.constraints.lead) + 1)
        around = range(first, ply + ONWARD_PLIES)
        plies = [n for n in around if self._retried.get(n, 0) <= level]
        self._retried |= dict.fromkeys(plies, level + 1)
        self._rewind(plies[0] - 1)
        return True

    def _rewind(self, plies: int) -> None:
        del self.layers[plies + 1 :]
        self.led = min(self.led, plies)
        del self._endings[len(self.layers) - 1 :], self._finished[len(self.layers) - 1 :]

    def _refusal(self, ply: int) -> str:
        if text := self.constraints.fixes.get(ply):
            return f"{text!r} cannot be played at ply {ply} of any game that fits the sheet"
        return f"the game is over before ply {ply}"

    @property
    def score(self) -> float:
        """The log odds of all the games found, against the cells being no record of a game."""
        return float(np.logaddexp.reduce(np.concatenate(self._finals())))

    @property
    def gain(self) -> float:
        """The most that the first cells, however many, favour a game over knowing nothing."""
        return max(float(np.logaddexp.reduce(layer.score)) for layer in self.layers)

    def _finals(self) -> list[Doubles]:
        return [layer.score + ending for layer, ending in zip(self.layers, self.endings, strict=True)]

    def edges(self, ply: int) -> Edges:
        """The edges that play a ply, counted from 1."""
        edges = self.layers[ply].edges
        assert edges is not None
        return edges

    def best_edges(self) -> list[int]:
        """The edge that the best game takes at each ply."""
        finals = self._finals()
        length = int(np.argmax([final.max() for final in finals]))
        node, path = int(finals[length].argmax()), []
        for ply in range(length, 0, -1):
            edges = self.edges(ply)
            into = np.flatnonzero(edges.target == node)
            path.append(
                int(into[(self.layers[ply - 1].score[edges.source[into]] + edges.score[into]).argmax()])
            )
            node = int(edges.source[path[-1]])
        return path[::-1]

    def shares(self) -> list[Doubles]:
        """Each edge's share of the probability of all games, ply by ply."""
        endings = self.endings
        backward, total, shares = endings[-1], self.score, []
        for ply in range(len(self.layers) - 1, 0, -1):
            edges = self.edges(ply)
            onward = edges.score + backward[edges.target]
            shares.append(np.exp(self.layers[ply - 1].score[edges.source] + onward - total))
            backward = endings[ply - 1]
            np.logaddexp.at(backward, edges.source, onward)
        return shares[::-1]
