"""Read rendered photos of Othello and xiangqi sheets: `python -m benchmarks.game_sheets DATA FOLDER...`

Games, writers and fonts are those kept out of training. The writers make no slips.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scoresheet.errors import ScoresheetError
from scoresheet.games import get_game
from scoresheet.games.othello.rules import NAMES, SQUARES, SYMMETRIES, turns
from scoresheet.games.record import GameRecord
from scoresheet.printing import print_sheets
from scoresheet.reading.images import read
from training.chinese.glyphs import load_glyphs
from training.chinese.hand import ChineseHand
from training.fill import BlankSheet
from training.game_priors import games_of
from training.hands import Hands
from training.photo import photograph

DPI = 150
PAGES = 4
HEADING = "| Sheet | Moves | Right | Flagged | Wrong, unflagged | Perfect games | Failed | CPU a page |"


def othello_list(moves: Sequence[str], rng: Generator) -> list[str]:
    """In small letters, capitals, or capitals for Black; a pass gets no cell, a gap, a dash or a word."""
    capitals, gap = (
        [(), (True,), (True, False)][rng.integers(3)],
        [None, None, "", "-", "pass"][rng.integers(5)],
    )
    cells: list[str] = []
    for move, black in zip(moves, turns(moves), strict=True):
        if gap is not None and len(cells) % 2 == black:
            cells.append(gap)
        cells.append(move.upper() if black in capitals else move)
    return cells


def othello_diagram(moves: Sequence[str], rng: Generator) -> list[str]:
    return [str(moves.index(name) + 1) if name in moves else "" for name in NAMES]


def wxf(moves: Sequence[str], rng: Generator) -> list[str]:
    """With either set of letters, and either sign for a sideways move."""
    letters = str.maketrans("GEHS=", ("GEHS", "KEHP", "KBNP")[rng.integers(3)] + "=."[rng.integers(2)])
    return [text.translate(letters) for text in get_game("xiangqi").spell(moves, "wxf")]


def iccs(moves: Sequence[str], rng: Generator) -> list[str]:
    return list(moves) if rng.random() < 0.5 else get_game("xiangqi").spell(moves, "iccs")


def chinese(moves: Sequence[str], rng: Generator) -> list[str]:
    return get_game("xiangqi").spell(moves, "chinese")


@dataclass(frozen=True)
class Kind:
    game: str
    template: str
    cells: Callable[[Sequence[str], Generator], list[str]]


@dataclass(frozen=True)
class Sample:
    """A game, and the tags that its sheet is printed with."""

    moves: list[str]
    tags: Mapping[str, str] = field(default_factory=dict)


KINDS = {
    "othello-list": Kind("othello", "othello", othello_list),
    "othello-diagram": Kind("othello", "othello-diagram", othello_diagram),
    "wxf": Kind("xiangqi", "xiangqi", wxf),
    "iccs": Kind("xiangqi", "xiangqi", iccs),
    "chinese": Kind("xiangqi", "xiangqi", chinese),
}


@lru_cache(maxsize=PAGES)
def _blank(template: str, index: int, **tags: str) -> BlankSheet:
    return BlankSheet(print_sheets(template=template, pages=PAGES, tags=tags).pdf, index, DPI)


def photographs(kind: Kind, game: Sample, hand: Any, rng: Generator) -> list[NDArray[np.uint8]]:
    """A game on as many pages as it takes."""
    cells, room = (
        kind.cells(game.moves, rng),
        len(_blank(kind.template, 0, **game.tags).code.geometry.table.cells()),
    )
    filled = (
        _blank(kind.template, index, **game.tags).fill(hand, rng, cells[start : start + room])
        for index, start in enumerate(range(0, len(cells), room))
    )
    return [photograph(grey, rng) for grey in filled]


def _read(pages: Sequence[NDArray[np.uint8]]) -> GameRecord | None:
    """From JPEG files and with no options: each sheet's own code names the game."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.jpg") for number in range(len(pages))]
        for path, page in zip(paths, pages, strict=True):
            path.write_bytes(cv2.imencode(".jpg", page)[1].tobytes())
        try:
            return read(paths)
        except ScoresheetError as error:
            print(error)
            return None


def measure(kind: Kind, games: Sequence[Sample], pick_hand: Callable[[Generator], Any], seed: int) -> str:
    """One table row. A move is right only at its own ply, and a move too many counts as a wrong one."""
    total = right = flagged = silent = perfect = failed = 0
    seconds = []
    for number, game in enumerate(games):
        moves = game.moves
        rng = np.random.default_rng([seed, number])
        if kind.game == "othello":
            moves = [NAMES[SYMMETRIES[number % 4][SQUARES[move]]] for move in moves]
        pages, start = photographs(kind, Sample(moves, game.tags), pick_hand(rng), rng), time.process_time()
        record = _read(pages)
        seconds.append((time.process_time() - start) / len(pages))
        found = record.moves if record else ()
        correct = [move.ply <= len(moves) and move.move == moves[move.ply - 1] for move in found]
        total, right = total + max(len(moves), len(found)), right + sum(correct)
        flagged += sum(move.flagged for move in found)
        silent += sum(not (move.flagged or good) for move, good in zip(found, correct, strict=True))
        perfect, failed = perfect + (sum(correct) == len(moves) == len(found)), failed + (record is None)
    shares = " | ".join(f"{count / total:.2%}" for count in (right, flagged, silent))
    return f"{total} | {shares} | {perfect} of {len(games)} | {failed} | {np.median(seconds):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument(
        "folders", type=Path, nargs="+", help="the Latin fonts' folder, then any with more fonts"
    )
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="the first held-out game to use, and the seed")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    args = parser.parse_args()
    hands = cache(lambda: Hands(args.data, args.folders[0], held_out=True))
    glyphs = cache(lambda: load_glyphs(args.data, args.folders, held_out=True))

    def chinese_hand(rng: Generator) -> ChineseHand:
        return ChineseHand(glyphs(), glyphs().fonts[rng.integers(len(glyphs().fonts))], rng)

    print(HEADING)
    for name in args.kinds:
        games = games_of(args.data, KINDS[name].game, held_out=True)[args.first : args.first + args.games]
        pick_hand = chinese_hand if name == "chinese" else hands().pick
        print(
            f"| {name} | {measure(KINDS[name], list(map(Sample, games)), pick_hand, args.first)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
