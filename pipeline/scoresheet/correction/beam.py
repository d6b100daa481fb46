"""One ply of the beam search: from every game still believed in, to the best of their continuations.

    score(node)    = log Σ over the games that reach it of Π over plies of P(move) × Π over copies of P(step)
    priority(node) = score(node) + Σ over copies of heuristic(state)

Nodes are pruned by priority, as in A*, because they have used different numbers of cells.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoresheet.correction.copy_model import MODES, OMIT, READS, STOP, Steps
from scoresheet.correction.matching import Doubles, runs
from scoresheet.games.record import CellRef
from scoresheet.games.search import Ints, Moves, Positions, Search

EDGES_A_NODE = 2
"""Candidates kept for each place in the beam, as many of them merge."""
ALLOWANCE = 4.0
"""How far the best game may fall at one ply before steps left untried would have mattered, in nats."""


@dataclass(frozen=True)
class Width:
    """Keep `nodes` games that trail the best by less than `margin` nats. Where the ink is unclear and more
    than that are within `close_margin` nats, keep those, up to `most_nodes`."""

    nodes: int
    margin: float
    close_margin: float = 0.0
    most_nodes: int = 0


@dataclass(frozen=True, eq=False)
class Edges:
    """The moves that lead from one layer's nodes to the next's. `step` is copies × edges."""

    source: Ints
    target: Ints
    score: Doubles
    move: Ints
    label: Ints
    form: Ints
    log_prior: NDArray[np.float32]
    step: Ints


@dataclass(frozen=True, eq=False)
class Layer:
    """The games of one length. A node is a position and each copy's state (copies × nodes)."""

    positions: Positions
    position: Ints
    state: Ints
    score: Doubles
    """Summed over all the games that reach the node."""
    priority: Doubles
    edges: Edges | None = None


@dataclass(frozen=True, eq=False)
class PlyContext:
    """What holds at the ply being searched."""

    side: int
    moves: Moves
    allowed: NDArray[np.bool_] | None = None
    unwritten: bool = False
    """A person says that the move is on no sheet."""
    certain: bool = False
    """A person says that the game goes on, so it does so even if no cell is left."""
    cells: frozenset[CellRef] = frozenset()
    """A person says that the move is written here."""


def first_layer(positions: Positions, steps: Sequence[Steps]) -> Layer:
    """Every copy at its first cell."""
    score = np.zeros(len(positions))
    state = np.zeros((len(steps), len(positions)), np.int64)
    return Layer(
        positions, np.arange(len(positions)), state, score, score + sum(one.heuristic[0] for one in steps)
    )


def advance(
    search: Search, steps: Sequence[Steps], layer: Layer, ply: PlyContext, width: Width
) -> Layer | None:
    """The next layer, or None if no game can go on."""
    pairs = _Pairs(layer, ply)
    if not len(pairs.node):
        return None
    behind = layer.priority - layer.priority[pairs.node].max()
    reach = width.margin if len(behind) < width.nodes else min(-behind.min() + ALLOWANCE, width.margin)
    slack = np.full_like(behind, np.inf) if ply.allowed is not None else behind + reach
    passed = search.passed(layer.positions)[layer.position]
    gains = [
        _gains(one, state, pairs, ply, slack, passed) for one, state in zip(steps, layer.state, strict=True)
    ]
    if len(steps) == 1 and not ply.certain:
        gains[0][STOP] = -np.inf
    best = [gain.max(axis=0) for gain in gains]
    priority = layer.priority.take(pairs.node) + ply.moves.log_prior.take(pairs.move) + sum(best)

    pair = _top(priority, width, EDGES_A_NODE)
    if not len(pair):
        return None
    priority, taken = priority[pair], np.zeros((0, len(pair)), np.int64)
    for gain, most in zip(gains, best, strict=True):
        options = (priority + gain[:, pair] - most[pair]).ravel()
        kept = _top(options, width, EDGES_A_NODE)
        step, which = np.divmod(kept, len(pair))
        pair, priority, taken = pair[which], options[kept], np.vstack([taken[:, which], step])
    going = np.flatnonzero((taken != STOP).any(axis=0) | ply.certain)
    if not len(going):
        return None
    pair = pair[going]
    return _merge(
        search,
        steps,
        layer,
        ply.moves,
        pairs.node[pair],
        pairs.move[pair],
        taken[:, going],
        priority[going],
        width,
    )


class _Pairs:
    """Each node with each move of its position, node by node."""

    def __init__(self, layer: Layer, ply: PlyContext) -> None:
        usable = np.arange(len(ply.moves.move)) if ply.allowed is None else np.flatnonzero(ply.allowed)
        counts = np.bincount(ply.moves.position[usable], minlength=len(layer.positions))
        self.count = counts[layer.position]
        self.first = self.count.cumsum() - self.count
        self.node, index = runs((counts.cumsum() - counts)[layer.position], self.count)
        self.move = usable.take(index)


def _gains(
    steps: Steps, state: Ints, pairs: _Pairs, ply: PlyContext, slack: Doubles, passed: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """Steps × pairs: the change of priority. A cell is scored only where the node can afford the step."""
    cost = steps.cost[ply.side][:, state]
    if passed.any():
        gap = passed & (steps.cell[1, state] >= 0)
        cost[1, gap] = np.maximum(cost[1], steps.pass_gap[state])[gap]
    if ply.unwritten:
        cost[:OMIT], cost[OMIT] = -np.inf, np.where(state // MODES < steps.size, 0, -np.inf)
    for cell in steps.model.numbers_of(ply.cells):
        cost[steps.cell[:, state] != cell] = -np.inf
    change = cost + steps.heuristic[steps.target[:, state]] - steps.heuristic[state]
    gains = np.full((len(cost), len(pairs.node)), -np.inf, np.float32)
    gains[READS:] = change[READS:].astype(np.float32).repeat(pairs.count, axis=1)

    at_best = change[:READS] + steps.best_fit[:READS, state]
    step, node = np.nonzero(np.isfinite(at_best) & (at_best >= np.minimum(at_best.max(axis=0), 0) - slack))
    run, pair = runs(pairs.first[node], pairs.count[node])
    forms = ply.moves.form.take(pairs.move.take(pair))
    fit = steps.model.matcher.log_chance(steps.cell[step, state[node]].take(run), forms)
    gains.put(
        (step * gains.shape[1]).take(run) + pair, change[step, node].take(run) + steps.model.weight * fit
    )
    return gains


def _top(scores: Doubles, width: Width, each: int = 1) -> Ints:
    """The scores to keep, at `each` for a node of the width."""
    best = scores.max()
    near = np.flatnonzero(scores > best - width.margin)
    close = np.count_nonzero(scores[near] > best - width.close_margin - np.log(each))
    count = max(each * width.nodes, min(int(close), each * width.most_nodes))
    return near if len(near) <= count else near[np.argpartition(scores[near], -count)[-count:]]


def _merge(
    search: Search,
    steps: Sequence[Steps],
    layer: Layer,
    moves: Moves,
    source: Ints,
    move: Ints,
    step: Ints,
    priority: Doubles,
    width: Width,
) -> Layer:
    """Join the edges that reach the same position with the same cells left, and keep the best nodes."""
    order = np.argsort(-priority, kind="stable")
    source, move, step, priority = source[order], move[order], step[:, order], priority[order]
    reached = search.play(layer.positions[layer.position[source]], moves.move[move])
    _, sample, position = np.unique(search.keys(reached), return_index=True, return_inverse=True)
    state = np.array(
        [
            one.target[taken, before[source]]
            for one, taken, before in zip(steps, step, layer.state, strict=True)
        ]
    )
    node = position
    for states in state:
        _, first, node = np.unique(node * (states.max() + 1) + states, return_index=True, return_inverse=True)
    merged = priority[0] + np.log(np.bincount(node, np.exp(priority - priority[0])))

    kept = _top(merged, width)
    renumbered = np.full(len(merged), -1)
    renumbered[kept] = np.arange(len(kept))
    edge = np.flatnonzero(renumbered[node] >= 0)
    heuristic = sum(one.heuristic[states] for one, states in zip(steps, state, strict=True))
    score = priority - heuristic - layer.score[source]
    move = move[edge]
    edges = Edges(
        source[edge],
        renumbered[node[edge]],
        score[edge],
        moves.move[move],
        moves.label[move],
        moves.form[move],
        moves.log_prior[move],
        step[:, edge],
    )
    leader = first[kept]
    used, position = np.unique(position[leader], return_inverse=True)
    return Layer(
        reached[sample[used]],
        position,
        state[:, leader],
        merged[kept] - np.asarray(heuristic)[leader],
        merged[kept],
        edges,
    )
