import random

import pytest

from scoresheet.errors import InputError, LimitError, MoveError, NoMovesError
from scoresheet.games.record import GameRecord, Move
from scoresheet.games.xiangqi.game import GAME
from scoresheet.games.xiangqi.rules import from_fen, iccs, step_named
from scoresheet.games.xiangqi.spelling import meanings, spell
from scoresheet.reading.typed import convert
from training.game_priors import corpus

OPENING = "h2e2 h9g7 h0g2 i9h9"
TWO_CANNONS = "1. C2=5 H8+7 2. C5+4 S1+1 3. C8=5 S9+1"
THREE_SOLDIERS = "3k5/9/2P6/2P6/2P6/9/9/9/9/4K4 w"
TWO_FILES = "3k5/9/2P3P2/2P3P2/9/9/9/9/9/4K4 w"
FIVE_BLACK = "3k5/9/9/9/9/2p6/2p6/2p6/2p6/2p2K3 b"


def read(text, **options):
    return [
        " ".join(move.move for move in record.moves) for record in convert(text, game="xiangqi", **options)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1. C2=5 H8+7 2. H2+3 R9=8",
        "1.C2.5 n8+7 2.N2+3 r9.8",
        "1) C2 = 5, H8 + 7; 2) H2 + 3, R9 = 8",
        "(1) C2=5 H8+7 (2) H2+3 R9=8 Red resigns",
        "红胜\n炮二平五 马8进7 马二进三 车9平8",
        "1. H2-E2 H9-G7 2. H0-G2 I9-H9",
        "h2e2h9g7h0g2i9h9",
        "Ch2e2 Nh9g7 Nh0-g2 Ri9-h9",
        "h3e3 h10g8 h1g3 i10h10",
        "1. 炮二平五 馬８進７\r\n2. 馬二進三 車９平８\r\n",
        "１．炮二平五　马８进７　２．马二进三　车９平８",
        "1、砲二平五，傌8進7；2、傌二進三，俥9平8。",
        "炮二平五马8进7马二进三车9平8",
        "1 炮 二 平 五 马 8 进 7\n2 马 二 进 三 车 9 平 8",
        "包2平5 马八进七 H2+3 i9h9",
        "某某杯 第3轮\n1. 炮二平五 马8进7\n2. 马二进三 车9平8\n(完)",
    ],
)
def test_every_notation_gives_the_same_game(text):
    assert read(text) == [OPENING]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("炮二平五 马８进７ 马二进三 车９平８", "gbk"),
        ("炮二平五 馬８進７ 馬二進三 車９平８", "gbk"),
        ("炮二平五 馬８進７ 馬二進三 車９平８", "big5"),
        ("1. 炮二平五 馬8進7 2. 馬二進三 車9平8", "big5"),
        ('[Event "x"]\n炮二平五 馬8進7 馬二進三 車9平8', "big5"),
        ("炮二平五 马8进7 马二进三 车9平8", "utf-16"),
    ],
)
def test_the_encoding_is_found_from_the_moves(text, encoding):
    assert read(text.encode(encoding)) == [OPENING]


@pytest.mark.parametrize("text", ["+C-2", "C+-2", "前炮退二", "炮前退2", "C5-2"])
def test_the_front_one_of_two_has_several_names(text):
    assert read(f"{TWO_CANNONS} 4. {text}")[0].endswith("e6e4")


@pytest.mark.parametrize(
    ("fen", "move", "wxf", "chinese", "others"),
    [
        (THREE_SOLDIERS, "c6b6", "27=8", "中兵平八", ["=P=8", "S==8", "Pb.8", "二兵平八", "中七平八"]),
        (THREE_SOLDIERS, "c5d5", "37=6", "后兵平六", ["-P=6", "後兵平六"]),
        (TWO_FILES, "c7b7", "17=8", "三兵平八", ["+7=8", "前七平八", "前兵七平八", "前兵平八", "Pc=8"]),
        (TWO_FILES, "g6f6", "23=4", "二兵平四", ["-3=4", "后三平四"]),
        (FIVE_BLACK, "c3b3", "43=2", "四卒平２", ["pd.2"]),
    ],
)
def test_several_soldiers_on_a_file_are_told_apart(fen, move, wxf, chinese, others):
    position, step = from_fen(fen), step_named(move)
    assert (spell(position.board, step, "wxf"), spell(position.board, step, "chinese")) == (wxf, chinese)
    for text in (wxf, chinese, *others):
        assert read(f'[FEN "{fen}"]\n1. {text}') == [move]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. H2+4", r"1\.H2\+4 is illegal"),
        ("1. C2=5 H8+7 2. H2+3 X9=8", r"2\.\.\.X9=8 is not a move"),
        ("炮二平五\n马8进\n马二进三", "1...马8进 is not a move"),
        (f"{TWO_CANNONS} 4. C5=4", r"4\.C5=4 is ambiguous: \+C=4 or -C=4"),
        ("h3e3 h10g8 h1g3 i10i1", "2...i10i1 is illegal"),
        ("1. C2=5 1-0\n1. C2=5 (1. H2+4) *", "game 2, 1.H2"),
    ],
)
def test_a_wrong_move_is_refused_by_number_and_text(text, message):
    with pytest.raises(MoveError, match=message):
        read(text)


def test_text_that_is_no_game_is_refused():
    with pytest.raises(NoMovesError):
        read("Nothing was played today.")
    with pytest.raises(InputError, match="FEN"):
        read('[FEN "8/8 w"] 1. C2=5')
    with pytest.raises(InputError, match="never closed"):
        read("1. C2=5 (1. E3+5 H8+7 2. H2+3")
    with pytest.raises(LimitError, match="nest deeper"):
        read("C2=5 (" * 200)


def test_pgn_has_the_tags_that_xiangqi_programs_expect():
    (record,) = convert('[Black "黑方"]\n[Format "WXF"]\n1. C2=5 H8+7 红胜', game="xiangqi")
    assert record.text("chinese") == (
        '[Game "Chinese Chess"]\n[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[Red "?"]\n'
        '[Black "黑方"]\n[Result "1-0"]\n[Format "Chinese"]\n\n1. 炮二平五 马８进７ 1-0\n'
    )
    assert record.pgn().endswith('[Format "ICCS"]\n\n1. H2-E2 H9-G7 1-0\n')


def test_comments_marks_and_variations_are_kept_in_the_new_notation():
    text = '[Event "x"]\n{开局，常见} 1. 炮二平五! (1. 兵七进一 {a} 卒7进1) 马8进7 (=) ; b\n2. 马二进三 *'
    movetext = convert(text, game="xiangqi")[0].text("wxf").partition("\n\n")[2]
    assert " ".join(movetext.split()) == (
        "{ 开局，常见 } 1. C2=5 $1 ( 1. S7+1 { a } 1... S7+1 ) 1... H8+7 { draw offer } { b } 2. H2+3 *"
    )


def test_games_are_parted_by_tags_results_or_numbering():
    assert read('1. C2=5 1-0 E3+5 0-1\n[Event "x"]\n1. S7+1 S7+1\n1. H2+3') == [
        "h2e2",
        "g0e2",
        "c3c4 g6g5",
        "h0g2",
    ]


def test_mate_decides_the_result():
    (record,) = convert('[FEN "3k5/9/9/9/9/9/9/9/R8/4K4 w"]\n[Result "*"]\n1. R9=6', game="xiangqi")
    assert record.tags["Result"] == "1-0"


@pytest.mark.parametrize("format", GAME.formats)
def test_random_games_come_back_from_each_format(format):
    rng, moves = random.Random(format), []
    while len(moves) < 150 and (legal := GAME.legal_moves(moves)):
        moves.append(rng.choice(legal))
    record = GameRecord("xiangqi", "iccs", tuple(Move(*each) for each in enumerate(moves, 1)))
    assert read(record.text(format)) == [" ".join(moves)]


@pytest.mark.parametrize("fen", [THREE_SOLDIERS, TWO_FILES, FIVE_BLACK])
@pytest.mark.parametrize("notation", ["wxf", "traditional"])
def test_every_spelling_means_one_move(fen, notation):
    position = from_fen(fen)
    for step in position.moves():
        assert meanings(position, spell(position.board, step, notation)) == [step], iccs(step)


def test_master_games_go_from_chinese_to_their_iccs(data):
    for _, (_, moves, chinese) in zip(range(30), corpus(data, "xiangqi"), strict=False):
        assert read(" ".join(chinese)) == [" ".join(moves)]


@pytest.mark.parametrize(
    "text",
    [
        "C2=5 H8+7 H2+3 R9=8 R1=2 H2+4 S7+1 S7+1 R2+6 C8=9",
        "炮二平五 馬8進7 馬二進三 車9平8 車一平二 馬2進4 兵七進一 卒7進1 車二進六 炮8平9",
    ],
)
def test_repair_mends_and_flags_an_impossible_move(text):
    (record,) = convert(text, game="xiangqi", repair=True)
    assert [move.move for move in record.moves][4:7] == ["i0h0", "b9c7", "c3c4"]
    assert [move.ply for move in record.moves if move.flagged] == [6]
