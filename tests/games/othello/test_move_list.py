import pytest

from scoresheet.correction import correct
from scoresheet.evidence import evidence_from_text
from scoresheet.games.othello.game import GAME
from scoresheet.games.othello.rules import turns

PASSES = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "e3"]


def with_passes():
    """A game with several passes: after this opening, each side takes the first move that it has."""
    moves = list(PASSES)
    while legal := GAME.legal_moves(moves):
        moves.append(legal[0])
    return moves


@pytest.mark.parametrize("gap", [None, "", "-", "pass"])
def test_a_pass_may_have_a_cell_or_none(gap):
    moves, cells = with_passes(), []
    for move, black in zip(moves, turns(moves), strict=True):
        cells += [gap, move] if gap is not None and len(cells) % 2 == black else [move]
    assert gap is None or cells.count(gap) > 1
    record = correct(GAME, [evidence_from_text(cells)])
    assert [move.move for move in record.moves] == moves
    assert record.complete
    assert not any(move.flagged for move in record.moves)
    assert record.tags["Result"] == GAME.result(moves)


def test_a_count_written_after_an_unfinished_game_is_its_result():
    record = correct(GAME, [evidence_from_text([*PASSES[:6], "20", "44"])])
    assert (len(record.moves), record.tags["Result"]) == (6, "20-44")


def test_a_fix_names_a_square_in_either_case():
    record = correct(GAME, [evidence_from_text(["f5", "d6", "c3", "d3"])], fixes={4: "F4"})
    assert record.moves[3].move == "f4"
