import random
import re

import pytest

from scoresheet.games import get_game
from scoresheet.games.xiangqi.spelling import simplified
from stacks import ENGLISH, MATE, QUIET, SPANISH, games_in, groups_in, picture

PAIRINGS = """Round,Board,White,WhiteElo,Result,Black
1,1,Player A,2100,1-0,Player B
1,2,Player C,1900,,Player D
1,3,Player E,1700,,Player F
1,4,Player G,1500,+ - -,Player H
"""


@pytest.fixture
def pairings(tmp_path):
    path = tmp_path / "pairings.csv"
    path.write_text(PAIRINGS)
    return path


def printed(board):
    return {"Round": "1", "Board": str(board), "White": f"White {board}", "Black": f"Black {board}"}


@pytest.mark.parametrize("seed", range(1, 3))
def test_copies_and_rescans_in_any_order_come_out_as_their_games(ingest, folder, seed):
    german = [move.translate(str.maketrans("NBRQ", "SLTD")) for move in SPANISH]
    pages = {
        "mate1": picture(MATE),
        "mate1again": picture(MATE, rescan=1),
        "mate2": picture(MATE, hand=1),
        "mate2again": picture(MATE, hand=1, rescan=1),
        "spanish1": picture(SPANISH),
        "spanish2": picture(german[:12] + german[14:24], hand=1),
        "english": picture(ENGLISH),
    }
    ingest(**dict(random.Random(seed).sample(list(pages.items()), len(pages))))
    found = {pages[0][:4]: (moves, len(pages)) for _, moves, pages in games_in(folder)}
    assert found == {"mate": (MATE, 4), "span": (SPANISH, 2), "engl": (ENGLISH, 1)}


def test_othello_copies_in_capitals_and_in_small_letters_are_one_game(ingest, command, folder):
    moves = re.findall("..", "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7c5b4e8")
    ingest("--game", "othello", a=picture(moves), b=picture([move.upper() for move in moves], hand=1))
    assert [game[1:] for game in games_in(folder)] == [(moves, ["a.png", "b.png"])]
    assert command("list", folder).out.split()[-2] == "24"


def test_xiangqi_copies_in_chinese_and_in_wxf_are_one_game(ingest, folder):
    moves = re.findall("....", "h2e2h9g7h0g2i9h9i0h0b9c7c3c4g6g5h0h6h7i7h6g6i7i8b2d2c7e8a0a1i8g8")
    chinese, wxf = (get_game("xiangqi").spell(moves, notation) for notation in ("chinese", "wxf"))
    ingest("--game", "xiangqi", a=picture(list(map(simplified, chinese))), b=picture(wxf, hand=1))
    assert [game[1:] for game in games_in(folder)] == [(moves, ["a.png", "b.png"])]


def test_games_that_share_a_long_opening_stay_apart(ingest, folder):
    other = [*QUIET[:12], "Qc2", "c5", "O-O-O", "Qa5", "Kb1", "h6", "h4", "dxc4"]
    ingest(a=picture(QUIET), b=picture(other, hand=1))
    assert groups_in(folder) == [["a.png"], ["b.png"]]


def test_a_short_game_is_not_taken_for_part_of_a_longer_one(ingest, folder):
    ingest(
        **{
            f"{name}{hand}": picture(moves, hand=hand)
            for name, moves in (("a", QUIET[:14]), ("b", QUIET))
            for hand in (0, 1)
        }
    )
    assert groups_in(folder) == [["a0.png", "a1.png"], ["b0.png", "b1.png"]]


@pytest.mark.parametrize("late", ["1", "2"])
def test_second_pages_join_the_game_that_they_continue(ingest, folder, late):
    pages = {
        f"{name}{hand}-{number}": picture(moves[start : start + 16], hand=hand, rows=8)
        for name, moves, hands in (("a", SPANISH, (0, 1)), ("b", ENGLISH, (0,)))
        for hand in hands
        for number, start in ((2, 16), (1, 0))
    }
    ingest(**{name: page for name, page in pages.items() if name[-1] != late})
    ingest(**pages)
    assert sorted((moves, len(pages)) for _, moves, pages in games_in(folder)) == [(ENGLISH, 2), (SPANISH, 4)]


def test_a_third_page_follows_the_second(ingest, folder):
    ingest(**{f"p{start}": picture(SPANISH[start : start + 10], rows=5) for start in (20, 0, 10)})
    assert [moves for _, moves, _ in games_in(folder)] == [SPANISH]


def test_our_code_groups_pages_whatever_their_moves(ingest, folder):
    ingest(
        a=picture(QUIET, code=printed(1)),
        b=picture(QUIET, code=printed(2), hand=2),
        c=picture(QUIET[:4], code=printed(1), hand=1),
        unused=picture([], code=printed(2), page=2),
    )
    found = [(entry.board, entry.first, pages) for entry, _, pages in games_in(folder)]
    assert found == [("1", "White 1", ["a.png", "c.png"]), ("2", "White 2", ["b.png"])]


def test_a_copy_whose_code_cannot_be_read_joins_by_its_moves(ingest, folder):
    ingest(a=picture(MATE, code=printed(1)), b=picture(MATE, hand=1))
    assert groups_in(folder) == [["a.png", "b.png"]]


def test_pairings_join_a_short_copy_and_part_equal_games(ingest, folder, pairings):
    ingest(
        *("--pairings", pairings),
        a=picture(QUIET, tags={"Board": "2"}),
        b=picture(QUIET[:4], tags={"Board": "2"}, hand=1),
        c=picture(QUIET, tags={"Board": "3"}, hand=2),
    )
    found = [(entry.first, pages) for entry, _, pages in games_in(folder)]
    assert found == [("Player C", ["a.png", "b.png"]), ("Player E", ["c.png"])]


def test_the_summary_names_missing_boards_and_results_that_disagree(ingest, pairings):
    run = ingest(
        *("--pairings", pairings),
        a=picture(SPANISH, tags={"Board": "1", "Result": "0-1"}),
        b=picture(MATE, tags={"Board": "2", "Result": "1/2-1/2"}),
        c=picture(ENGLISH, tags={"Result": "0-1"}),
        d=picture(ENGLISH, tags={"Result": "1-0"}, hand=1),
    )
    assert "Boards missing: 1\n  round 1, board 3, Player E - Player F\n" in run.out
    assert "Results that disagree: 3\n" in run.out and "Needs review: 3 games" in run.out
    assert "1-0 by the pairings, 0-1 by " in run.out
    assert "1-0 by the final position, 1/2-1/2 by " in run.out


def test_pairings_given_later_name_the_games(ingest, folder, pairings):
    ingest(a=picture(MATE, tags={"Board": "1"}))
    assert "Boards missing: 2" in ingest("--pairings", pairings).out
    assert games_in(folder)[0][0].first == "Player A"
    before = games_in(folder)
    assert "Boards missing: 2" in ingest("--pairings", pairings).out
    assert games_in(folder) == before
    pairings.write_text(PAIRINGS.replace("1-0", "0-1"))
    assert "Results that disagree: 1" in ingest("--pairings", pairings).out


def test_a_late_copy_in_the_next_rounds_stack_keeps_its_own_round(ingest, folder):
    ingest("--round", 1, a=picture(SPANISH))
    ingest("--round", 2, b=picture(SPANISH, hand=1), c=picture(MATE))
    found = [(entry.round, pages) for entry, _, pages in games_in(folder)]
    assert found == [("1", ["a.png", "b.png"]), ("2", ["c.png"])]


def test_a_round_paired_anew_replaces_its_boards_but_another_section_does_not(ingest, pairings):
    ingest("--pairings", pairings, a=picture(QUIET[:4], tags={"Board": "1"}))
    pairings.write_text("Round,Board,White,Black\n1,2,Player C,Player F\n1,3,Player E,Player D\n")
    assert "Boards missing: 2\n  round 1, board 2, Player C - Player F" in ingest("--pairings", pairings).out
    pairings.write_text("Round,Board,White,Black\n1,2,Junior A,Junior B\n")
    assert "Boards missing: 3" in ingest("--pairings", pairings).out
