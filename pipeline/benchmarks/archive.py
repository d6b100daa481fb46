"""The archive's figures: `python -m benchmarks.archive FIGURE DATA`."""

import argparse
import json
import lzma
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scoresheet.archive.editing.tags import tag_games
from scoresheet.archive.public import Archive
from scoresheet.archive.store.sources import all_sources
from scoresheet.errors import BlankPageError
from scoresheet.reading.scanner import scan_page
from scoresheet.scanning.files import load_page

_SCORESHEET = [sys.executable, "-m", "scoresheet"]


def real_sheets(data: Path) -> dict[Path, str]:
    """The HCS and flatbed images, each with the name of its game."""
    images = [*data.glob("dev/hcs/*.jpg"), *data.glob("dev/flatbed/*.jpg")]
    return {image: f"{image.parent.name}/{image.stem.partition('_')[0]}" for image in sorted(images)}


def corpus_games(data: Path) -> list[list[str]]:
    """The moves of each game of the chess corpus."""
    with lzma.open(data / "games" / "chess.tsv.xz", "rt") as file:
        return [line.rstrip("\n").split("\t")[-1].split() for line in file]


def compare_groups(folder: Path, truth: Mapping[str, str]) -> str:
    """How many games came out with exactly their pages. `truth` gives the game of each page's file name."""
    with Archive(folder).open() as db:
        found = {page.name: page.game for page in all_sources(db)}

    def groups(game_of: Mapping[str, object]) -> set[frozenset[str]]:
        pages: dict[object, set[str]] = {}
        for name, game in game_of.items():
            pages.setdefault(game or name, set()).add(name)
        return set(map(frozenset, pages.values()))

    wanted, got = groups(truth), groups(found)
    mixed = sum(len({truth[name] for name in group}) > 1 for group in got)
    wrong = sorted(truth[min(group)] for group in wanted - got)[:8]
    return f"{len(wanted & got)} of {len(wanted)} games are exact; {mixed} groups mix games; wrong: {wrong}"


def measured(*arguments: object) -> str:
    """Run a command. Memory is the highest sum of its processes' resident sizes, as Linux reports them."""
    start, before, peak = time.perf_counter(), os.times(), 0
    with subprocess.Popen([str(argument) for argument in arguments]) as process:
        while process.poll() is None:
            peak = max(peak, _resident_kb(process.pid))
            time.sleep(0.25)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return f"{time.perf_counter() - start:.0f} s, {cpu:.0f} s of CPU, {peak / 1024:.0f} MB"


def _resident_kb(pid: int) -> int:
    try:
        children = [
            int(n) for file in Path(f"/proc/{pid}/task").glob("*/children") for n in file.read_text().split()
        ]
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4 + sum(map(_resident_kb, children))
    except OSError:
        return 0


def _ingest(work: Path, sheets: Iterable[tuple[bytes, str]]) -> None:
    rng, truth = random.Random(1), {}
    (work / "scans").mkdir(exist_ok=True)
    for content, game in sheets:
        name = f"{rng.getrandbits(48):012x}.jpg"
        (work / "scans" / name).write_bytes(content)
        truth[name] = game
    (work / "truth.json").write_text(json.dumps(truth))
    shutil.rmtree(work / "archive", ignore_errors=True)
    print(
        f"{len(truth)} sheets:",
        measured(*_SCORESHEET, "ingest", work / "archive", work / "scans", "--jobs", 2),
    )
    print(compare_groups(work / "archive", truth))


def grouping(data: Path, work: Path) -> None:
    """The 59 real images, under random names."""
    _ingest(work, ((image.read_bytes(), game) for image, game in real_sheets(data).items()))


def evening(data: Path, work: Path) -> None:
    """200 real photographs: those above, and HCS sheets from the training set, so only time counts."""
    training = {
        image: f"train/{image.stem.partition('_')[0]}" for image in sorted(data.glob("train/hcs/*.jpg"))
    }
    sheets = list((real_sheets(data) | training).items())[:200]
    _ingest(work, ((image.read_bytes(), game) for image, game in sheets))


def duplex(data: Path, work: Path, most: int = 200) -> None:
    """The flatbed sheets with a blank back each, against bare Tesseract over the fronts, on two cores."""
    fronts, rng = sorted(data.glob("dev/flatbed/*.jpg"))[:most], np.random.default_rng(0)
    shutil.rmtree(work / "archive", ignore_errors=True)
    (work / "duplex").mkdir(exist_ok=True)
    for front in fronts:
        width, height = Image.open(shutil.copy(front, work / "duplex")).size
        grain = Image.fromarray(rng.normal(243, 3, (height, width)).clip(0, 255).astype(np.uint8))
        grain.convert("RGB").save(work / "duplex" / f"{front.stem}-back.jpg", quality=85)
    start = time.process_time()
    for back in (work / "duplex").glob("*-back.jpg"):
        with suppress(BlankPageError):
            scan_page(load_page(back))
    print(f"a blank back: {(time.process_time() - start) / len(fronts):.3f} s of CPU")

    def timed(jobs: int, commands: Iterable[list[object]]) -> NDArray[np.float64]:
        run = partial(
            subprocess.run, check=True, capture_output=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"}
        )
        start = np.array([time.perf_counter(), sum(os.times()[2:4])])
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(run, (list(map(str, command)) for command in commands)))
        return np.asarray([time.perf_counter(), sum(os.times()[2:4])] - start, float)

    bare = timed(2, (["tesseract", front, "-"] for front in fronts))
    ours = timed(1, [[*_SCORESHEET, "ingest", work / "archive", work / "duplex", "--jobs", 2]])
    for name, one, other in zip(("wall", "CPU"), ours, bare, strict=True):
        print(f"{name}: ingest {one:.1f} s, Tesseract {other:.1f} s, ratio {one / other:.2f}")


def scaling(data: Path, work: Path, fewer: int = 200) -> None:
    """Grouping and storing simulated sheets whose evidence is already there, and ten times as many."""
    for sheets in (fewer, 10 * fewer):
        command = (
            sys.executable,
            "-m",
            "benchmarks.archive_scaling",
            data,
            work / f"archive-{sheets}",
            sheets,
        )
        print(f"{sheets} sheets, simulating them included:", measured(*command))


def listing(data: Path, work: Path) -> None:
    """The whole `scoresheet list` command on 10,000 games."""
    folder = _typed_event(data, work / "listed", 10_000).folder
    for options in ([], ["--player", "player 12"], ["--json"]):
        start, before = time.perf_counter(), sum(os.times()[2:4])
        run = subprocess.run([*_SCORESHEET, "list", str(folder), *options], capture_output=True, check=True)
        spent = f"{time.perf_counter() - start:.2f} s, {sum(os.times()[2:4]) - before:.2f} s of CPU"
        print(" ".join(["list", *options]) + f": {run.stderr.decode().strip()} in {spent}")


def event(data: Path, work: Path) -> None:
    """Tags and pairings for rounds of 250 boards whose games are in, with twice as many each time."""
    from scoresheet.review.views.overview import overview

    for games in (500, 1000, 2000, 5000):
        archive, pairings = _typed_event(data, work / f"event-{games}", games), work / "pairings.csv"
        ids = [game.id for game in archive.games()]
        with _timed(f"{games} games: tagging"):
            archive.edit(tag_games, ids, {"Site": "Hall"})
        for step, word in (("pairings", "Player"), ("respelling every name", "Playér")):
            rows = (f"{n // 250 + 1},{n % 250 + 1},{word} W{n},{word} B{n}" for n in range(games))
            pairings.write_text("\n".join(["Round,Board,White,Black", *rows]), "utf-8")
            with _timed(f"{games} games: {step}"):
                archive.ingest(pairings=pairings)
        with _timed(f"{games} games: the page's list of one round"), archive.open() as db:
            overview(db, "", None, "", None)


@contextmanager
def _timed(title: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{title} {time.perf_counter() - wall:.2f} s, {time.process_time() - cpu:.2f} s of CPU", flush=True)


def _typed_event(data: Path, folder: Path, games: int) -> Archive:
    played = (moves for moves in corpus_games(data) if len(moves) > 60)
    texts = [
        f'[Round "{n // 250 + 1}.{n % 250 + 1}"]\n[White "Player W{n}"]\n[Black "Player B{n}"]\n\n'
        f"{' '.join(moves[:60])} 1-0"
        for n, moves in zip(range(games), played, strict=False)
    ]
    shutil.rmtree(folder, ignore_errors=True)
    archive = Archive(folder, create=True)
    for start in range(0, games, 250):
        (path := folder.with_name(f"{start}.pgn")).write_text("\n\n".join(texts[start : start + 250]))
        archive.ingest(path)
    return archive


def main() -> None:
    figures = {figure.__name__: figure for figure in (grouping, evening, duplex, listing, event)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=[*figures, "scaling"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, help="keep the archives in this folder")
    parser.add_argument(
        "--sheets", type=int, default=200, help="the smaller number for `scaling`; the most for `duplex`"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = options.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        if options.figure in ("scaling", "duplex"):
            (scaling if options.figure == "scaling" else duplex)(options.data, work, options.sheets)
        else:
            figures[options.figure](options.data, work)


if __name__ == "__main__":
    main()
