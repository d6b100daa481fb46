import json
import random

import pytest

from scoresheet.errors import InputError, MoveError, NoMovesError, OptionError
from scoresheet.games.othello.game import GAME
from scoresheet.games.record import GameRecord, Move
from scoresheet.reading.typed import convert

BLACK_PASSES = "d3 c3 b3 b2 f5 a3 a1 c1 e3"


def read(text, **options):
    return [
        " ".join(move.move for move in record.moves) for record in convert(text, game="othello", **options)
    ]


def random_game(seed):
    rng, moves = random.Random(seed), []
    while legal := GAME.legal_moves(moves):
        moves.append(rng.choice(legal))
    return moves


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3c4",
        "F5D6C3D3C4",
        "F5d6C3d3C4",
        "f5-d6-c3-d3-c4",
        "1. f5 2. d6 3. c3 4. d3 5. c4",
        "1.f5 d6\r\n2.c3 d3\r\n3.c4\r\n",
        "1f52d63c34d35c4",
        "[f5, d6]; (c3/d3). {c4}",
        "f5d6\nc3d3\nc4",
        "ｆ５ｄ６ｃ３ｄ３ｃ４",
        "黒f5白d6黒c3白d3黒c4",
        "B: f5 W: d6 Black c3 White d3 B c4",
        "Club evening, table B2, game1\n\nf5 d6 c3 d3 c4",
    ],
)
def test_every_form_of_transcript_gives_the_same_game(text):
    assert read(text) == ["f5 d6 c3 d3 c4"]


@pytest.mark.parametrize("word", [" pass ", "PASS", " -- ", " 9. Pass 10. ", "pa", " (ps) ", ""])
def test_a_pass_may_be_written_or_not(word):
    assert read(f"d3c3b3b2f5a3a1c1{word}e3") == [BLACK_PASSES]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f5d6c3a1", "move 4, a1, is illegal: it turns no disc for White"),
        ("f5 d6 f5", "move 3, f5, is illegal: the square is taken"),
        ("f5 d6 i9 d3", "move 3, i9, is not a square"),
        ("f5 d6 c33", "move 3, c33, is not a square"),
        ("f5 d6 cc3 d3", "move 3, cc3, is not a square"),
        ("e6f4e3f6g5d6e7f5c5a1", "move 10, a1, is illegal: the game is over"),
        ("f5d6c3\nf5f6e6a1", "game 2, move 4, a1"),
    ],
)
def test_a_wrong_move_is_refused_by_number(text, message):
    with pytest.raises(MoveError, match=message):
        read(text)


def test_prose_holds_no_game():
    with pytest.raises(NoMovesError):
        read("Nothing was played today.")


def test_each_line_that_starts_afresh_is_a_game():
    assert read("f5d6c3d3\nf5f6e6\n\nc4e3f6") == ["f5 d6 c3 d3", "f5 f6 e6", "c4 e3 f6"]


@pytest.mark.parametrize("format", GAME.formats)
def test_games_come_back_from_each_format(format):
    games = [random_game(seed) for seed in range(4)] + [BLACK_PASSES.split()]
    records = [
        GameRecord("othello", "en", tuple(Move(*each) for each in enumerate(moves, 1))) for moves in games
    ]
    assert read("\n".join(record.text(format) for record in records)) == [" ".join(moves) for moves in games]


def test_capitals_and_ggf_follow_the_colours_through_a_pass():
    (record,) = convert(BLACK_PASSES, game="othello")
    assert record.text("capitals") == "D3c3B3b2F5a3A1c1e3\n"
    assert record.text("ggf").endswith("B[A1]W[C1]B[PA]W[E3];)\n")


def test_tags_and_the_count_survive_ggf():
    (record,) = convert('[Black "Player [A]"]\n[Date "2024.03.15"]\ne6f4e3f6g5d6e7f5c5', game="othello")
    assert "PB[Player (A)]" in record.text("ggf")
    assert "RE[+64.000]" in record.text("ggf")
    (back,) = convert(record.text("ggf"), game="othello")
    assert back.tags == {"Black": "Player (A)", "Date": "2024.03.15", "Result": "64-0"}


def test_a_servers_ggf_is_read_without_its_clocks_and_scores():
    (record,) = convert("(;GM[Othello]DT[1071519843]RB[2197.72]B[d3//0.01]W[c5/-1.2/0.01];)", game="othello")
    assert record.text("compact") == "d3c5\n"
    assert record.tags == {"Date": "2003.12.15", "BlackElo": "2197"}


def test_ggf_from_another_start_is_refused():
    with pytest.raises(InputError, match="another board"):
        read("(;GM[Othello]TY[10]BO[10 ---- *]B[f5];)")


def test_the_board_beats_a_written_count_with_a_warning():
    (record,) = convert("e6f4e3f6g5d6e7f5c5 13-0", game="othello")
    assert record.tags["Result"] == "64-0"
    assert "13-0" in record.warnings[0]


def test_an_unfinished_game_keeps_its_written_count():
    assert '[Result "20-44"]' in convert("f5d6c3 20:44", game="othello")[0].text()
    assert '[Result "*"]' in convert("f5d6c3", game="othello")[0].text()


@pytest.mark.parametrize("text", ["f5d6c3", "c4e3f6", "e6f4c3", "d3c5f6"])
def test_normalize_turns_a_game_to_start_at_f5(text, command, tmp_path):
    (tmp_path / "game.txt").write_text(text)
    options = ["--game", "othello", "--normalize", "--to", "compact", "--json", tmp_path / "game.json"]
    assert command("convert", tmp_path / "game.txt", *options).out == "f5d6c3\n"
    assert json.loads((tmp_path / "game.json").read_text())["moves"][0]["move"] == "f5"


def test_normalize_is_refused_for_chess():
    with pytest.raises(OptionError, match="normalize"):
        convert("1. e4", normalize=True)


def test_repair_mends_and_flags_a_mistyped_square():
    moves = random_game(5)
    typed = [*moves[:20], moves[20][0] + "9", *moves[21:]]
    (record,) = convert(" ".join(typed), game="othello", repair=True)
    assert [move.move for move in record.moves] == moves
    assert [move.ply for move in record.moves if move.flagged] == [21]


def test_a_ply_is_labelled_by_its_number():
    assert GAME.ply(GAME.label(23)) == 23
    with pytest.raises(OptionError):
        GAME.ply("23w")
