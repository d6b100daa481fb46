import pytest

from scoresheet import convert
from scoresheet.correction import correct
from scoresheet.errors import InputError, OptionError
from scoresheet.evidence import evidence_from_text
from scoresheet.games import check_start, game_of, get_game

CHESS = get_game("chess")
SHUFFLED = "nbrkbrqn/pppppppp/8/8/8/8/PPPPPPPP/NBRKBRQN w KQkq - 0 1"
SHUFFLED_GAME = "f4 d5 c3 Nb6 e4 Bb5 d3 f6 Ng3 dxe4 Qd4+ Qd5 Nxe4 Qxd4 cxd4 Nd5 Bd2 b6 O-O O-O Bc2 c6"
ADJOURNED = "8/5pk1/6p1/R7/5P2/r5P1/6K1/8 b - - 3 41"
ADJOURNED_GAME = "Rb3 Kh3 Rb1 Ra7 Kf6 Ra6+ Kf5 Ra5+ Ke4 Ra7"


def test_chess960_is_recognised_by_its_castling_rights():
    (record,) = convert(f'[FEN "{SHUFFLED}"]\n{SHUFFLED_GAME}')
    assert f'[FEN "{SHUFFLED}"]\n[SetUp "1"]\n[Variant "Chess960"]' in record.pgn()
    assert not record.warnings


def test_castling_rights_that_nobody_brought_up_to_date_go_with_a_warning():
    (record,) = convert('[FEN "r5k1/8/8/8/8/8/8/R2K3R w KQkq - 0 30"]\n30. Kd2')
    assert "Variant" not in record.pgn()
    assert "castling rights" in record.warnings[0]


@pytest.mark.parametrize("name", ["0", "BBQNNRKR", "bbqnnrkr"])
def test_a_chess960_start_may_be_named_by_its_number_or_its_back_rank(name):
    fen = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"
    assert CHESS.starting_from({"FEN": name}).start_tags == {"Variant": "Chess960", "FEN": fen}


@pytest.mark.parametrize("name", ["960", "BQBNNRKR", "RRKBBQNN", "-1"])
def test_a_name_of_no_chess960_start_is_refused(name):
    with pytest.raises(InputError, match="is not a position"):
        CHESS.starting_from({"FEN": name})


def test_the_usual_position_gives_the_usual_game():
    assert CHESS.starting_from({"FEN": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"}) is CHESS


def test_only_chess_is_read_from_a_set_up_position():
    with pytest.raises(OptionError, match="cannot start from a set-up position"):
        check_start(get_game("othello"), {"FEN": SHUFFLED})


def test_a_sheet_of_chess960_is_searched_from_its_start():
    record = correct(CHESS.starting_from({"FEN": SHUFFLED}), [evidence_from_text(SHUFFLED_GAME.split())])
    assert [move.move for move in record.moves if not move.flagged] == SHUFFLED_GAME.split()
    assert record.tags == {"Variant": "Chess960", "FEN": SHUFFLED}


@pytest.mark.parametrize("before", [[""], ["..."], [], [""] * 21])
def test_black_may_move_first_in_any_row(before):
    game = CHESS.starting_from({"FEN": ADJOURNED})
    record = correct(game, [evidence_from_text([*before, *ADJOURNED_GAME.split(), "resigns"])])
    assert [move.move for move in record.moves] == ADJOURNED_GAME.split()
    assert "41... Rb3 42. Kh3" in record.pgn(plain=True)
    assert record.tags["Result"] == "1-0"
    assert game_of(record) is game


def test_moves_are_labelled_by_the_numbers_of_the_position():
    game = CHESS.starting_from({"FEN": ADJOURNED})
    assert (game.label(1), game.label(2), game.ply("43b")) == ("41b", "42w", 5)
    with pytest.raises(OptionError, match="starts at 41b"):
        game.ply("41w")


def test_a_typed_game_is_repaired_from_its_start():
    text = f'[FEN "{ADJOURNED}"]\n41... {ADJOURNED_GAME.replace("Kf6", "Kf5")}'
    (record,) = convert(text, repair=True)
    assert [move.move for move in record.moves] == ADJOURNED_GAME.split()
    assert record.moves[4].flagged
