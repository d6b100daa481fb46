"""Fit the move priors of Othello and xiangqi: `python -m training.game_priors DATA`."""

from __future__ import annotations

import argparse
import lzma
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from scoresheet.games.move_prior import log_prior
from scoresheet.games.othello import batch as othello_batch
from scoresheet.games.othello import search as othello
from scoresheet.games.othello.rules import SQUARES
from scoresheet.games.search import Floats, Ints, Search
from scoresheet.games.xiangqi import batch as xiangqi_batch
from scoresheet.games.xiangqi import search as xiangqi
from scoresheet.games.xiangqi.rules import step_named

HELD_OUT_EVERY = 10
"""Every tenth game of a corpus, from the first, is kept for measuring."""
TABLE_SIZES = {"othello": 2048, "xiangqi": 24576}
"""Room for every feature."""
ROUNDS, SMOOTHING = 12, 1.5
"""Rounds of iterative scaling, and the count added to each feature so that an unseen move stays possible."""

Choices = tuple[Ints, Ints, Ints]
"""The features and position of every legal move, and which of those moves were played."""


def corpus(data: Path, game: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each game's result, its moves, and for xiangqi its moves in Chinese."""
    with lzma.open(data / f"games/{game}.tsv.xz", "rt", encoding="utf-8") as lines:
        for first, second, third in (line.rstrip("\n").split("\t") for line in lines):
            if game == "othello":
                yield second, [third[start : start + 2] for start in range(0, len(third), 2)], []
            else:
                yield first, second.split(), third.split()


def games_of(data: Path, game: str, *, held_out: bool) -> list[list[str]]:
    """The games for fitting, or those for measuring."""
    games = enumerate(moves for _, moves, _ in corpus(data, game))
    return [moves for index, moves in games if (index % HELD_OUT_EVERY == 0) == held_out]


def _code(move: str) -> int:
    return SQUARES[move] if move in SQUARES else int(np.dot(step_named(move), (90, 1)))


def _choices(
    search: Search, legal_moves: Callable[[Any], tuple[Ints, ...]], games: list[list[str]]
) -> Iterator[Choices]:
    """All the games are played side by side, a ply at a time."""
    games = sorted(games, key=len, reverse=True)
    positions = np.repeat(search.start(), len(games), 0)
    for ply in range(len(games[0])):
        played = np.array([_code(game[ply]) for game in games if ply < len(game)])
        positions = positions[: len(played)]
        position, codes, *_, features = legal_moves(positions)
        yield features, position, np.flatnonzero(codes == played[position])
        positions = search.play(positions, played)


def _fit(choices: list[Choices], size: int) -> Floats:
    weights = np.zeros(size, np.float32)
    seen = np.sum(
        [np.bincount(features[:, played].ravel(), minlength=size) for features, _, played in choices], 0
    )
    kinds = len(choices[0][0])
    for turn in range(ROUNDS * kinds):
        kind, expected = turn % kinds, np.zeros(size)
        for features, position, _ in choices:
            expected += np.bincount(features[kind], np.exp(log_prior(weights, features, position, 0)), size)
        # The smoothing is a made-up count that the weight 0 explains, so it pulls rare features towards 0.
        step = np.log((seen + SMOOTHING) / (expected + SMOOTHING * np.exp(weights)))
        weights += np.where(expected > 0, step, 0).astype(np.float32)
    return weights


def _bits_a_move(weights: Floats, choices: list[Choices]) -> float:
    chances = [log_prior(weights, features, position)[played] for features, position, played in choices]
    return float(-np.concatenate(chances).mean() / np.log(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--games", type=int, default=4000, help="how many games of each corpus to fit to")
    args = parser.parse_args()
    for module, rules in ((othello, othello_batch), (xiangqi, xiangqi_batch)):
        search = module.SEARCH
        fitted, held_out = (
            list(_choices(search, rules.moves, games_of(args.data, search.name, held_out=kept)[:count]))
            for kept, count in ((False, args.games), (True, 300))
        )
        weights = _fit(fitted, TABLE_SIZES[search.name])
        np.save(search.prior, weights.astype(np.float16))
        with_prior, without = (_bits_a_move(table, held_out) for table in (weights, 0 * weights))
        print(f"{search.name}: {with_prior:.2f} bits a move on held-out games; {without:.2f} with no prior")


if __name__ == "__main__":
    main()
