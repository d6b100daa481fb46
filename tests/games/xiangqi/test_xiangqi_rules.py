import json
import random

import numpy as np
import pytest

from scoresheet.games.xiangqi import batch
from scoresheet.games.xiangqi.game import GAME
from scoresheet.games.xiangqi.rules import START, decided_result, from_fen, iccs, step_named
from scoresheet.games.xiangqi.wording import full_wording


def perft(position, depth):
    moves = position.moves()
    return len(moves) if depth == 1 else sum(perft(position.play(step), depth - 1) for step in moves)


def test_move_counts_are_the_published_ones(data):
    for fen, counts in json.loads((data / "games/perft.json").read_text())["xiangqi"]["positions"].items():
        assert perft(from_fen(fen), 3) == counts[2]


def test_the_generals_may_not_face_each_other():
    assert {iccs(step) for step in from_fen("3k5/9/9/9/9/9/9/9/9/4K4 w").moves()} == {"e0f0", "e0e1"}
    assert not from_fen("4k4/9/9/9/9/9/9/4N4/9/4K4 w").is_legal(step_named("e2d4"))


def test_a_side_with_no_move_has_lost_even_without_check():
    stalemate = from_fen("3k5/R8/9/9/9/9/9/9/9/4K4 b")
    assert not stalemate.is_check()
    assert decided_result(stalemate) == "1-0"


@pytest.mark.parametrize(
    "fen",
    ["", "9/9/9 w", "4k4/9/9/9/9/9/9/9/9/9 w", "4k4/9/9/9/9/9/9/9/9/4K4 w", "3k5/9/9/9/9/9/9/9/RRR6/4K4 w"],
)
def test_an_impossible_position_is_refused(fen):
    with pytest.raises(ValueError, match=r"side|ranks"):
        from_fen(fen)


@pytest.mark.parametrize("start", [START, from_fen("4k4/9/2P1P4/2P1P4/2P6/1p1p5/1p1p5/3p5/4A4/4K4 w")])
def test_the_batch_rules_agree_with_the_plain_ones(start):
    rng = random.Random(1)
    for _ in range(2):
        position, boards = start, batch.from_position(start)
        for _ in range(80):
            _, codes, numbers, _ = batch.moves(boards)
            forms = [batch.facts_of(number) for number in numbers.tolist()]
            assert sorted(form.step for form in forms) == sorted(position.moves())
            assert [form.step for form in forms] == [divmod(code, 90) for code in codes.tolist()]
            assert all(form.wording == full_wording(position.board, form.step) for form in forms)
            if not forms:
                break
            index = rng.randrange(len(forms))
            position, boards = position.play(forms[index].step), batch.play(boards, codes[[index]])
            assert batch.to_position(boards[0]) == position


def test_the_prior_favours_the_central_cannon():
    moves = GAME.search.moves(GAME.search.start())
    assert iccs(divmod(int(moves.move[moves.log_prior.argmax()]), 90)) == "h2e2"
    assert np.exp(moves.log_prior).sum() == pytest.approx(1, abs=1e-4)


def test_the_board_has_red_at_the_bottom_and_every_move_to_click():
    squares = GAME.board_set().squares
    assert squares["e0"][1] > squares["e9"][1]
    assert {move.origin + move.target for move in GAME.board_moves(["h2e2"])} >= {"h9g7", "h7e7"}
