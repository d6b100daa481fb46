"""A floor under the figures of docs/benchmarks.md, on a sample of each set."""

import pytest

import scoresheet
from benchmarks.marking import rates
from benchmarks.reading import dev_cases, marked
from scoresheet.errors import NoMovesError


@pytest.mark.parametrize(
    ("name", "every", "least_accuracy", "most_silent"),
    [
        ("hcs-pair", 3, 0.98, 0.005),
        ("hcs-single", 3, 0.947, 0.02),
        ("flatbed", 3, 0.98, 0.005),
        ("openings", 3, 0.975, 0.01),
        ("photos", 3, 0.965, 0.005),
        ("wild", 2, 0.96, 0.005),
    ],
)
def test_real_handwriting_is_read(data, name, every, least_accuracy, most_silent):
    cases = [case for case in dev_cases(data) if case["set"] == name][::every]
    records = [scoresheet.read([data / "dev" / image for image in case["images"]]) for case in cases]
    accuracy, _, _, silent = rates(list(map(marked, cases, records)))
    assert accuracy >= least_accuracy
    assert silent <= most_silent


def test_real_blank_sheets_give_no_game(data):
    blanks = sorted((data / "train" / "hcs-blank").glob("*.jpg"))
    assert blanks
    for path in blanks:
        with pytest.raises(NoMovesError, match=path.name):
            scoresheet.read(path)
