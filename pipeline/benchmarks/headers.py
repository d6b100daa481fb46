"""Handwritten headers, on our own sheets and on other clubs': `python -m benchmarks.headers DATA`."""

import argparse
import json
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks.club_forms import LANGUAGES, LETTER_HEIGHT, STYLES, club_form
from scoresheet.errors import NoGridError
from scoresheet.forms.geometry import CIRCLED_RESULTS
from scoresheet.printing import print_sheets
from scoresheet.reading.page import PageReading
from scoresheet.reading.scanner import scan_page
from scoresheet.recognition.header import Header, read_header, with_result_in_grid
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.files import load_page
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.identify import identify
from scoresheet.scanning.page import Page
from training.fill import BlankSheet
from training.hands import Hands
from training.photo import photograph

TAGS = ("Round", "Board", "Date", "Result")
PHOTOS = {
    "01": ("7", "17", "2023.07.30", "0-1"),
    "02": ("1", "42", None, "1-0"),
    "03": ("3", None, "2024.11.03", "1/2-1/2"),
    "04": (None, None, None, "0-1"),
    "06": ("1", "18", "2024.08.15", "1-0"),
    "08": ("1", "34", None, "1-0"),
    "09": ("9", "1", "2024.07.30", "1-0"),
    "11": (None, "7", "2022.03.27", "1/2-1/2"),
    "22": (None, None, None, "1-0"),
    "24": (None, None, None, "0-1"),
    "28": (None, None, None, "1-0"),
    "30": ("1", "1", None, "1-0"),
}
"""What the sheets of dev/photos show of TAGS, model-labelled. The other photos show none of them."""
LISTED_PLAYERS = 100
SPANS = {"Round": (1, 10), "Board": (1, 60), "WhiteElo": (1000, 2700)}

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


def club_forms(hands: Hands, reader: Reader, count: int, rng: Generator) -> Tallies:
    """A fifth of the fields are left empty, and half of the results are written across the grid."""
    tallies: Tallies = defaultdict(Counter)
    for number in range(count):
        language, style = LANGUAGES[number % len(LANGUAGES)], STYLES[number % len(STYLES)]
        hand, day, month = hands.pick(rng), rng.integers(13, 29), rng.integers(1, 13)
        date = str(rng.choice([f"{day}.{month}.2025", f"{day}/{month:02}/25", f"{day}-{month}-25"]))
        written = {tag: str(rng.integers(*span)) for tag, span in SPANS.items()}
        written |= {"Date": date, "Result": str(rng.choice(CIRCLED_RESULTS))}
        written = {tag: text for tag, text in written.items() if rng.random() > 0.2}
        ink = {tag: hand.write(text, LETTER_HEIGHT, rng) for tag, text in written.items()}
        if "Result" in ink and rng.random() < 0.5:
            del ink["Result"]
            ink["Across"] = hand.write(written["Result"], LETTER_HEIGHT * rng.uniform(1, 3), rng)
        page, grid = club_form(ink, language, style, rng)
        header = foreign_header(page, grid, ["e4"] * 20, reader)
        truth = written | ({"Date": f"2025.{month:02}.{day}"} if "Date" in written else {})
        tally(tallies, header, {tag: truth.get(tag) for tag in (*TAGS, "WhiteElo")})
    return tallies


def real_forms(data: Path, reader: Reader, cache: Path) -> Tallies:
    """Each page's grid and cells are found once, and kept in `cache`."""
    cases = map(json.loads, (data / "dev" / "cases.jsonl").read_text(encoding="utf-8").splitlines())
    shown = {
        case["images"][0]: case["header"] | ({} if case["result"] == "*" else {"Result": case["result"]})
        for case in cases
        if case["set"] == "wild"
    }
    shown |= {f"photos/{name}.jpg": dict(zip(TAGS, values, strict=True)) for name, values in PHOTOS.items()}
    tallies: Tallies = defaultdict(Counter)
    seconds = []
    cache.mkdir(parents=True, exist_ok=True)
    for name, truth in shown.items():
        page, kept = load_page(data / "dev" / name, 0), cache / name.replace("/", "-")
        with suppress(NoGridError):
            if not kept.exists():
                kept.write_bytes(scan_page(page).to_bytes())
            found, start = PageReading.from_bytes(kept.read_bytes()), time.process_time()
            header = foreign_header(page, found.grid, found.evidence.readings, reader)
            seconds.append(time.process_time() - start)
            tally(tallies, header, {tag: truth.get(tag) for tag in TAGS})
            print(f"{name}: {dict(header.tags)}, guesses {dict(header.guesses)}")
    print(f"{len(seconds)} forms: median {statistics.median(seconds):.2f} s of CPU, most {max(seconds):.2f}")
    return tallies


def foreign_header(page: Page, grid: Grid, readings: Sequence[str], reader: Reader) -> Header:
    flat = flatten(page.grey)
    return with_result_in_grid(read_header(page, flat, grid, None, reader), flat, grid, readings, reader)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--only", choices=("own", "rendered", "real"))
    parser.add_argument("--sheets", type=int, default=68)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, default=Path("build/header-pages"))
    options = parser.parse_args()
    reader, hands = Reader(), Hands(options.data, held_out=True)
    parts: dict[str, Callable[[Generator], Tallies]] = {
        "own": partial(own_sheets, hands, reader, options.sheets),
        "rendered": partial(club_forms, hands, reader, options.sheets),
        "real": lambda _: real_forms(options.data, reader, options.cache),
    }
    for part in [options.only] if options.only else parts:
        for tag, counts in parts[part](np.random.default_rng(options.seed)).items():
            print(f"{part}, {tag}: {', '.join(f'{count} {kind}' for kind, count in sorted(counts.items()))}")


if __name__ == "__main__":
    main()
