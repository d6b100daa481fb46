"""The page in real Chromium, on real sheets and the doubts that the real models have about them."""

import json
import shutil

import pytest

from benchmarks.browser import settle
from browsing import LAPTOP, PHONE, button, check_access, expect, has_status, in_view, menu, saved
from reviewing import moves, reviewing, ticked
from scoresheet import Archive
from scoresheet.games import get_game

SHEETS = ("photos/01.jpg", "photos/06.jpg")
"""A German sheet with clock times in its cells, and a Spanish one with scribbled corrections."""
GERMAN, SPANISH = 1, 2


@pytest.fixture(scope="module")
def ingested(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real") / "archive"
    Archive(folder, create=True).ingest([data / "dev" / sheet for sheet in SHEETS])
    return folder


@pytest.fixture
def real(ingested, tmp_path):
    return shutil.copytree(ingested, tmp_path / "real")


@pytest.fixture(scope="module")
def played(data):
    cases = map(json.loads, (data / "dev" / "cases.jsonl").read_text("utf-8").splitlines())
    games = {case["images"][0]: case["moves"] for case in cases}
    return {id: games[sheet] for id, sheet in enumerate(SHEETS, 1)}


def view(page, game):
    return page.evaluate("id => fetch(`api/games/${id}`).then(response => response.json())", game)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_true_answers_to_real_doubts_lead_to_the_game_that_was_played(serve, real, played, device):
    page, true = serve(real)(f"game={GERMAN}", **device), played[GERMAN]
    settle(page)
    parts = (".question.current img", ".question.current .reading", "cg-board", ".answering .main")
    assert all(in_view(page.locator(one).first) for one in parts)
    check_access(page)
    while doubts := [step for step in view(page, GERMAN)["steps"] if step["flagged"]]:
        page.locator(".question.doubt .number").first.click()
        page.fill("#typed", true[doubts[0]["ply"] - 1])
        with page.expect_response("**/moves"):
            page.keyboard.press("Enter")
        settle(page)
    has_status(page, "Ready")
    assert moves(view(page, GERMAN)) == true


def test_the_sheet_follows_the_move_zooms_and_pans(serve, real):
    page = serve(real)(f"game={GERMAN}&move=1", **LAPTOP)
    cell = page.locator(".frame .current")

    def at_rest():
        expect(cell).to_be_in_viewport(ratio=0.9)
        page.wait_for_timeout(400)
        return cell.bounding_box()

    at_rest()
    page.locator(".moves button").nth(60).click()
    first = at_rest()
    button(page, "Zoom in").click()
    zoomed = at_rest()
    cell.hover()
    page.mouse.down()
    page.mouse.move(zoomed["x"] + zoomed["width"] / 2, zoomed["y"] - 60, steps=3)
    page.mouse.up()
    assert zoomed["width"] > 1.3 * first["width"] and at_rest()["y"] < zoomed["y"] - 50
    page.locator(".frame [data-ply='63']").click()
    expect(page.locator(".typing b")).to_have_text("32.")


def test_a_double_click_answers_once_and_the_history_can_undo_and_redo_it(serve, real):
    page = serve(real)(f"game={GERMAN}", **LAPTOP)
    page.locator(".candidates .reading").first.dblclick()
    expect(page.locator(".moves .fixed")).to_have_count(1)
    menu(page, "History")
    expect(page.locator(".history li")).to_have_count(1)
    button(page, "Undo").click()
    expect(page.locator(".moves .fixed")).to_have_count(0)
    page.keyboard.press("Control+y")
    expect(page.locator(".moves .fixed")).to_have_count(1)
    assert len(view(page, GERMAN)["edits"]) == 3


def test_a_typed_r_is_asked_about_where_both_the_king_and_a_rook_can_go(serve, real):
    page, chess = serve(real)(f"game={SPANISH}", **LAPTOP), get_game("chess")
    line = moves(view(page, SPANISH))
    ply, square = next(
        (ply, move[1:])
        for ply in range(1, len(line))
        for move in chess.legal_moves(line[: ply - 1])
        if move[0] == "K" and f"R{move[1:]}" in chess.legal_moves(line[: ply - 1])
    )
    page.locator(".moves button").nth(ply - 1).click()
    page.keyboard.type(f"R{square}\n")
    expect(page.locator(".either .san")).to_have_text([f"♚{square}", f"♜{square}"])
    page.keyboard.press("1")
    expect(page.locator(".moves .fixed .san")).to_have_text([f"♚{square}"])


def test_details_saved_in_two_tabs_overwrite_nothing_unseen(serve, real):
    one, other = (serve(real)(f"game={SPANISH}", **device) for device in (LAPTOP, PHONE))
    for page, result in ((one, "1-0"), (other, "1/2-1/2")):
        settle(page)
        menu(page, "Names and details")
        page.fill("[name=Result]", result)
    button(other, "Save").click()
    expect(other.locator("h1")).to_contain_text("½–½")
    button(one, "Save").click()
    expect(one.get_by_role("alert")).to_contain_text("Result: 1/2-1/2")
    assert view(one, SPANISH)["result"] == "1/2-1/2"
    button(one, "Close").click()
    button(one, "More").click()
    assert b'[Result "1/2-1/2"]' in saved(one, one.locator(":popover-open").get_by_text("Download PGN"))[1]


def test_answers_stay_on_their_cells_when_an_earlier_insertion_is_undone(real, played):
    true = played[GERMAN]
    with reviewing(real) as reviewer:
        game = reviewer.answer(reviewer.game(GERMAN), "insert", 41, "h3")
        for ply in (46, 51):
            game = reviewer.answer(game, "move", ply, moves(game)[ply - 1])
        answered = ticked(game)
        game = reviewer.change(game, "undo", edit=1)
    assert len(answered) == 2 and ticked(game).items() <= answered.items()
    assert game["status"] == "review" or moves(game) == true
