import lzma
import os
import random

import chess
import numpy as np
import pytest

from scoresheet.games.chess import batch, features
from scoresheet.games.chess.moves import LegalMoves


def eager(board, move):
    """Rare moves are preferred, so that a few random games meet them all."""
    return 30 if board.is_castling(move) or board.is_en_passant(move) else 1 + 2 * board.is_zeroing(move)


def play_alongside(boards, choose):
    """Play the games on in python-chess and in a batch, comparing all their moves. Counts the rare ones."""
    rows, games = np.vstack([batch.start(board) for board in boards]), dict(enumerate(boards))
    rare = np.zeros(3, int)
    while games:
        legal = LegalMoves(rows)
        rare += legal.castles.sum(), legal.en_passant.sum(), (legal.promotion > 0).sum()
        assert all(kind.max(initial=0) < features.CATEGORIES for kind in features.categories(legal))
        edges = np.searchsorted(legal.position, np.arange(len(games) + 1))
        found = list(zip(legal.code.tolist(), (legal.victim > 0).tolist(), legal.check.tolist(), strict=True))
        chosen = {}
        for row, (n, board) in enumerate(list(games.items())):
            moves = list(board.legal_moves)
            assert sorted(found[edges[row] : edges[row + 1]]) == sorted(
                (batch.code(move), board.is_capture(move), board.gives_check(move)) for move in moves
            ), board.fen()
            if move := moves and choose(n, board, moves):
                board.push(move)
                chosen[row] = batch.code(move)
            else:
                del games[n]
        rows = batch.play(rows[list(chosen)], np.array(list(chosen.values()), np.int64))
    return rare


@pytest.mark.parametrize("chess960", [False, True])
def test_moves_captures_and_checks_agree_with_python_chess_through_random_games(chess960):
    rng = random.Random(1)

    def choose(n, board, moves):
        return board.ply() < 110 and rng.choices(moves, [eager(board, move) for move in moves])[0]

    boards = [chess.Board.from_chess960_pos(n * 47) if chess960 else chess.Board() for n in range(20)]
    assert play_alongside(boards, choose).min() > 0


def test_they_agree_through_real_games_of_chess960(data):
    """SCORESHEET_ALL_GAMES=1 takes every game, and not one in a hundred."""
    with lzma.open(data / "games" / "chess960.tsv.xz", "rt") as file:
        games = [line.split("\t")[3:] for line in file][
            :: 1 if os.environ.get("SCORESHEET_ALL_GAMES") else 100
        ]
    lines = [iter(sans.split()) for _, sans in games]

    def choose(n, board, moves):
        return (san := next(lines[n], None)) and board.parse_san(san)

    assert play_alongside([chess.Board(fen, chess960=True) for fen, _ in games], choose)[0] > 0


@pytest.mark.parametrize(
    "fen",
    [
        "4k3/8/8/8/8/8/8/qR1K4 w B - 0 1",  # the rook shields the king's new square
        "5k2/8/8/8/8/8/8/6KR w H - 0 1",  # the king stays, and the rook gives check
        "1r1k2r1/8/8/8/3Pp3/8/8/4K3 b gb d3 0 9",
    ],
)
def test_a_batch_starts_from_any_position(fen):
    board = chess.Board(fen, chess960=True)
    assert batch.board_of(batch.start(board)[0]).epd() == board.epd()
    play_alongside([board], lambda n, board, moves: len(board.move_stack) < 2 and moves[-1])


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
