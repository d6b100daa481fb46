from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulation
from scoresheet.correction import affinity, continuation, correct, same_ink
from scoresheet.errors import DifferentGamesError
from scoresheet.evidence import evidence_from_text


def page(cells, name, seed=0, rows=0):
    return simulation.read(cells, np.random.default_rng(seed), name, blur=0.1, rows=rows)


def moves(record):
    return [move.move for move in record.moves]


def test_each_copy_keeps_its_own_place_and_language(chess_game, opera):
    german = chess_game.spell(opera, "de")
    one, other = opera[:14] + opera[16:], german[:24] + german[25:]
    record = correct(chess_game, [evidence_from_text(one, "one"), evidence_from_text(other, "other")])
    assert (moves(record), record.complete) == (opera, True)
    assert [len(move.cells) for move in record.moves[13:17]] == [2, 1, 1, 2]


def test_copies_in_different_scripts_are_one_game(chess_game, opera):
    pages = [evidence_from_text(chess_game.spell(opera, code), code) for code in ("el", "en")]
    assert all(len(move.cells) == 2 for move in correct(chess_game, pages).moves)


def test_one_copy_may_stop_early(chess_game, quiet):
    record = correct(
        chess_game, [evidence_from_text([*quiet[:15], "", "0-1"], "short"), evidence_from_text(quiet)]
    )
    assert (moves(record), record.complete, record.tags["Result"]) == (quiet, True, "0-1")
    assert not any(move.flagged for move in record.moves[16:])


def test_copies_that_really_disagree_are_reported(chess_game, quiet):
    pages = [evidence_from_text([*quiet, move, "h6", "a3", "a6"], move) for move in ("Ke3", "Kg3")]
    record = correct(chess_game, pages)
    assert record.moves[40].flagged
    assert "the copies disagree at move 21" in record.warnings[0]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_continuation_pages_are_found_in_any_order(chess_game, quiet, order):
    pages = [page(quiet[:14], "a"), page(quiet[14:28], "b"), page(quiet[28:], "c", rows=10)]
    record = correct(chess_game, [pages[n] for n in order])
    assert (moves(record), record.complete) == (quiet, True)
    assert [record.sources[n] for n in record.copies[0]] == ["a", "b", "c"]


def test_a_last_page_with_one_move_follows_by_its_printed_number(chess_game, quiet):
    first = replace(page(quiet[:20], "first", rows=10), first_number=1)
    unlikely = next(move for move in chess_game.legal_moves(quiet[:20]) if move[0] == "K")
    last = replace(page([unlikely], "last", rows=10), first_number=11)
    record = correct(chess_game, [last, first])
    assert (moves(record), record.complete) == ([*quiet[:20], unlikely], True)


def test_another_games_page_does_not_follow_for_its_number_alone(chess_game, quiet, opera):
    first = replace(page(quiet[:20], "first", rows=10), first_number=1)
    stranger = replace(page(opera[20:30], "stranger", rows=10), first_number=11)
    record = correct(chess_game, [first, stranger])
    assert (moves(record), record.complete) == (quiet[:20], False)


def test_two_copies_of_two_pages_follow_their_printed_codes(chess_game, quiet):
    parts = [(quiet[20:], 1), (quiet[:20], 0), (quiet[:20], 1), (quiet[20:], 0)]
    pages = [
        replace(page(cells, str(n), n, rows=10 + 3 * (n in (0, 3))), copy=copy)
        for n, (cells, copy) in enumerate(parts)
    ]
    record = correct(chess_game, pages)
    assert (moves(record), sorted(record.copies)) == (quiet, [(1, 3), (2, 0)])


def test_a_missing_middle_page_leaves_the_game_incomplete(chess_game, quiet):
    record = correct(chess_game, [page(quiet[:12], "first"), page(quiet[28:], "third", rows=10)])
    assert (moves(record), record.complete) == (quiet[:12], False)
    assert "third" in " ".join(record.warnings)


def test_different_games_are_refused_by_name(chess_game, opera, quiet):
    with pytest.raises(DifferentGamesError, match=r"^opera\.jpg and quiet\.jpg show different games"):
        correct(chess_game, [page(opera, "opera.jpg", rows=30), page(quiet, "quiet.jpg", rows=30)])


def test_a_second_scan_is_not_a_second_copy(chess_game, quiet):
    scan = simulation.read(quiet, np.random.default_rng(3), blur=0.25, rows=30)
    once, twice = (correct(chess_game, pages) for pages in ([scan], [scan, replace(scan, source="again")]))
    assert same_ink(scan, replace(scan))
    assert [move.confidence for move in twice.moves] == pytest.approx(
        [move.confidence for move in once.moves], abs=0.1
    )


def test_a_blank_page_beside_a_game_is_only_mentioned(chess_game, opera):
    record = correct(chess_game, [evidence_from_text([""] * 6, "back"), evidence_from_text(opera)])
    assert (moves(record), record.warnings) == (opera, ("back is blank",))


def test_affinity_tells_copies_from_other_games(opera, quiet):
    rng = np.random.default_rng(0)
    one, other, stranger = (simulation.sheet(game, rng) for game in (quiet, quiet, opera))
    assert affinity(one, other) > 20 > -10 > affinity(one, stranger)
    assert not same_ink(one, other)


def test_continuation_tells_the_next_page_from_another_game_s(chess_game, opera, quiet):
    assert continuation(chess_game, quiet[:20], page(quiet[20:], "next")) > 20
    assert continuation(chess_game, opera[:20], page(quiet[20:], "next")) < 0
    assert continuation(chess_game, (), page(quiet, "first")) > 20
