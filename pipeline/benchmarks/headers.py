"""Handwritten headers, on our own blank sheets and on real forms: `python -m benchmarks.headers DATA`."""

import argparse
import os
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.random import Generator

from scoresheet.printing import print_sheets
from scoresheet.recognition.header import Header, read_header
from scoresheet.recognition.numbers import numbered
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.files import load_page
from scoresheet.scanning.finder import Finder
from scoresheet.scanning.identify import identify
from scoresheet.scanning.page import Page
from training.fill import BlankSheet
from training.hands import Hands
from training.photo import photograph

TAGS = ("Round", "Board", "Date", "Result")
PHOTOS = {
    "01": ("7", "17", "2023.07.30", "0-1"),
    "02": ("1", "42", None, "1-0"),
    "03": ("3", None, "2024.11.03", None),
    "06": ("1", "18", "2024.08.15", "1-0"),
    "08": ("1", "34", None, "1-0"),
    "09": ("9", "1", "2024.07.30", "1-0"),
    "11": (None, "7", "2022.03.27", None),
    "28": (None, None, None, "1-0"),
    "30": ("1", "1", None, "1-0"),
}
"""What the headers of dev/photos show of TAGS, model-labelled. The other photos show none of them."""
LISTED_PLAYERS = 100

Tallies = dict[str, Counter[str]]


def tally(tallies: Tallies, header: Header, truth: Mapping[str, str | None]) -> None:
    for tag, value in truth.items():
        if tag in header.tags:
            tallies[tag]["right" if header.tags[tag] == value else "WRONG"] += 1
        elif value is not None:
            tallies[tag]["right guess" if header.guesses.get(tag) == value else "left unknown"] += 1


def made_up_name(rng: Generator) -> str:
    def word() -> str:
        syllables = (
            rng.choice(list("bdfghklmnprstvz")) + rng.choice(list("aeiou")) for _ in range(rng.integers(2, 5))
        )
        return "".join(syllables).title()

    return f"{word()}, {word()}"


def own_sheets(hands: Hands, reader: Reader, count: int, rng: Generator) -> Tallies:
    """Black is never on the list of players, so any sure name for Black is wrong."""
    sheets = [BlankSheet(print_sheets(paper=paper).pdf) for paper in ("a4", "a5")]
    players = [made_up_name(rng) for _ in range(LISTED_PLAYERS)]
    tallies: Tallies = defaultdict(Counter)
    for number in range(count):
        day, month, name = rng.integers(1, 29), rng.integers(1, 13), str(rng.choice(players))
        truth = {
            "Round": rng.integers(1, 12),
            "Board": rng.integers(1, 150),
            "WhiteElo": rng.integers(1000, 2700),
        }
        written = {tag: str(value) for tag, value in truth.items()}
        surname, given = name.split(", ")
        rest = {
            "Date": f"{day}.{month}.2025",
            "White": str(rng.choice([name, f"{given} {surname}", surname])),
        }
        fields = written | rest | {"Black": made_up_name(rng)}
        page = Page("sheet", photograph(sheets[number % 2].fill(hands.pick(rng), rng, fields=fields), rng))
        header = read_header(page, flatten(page.grey), None, identify(page), reader, players)
        tally(tallies, header, {**written, "Date": f"2025.{month:02}.{day:02}", "White": name, "Black": None})
    return tallies


def real_forms(data: Path, reader: Reader) -> Tallies:
    tallies: Tallies = defaultdict(Counter)
    seconds = []
    photos = sorted((data / "dev" / "photos").glob("*.jpg"))
    for path in [*photos, *sorted((data / "dev" / "flatbed").glob("*.jpg"))[::5]]:
        page = load_page(path, 0)
        flat = flatten(page.grey)
        layout = next(Finder(flat).layouts(), None)
        grid = numbered(layout, flat, reader).grid() if layout else None
        start = sum(os.times()[:4])
        header = read_header(page, flat, grid, None, reader)
        seconds.append(sum(os.times()[:4]) - start)
        shown = PHOTOS.get(path.stem) if path in photos else None
        tally(tallies, header, dict(zip(TAGS, shown or (None,) * len(TAGS), strict=True)))
        print(f"{path.parent.name}/{path.name}: {dict(header.tags)}, guesses {dict(header.guesses)}")
    print(f"{len(seconds)} forms: median {statistics.median(seconds):.2f} s of CPU, most {max(seconds):.2f}")
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--sheets", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    reader, hands = Reader(), Hands(options.data, held_out=True)
    ours = own_sheets(hands, reader, options.sheets, np.random.default_rng(options.seed))
    for title, tallies in (("our sheets, rendered", ours), ("real forms", real_forms(options.data, reader))):
        for tag, counts in tallies.items():
            print(f"{title}, {tag}: {', '.join(f'{count} {kind}' for kind, count in sorted(counts.items()))}")


if __name__ == "__main__":
    main()
