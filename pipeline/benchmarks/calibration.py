"""Fit the weights that turn a move's share of the search into its confidence, after the reader changes.

python -m benchmarks.calibration DATA
"""

from __future__ import annotations

import argparse
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.correction import scanned
from benchmarks.marking import mark
from scoresheet.correction import Correction, confidence
from scoresheet.correction.line import votes
from scoresheet.correction.matching import Doubles
from scoresheet.errors import ScoresheetError
from scoresheet.games import get_game

SETS = ("hcs-single", "hcs-pair", "flatbed", "photos", "openings")
RIDGE = 0.3


def fit(signs: Doubles, right: Doubles) -> Doubles:
    """Logistic regression by Newton's method."""
    weights = np.zeros(signs.shape[1])
    for _ in range(30):
        said = 1 / (1 + np.exp(-signs @ weights))
        curvature = (signs.T * said * (1 - said)) @ signs + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, signs.T @ (right - said) - RIDGE * weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, signs, right = parser.parse_args().data, [], []
    for case in (case for name in SETS for case in scanned(data, name)):
        with suppress(ScoresheetError):
            correction = Correction(get_game("chess"), case.pages)
            judged, line = mark(case, correction.search()).right, correction.line()
            signs.append(confidence.signs(line, votes(line))[: len(judged)])
            right += judged
    weights = fit(np.vstack(signs), np.array(right, np.float64)).round(2).tolist()
    print("WEIGHTS =", dict(zip(confidence.WEIGHTS, weights, strict=True)))


if __name__ == "__main__":
    main()
