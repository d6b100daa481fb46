import io
import os
import re
import shutil
import subprocess

import chess.pgn
import pytest

from scoresheet.games.record import Alternative, GameRecord, Move, games_file
from scoresheet.reading.typed import convert

ANNOTATED = """[Annotator "Player C"]
[white "A \\"quoted\\" \\\\ name"]
[Event "An "unescaped" one"]
[Result "*"]

{Before.} 1.e4! {King's pawn.} (1.d4 d5 ({Or} 1...Nf6 $1 2.c4) 2.c4 -- 3.cxd5) 1...e5 (=)
2.Nf3 Nc6 (2.f4) ; to the end of the line
3.Bb5 (time trouble) 1:0
"""
EXPORTED = """[Event "An \\"unescaped\\" one"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \\"quoted\\" \\\\ name"]
[Black "?"]
[Result "1-0"]
[Annotator "Player C"]

{ Before. } 1. e4 $1 { King's pawn. } ( 1. d4 d5 ( { Or } 1... Nf6 $1 2. c4 )
2. c4 { 2... -- 3. cxd5 } ) 1... e5 { draw offer } 2. Nf3 ( 2. f4 ) 2... Nc6
{ to the end of the line } 3. Bb5 { time trouble } 1-0
"""
DOUBTED = GameRecord(
    "chess",
    "en",
    (
        Move(1, "e4", 0.6, flagged=True, alternatives=(Alternative("c4", 0.4),), note="smudged}"),
        Move(2, "e5", draw_offer=True, comments=("mine",)),
    ),
    tags={"White": 'x"]\n[Black "y', "Odd name!": "1"},
    complete=False,
)


def movetext(record, **options):
    return " ".join(record.pgn(**options).split("\n\n")[1].split())


def lines_of(text):
    games, stream = [], io.StringIO(text)
    while game := chess.pgn.read_game(stream):
        assert not game.errors
        games.append(game.accept(chess.pgn.StringExporter(headers=False, comments=False)).rpartition(" ")[0])
    return [[word for word in game.split() if not word.endswith(".")] for game in games]


def test_a_loose_pgn_becomes_export_format_and_keeps_its_annotations():
    assert convert(ANNOTATED)[0].pgn() == EXPORTED


def test_export_format_converts_to_itself():
    assert convert(EXPORTED)[0].pgn() == EXPORTED


def test_doubts_and_draw_offers_are_comments_that_plain_leaves_out():
    assert movetext(DOUBTED).startswith(
        "1. e4 { doubtful (60%): smudged); or c4 } 1... e5 { draw offer } { mine } { incomplete"
    )
    assert movetext(DOUBTED, plain=True) == "1. e4 e5 { mine } *"


def test_a_tag_value_cannot_become_another_tag():
    tags = convert(DOUBTED.pgn())[0].tags
    assert (tags["White"], tags["Black"], tags["Oddname"]) == ('x"] [Black "y', "?", "1")


def test_lines_stay_under_80_columns_and_none_starts_like_an_escape():
    (record,) = convert("1.e4 {" + "%word " * 60 + "x" * 200 + "} e5")
    lines = record.pgn().splitlines()
    assert max(map(len, lines)) < 80
    assert not any(line.startswith("%") for line in lines)
    assert "".join(lines).count("x") == 200


@pytest.mark.parametrize(
    ("tag", "moves", "result", "warned"),
    [
        ("*", "1.e4 0-1", "0-1", False),
        ("1-0", "1.e4 *", "1-0", False),
        ("½-½", "1.e4", "1/2-1/2", False),
        ("1-0", "1.e4 0-1", "1-0", True),
        ("1-0", "1.f3 e5 2.g4 Qh4 1-0", "0-1", True),
    ],
)
def test_tag_and_movetext_end_with_the_same_result(tag, moves, result, warned):
    (record,) = convert(f'[Result "{tag}"]\n{moves}')
    assert f'[Result "{result}"]' in record.pgn()
    assert record.pgn().endswith(f" {result}\n")
    assert bool(record.warnings) == warned


def test_a_set_up_position_keeps_its_numbers():
    (record,) = convert('[FEN "4k3/8/8/8/8/8/4p3/K7 b - - 0 50"]\n50... e1D+ 51. Kb2')
    assert '[FEN "4k3/8/8/8/8/8/4p3/K7 b - - 0 50"]\n[SetUp "1"]' in record.pgn()
    assert movetext(record) == "50... e1=Q+ 51. Kb2 *"


def test_tags_after_the_roster_are_in_ascii_order_and_set_up_needs_a_fen():
    (record,) = convert('[WhiteElo "1"]\n[SetUp "1"]\n[EventDate "?"]\n[ECO "B00"]\n1. e4')
    assert re.findall(r"\[(\w+)", record.pgn())[7:] == ["ECO", "EventDate", "WhiteElo"]


def test_black_keeps_its_move_number_after_a_glyph():
    assert movetext(convert("1. e4! e5")[0]) == "1. e4 $1 1... e5 *"


def test_a_variation_that_opens_with_a_null_move_becomes_a_comment():
    assert movetext(convert("1. e4 e5 (1... -- 2. d4) 2. Nf3")[0]) == "1. e4 e5 { 1... -- 2. d4 } 2. Nf3 *"


def test_a_team_board_is_a_whole_number_under_its_match():
    text = convert('[Round "3"]\n[Board "1.2"]\n1. e4')[0].pgn()
    assert all(tag in text for tag in ('[Round "3.1"]', '[Board "2"]', '[Table "1"]'))


@pytest.mark.parametrize("data", ["[%evp 0" + ",-30" * 40 + "]", "https://example.org/" + "a" * 80])
def test_a_long_command_or_link_stays_whole(data):
    assert data in convert(f"{{see {data}}} 1. e4")[0].pgn()


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("G/90;+30", 'TimeControl "5400+30"'),
        ("60+0", 'TimeControl "60+0"'),
        ("G/30;d5", 'WrittenTimeControl "G/30;d5"'),
    ],
)
def test_a_time_control_is_in_pgns_form_or_kept_apart(written, tag):
    assert f"[{tag}]" in convert(f'[TimeControl "{written}"]\n1. e4')[0].pgn()


def test_two_files_of_games_can_be_joined():
    first, second = (games_file(convert(moves)) for moves in ("1. e4 1-0", "1. d4 0-1"))
    assert first + second == games_file(convert("1. e4 1-0\n1. d4 0-1"))
    assert games_file(convert("1. e4 1-0"), "san") == "e4\n"


def test_pgn_extract_accepts_our_output(tmp_path):
    program = shutil.which("pgn-extract", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not program:
        pytest.skip("needs the pgn-extract program")
    texts = [ANNOTATED, "1.a4 b5 2.ab a6 3.ba Bb7 4.ab Nc6 5.ba8Q e5 6.h4 e4 7.d4 ed e.p. ½", "f3 e5 g4 Dh4"]
    records = [DOUBTED, *(convert(text)[0] for text in texts)]
    (tmp_path / "games.pgn").write_text("\n".join(record.pgn() for record in records), encoding="utf-8")
    done = subprocess.run(
        [program, "-s", "--quiet", "games.pgn"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert [game.text("san") for game in convert(done.stdout)] == [game.text("san") for game in records]


def test_real_pgn_files_convert_with_their_moves_unchanged(data):
    paths = sorted((data / "formats" / "pgn").glob("*.pgn"))
    assert paths
    for path in paths:
        written = "\n".join(record.pgn() for record in convert(path))
        # python-chess needs an empty line before each game, and takes any other for the end of one.
        original = re.sub(r"\n+", "\n", path.read_text(encoding="utf-8-sig"))
        original = re.sub(r'(?<!"\])\n\[', "\n\n[", original)
        assert lines_of(written) == lines_of(original), path.name
        assert max(map(len, written.splitlines())) < 80
