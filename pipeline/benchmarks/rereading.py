"""What each step of reading a hard sheet adds, on real sheets: python -m benchmarks.rereading DATA [SET...]

It also compares the last step's confidence with how often a move is right.
A game that is clear after one step keeps that reading in the later columns. With `--checked`, each game may
learn from the other games of its set, as if an archive held them, checked and without names.
"""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.correction import calibration
from benchmarks.marking import Marked
from benchmarks.reading import dev_cases, marked
from scoresheet.correction import Correction
from scoresheet.errors import ScoresheetError
from scoresheet.games import get_game
from scoresheet.reading.checked import CheckedPage
from scoresheet.reading.page import PageReading
from scoresheet.reading.scanner import scan_page
from scoresheet.reading.search import ROUNDS, MoveSearch
from scoresheet.scanning.files import load_page

SETS = ("wild", "photos", "hcs-single", "flatbed")
STEPS = ("First look", "Following the writing", *(f"Learning, round {n + 1}" for n in range(ROUNDS)))
CHESS = get_game("chess")


def pages_of(data: Path, case: dict[str, Any]) -> list[PageReading]:
    pages = []
    for image in case["images"]:
        with suppress(ScoresheetError):
            pages.append(scan_page(load_page(data / "dev" / image, 0)))
    return pages


def checked_pages(case: dict[str, Any], pages: Sequence[PageReading]) -> Iterator[CheckedPage]:
    """As they are once a person has given every move."""
    with suppress(ScoresheetError):
        correction = Correction(CHESS, [page.evidence for page in pages])
        moves = correction.search(dict(enumerate(case["moves"], 1))).moves[: len(case["moves"])]
        for n, page in enumerate(pages):
            plies = {cell.cell: move.ply for move in moves for cell in move.cells if cell.page == n}
            yield CheckedPage(CHESS, page, case["moves"], plies)


def steps(case: dict[str, Any], pages: Sequence[PageReading], checked: Sequence[CheckedPage]) -> list[Marked]:
    records = []
    with suppress(ScoresheetError):
        records = [one.record for one in MoveSearch(CHESS, pages, checked=lambda: checked).rounds()]
    return [marked(case, records[min(n, len(records) - 1)] if records else None) for n in range(len(STEPS))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rereading", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--checked", action="store_true")
    options = parser.parse_args()
    print("Wrong / flagged / silent plies", "", f"| Set | Plies | {' | '.join(STEPS)} |", sep="\n")
    last: list[Marked] = []
    for name in options.sets:
        cases = [
            (case, pages_of(options.data, case)) for case in dev_cases(options.data) if case["set"] == name
        ]
        checked = [page for case in cases if options.checked for page in checked_pages(*case)]
        games = [
            steps(case, pages, [one for one in checked if one.moves[:20] != case["moves"][:20]])
            for case, pages in cases
        ]
        totals = (
            " / ".join(
                str(sum(getattr(one, count) for one in step)) for count in ("wrong", "flagged", "silent")
            )
            for step in zip(*games, strict=True)
        )
        print(f"| {name} | {sum(game[0].plies for game in games)} | {' | '.join(totals)} |", flush=True)
        last += (game[-1] for game in games)
    print("", *calibration(last), sep="\n")


if __name__ == "__main__":
    main()
