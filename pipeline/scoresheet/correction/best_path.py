"""The best game of a lattice, and what the other games say about each of its moves."""

from dataclasses import dataclass

import numpy as np

from scoresheet.correction.copy_model import ILLEGIBLE, READS
from scoresheet.correction.lattice import Lattice
from scoresheet.correction.matching import Doubles
from scoresheet.games.search import Ints

NEARBY_PLIES = 4
"""A rival game may have the same cell this many plies earlier or later."""
MOST_RIVALS = 6
MOST_GUESSED = 4
"""Plies in a row that may be filled in. Later play all but never forces more."""
LEAST_GAIN = 0.5
"""Nats a ply. A real game gains about 4 on knowing nothing, and 1.5 on the worst real sheets; a game that is
bent to fit the cells of another gains nothing."""
POOR_MOVE = -4.0
"""No log prior counts for less than this in that gain: poor play is no reason to stop."""
LONGEST_SLUMP = 10
"""A path may end on so many plies that gain less than that, which are then merely doubtful."""


def _established(lattice: Lattice, edges: list[int]) -> list[int]:
    """The path up to where it turns to guessing. What a person settled stays."""
    settled, guessed, scores = lattice.constraints.shortest, 0, [0.0]
    pardon = 0.0
    for ply, edge in enumerate(edges, 1):
        taken = lattice.edges(ply)
        guessed = guessed + 1 if ply > settled and (taken.step[:, edge] >= READS).all() else 0
        pardon += max(0.0, POOR_MOVE - float(taken.log_prior[edge]))
        scores.append(float(lattice.layers[ply].score[taken.target[edge]]) + pardon)
        if guessed > MOST_GUESSED:
            del scores[-guessed:]
            break
    worth = np.array(scores) - LEAST_GAIN * np.arange(len(scores))
    length, peak = len(scores) - 1, settled + int(worth[settled:].argmax())
    length = peak if length - peak > LONGEST_SLUMP else length
    while length > settled and not _is_written(lattice, length, edges[length - 1]):
        length -= 1
    return edges[:length]


def _is_written(lattice: Lattice, ply: int, edge: int) -> bool:
    """Whether any copy has writing for a ply. No later play can vouch for a last move that has none."""
    edges = lattice.edges(ply)
    each = zip(
        lattice.steps, edges.step[:, edge], lattice.layers[ply - 1].state[:, edges.source[edge]], strict=True
    )
    cells = [(steps.model, steps.cell[step, state]) for steps, step, state in each]
    return any(cell >= 0 and model.empty[cell] < 0.5 for model, cell in cells)


class BestPath:
    """Arrays have an entry a ply; those by copy are copies × plies."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.edges = _established(lattice, lattice.best_edges())
        taken = [(lattice.edges(ply), edge) for ply, edge in enumerate(self.edges, 1)]
        count = len(lattice.steps)
        self.move: Ints = np.array([edges.move[n] for edges, n in taken], np.int64)
        self.label: Ints = np.array([edges.label[n] for edges, n in taken], np.int64)
        self.form: Ints = np.array([edges.form[n] for edges, n in taken], np.int64)
        self.log_prior: Doubles = np.array([edges.log_prior[n] for edges, n in taken], np.float64)
        self.step: Ints = np.array([edges.step[:, n] for edges, n in taken], np.int64).reshape(-1, count).T
        self.nodes = [0] + [int(edges.target[n]) for edges, n in taken]
        self.state: Ints = np.array(
            [layer.state[:, node] for layer, node in zip(lattice.layers, self.nodes, strict=False)]
        ).T
        """Before each ply, and after the last."""
        self.cell: Ints = np.array(
            [
                steps.cell[step, state[:-1]]
                for steps, step, state in zip(lattice.steps, self.step, self.state, strict=True)
            ]
        )
        """The cell that holds each ply, or -1."""
        self.read = self.step < READS

    def __len__(self) -> int:
        return len(self.edges)

    def fit(self) -> Doubles:
        """By copy: the log chance that the cell spells the move; NaN where there is no cell."""
        fit = np.full(self.cell.shape, np.nan)
        for row, steps, cell in zip(fit, self.lattice.steps, self.cell, strict=True):
            row[cell >= 0] = steps.model.matcher.log_chance(cell[cell >= 0], self.form[cell >= 0])
        return fit


def own_share(path: BestPath, n: int) -> float:
    """A ply's share among its position's moves by its own cells and the prior, without later play."""
    layer = path.lattice.layers[n]
    moves = path.lattice.search.moves(layer.positions[layer.position[[path.nodes[n]]]])
    scores = moves.log_prior.astype(np.float64)
    for steps, cell in zip(path.lattice.steps, path.cell[:, n], strict=True):
        if cell >= 0:
            model = steps.model
            fit = model.matcher.log_chance(np.full(len(scores), cell), moves.form) + model.surprise[cell]
            scores += model.weight * np.logaddexp(fit, model.by_kind(ILLEGIBLE)[cell])
    chances = np.exp(scores)
    return float(chances[moves.move == path.move[n]].sum() / chances.sum())


@dataclass(frozen=True)
class MovePosterior:
    """The shares of all games that agree with a move, that have another move there, and an unwritten one."""

    share: float
    rivals: tuple[tuple[int, float], ...]
    gap: float


def move_posteriors(path: BestPath) -> list[MovePosterior]:
    """Games are compared at the same cell, so that an earlier difference in length is no disagreement."""
    lattice = path.lattice
    plies = [_WeightedEdges(lattice, ply, share) for ply, share in enumerate(lattice.shares(), 1)]
    result = []
    for n in range(len(path)):
        near = plies[max(n - NEARBY_PLIES, 0) : n + NEARBY_PLIES + 1]
        here = plies[n]
        share = here.share[here.label == path.label[n]].sum()
        gap = 0.0
        for copy in np.flatnonzero(path.cell[:, n] >= 0):
            cell = path.cell[copy, n]
            share = max(
                share,
                sum(one.share[(one.cell[copy] == cell) & (one.label == path.label[n])].sum() for one in near),
            )
            if n == 0 or path.cell[:, n - 1].max() >= 0:
                gap = max(
                    gap, *(one.share[one.unwritten & (one.waiting[copy] == cell)].sum() for one in near)
                )
        result.append(MovePosterior(min(float(share), 1.0), here.rivals(int(path.label[n])), float(gap)))
    return result


def share_going_on(path: BestPath) -> float:
    """The share of all games that are longer than this one."""
    return float(sum(share.sum() for share in path.lattice.shares()[len(path) :][:1]))


class _WeightedEdges:
    """The edges of one ply, with their shares."""

    def __init__(self, lattice: Lattice, ply: int, share: Doubles) -> None:
        edges, kept = lattice.edges(ply), np.flatnonzero(share > 1e-9)
        self.share, self.label, self.move = share[kept], edges.label[kept], edges.move[kept]
        states = lattice.layers[ply - 1].state[:, edges.source[kept]]
        self.cell = np.array(
            [
                one.cell[step, state]
                for one, step, state in zip(lattice.steps, edges.step[:, kept], states, strict=True)
            ]
        )
        self.waiting = np.array(
            [one.cell[0, state] for one, state in zip(lattice.steps, states, strict=True)]
        )
        self.unwritten = (self.cell < 0).all(axis=0)

    def rivals(self, label: int) -> tuple[tuple[int, float], ...]:
        labels, first, which = np.unique(self.label, return_index=True, return_inverse=True)
        totals = np.bincount(which, self.share)
        order = [n for n in np.argsort(-totals)[: MOST_RIVALS + 1] if labels[n] != label]
        return tuple((int(self.move[first[n]]), min(float(totals[n]), 1.0)) for n in order)
