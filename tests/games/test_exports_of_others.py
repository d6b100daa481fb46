"""Games as other programs, boards and forums write them."""

import pytest

from scoresheet.errors import MoveError
from scoresheet.reading.typed import convert


def read(text, **options):
    """Each game's moves and tags."""
    return [
        (" ".join(move.move for move in game.moves), game.to_dict()["tags"])
        for game in convert(text, **options)
    ]


CASTLES_NEXT = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5"


@pytest.mark.parametrize(
    "result", ["0-0", "0-1/2", "1/2-0", "1-1/2", "½-0", "+/-", "-/+", "+:-", "--+", "1F-0F"]
)
@pytest.mark.parametrize("moves", ["", CASTLES_NEXT])
def test_a_result_that_pgn_lacks_is_no_move_and_no_draw(result, moves):
    first, second = convert(f'[Event "A"]\n[Result "{result}"]\n\n{moves} {result}\n\n[Event "B"]\n1. d4 1-0')
    tags = first.to_dict()["tags"]
    assert (len(first.moves), tags["Result"], tags["WrittenResult"]) == (6 * bool(moves), "*", result)
    assert not any(move.nags for move in first.moves)
    assert second.text("san") == "d4\n"


def test_an_odd_result_is_kept_where_only_the_moves_or_only_the_tag_have_it():
    assert read("1. e4 e5 0-1/2")[0][1]["WrittenResult"] == "0-1/2"
    ((_, tags),) = read('[Result "+/-"]\n1-0')
    assert (tags["Result"], tags["WrittenResult"]) == ("1-0", "+/-")


@pytest.mark.parametrize(
    "text", [f"{CASTLES_NEXT} 4. 0-0 0-0", f'[Result "0-0"]\n{CASTLES_NEXT} 4. O-O O-O 0-0']
)
def test_castling_at_the_end_is_still_played(text):
    assert read(text)[0][0].endswith("Bc5 O-O O-O")


def test_repair_drops_the_kings_by_which_an_electronic_board_signals_the_result():
    text = "1. e4 e5 2. Ke2 Ke7 3. Kd3 Kd6 4. Kc3 Kc6 5. Kd4 Kd5 1/2-1/2"
    with pytest.raises(MoveError, match="electronic board"):
        convert(text)
    (record,) = convert(text, repair=True)
    assert record.moves[-1].move == "Kc6" and "Kd4 Kd5" in record.warnings[0]


@pytest.mark.parametrize(
    "wrapper", ["[pgn]\n{}\n[/pgn]", "[PGN height=400]{}[/PGN]", "```pgn\n{}\n```", "<pre>{}</pre>"]
)
def test_a_forums_wrapper_leaves_no_trace(wrapper):
    game = '[White "Player A"]\n\n1. e4 e5 1-0'
    assert convert(wrapper.format(game)) == convert(game)


@pytest.mark.parametrize("remark", ["; oh no :-{", ";{", "; (really", "; a [b {c} {d"])
def test_nothing_opens_in_a_semicolon_comment(remark):
    assert read(f'[Event "x"]\n\n1. e4 e5 {remark}\n2. Nf3 {{good}} Nc6 *')[0][0] == "e4 e5 Nf3 Nc6"


@pytest.mark.parametrize("words", ["draw declined", "draw?", "White wins a pawn", "draw", "Black lost time"])
def test_words_in_the_middle_of_a_game_are_no_result(words):
    ((moves, tags),) = read(f"1. e4 e5\n2. Nf3 Nc6 {words}\n3. Bb5 a6")
    assert (moves, tags["Result"]) == ("e4 e5 Nf3 Nc6 Bb5 a6", "*")


def test_moves_after_a_result_on_its_line_are_a_comment_with_a_warning():
    (record,) = convert("1. e4 e5 2. Nf3 Black resigns because of 2... Nc6")
    assert len(record.moves) == 3 and "kept as a comment" in record.warnings[0]


def test_labelled_lines_are_tags_in_othello_too():
    ((moves, tags),) = read("Black: Player A\nWhite: Player B\nf5d6", game="othello")
    assert (moves, tags["Black"], tags["White"]) == ("f5 d6", "Player A", "Player B")


def test_a_declined_draw_is_an_offer_wherever_it_stands():
    (record,) = convert("1. e4 e5 draw declined 2. Nf3 Nc6 draw offer refused")
    assert [move.draw_offer for move in record.moves] == [False, True, False, True]
    assert "Result" not in record.tags


def test_a_tag_that_stands_twice_splits_no_game():
    text = '[Event "A"]\n[Date "2026.??.??"]\n[Black "B"]\n[Date "2026.0.0"]\n[White "W"]\n\n1. f5 d6 *'
    (record,) = convert(text, game="othello")
    assert (record.tags["Event"], record.tags["White"], record.warnings) == ("A", "W", ())
    assert "'1' is left out" in convert('[Event "A"]\n[Round "1"]\n[Round "2"]\n1. e4')[0].warnings[0]


WXF = """FORMAT  WXF
RED     Player A ; 1500 ;;
BLACK   Player B ; 1450 ;;
RESULT  0-1
DATE    2026-04-02 19:00:00
START{
 1. C2.5 h8+7 }END
"""
LABELLED = """布局: C00 中炮对屏风马
红方：Player A
黑方: Player B
来源: 网站
结果: 黑胜
日期: 2026.04.02

1. 炮二平五 马８进７
"""
FROM_CHESS = (
    '[Variant "xiangqi"]\n[Date "2026.04.02"]\n[White "Player A"]\n[Black "Player B"]\n\n1. h2e2 h9g7 0-1\n'
)


@pytest.mark.parametrize("text", [WXF, LABELLED, FROM_CHESS])
def test_xiangqi_headers_of_any_kind_are_tags(text):
    games = read(text * 2, game="xiangqi")
    assert [(moves, *map(tags.get, ("Red", "Black", "Result", "Date"))) for moves, tags in games] == [
        ("h2e2 h9g7", "Player A", "Player B", "0-1", "2026.04.02")
    ] * 2


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (WXF, "xiangqi"),
        (FROM_CHESS, "xiangqi"),
        ('[Game "Chinese Chess"]\n1. H2-E2', "xiangqi"),
        ("(;GM[Othello]B[f5];)", "othello"),
        ('[Black "A"]\n[White "B"]\n[Result "33-31"]\n1. f5', "othello"),
        ('[Event "Xiangqi and chess"]\n1. e4', "chess"),
    ],
)
def test_a_file_that_names_its_game_needs_no_option(text, game):
    assert convert(text.encode("utf-16"))[0].game == game


@pytest.mark.parametrize(
    ("margin", "result"), [("-64.000:r", "0-64"), ("+64.000:t", "64-0"), ("+0.5", "1-0")]
)
def test_an_awarded_othello_game_has_its_winner(margin, result):
    assert read(f"(;GM[Othello]RE[{margin}]B[f5]W[d6];)")[0][1]["Result"] == result


@pytest.mark.parametrize(
    "text",
    [
        "f5 d6 c3 d3 ; or c4 here",
        "f5 d6 c3 (not c4) d3",
        "f5d6c3d3 [c4 is better]",
        "f5d6c3d3 -- or c4 here",
        "f5d6 // c4\nc3d3",
        "f5; d6; c3; d3",
    ],
)
def test_a_square_in_an_othello_comment_is_not_played(text):
    assert read(text, game="othello")[0][0] == "f5 d6 c3 d3"
