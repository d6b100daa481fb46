import random

import chess
import numpy as np

from scoresheet.games.chess import batch, features
from scoresheet.games.chess.moves import LegalMoves


def eager(board, move):
    """Rare moves are preferred, so that a few random games meet them all."""
    return 30 if board.is_castling(move) or board.is_en_passant(move) else 1 + 2 * board.is_zeroing(move)


def test_moves_captures_and_checks_agree_with_python_chess_through_random_games():
    rng = random.Random(1)
    boards, rows = [chess.Board() for _ in range(24)], batch.start().repeat(24, axis=0)
    rare = np.zeros(3, int)
    for _ in range(110):
        legal = LegalMoves(rows)
        rare += legal.castles.sum(), legal.en_passant.sum(), (legal.promotion > 0).sum()
        assert max(kind.max() for kind in features.categories(legal)) < features.CATEGORIES
        chosen = {}
        for n, board in enumerate(boards):
            here, moves = legal.position == n, list(board.legal_moves)
            found = zip(legal.code[here], legal.victim[here] > 0, legal.check[here], strict=True)
            assert sorted(found) == sorted(
                (batch.code(move), board.is_capture(move), board.gives_check(move)) for move in moves
            ), board.fen()
            if moves:
                board.push(rng.choices(moves, [eager(board, move) for move in moves])[0])
                chosen[n] = batch.code(board.peek())
        boards = [boards[n] for n in chosen]
        rows = batch.play(rows[list(chosen)], np.array(list(chosen.values())))
    assert rare.min() > 0


def after(sans):
    board, rows = chess.Board(), batch.start()
    for san in sans.split():
        rows = batch.play(rows, np.array([batch.code(board.push_san(san))]))
    return rows


def test_a_transposition_has_one_key_but_lost_castling_another():
    assert batch.keys(after("e4 e5 Nf3 Nc6")) == batch.keys(after("Nf3 Nc6 e4 e5"))
    assert batch.keys(after("e4 e5 Ke2 Nf6 Ke1 Ng8")) != batch.keys(after("e4 e5"))


def test_only_moves_that_two_pieces_can_make_need_an_origin():
    legal = LegalMoves(after("d4 d5 Nf3 Nf6"))
    assert {batch.decode(int(code)).uci() for code in legal.code[legal.rivals() > 0]} == {"b1d2", "f3d2"}
