"""The whole `scoresheet read` command on real sheets: python -m benchmarks.reading DATA [SET...]

The command gets the images and nothing else. Seconds are the median and the longest wall time, and MB the
largest peak.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image, ImageOps

from benchmarks.marking import Case, Marked, mark, rates
from scoresheet.evidence import Evidence
from scoresheet.games.record import GameRecord

CHANGES: dict[str, Callable[[Image.Image, Path], object]] = {
    "saved-again": lambda image, path: image.save(path, "JPEG", quality=80),
    "turned-1": lambda image, path: image.rotate(1, Image.Resampling.BICUBIC, True, fillcolor="white").save(
        path, "JPEG", quality=95
    ),
    "scaled": lambda image, path: ImageOps.scale(image, 0.85).save(path, "JPEG", quality=95),
    "turned-90": lambda image, path: image.rotate(90, expand=True).save(path, "JPEG", quality=95),
    "turned-180": lambda image, path: image.rotate(180).save(path, "JPEG", quality=95),
    "halved": lambda image, path: image.reduce(2).save(path, "JPEG", quality=95),
    "heic": lambda image, path: image.save(path, "HEIF", enc_params={"preset": "ultrafast"}),
    "pdf": lambda image, path: image.save(path, "PDF"),
}
VARIANTS = (None, "saved-again", "turned-1", "scaled")
"""A hard sheet can turn on one pixel, so the mean over these carries over to other sheets better."""


@dataclass(frozen=True)
class Run:
    marked: Marked
    failed: bool
    seconds: float
    megabytes: float


def dev_cases(data: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (data / "dev/cases.jsonl").read_text(encoding="utf-8").splitlines()]


def dev_case(case: dict[str, Any], pages: Sequence[Evidence] = ()) -> Case:
    also = {int(ply): moves for ply, moves in case.get("also", {}).items()}
    return Case(pages, case["moves"], case["complete"], also)


def marked(case: dict[str, Any], record: GameRecord | None) -> Marked:
    return mark(dev_case(case), record)


def tesseract_pass(data: Path) -> float:
    """The seconds that Tesseract takes over a flatbed sheet, on one thread. It is the unit of speed."""

    def timed(image: Path) -> float:
        start, one_thread = time.perf_counter(), os.environ | {"OMP_THREAD_LIMIT": "1"}
        subprocess.run(["tesseract", image, "-"], capture_output=True, check=True, env=one_thread)
        return time.perf_counter() - start

    return statistics.median(map(timed, sorted(data.glob("dev/flatbed/*.jpg"))[:5]))


def _run(case: dict[str, Any], images: Sequence[Path], engine: str) -> Run:
    command = [
        sys.executable,
        "-m",
        "scoresheet",
        "read",
        *map(str, images),
        "--engine",
        engine,
        "--json",
        "-",
    ]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        report = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds, record = (
        time.perf_counter() - start,
        None if status else GameRecord.from_dict(json.loads(report)),
    )
    return Run(marked(case, record), bool(status), seconds, usage.ru_maxrss / 1024)


def _changed(path: Path, change: str, folder: Path) -> Path:
    with Image.open(path) as image:
        CHANGES[change](ImageOps.exif_transpose(image).convert("RGB"), folder / path.stem)
    return folder / path.stem


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reading", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--engine", default="handwriting")
    parser.add_argument("--change", choices=CHANGES, help="save each image again like this first")
    parser.add_argument("--variants", action="store_true", help="take the mean over harmless changes")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth case of a set")
    options = parser.parse_args()
    pillow_heif.register_heif_opener()
    cases = dev_cases(options.data)
    print(f"A Tesseract pass takes {tesseract_pass(options.data):.2f} s.")
    print("| Set | Cases | Accuracy | Perfect | Flagged | Silent | Failed | Seconds | Longest | MB |")
    for name in options.sets or sorted({case["set"] for case in cases}):
        runs = []
        chosen = [case for case in cases if case["set"] == name][:: options.every]
        for case, change in product(chosen, VARIANTS if options.variants else [options.change]):
            images = [options.data / "dev" / image for image in case["images"]]
            with tempfile.TemporaryDirectory() as folder:
                if change:
                    images = [_changed(image, change, Path(folder)) for image in images]
                runs.append(_run(case, images, options.engine))
        shares = " | ".join(f"{rate:.1%}" for rate in rates([run.marked for run in runs]))
        seconds, peak = [run.seconds for run in runs], max(run.megabytes for run in runs)
        cost = f"{statistics.median(seconds):.1f} | {max(seconds):.1f} | {peak:.0f}"
        print(f"| {name} | {len(runs)} | {shares} | {sum(run.failed for run in runs)} | {cost} |", flush=True)


if __name__ == "__main__":
    main()
