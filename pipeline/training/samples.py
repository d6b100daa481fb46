"""Draw the sheets in samples/: `python -m training.samples DATA FOLDER`."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
from PIL import Image

from scoresheet import convert, print_sheets
from scoresheet.games import get_game

from .fill import BlankSheet
from .hands import Hands
from .photo import photograph

# The "Opera game" of 1858.
_GAME = """[Event "Sample Open"] [Round "3"] [Board "1"]
[White "Player A"] [Black "Player B"] [Date "2026.05.16"]
e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7
Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.samples", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    (record,) = convert(_GAME)
    moves, rng = [move.move for move in record.moves], np.random.default_rng(3)
    hands, sheet = Hands(options.data, held_out=True), BlankSheet(print_sheets(tags=record.tags).pdf)
    scan, photo = (
        sheet.fill(hands.pick(rng), rng, get_game("chess").spell(moves, language), result="1-0")
        for language in ("de", "en")
    )
    Image.fromarray(scan).save(options.folder / "scan.png", optimize=True)
    Image.fromarray(photograph(photo, rng)).save(options.folder / "photo.jpg", quality=75)
    (options.folder / "game.pgn").write_text(record.pgn(), encoding="utf-8")


if __name__ == "__main__":
    main()
