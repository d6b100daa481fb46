"""Every question of the hardest sheets, answered truly and timed: `python -m benchmarks.answers DATA`."""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.reading import dev_cases, marked, tesseract_pass
from scoresheet.archive.public import Archive
from scoresheet.games.record import GameRecord

HARDEST = str.split(
    "hcs-013_1 hcs-098_1 photo-01 photo-04 photo-06 photo-08 photo-09 wild-00 wild-20 wild-26 wild-29 wild-58"
)


def next_answer(case: dict[str, Any], record: GameRecord) -> int | None:
    """The first question's ply, or that of a wrong move before it, which shows on the board."""
    asked = [one.ply or len(record.moves) + 1 for one in record.findings if one.topic in ("move", "break")]
    wrong = (
        move.ply
        for move, true in zip(record.moves, case["moves"], strict=False)
        if move.move.rstrip("+#") != true.rstrip("+#")
        and move.move not in case.get("also", {}).get(str(move.ply), ())
    )
    return min([*asked, *wrong]) if asked and min(asked) <= len(case["moves"]) else None


def answer_all(archive: Archive, case: dict[str, Any]) -> list[float]:
    """The seconds that each answer took, in an archive of one game."""
    record, seconds = archive.record(1), []
    while ply := next_answer(case, record):
        start, is_skipped = (
            time.perf_counter(),
            any((one.kind, one.ply) == ("skipped", ply) for one in record.findings),
        )
        record = archive.correct(1, ply, case["moves"][ply - 1], action="skipped" if is_skipped else "move")
        seconds.append(time.perf_counter() - start)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("ids", nargs="*", default=HARDEST)
    parser.add_argument("--cache", type=Path, default=Path("build/answers"), help="keeps the sheets as read")
    options, every = parser.parse_args(), []
    for case in (case for case in dev_cases(options.data) if case["id"] in options.ids):
        if not (read := options.cache / case["id"]).exists():
            Archive(read, create=True).ingest([options.data / "dev" / image for image in case["images"]])
        with tempfile.TemporaryDirectory() as scratch:
            # Nothing of the game is in memory, and nothing is searched between the answers.
            archive = Archive(shutil.copytree(read, Path(scratch, "archive")))
            every += (seconds := answer_all(archive, case))
            wrong = marked(case, archive.record(1)).wrong
        print(
            f"{case['id']}: {len(seconds)} answers, slowest {max(seconds, default=0):.2f} s, {wrong} wrong",
            flush=True,
        )
    bare = tesseract_pass(options.data)
    for name, taken in (("median", statistics.median(every)), ("slowest", max(every))):
        print(f"{name} of {len(every)}: {taken:.2f} s, {taken / bare:.2f} Tesseract passes of {bare:.2f} s")


if __name__ == "__main__":
    main()
