"""The whole search, ply by ply, and the games that it leaves: where they end and how likely each move is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoresheet.correction.beam import Edges, Layer, PlyContext, Width, advance, first_layer
from scoresheet.correction.copy_model import ENDS_EARLY, Steps
from scoresheet.correction.effort import ONWARD_PLIES, TOLERANCE, TROUBLE_PLIES, Effort, Retry
from scoresheet.correction.matching import Doubles
from scoresheet.correction.pins import Constraints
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
        self.constraints, self._ended = Constraints(), False
        self._retried: dict[int, int] = {}
        """For each ply that has been searched again, the number of the widest retry, from 1."""

    def grow(self, effort: Effort, constraints: Constraints | None = None) -> Lattice:
        """Search to the end, keeping whatever an earlier search found that still holds."""
        constraints = constraints or Constraints()
        if self._ended and self._narrow(constraints):
            return self
        self._rewind(constraints.agrees_until(self.constraints))
        self.constraints, self._ended = constraints, False
        while True:
            ply = len(self.layers)
            level = self._retried.get(ply, 0)
            layer = self._next(effort.retries[level - 1].width if level else effort.usual)
            if layer is not None:
                self.layers.append(layer)
            stuck = layer is None and ply <= constraints.shortest
            if self._retry(ply, effort.retries, stuck):
                continue
            if stuck:
                raise MoveError(self._refusal(ply), ply)
            if layer is None:
                self._ended = True
                return self

    def _narrow(self, constraints: Constraints) -> bool:
        """Meet one more fix without searching, if it picks a move that was likely anyway."""
        new = constraints.fixes.items() - self.constraints.fixes.items()
        if len(new) != 1 or len(constraints.fixes) != len(self.constraints.fixes) + 1:
            return False
        ((ply, text),) = new
        cells = constraints.pins.cells_of(ply)
        others = replace(constraints.pins, cells=constraints.pins.cells - {(ply, cell) for cell in cells})
        if others != self.constraints.pins or ply >= len(self.layers):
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
        layer, ply, pins = self.layers[-1], len(self.layers), self.constraints.pins
        moves = self.search.moves(layer.positions)
        playable = np.bincount(moves.position, minlength=len(layer.positions))[layer.position] > 0
        ending = playable * np.log(ENDS_EARLY) + sum(
            one.ending[state] for one, state in zip(self.steps, layer.state, strict=True)
        )
        certain = ply <= self.constraints.shortest
        self._endings[ply - 1 :] = [ending]
        self._finished[ply - 1 :] = [float((layer.score + ending).max())]
        if ply - 1 == pins.last_ply or (not certain and self._hopeless()):
            return None
        allowed = None
        if ply in self.constraints.fixes:
            language = self.steps[0].model.language
            allowed = self.search.named(layer.positions, moves, self.constraints.fixes[ply], language)
        side = (ply - 1 + self._side) % 2
        return advance(
            self.search,
            self.steps,
            layer,
            PlyContext(side, moves, allowed, ply in pins.unwritten, certain, pins.cells_of(ply)),
            width,
        )

    @property
    def endings(self) -> list[Doubles]:
        shortest = self.constraints.shortest
        return [ending - (np.inf if n < shortest else 0) for n, ending in enumerate(self._endings)]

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
        around = range(max(ply - retry.rewind * (3 if stuck else 1), 1), ply + ONWARD_PLIES)
        plies = [n for n in around if self._retried.get(n, 0) <= level]
        self._retried |= dict.fromkeys(plies, level + 1)
        self._rewind(plies[0] - 1)
        return True

    def _rewind(self, plies: int) -> None:
        del self.layers[plies + 1 :]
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
