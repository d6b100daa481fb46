import json
import random

import numpy as np

from scoresheet.games.othello import batch
from scoresheet.games.othello.game import GAME
from scoresheet.games.othello.rules import SQUARES, START, SYMMETRIES, turns
from training.game_priors import corpus

WIPE_OUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
BLACK_PASSES = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "e3"]


def perft(position, depth):
    """The published counts take a pass for a ply."""
    if depth == 0 or position.is_over():
        return 1
    total = 0
    for square in position.moves():
        after = position.play(square)
        passed = after.black_to_move == position.black_to_move
        total += perft(after, max(depth - 1 - passed, 0))
    return total


def test_move_counts_are_the_published_ones(data):
    counts = json.loads((data / "games/perft.json").read_text())["othello"]["start"]
    assert [perft(START, depth) for depth in range(1, 7)] == counts[:6]


def test_black_opens_on_one_of_four_squares():
    assert GAME.legal_moves([]) == ["d3", "c4", "f5", "e6"]


def test_a_side_without_a_move_passes_unasked():
    assert list(turns(BLACK_PASSES))[-3:] == [True, False, False]


def test_the_empty_squares_go_to_the_winner():
    assert GAME.result(WIPE_OUT) == "64-0"
    assert GAME.result(WIPE_OUT[:-1]) is None


def test_tournament_games_replay_to_their_scores(data):
    for _, (score, moves, _) in zip(range(100), corpus(data, "othello"), strict=False):
        assert GAME.result(moves) == score


def test_each_symmetry_keeps_a_game_legal():
    for symmetry in SYMMETRIES:
        position = START
        for square in (symmetry[SQUARES[move]] for move in BLACK_PASSES):
            assert position.is_legal(square)
            position = position.play(square)


def test_the_batch_rules_agree_with_the_plain_ones():
    rng = random.Random(1)
    for _ in range(8):
        position, positions = START, batch.start()
        while moves := position.moves():
            assert batch.moves(positions)[1].tolist() == moves
            square, mover = rng.choice(moves), position.black_to_move
            position, positions = position.play(square), batch.play(positions, np.array([square]))
            assert GAME.search.passed(positions)[0] == (position.black_to_move == mover)
        assert len(GAME.search.moves(positions).move) == 0


def test_the_board_offers_each_legal_square_to_click():
    moves, squares = GAME.board_moves(["f5"]), GAME.board_set().squares
    assert [(move.move, move.origin) for move in moves] == [("f4", None), ("d6", None), ("f6", None)]
    assert squares["a1"][:2] < squares["h8"][:2]
