"""Real games, retyped in every language with spellings drawn from the table, through `convert`.

python -m benchmarks.notation DATA [--games N]
"""

import argparse
import lzma
import random
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import chess

from benchmarks.spellings import spellings
from scoresheet.errors import MoveError
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.spelling import CHECKS, MATES, facts
from scoresheet.reading.typed import convert


def retype(sans: list[str], language: str, rng: random.Random) -> str:
    """A game as a club player might type it, needed disambiguation left out and all."""
    board, words = chess.Board(), []
    for san in sans:
        move = board.parse_san(san)
        number = f"{board.fullmove_number}. " if board.turn else ""
        text = _draw(dict(spellings(facts(board, move), language)), rng)
        board.push(move)
        sign = _draw(MATES if board.is_checkmate() else CHECKS, rng) if board.is_check() else ""
        words.append(number + text + sign)
    return " ".join(words)


def _draw(shares: dict[str, float], rng: random.Random) -> str:
    return rng.choices(list(shares), list(shares.values()))[0]


def outcome(text: str, sans: list[str]) -> str:
    """How `convert` fares, with no language given."""
    try:
        (record,) = convert(text)
    except MoveError as error:
        undecidable = "is ambiguous" in str(error) or "(choose:" in str(error)
        return "refused as undecidable" if undecidable else "refused wrongly"
    if [move.move for move in record.moves] == sans:
        return "right"
    return "wrong, with a warning" if record.warnings else "wrong silently"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--games", type=int, default=380)
    arguments = parser.parse_args()
    rng = random.Random(0)
    rows = lzma.decompress((arguments.data / "games" / "chess.tsv.xz").read_bytes()).decode().splitlines()
    games = []
    for row in rng.sample(rows[1:], arguments.games):
        board = chess.Board()
        games.append([board.san_and_push(board.parse_san(san)) for san in row.split("\t")[-1].split()])
    pairs = zip(games, cycle(LANGUAGES))
    print(dict(Counter(outcome(retype(sans, language, rng), sans) for sans, language in pairs)))

    text = "\n".join(f"{' '.join(sans)} *" for sans in games)
    start = time.process_time()
    written = [record.pgn() for record in convert(text)]
    print(f"SAN to PGN: {len(written) / (time.process_time() - start):.0f} games a second of CPU time")


if __name__ == "__main__":
    main()
