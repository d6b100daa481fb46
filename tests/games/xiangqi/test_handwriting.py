import pytest

from scoresheet.correction import correct
from scoresheet.evidence import evidence_from_text
from scoresheet.games.xiangqi.game import GAME
from scoresheet.games.xiangqi.spelling import plain_form

MOVES = ["h2e2", "h9g7", "e2e6", "a6a5", "b2e2", "i6i5", "e6e4", "b9c7", "b0c2", "a9b9", "a0b0", "i9h9"]


def page(language, source="sheet"):
    return evidence_from_text([plain_form(text) for text in GAME.spell(MOVES, language)], source)


@pytest.mark.parametrize("language", ["wxf", "iccs", "iccs10", "chinese"])
def test_the_notation_of_a_sheet_is_found_from_its_cells(language):
    record = correct(GAME, [page(language)])
    assert ([move.move for move in record.moves], record.language) == (MOVES, language)
    assert not any(move.flagged for move in record.moves)


def test_two_copies_may_be_in_different_notations():
    record = correct(GAME, [page("chinese", "red"), page("wxf", "black")])
    assert ([move.move for move in record.moves], len(record.copies)) == (MOVES, 2)


@pytest.mark.parametrize("text", ["h7h8", "H7-H8", "C8-1", "炮8退1"])
def test_a_fix_may_be_in_any_notation(text):
    assert correct(GAME, [page("wxf")], fixes={12: text}).moves[11].move == "h7h8"


def test_traditional_is_read_as_chinese():
    assert [move.move for move in correct(GAME, [page("chinese")], language="traditional").moves] == MOVES
