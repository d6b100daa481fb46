"""Check the rules and notations of Othello and xiangqi in full: `python -m benchmarks.corpora DATA`."""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path

from scoresheet.errors import ScoresheetError
from scoresheet.games.othello import rules as othello
from scoresheet.games.record import GameRecord
from scoresheet.games.xiangqi import rules as xiangqi
from scoresheet.reading.typed import convert
from training.game_priors import corpus

OTHELLO_DEPTH, XIANGQI_DEPTH = 9, 4
"""Othello's first passes come at depth 9. One more ply of either would take minutes."""


def othello_perft(position: othello.Position, depth: int) -> int:
    """The published counts take a pass for a ply, and a finished game for a leaf."""
    moves = position.moves() if depth else []
    if depth <= 1 or not moves:
        return len(moves) or 1
    after = (position.play(square) for square in moves)
    return sum(othello_perft(one, depth - 1 - (one.black_to_move == position.black_to_move)) for one in after)


def xiangqi_perft(position: xiangqi.Position, depth: int) -> int:
    moves = position.moves()
    return len(moves) if depth == 1 else sum(xiangqi_perft(position.play(step), depth - 1) for step in moves)


def _perft_checks(data: Path) -> Iterator[bool]:
    published = json.loads((data / "games/perft.json").read_bytes())
    yield othello_perft(othello.START, OTHELLO_DEPTH) == published["othello"]["start"][OTHELLO_DEPTH - 1]
    for fen, counts in published["xiangqi"]["positions"].items():
        yield xiangqi_perft(xiangqi.from_fen(fen), XIANGQI_DEPTH) == counts[XIANGQI_DEPTH - 1]


def _read_back(text: str, game: str, moves: list[str]) -> GameRecord | None:
    """The text's one game, if it has these moves."""
    try:
        record, *others = convert(text, game=game)
    except ScoresheetError as error:
        print(error)
        return None
    return record if not others and [move.move for move in record.moves] == moves else None


def _othello_checks(data: Path) -> Iterator[bool]:
    for score, moves, _ in corpus(data, "othello"):
        record = _read_back("".join(moves), "othello", moves)
        yield record is not None and record.tags.get("Result") == score


def _xiangqi_checks(data: Path) -> Iterator[bool]:
    for _, moves, chinese in corpus(data, "xiangqi"):
        record = _read_back(" ".join(chinese), "xiangqi", moves)
        yield record is not None and _read_back(record.text("wxf"), "xiangqi", moves) is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    data, failed = parser.parse_args().data, False
    for claim, checks in (
        ("positions have their published move counts", _perft_checks),
        ("Othello games replay to their recorded scores", _othello_checks),
        ("xiangqi games go from Chinese to their ICCS, and through WXF and back", _xiangqi_checks),
    ):
        start, passed = time.process_time(), list(checks(data))
        print(
            f"{sum(passed)} of {len(passed)} {claim} ({time.process_time() - start:.0f} s of CPU)", flush=True
        )
        failed |= not all(passed)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
