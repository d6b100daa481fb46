import chess
import numpy as np
import pytest

from scoresheet.games import get_game
from scoresheet.games.chess import batch
from scoresheet.games.chess.openings import opening_tags

SEARCH = get_game("chess").search


def chances(sans):
    board, rows = chess.Board(), SEARCH.start()
    for san in sans.split():
        rows = SEARCH.play(rows, np.array([batch.code(board.push_san(san))]))
    assert batch.board_of(rows[0]).epd() == board.epd()
    moves = SEARCH.moves(rows)
    return {
        board.san(batch.decode(move)): p
        for move, p in zip(moves.move.tolist(), np.exp(moves.log_prior), strict=True)
    }


def test_common_openings_are_likely_and_none_is_impossible():
    first = chances("")
    assert sum(first.values()) == pytest.approx(1, abs=1e-4)
    assert first["e4"] > first["c4"] > first["h4"] > 0.001


def test_a_recapture_is_expected_in_a_position_that_no_book_has():
    assert chances("a3 h6 h3 a6 b4 g5 Bb2 Bg7 Ra2 b5 Qc1 Bxb2")["Qxb2"] > 0.4


def test_a_queen_is_seldom_put_or_left_in_the_way_of_a_pawn():
    assert chances("a3 h6 h3 a6 e3 g5 Qh5 Nf6")["Qf3"] > 20 * chances("a3 h6 h3 a6 e3 g5 Qh5 Nf6")["Qxg5"]
    threatened = chances("a3 h6 h3 a6 e3 g5 Qh5 Nf6")
    assert sum(chance for move, chance in threatened.items() if move[0] == "Q") > 0.75


def test_an_opening_is_named_by_any_move_order():
    assert opening_tags(["c4", "e6", "d4", "d5", "h4"]) == {
        "ECO": "D30",
        "Opening": "Queen's Gambit Declined",
    }
    assert opening_tags([]) == {}
