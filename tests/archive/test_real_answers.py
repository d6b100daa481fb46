"""Answers on the hardest real sheets."""

import pytest

from benchmarks.answers import answer_all
from benchmarks.reading import dev_cases, marked
from reviewing import reviewing
from scoresheet import Archive
from scoresheet.errors import MoveError
from written import moves_of


@pytest.fixture
def sheet(data, folder):
    """`sheet(id)` is an archive with that one game, and its case."""

    def ingest(id):
        case = next(case for case in dev_cases(data) if case["id"] == id)
        (archive := Archive(folder, create=True)).ingest([data / "dev" / image for image in case["images"]])
        return archive, case

    return ingest


def test_true_answers_leave_no_wrong_move_unasked(sheet):
    archive, case = sheet("hcs-013_1")
    asked = len(answer_all(archive, case))
    assert marked(case, archive.record(1)).wrong == 0 and asked < len(case["moves"]) / 2


def test_a_deletion_takes_effect_or_is_refused_with_the_reason(sheet):
    archive, _ = sheet("wild-00")
    before = archive.record(1)
    try:
        assert moves_of(archive.correct(1, "26b", action="delete")) != moves_of(before)
    except MoveError as error:
        assert "26b" in str(error) and archive.record(1) == before


def test_answers_that_are_a_skipped_pair_change_no_clear_move_and_are_asked_about(sheet):
    archive, case = sheet("hcs-098_1")
    for at, move in (("9w", "Qd3"), ("9b", "Qc8"), ("10w", "Ne5")):
        record = archive.correct(1, at, move)
    assert moves_of(record)[9] == "O-O" and not record.moves[9].flagged
    (skipped,) = (one for one in record.findings if one.kind == "skipped")
    assert (skipped.ply, skipped.parameters["moves"]) == (17, ("Qd3", "Qc8"))
    record = archive.correct(1, skipped.ply, action="skipped")
    assert moves_of(record)[:26] == case["moves"][:26]


def test_a_game_that_was_ended_keeps_its_last_cells_when_an_earlier_move_changes(sheet):
    archive, case = sheet("wild-05")
    archive.correct(1, "41w", action="end")
    assert moves_of(archive.correct(1, "17w", "Nb4"))[-2:] == case["moves"][78:80]


def test_a_longer_search_changes_nothing_by_itself(sheet):
    archive, case = sheet("photo-04")
    with reviewing(archive.folder) as reviewer:
        ply = next(move.ply for move in archive.record(1).moves if move.flagged)
        game = reviewer.answer(reviewer.game(1), "move", ply, case["moves"][ply - 1])
        assert reviewer.change(game, "reread")["text"] == game["text"]
