import pytest

from scoresheet.errors import MoveError, OptionError
from scoresheet.games import get_game
from scoresheet.games.protocol import BoardMove
from scoresheet.reading.typed import convert

CHESS = get_game("chess")
OPEN = ["e4", "e5"]


def test_plies_and_their_labels_correspond():
    assert [CHESS.label(ply) for ply in (1, 2, 45)] == ["1w", "1b", "23w"]
    assert [CHESS.ply(label) for label in ("1w", " 1B", "23.w")] == [1, 2, 45]


@pytest.mark.parametrize("label", ["", "w", "23", "0w", "-1w", "23x", "²w"])
def test_a_label_that_names_no_move_is_refused(label):
    with pytest.raises(OptionError, match="like 23w"):
        CHESS.ply(label)


@pytest.mark.parametrize(
    ("text", "language", "san"),
    [
        ("Nf3", "de", "Nf3"),
        ("Sf3!", "de", "Nf3"),
        (" 2. nf3 ", None, "Nf3"),
        ("g1f3", None, "Nf3"),
        ("bc4", None, "Bc4"),
        ("Pf3", "nl", "Nf3"),
        ("Re2", "fr", "Ke2"),
    ],
)
def test_one_move_is_read_in_english_or_the_language_of_the_sheet(text, language, san):
    assert CHESS.parse_move(OPEN, text, language) == san


@pytest.mark.parametrize("text", ["Nf4", "--", "hello", "Nf3 Nc6", "Bb4", ""])
def test_one_move_that_is_not_legal_is_refused_by_its_text(text):
    with pytest.raises(MoveError, match=f"2.{text}" if text else "missing"):
        CHESS.parse_move(OPEN, text)


def test_one_ambiguous_move_is_refused_with_its_choices():
    with pytest.raises(MoveError, match=r"3\.Nd2 is ambiguous: Nbd2 or Nfd2"):
        CHESS.parse_move(["d4", "d5", "Nf3", "Nf6"], "Nd2")


def test_only_mate_and_stalemate_decide_the_result():
    assert CHESS.result(["f3", "e5", "g4", "Qh4#"]) == "0-1"
    assert CHESS.result(["Nf3", "Nf6", "Ng1", "Ng8"] * 5) is None
    assert convert('[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"]\nQf7')[0].tags["Result"] == "1/2-1/2"


def test_the_board_view_places_the_squares_of_every_legal_move():
    assert CHESS.board_set().squares["a1"] == (0, 7 / 8, 1 / 8, 1 / 8)
    assert BoardMove("Nf3", "g1", "f3") in CHESS.board_moves(OPEN)


def test_a_game_is_written_in_each_format():
    (record,) = convert("1.e4 e5 2.Nf3 Nc6 3.Bb5 Nf6 (=) 4.O-O 1/2")
    assert record.text("san") == "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O\n"
    assert record.text("UCI") == "e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1\n"
    assert record.text("fide") == "1. e4 e5\n2. Nf3 Nc6\n3. Bb5 Nf6 (=)\n4. 0-0\n1/2-1/2\n"


def test_chess960_castles_by_its_own_rules():
    text = '[Variant "Chess960"]\n[FEN "rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1"]\n1. 0-0 b8a8'
    assert convert(text)[0].text("san") == "O-O O-O-O\n"
