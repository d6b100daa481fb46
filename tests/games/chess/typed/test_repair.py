import pytest

from scoresheet.errors import MoveError
from scoresheet.reading.typed import convert

RUY = "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Ba4 Nf6 5.O-O Be7 6.Re1 b5 7.Bb3 d6"


def repair(text):
    (record,) = convert(text, repair=True)
    return record, [move.ply for move in record.moves if move.flagged]


@pytest.mark.parametrize(
    ("text", "ply"),
    [
        (RUY.replace("Bb5", "Bb6"), 5),
        (RUY.replace("Nf3", "Bf3"), 3),
        (RUY.replace("Bb5", "Bb6").translate(str.maketrans("NBR", "♘♗♖")), 5),
        (RUY.replace("Bb5", "Bb6").translate(str.maketrans("NBR", "SLT")), 5),
    ],
)
def test_a_slip_is_mended_and_flagged(text, ply):
    record, flagged = repair(text)
    assert record.text("san") == convert(RUY)[0].text("san")
    assert flagged == [ply]


def test_a_move_typed_twice_is_played_once_and_flagged_with_the_next():
    record, flagged = repair(RUY.replace("Nf6", "Nf6 Nf6"))
    assert (record.text("san"), flagged) == (convert(RUY)[0].text("san"), [8, 9])


def test_a_missing_move_is_filled_in_and_flagged():
    record, flagged = repair(RUY.replace(" Be7", ""))
    assert (len(record.moves), flagged) == (14, [10])


def test_an_undecidable_move_is_flagged_with_its_rival():
    record, flagged = repair("1.d4 d5 2.Nf3 Nf6 3.Nd2 e6")
    assert flagged == [5]
    assert {record.moves[4].move, record.moves[4].alternatives[0].move} == {"Nbd2", "Nfd2"}


def test_annotations_follow_their_moves():
    record, _ = repair('[White "Player A"]\n' + RUY.replace("Bb5", "Bb6! {Spanish} (3.Bc4) (3.Qh8)") + " 1-0")
    move = record.moves[4]
    assert (move.nags, move.comments, move.variations[0][0].move) == ((1,), ("Spanish", "3.Qh8"), "Bc4")
    assert record.tags == {"White": "Player A", "Result": "1-0"}


def test_a_legal_game_is_left_as_it_is():
    assert convert(RUY, repair=True) == convert(RUY)


def test_a_choice_of_language_is_not_made_silently():
    assert "2.Be2 in Czech" in repair("1.e4 e5 2.Se2")[0].warnings[0]


@pytest.mark.parametrize("text", ["1.Qh5 Qh4 2.Ra5 Ra4", '[FEN "4k3/8/8/8/8/8/8/4K3 w - - 0 1"]\n1.Ke3'])
def test_what_cannot_be_mended_is_still_refused(text):
    with pytest.raises(MoveError, match="is illegal; correct it, as"):
        convert(text, repair=True)
