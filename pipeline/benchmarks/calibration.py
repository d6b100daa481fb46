"""Fit the weights that turn a move's share of the search into its confidence, after the reader changes.

python -m benchmarks.calibration DATA
"""

import argparse
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.correction import scanned, with_gap
from benchmarks.marking import mark
from scoresheet.correction import Correction, confidence
from scoresheet.correction.best_path import move_posteriors
from scoresheet.correction.matching import Doubles
from scoresheet.errors import ScoresheetError
from scoresheet.games import get_game

SETS = ("hcs-single", "hcs-pair", "flatbed", "photos", "openings")
GAP_WEIGHT = 0.3
"""Sheets with rows taken out show what a lost game looks like, but real ones are rarer."""
RIDGE = 0.1


def fit(signs: Doubles, shares: Doubles, right: Doubles, weight: Doubles) -> Doubles:
    """Fisher scoring for: a move is right with its share's chance, if the search is on track."""
    terms = np.array(list(confidence.ON_TRACK.values()))
    for _ in range(80):
        on_track = 1 / (1 + np.exp(-signs @ terms))
        said, slopes = shares * on_track, signs.T * (1 - on_track)
        curvature = (slopes * weight * said / (1 - said)) @ slopes.T + RIDGE * np.eye(len(terms))
        terms += (
            np.linalg.solve(curvature, slopes @ (weight * (right - said) / (1 - said)) - RIDGE * terms) / 2
        )
    return terms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    cases = [case for name in SETS for case in scanned(parser.parse_args().data, name)]
    gaps = [with_gap(case, n) for n, case in enumerate(cases[::4]) if len(case.moves) >= 55]
    rows = []
    for case, weight in [(case, 1.0) for case in cases] + [(case, GAP_WEIGHT) for case in gaps]:
        with suppress(ScoresheetError):
            correction = Correction(get_game("chess"), case.pages)
            right, path = mark(case, correction.search()).right, correction.path()
            each = zip(confidence.signs(path), confidence.shares(move_posteriors(path)), right, strict=False)
            rows += [(*row, weight) for row in each]
    terms = fit(*map(np.array, zip(*rows, strict=True))).round(2).tolist()
    print("ON_TRACK =", dict(zip(confidence.ON_TRACK, terms, strict=True)))


if __name__ == "__main__":
    main()
