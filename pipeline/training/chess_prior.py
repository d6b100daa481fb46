"""Train the chess move prior and compile its opening book: python -m training.chess_prior DATA"""

from __future__ import annotations

import argparse
import csv
import lzma
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import chess
import numpy as np
from numpy.typing import NDArray

from scoresheet.games.chess import batch, features, prior
from scoresheet.games.chess.batch import Rows
from scoresheet.games.chess.bitboards import unpack
from scoresheet.games.chess.moves import LegalMoves
from scoresheet.games.search import Ints

if TYPE_CHECKING:
    import torch

HELD_OUT_EVERY = 25
"""One game in so many is kept out of the network and the book, for the benchmarks."""
BOOK_PLIES = 24
BOOK_LEAST_GAMES = 2
BOARD_DEPTH, SENSE_DEPTH = 160, 16
BATCH = 1024
LEARNING_RATE = 5e-3
_SAN = re.compile(r"([NBRQK]?)([a-h]?)([1-8]?)x?([a-h][1-8])=?([NBRQ]?)")


@dataclass(frozen=True)
class Plies:
    """Positions, the move played in each, and its ply from 0."""

    rows: Rows
    moves: Ints
    ply: Ints


def read_games(data: Path, *, held_out: bool) -> list[list[str]]:
    """The games in SAN, either those that the prior learns from or those that it never sees."""
    with lzma.open(data / "games/chess.tsv.xz", "rt", encoding="utf-8") as lines:
        games = [line.split("\t")[3].split() for line in lines]
    return [game for n, game in enumerate(games) if (n % HELD_OUT_EVERY == 0) == held_out]


def _fields(san: str, black: int) -> tuple[int, ...]:
    """Piece, origin file and rank (-1 if not given), target and promotion, as the mover sees the board."""
    if san.startswith("O-O"):
        return chess.KING, 4, 0, 2 if san.startswith("O-O-O") else 6, 0
    match = _SAN.match(san)
    if match is None:
        raise ValueError(f"not SAN: {san}")
    piece, file, rank, target, promotion = match.groups()
    return (
        "PNBRQK".index(piece) + 1,
        ord(file) - ord("a") if file else -1,
        (int(rank) - 1) ^ 7 * black if rank else -1,
        chess.parse_square(target) ^ 56 * black,
        " PNBRQ".index(promotion),
    )


def replay(games: Sequence[Sequence[str]]) -> Iterator[tuple[int, Rows, Ints]]:
    """Play games side by side, yielding each ply's number, positions and moves."""
    rows = batch.start().repeat(len(games), axis=0)
    for ply in range(max(map(len, games))):
        rows, games = rows[[len(game) > ply for game in games]], [game for game in games if len(game) > ply]
        legal = LegalMoves(rows)
        parsed = {san: _fields(san, ply % 2) for san in {game[ply] for game in games}}
        piece, file, rank, target, promotion = np.array([parsed[game[ply]] for game in games]).T[
            :, legal.position
        ]
        meant = (legal.piece == piece) & (legal.target == target) & (legal.promotion == promotion)
        meant &= ((file < 0) | (legal.origin & 7 == file)) & ((rank < 0) | (legal.origin >> 3 == rank))
        if not np.array_equal(legal.position[meant], np.arange(len(games))):
            raise ValueError(f"a move at ply {ply + 1} is illegal or ambiguous")
        yield ply, rows, legal.code[meant]
        rows = batch.play(rows, legal.code[meant])


def plies_of(games: Sequence[Sequence[str]]) -> Plies:
    by_length = sorted(games, key=len)
    steps = [step for n in range(0, len(games), BATCH) for step in replay(by_length[n : n + BATCH])]
    return Plies(
        np.concatenate([rows for _, rows, _ in steps]),
        np.concatenate([moves for _, _, moves in steps]),
        np.concatenate([np.full(len(moves), ply) for ply, _, moves in steps]),
    )


def compile_book(played: Plies, data: Path) -> dict[str, NDArray[Any]]:
    """Count the moves of early positions that recur. Each move of a named line counts as one game more."""
    names: dict[int, str] = {}
    theory: dict[int, int] = {}
    for table in sorted((data / "games/chess-openings").glob("*.tsv")):
        for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            board, rows = chess.Board(), batch.start()
            for san in re.sub(r"\d+\.", "", row["pgn"]).split():
                move, key = batch.code(board.push_san(san)), int(batch.keys(rows)[0])
                theory[key ^ move] = key
                rows = batch.play(rows, np.array([move]))
            names.setdefault(int(batch.keys(rows)[0]), f"{row['eco']}\t{row['name']}")
    early = played.ply < BOOK_PLIES
    keys, moves = batch.keys(played.rows[early]), played.moves[early]
    seen, times = np.unique(keys, return_counts=True)
    known = np.union1d(seen[times >= BOOK_LEAST_GAMES], list(theory.values()))
    entries, counts = np.unique(
        np.append((keys ^ moves)[np.isin(keys, known)], list(theory)), return_counts=True
    )
    return {
        "book_positions": known,
        "book_moves": entries,
        "book_counts": counts.astype(np.uint16),
        "opening_positions": np.array(sorted(names), np.int64),
        "opening_names": np.frombuffer("\n".join(names[key] for key in sorted(names)).encode(), np.uint8),
    }


def _loss(weights: dict[str, torch.Tensor], rows: Rows, played: Ints) -> torch.Tensor:
    """The same network as `prior._logits`."""
    import torch

    moves = LegalMoves(rows)
    at = torch.from_numpy(moves.position)
    board = torch.from_numpy(unpack(features.planes(moves.boards)).reshape(len(rows), -1).astype(np.float32))
    first = (board @ weights["first"] + weights["first_bias"]).relu()
    view = first + (first @ weights["second"] + weights["second_bias"]).relu()
    squares, context = view @ weights["squares"], view @ weights["context"]
    kinds, table = np.array(features.categories(moves), np.int64), weights["categories"]
    sense = torch.nn.functional.embedding_bag(torch.from_numpy(kinds.T.copy()), table.detach(), mode="sum")

    def scatter(gradient: torch.Tensor) -> None:
        # Several times quicker than the gradient that embedding_bag works out by sorting.
        columns = gradient.T.contiguous().double().numpy()
        sums = sum(np.array([np.bincount(kind, column, len(table)) for column in columns]) for kind in kinds)
        table.grad = torch.tensor(sums, dtype=torch.float32).T.contiguous()

    sense.requires_grad_().register_hook(scatter)  # type: ignore[no-untyped-call]
    logits = (sense + context.index_select(0, at)).relu() @ weights["sense"]
    for column in (moves.origin, moves.piece << 6 | moves.target):
        logits = logits + squares.flatten().index_select(0, at * squares.shape[1] + torch.from_numpy(column))
    totals = torch.zeros(len(rows)).index_add(0, at, logits.clamp(-30, 30).exp())
    return totals.log().mean() - logits[torch.from_numpy(moves.code == played[moves.position])].mean()


def train(played: Plies, epochs: float) -> dict[str, NDArray[Any]]:
    import torch

    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    shapes = {
        "first": ((features.PLANES * 64, BOARD_DEPTH), 0.05),
        "first_bias": ((BOARD_DEPTH,), 0.0),
        "second": ((BOARD_DEPTH, BOARD_DEPTH), 0.05),
        "second_bias": ((BOARD_DEPTH,), 0.0),
        "squares": ((BOARD_DEPTH, 7 * 64), 0.01),
        "context": ((BOARD_DEPTH, SENSE_DEPTH), 0.02),
        "categories": ((features.CATEGORIES, SENSE_DEPTH), 0.05),
        "sense": ((SENSE_DEPTH,), 0.7),
    }
    weights = {name: (torch.randn(shape) * scale).requires_grad_() for name, (shape, scale) in shapes.items()}
    # A category is met by few of a batch's moves, so it needs longer steps than the dense layers.
    groups = [{"params": [one], "rate": 5 if name == "categories" else 1} for name, one in weights.items()]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    rng, steps = np.random.default_rng(0), int(epochs * len(played.rows) / BATCH)
    order = np.concatenate([rng.permutation(len(played.rows)) for _ in range(int(epochs) + 1)])
    for step in range(steps):
        for group in optimiser.param_groups:
            group["lr"] = LEARNING_RATE * group["rate"] * min((step + 1) / 50, 1 - step / steps)
        chosen = order[step * BATCH : (step + 1) * BATCH]
        loss = _loss(weights, played.rows[chosen], played.moves[chosen])
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        if step % 250 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}, {time.process_time():.0f} s", flush=True)
    return {name: one.detach().numpy().astype(np.float16) for name, one in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds games/")
    parser.add_argument("--epochs", type=float, default=2.5)
    args = parser.parse_args()
    played = plies_of(read_games(args.data, held_out=False))
    tables = compile_book(played, args.data) | train(played, args.epochs)
    np.savez_compressed(Path(prior.__file__).with_name(prior.FILE), allow_pickle=False, **tables)


if __name__ == "__main__":
    main()
