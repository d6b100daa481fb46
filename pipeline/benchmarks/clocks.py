"""Clock times in rendered handwriting: python -m benchmarks.clocks DATA"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks.odd_forms import ROWS, Grey, Paper, baseline
from scoresheet.reading.scanner import scan_page
from scoresheet.scanning.page import Page
from training.chess_prior import read_games
from training.hands import Hand, Hands
from training.photo import photograph

_SEED = 3_000_000


def clock_series(plies: int, rng: Generator) -> list[int]:
    """The minutes left after each ply, at 90 minutes and 30 seconds a move."""
    used = rng.exponential(1, (plies + 1) // 2 * 2).reshape(-1, 2) ** 1.5 * 160 / plies
    return list(np.maximum(90 + np.cumsum(0.5 - used, axis=0), 1).astype(int).ravel()[:plies].tolist())


def timed_sheet(
    moves: Sequence[str], times: Sequence[str], in_columns: bool, hand: Hand, rng: Generator
) -> Grey:
    paper = Paper(hand, rng)
    for block, left in enumerate((30, 710)):
        edges = (0, 60, 250, 360, 550, 660) if in_columns else (0, 60, 360, 660)
        paper.table([left + edge for edge in edges])
        for row in range(ROWS):
            paper.print(str(block * ROWS + row + 1), left + 50, baseline(row) - 8)
    for ply, (move, time) in enumerate(zip(moves, times, strict=True)):
        block, row = divmod(ply // 2, ROWS)
        left = (30, 710)[block] + 70 + 300 * (ply % 2)
        end = paper.write(move, left, baseline(row), most=165)
        paper.write(time, left + 190 if in_columns else end + 22, baseline(row), size=0.8, most=90)
    return paper.grey()


def sheets(data: Path, count: int) -> Iterator[tuple[bool, Page, list[int]]]:
    """Whether each has time columns, its photo, and the minutes that are written on it."""
    hands = Hands(data, held_out=True)
    games = [game for game in read_games(data, held_out=True) if 40 <= len(game) <= 2 * ROWS]
    for index, moves in enumerate(games[:count]):
        rng, in_columns = np.random.default_rng(_SEED + index), index % 2 == 0
        minutes = clock_series(len(moves), rng)
        times = [f"{left // 60}:{left % 60:02}" if index % 3 else str(left) for left in minutes]
        grey = photograph(timed_sheet(moves, times, in_columns, hands.pick(rng), rng), rng)
        yield in_columns, Page(f"sheet {index}", grey), minutes


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.clocks", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sheets", type=int, default=12)
    options = parser.parse_args()
    counts: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for in_columns, page, minutes in sheets(options.data, options.sheets):
        read = scan_page(page).clocks
        counts[in_columns].update(
            "right" if minutes[cell : cell + 1] == [left] else "wrong" for cell, left in read.items()
        )
        counts[in_columns]["written"] += len(minutes)
    for in_columns, count in counts.items():
        print("in columns:" if in_columns else "beside the move:", dict(count))


if __name__ == "__main__":
    main()
