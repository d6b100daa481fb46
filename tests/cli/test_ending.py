"""`read` says truly why a game may go on, and a person can say that it does not."""

import pytest

import stacks
from stacks import SPANISH, WON, picture

OPENING = SPANISH[:20]


@pytest.fixture
def read(command, monkeypatch, tmp_path):
    stacks.replace_models(monkeypatch)
    return lambda sheet, *options: command("read", stacks.write(tmp_path / "a.png", sheet), *options)


def test_a_full_sheet_may_go_on_whatever_its_header_says(read):
    run = read(picture(OPENING, rows=10, tags=WON))
    assert "incomplete" in run.out and "a page may be missing" in run.err and "no result" not in run.err
    assert "--fix 11w=end" in run.err


@pytest.mark.parametrize("word", [("--tag", "Result=0-1"), ("--fix", "11w=end")])
def test_a_person_closes_it_with_the_result_or_the_end(read, word):
    run = read(picture(OPENING, rows=10), *word)
    assert "incomplete" not in run.out and "20 plies read, 0 in doubt; the game is ready" in run.err


def test_a_result_does_not_hide_moves_that_are_left_over(read):
    sheet = picture([*OPENING, *["Qa8", "Qh1"] * 6])
    assert "incomplete" in read(sheet, "--tag", "Result=0-1").out
    assert "20 plies read, 0 in doubt; the game is ready" in read(sheet, "--fix", "11w=end").err


@pytest.mark.parametrize("fixes", [["1w=end"], ["5w=end", "6w=Nf3"], ["30w=end"]])
def test_an_end_that_cannot_be_is_refused(read, fixes):
    assert read(picture(OPENING), *(f"--fix={fix}" for fix in fixes)).code in (2, 7)
