"""The grid finder on random forms, photographed and turned: python -m benchmarks.grids DATA

The forms come from the generator that trained the detector, with other seeds and writers, and the writing is
rendered.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.marking import Case, Marked, mark, rates
from scoresheet.correction import correct
from scoresheet.errors import ScoresheetError
from scoresheet.games import get_game
from scoresheet.reading.scanner import scan_page
from scoresheet.scanning.page import Page
from training.chess_prior import read_games
from training.forms import Writing, random_form
from training.hands import Hands
from training.photo import photograph

LANGUAGES = ("en", "de", "es", "fr", "ru", "el", "nl", "pl")
_SEED = 1_000_000


def photos(data: Path, count: int) -> Iterator[tuple[Page, list[str]]]:
    """Each photo, and as much of a game as fits its form."""
    hands = Hands(data, held_out=True)
    games = [game for game in read_games(data, held_out=True) if 30 <= len(game) <= 120]
    for index, moves in enumerate(games[:count]):
        rng = np.random.default_rng(_SEED + index)
        hand = hands.pick(rng)
        inks = [
            hand.write(text, 30, rng)
            for text in get_game("chess").spell(moves, LANGUAGES[index % len(LANGUAGES)])
        ]
        clock, word = hand.write("1:15", 30, rng), hand.write("Open", 30, rng)
        form = random_form(Writing(dict(enumerate(inks)).get, clock, word), rng, row=44, first_number=1)
        yield (
            Page(f"form {index}", np.rot90(photograph(form.grey, rng), index % 4).copy()),
            moves[: len(form.cells)],
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.grids", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--forms", type=int, default=100)
    options = parser.parse_args()
    marks: list[Marked] = []
    for page, moves in photos(options.data, options.forms):
        record = None
        with suppress(ScoresheetError):
            record = correct(get_game("chess"), [scan_page(page).evidence])
        marks.append(mark(Case((), moves), record))
        if marks[-1].wrong > 0.1 * len(moves):
            print(f"{page.source}: {marks[-1].wrong} of {len(moves)} wrong", flush=True)
    print("accuracy {:.1%}, perfect {:.1%}, flagged {:.1%}, silent {:.1%}".format(*rates(marks)))


if __name__ == "__main__":
    main()
