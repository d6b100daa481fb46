import pytest

from scoresheet.correction import correct
from scoresheet.evidence import evidence_from_text
from scoresheet.games import get_game
from scoresheet.games.results import handwritten_result, worded_result
from scoresheet.reading.typed import convert

MOVES = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"]


@pytest.mark.parametrize("first_to_move", [True, False, None])
@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Black resigns", "1-0"),
        ("and White resigned.", "0-1"),
        ("Schwarz gewinnt", "0-1"),
        ("Red wins", "1-0"),
        ("红先负", "0-1"),
        ("黑方认输", "1-0"),
        ("draw agreed", "1/2-1/2"),
        ("先和", "1/2-1/2"),
        ("wins", None),
        ("Result", None),
    ],
)
def test_words_that_name_a_side_or_a_draw_do_not_depend_on_the_turn(text, result, first_to_move):
    assert worded_result(text, first_to_move) == result


def test_a_loss_that_names_no_side_is_that_of_the_side_to_move():
    assert [worded_result("resigns", turn) for turn in (True, False, None)] == ["0-1", "1-0", None]
    assert worded_result("and resigns", True) is None


@pytest.mark.parametrize(
    ("text", "result"),
    [("Blackresiqns", "1-0"), ("Resgns", "0-1"), ("Result:1-O", "1-0"), ("Resnlt", None), ("l/2", "1/2-1/2")],
)
def test_a_result_on_a_sheet_may_be_partly_misread(text, result):
    assert handwritten_result(text, first_to_move=True) == result


@pytest.mark.parametrize("words", ["Black resigns", "White resigns", "resigns", "White wins", "draw"])
def test_a_sheet_and_typed_text_agree_on_a_result_in_words(words):
    sheet = correct(get_game("chess"), [evidence_from_text([*MOVES, words], "sheet")])
    assert sheet.tags["Result"] == convert(" ".join([*MOVES, words]))[0].tags["Result"]


def test_the_word_result_on_a_sheet_is_no_resignation():
    assert "Result" not in correct(get_game("chess"), [evidence_from_text([*MOVES, "Result"], "sheet")]).tags
