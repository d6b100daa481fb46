"""Rendered photos of descriptive and Chess960 sheets: `python -m benchmarks.chess_sheets DATA FONTS`

Games, writers and fonts are those kept out of training. The writers make no slips.
"""

import argparse
import lzma
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import chess
from numpy.random import Generator

from benchmarks.game_sheets import HEADING, Kind, Sample, measure
from scoresheet.games import get_game
from scoresheet.games.chess.descriptive.spelling import ENGLISH, OLD_ENGLISH, SPANISH
from training.chess_prior import read_games
from training.hands import Hands

MOST_PLIES = 120
"""A page's worth. Longer games are left out."""
LEAST_PLIES = 30


def descriptive(moves: Sequence[str], rng: Generator) -> list[str]:
    """With N, with Kt or in Spanish, and with the writer's own habits for hyphens, checks and castling."""
    dialect = (ENGLISH, ENGLISH, OLD_ENGLISH, OLD_ENGLISH, SPANISH)[rng.integers(5)]
    habits = {
        "ch$": ("ch", " ch", "+", "")[rng.integers(4)],
        "(?<!O)-": ("-", "-", "-", " ", "")[rng.integers(5)],
        " mate$": "#",
    }
    if dialect != SPANISH and rng.random() < 0.25:
        habits |= {"^O-O-O": "Castles QR", "^O-O": "Castles"}
    cells = get_game("chess").spell(moves, dialect)
    for usual, own in habits.items():
        cells = [re.sub(usual, own, text) for text in cells]
    return cells


def _samples(data: Path, kind: str) -> Iterator[Sample]:
    if kind == "descriptive":
        yield from (Sample(_in_san(moves)) for moves in read_games(data, held_out=True))
        return
    with lzma.open(data / "games" / "chess960.tsv.xz", "rt") as games:
        for fen, moves in (line.split("\t")[3:] for line in games):
            yield Sample(moves.split(), {"Variant": "Chess960", "FEN": fen})


def _in_san(moves: Sequence[str]) -> list[str]:
    """A few moves of the collection say more of their origin than SAN does."""
    board = chess.Board()
    return [board.san_and_push(board.parse_san(move)) for move in moves]


KINDS = {
    "descriptive": Kind("chess", "chess", descriptive),
    "chess960": Kind("chess", "chess", lambda moves, rng: list(moves)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("fonts", type=Path, help="the folder of handwriting fonts")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="the first game to use, and the seed")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    args = parser.parse_args()
    hands = Hands(args.data, args.fonts, held_out=True)
    print(HEADING)
    for name in args.kinds:
        fitting = (one for one in _samples(args.data, name) if LEAST_PLIES <= len(one.moves) <= MOST_PLIES)
        samples = list(islice(fitting, args.first, args.first + args.games))
        print(f"| {name} | {measure(KINDS[name], samples, hands.pick, args.first)} |", flush=True)


if __name__ == "__main__":
    main()
