"""Checking a game in real Chromium."""

import re

import pytest

from benchmarks.browser import settle
from browsing import (
    LAPTOP,
    PHONE,
    button,
    check_access,
    drop,
    expect,
    has_states,
    has_status,
    in_view,
    menu,
    play,
    saved,
)
from scoresheet import Archive
from scoresheet.games import get_game
from stacks import ENGLISH, MATE, QUIET, SPANISH, UNCLEAR, WON, blank, picture, write

NAMED = {"White": "Bishop", "Black": "Knight", **WON}


@pytest.fixture
def visit(serve, folder, tmp_path):
    """`visit(*pictures)` opens the first one's game."""

    def open_page(*pictures, at="game=1", game=None, **device):
        paths = [write(tmp_path / f"{number}.png", one) for number, one in enumerate(pictures)]
        Archive(folder).ingest(paths, game=game)
        page = serve(folder)(at, **(LAPTOP | device))
        if "game" in at:
            settle(page)
        return page

    return open_page


def is_at(page, number):
    expect(page.locator(".typing b")).to_have_text(number)


def has_checked(page, *moves):
    expect(page.locator(".moves .fixed .san")).to_have_text(moves)


def test_one_key_accepts_every_question_and_one_undo_takes_it_back(visit, folder):
    page = visit(picture(UNCLEAR, tags=NAMED), picture(UNCLEAR, hand=1))
    expect(page.locator(".question.move img")).to_have_count(4)
    shown = page.locator(".candidates .reading").all_inner_texts()
    assert "?" not in page.inner_text(".moves") and "%" not in page.inner_text(".asked")
    check_access(page)
    page.keyboard.press("Enter")
    has_status(page, "Ready")
    has_checked(page, *shown)
    assert [move.move for move in Archive(folder).record(1).moves[14:16]] == shown
    page.keyboard.press("Control+z")
    has_status(page, "2 questions")


def test_a_game_is_corrected_by_keyboard_alone(visit):
    page = visit(picture(UNCLEAR, tags=WON))
    keys, second = page.keyboard, page.locator(".candidates button").nth(1).inner_text()
    keys.type("2\n")
    has_checked(page, second)
    is_at(page, "8…")
    keys.press("Control+z")
    is_at(page, "8.")
    settle(page)
    keys.type("Qh8\n")
    expect(page.get_by_role("alert")).to_contain_text("Qh8 is illegal")
    expect(page.locator("#typed")).to_have_value("Qh8")
    is_at(page, "8.")
    assert "was played" not in page.inner_text(".asked")
    for key in ("Home", "Delete"):
        keys.press(key)
    expect(page.locator("#typed")).to_have_value("h8")
    keys.press("Escape")
    keys.type("h3\n")
    has_checked(page, "h3")
    for key in ("Home", "ArrowRight"):
        keys.press(key)
    is_at(page, "1…")
    keys.press("Alt+t")
    expect(page.locator("[name=White]")).to_be_focused()
    check_access(page)
    keys.type("<b>Player A</b>\n")
    expect(page.locator("h1")).to_contain_text("<b>Player A</b> – ?")
    with page.expect_download() as download:
        keys.press("Alt+s")
    assert re.search(r'"<b>Player A</b>".*8\. h3\s', download.value.path().read_text(), re.DOTALL)


def test_keys_that_are_typed_during_a_search_are_kept_and_accept_nothing_unseen(visit):
    page, held = visit(picture(UNCLEAR, tags=NAMED)), []
    page.route("**/moves", lambda request: held.append(request), times=1)
    with page.expect_request("**/moves"):
        page.keyboard.type("h3\n")
    page.keyboard.type("\nh6\nc")
    page.wait_for_timeout(100)
    held[0].continue_()
    has_checked(page, "h3", "h6")
    expect(page.locator("#typed")).to_have_value("c")


def test_questions_below_the_screen_are_not_accepted(visit):
    cells = [*QUIET[:4], "", "", *UNCLEAR[6:]]
    page = visit(picture(cells, tags=NAMED), viewport={"width": 390, "height": 560}, is_mobile=True)
    asked, unseen = (page.locator(one).count() for one in (".question.doubt", ".doubt.unseen"))
    assert 0 < unseen < asked
    button(page, re.compile("^Accept the")).click()
    expect(page.locator(".moves .fixed")).to_have_count(asked - unseen)


def test_a_cut_off_picture_is_accepted_by_its_own_button_and_not_by_enter(visit):
    page = visit(picture(MATE, cut_off=True, tags=NAMED))
    page.keyboard.press("Enter")
    expect(page.locator(".question.other")).to_contain_text("cut off")
    button(page, "No move is hidden").click()
    has_status(page, "Ready")


def test_a_result_is_typed_where_the_game_breaks_off(visit):
    page = visit(picture([*QUIET, *SPANISH[12:]], tags={"White": "Bishop", "Black": "Knight"}))
    page.keyboard.press("Home")
    page.keyboard.type("1-0\n")
    expect(page.get_by_role("dialog")).to_contain_text("written moves will be left out")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Bishop – Knight · 1–0")
    has_checked(page)
    expect(page.locator(".question.other")).to_have_count(0)


def test_rare_actions_are_in_a_menu(visit):
    page = visit(picture(ENGLISH, tags=NAMED), at="game=1&move=9")
    for move in ("h3", "h6"):
        menu(page, "A move is missing here", of="More for this move")
        page.keyboard.type(f"{move}\n")
        expect(page.locator(".moves .fixed").last).to_contain_text(move)
        settle(page)
    page.locator(".moves button").nth(5).click()
    menu(page, "The game ended before this move", of="More for this move")
    expect(page.get_by_role("dialog")).to_contain_text("21 written moves will be left out")
    button(page, "End the game").click()
    expect(page.locator(".moves .san")).to_have_count(5)


def test_a_filled_in_move_has_no_box_to_strike_out(visit):
    page = visit(picture(QUIET[:4] + QUIET[6:], tags=WON))
    expect(page.locator(".question.current")).to_contain_text("Not on the sheet")
    expect(page.locator("#delete")).to_be_disabled()


def test_the_board_flips_and_takes_a_dragged_promotion(visit):
    page = visit(picture(str.split("e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6"), tags=NAMED))
    button(page, "Flip the board").click()
    expect(page.locator(".orientation-black")).to_be_visible()
    play(page, "b7", "a8", flipped=True)
    expect(page.locator(".either button")).to_have_count(4)
    page.locator(".either button", has_text="=N").click()
    has_checked(page, "bxa8=N")


@pytest.mark.parametrize(
    ("game", "played"),
    [("othello", "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7"), ("xiangqi", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5")],
)
def test_other_games_are_played_on_their_own_boards(visit, folder, game, played):
    page = visit(picture(played.split()), game=game, **PHONE)
    move = get_game(game).board_moves(played.split())[0]
    expect(page.locator(".playing[aria-busy=false]")).to_be_visible()
    for name in filter(None, (move.origin, move.target)):
        page.locator(f"[data-square={name}]").tap()
    expect(page.locator(".moves .fixed")).to_have_count(1)
    assert Archive(folder).record(1).moves[-1].move == move.move


def test_a_reload_and_the_back_button_keep_the_place(visit):
    page = visit(picture(UNCLEAR, tags=NAMED), picture(ENGLISH), at="words=bishop")
    page.get_by_role("link", name="Bishop").click()
    page.locator(".moves button").nth(5).click()
    page.reload()
    is_at(page, "3…")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("bishop")
    page.go_forward()
    is_at(page, "3…")


def test_the_back_button_closes_a_dialog_so_that_it_changes_no_other_game(visit, folder):
    page = visit(picture(ENGLISH, tags=NAMED), picture(SPANISH, tags=WON))
    page.evaluate("location.hash = 'game=2&move=6'")
    is_at(page, "3…")
    page.keyboard.press("Alt+e")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [len(Archive(folder).record(id).moves) for id in (1, 2)] == [len(ENGLISH), len(SPANISH)]


def test_names_that_are_typed_are_kept_without_accepting_the_moves(visit, folder):
    page = visit(picture(UNCLEAR, tags=WON))
    page.get_by_label("White").fill("Bishop")
    button(page, "More").click()
    assert b'[White "Bishop"]' in saved(page, button(page, "Download PGN"))[1]
    page.get_by_label("Black").fill("Knight")
    button(page, "Back to the games").click()
    expect(page.locator(".rows .open")).to_have_text("Bishop – Knight")
    has_states(page, "2 questions")


def test_a_photo_that_comes_out_blank_is_not_passed_over(serve, folder):
    page = serve(folder)(**PHONE)
    drop(page, {"image.png": blank()}, by="Photograph a sheet")
    expect(page.locator(".toast.bad")).to_contain_text("the page is blank")


def test_a_change_from_elsewhere_is_announced_and_not_made_under_ones_hands(visit, folder):
    page = visit(picture(UNCLEAR, tags=NAMED))
    Archive(folder).correct(1, "8w", "h4")
    expect(page.locator(".asked")).to_contain_text("changed elsewhere")
    assert "h4" not in page.inner_text(".moves")
    page.keyboard.press("Enter")
    has_checked(page, "h4")


def test_a_first_photo_becomes_a_named_file_without_a_form(serve, folder):
    page = serve(folder)(**PHONE)
    guesses = {"White": "Bishop", "Black": "Knight", "Date": "2025.03.01"}
    drop(page, {"<i>.png": picture(MATE, guesses=guesses)}, by="Photograph a sheet")
    expect(page.locator("h1")).to_contain_text("<i>.png")
    settle(page)
    check_access(page)
    button(page, "Accept").tap()
    name, pgn = saved(page, button(page, "Download PGN"))
    assert name == "Bishop - Knight archive 2025.03.01.pgn" and b'[White "Bishop"]' in pgn


def test_on_a_phone_a_refused_page_is_read_again_within_its_corners(visit):
    page = visit(picture(UNCLEAR, gridless=True), at="", **PHONE)
    expect(page.get_by_role("alert")).to_contain_text("0.png: no grid of moves was found")
    assert "--corners" not in page.inner_text("main")
    button(page, "Look at it").tap()
    button(page, "Mark the corners").tap()
    handle = page.get_by_role("button", name="Top left")
    handle.hover()
    check_access(page)
    page.mouse.down()
    page.mouse.move(handle.bounding_box()["x"] + 40, handle.bounding_box()["y"] + 15)
    page.mouse.up()
    with page.expect_request("**/corners") as sent:
        button(page, "Read it again").tap()
    assert sent.value.post_data_json["corners"][0][0] > 40
    has_states(page, "3 questions")


def test_on_a_phone_an_illegal_move_is_kept_and_a_removed_game_comes_back(visit, folder):
    page = visit(picture([*QUIET[:8], "Ke5", "O-O", "Nf3"], tags=NAMED), **PHONE)
    assert all(in_view(page.locator(one).first) for one in ("cg-board", ".crops img", ".answering .main"))
    button(page, re.compile("^Ke5 was played")).tap()
    button(page, "End the game").tap()
    has_status(page, "Ready")
    button(page, "Moves").tap()
    page.locator(".moves button").first.tap()
    menu(page, "Comment on this move", of="More for this move")
    page.get_by_label("Comment, for the PGN").fill("<b>late</b>")
    button(page, "Save").tap()
    expect(page.locator(".question.current .remark")).to_have_text("<b>late</b>")
    address = "https://lichess.org/analysis/pgn/d4_d5_c4_e6_Nc3_Nf6_Bg5_Be7#0"
    expect(page.locator(".menu a")).to_have_attribute("href", address)
    menu(page, "Remove this game")
    expect(page.get_by_text("Drop scoresheets here")).to_be_visible()
    page.locator(".toast").get_by_role("button", name="Undo").tap()
    has_states(page, "Ready")
    pgn = " ".join(Archive(folder).export().decode().split())
    assert "d4 { <b>late</b> }" in pgn and "Ke5, was played" in pgn


def test_a_legal_move_in_a_persons_own_letters_is_not_taken_for_an_illegal_one(visit, folder):
    page = visit(picture(QUIET, tags=NAMED), locale="de")
    page.locator(".moves button").nth(4).click()
    page.locator(".answering").get_by_role("button", name="Mehr").click()
    page.get_by_role("button", name=re.compile("regelwidrig")).click()
    page.locator("dialog input").fill("Sc3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nc3 ist dort regelgerecht")
    assert len(Archive(folder).record(1).moves) == len(QUIET)


def test_a_double_click_moves_a_page_once(visit):
    page, sent = visit(picture(MATE), picture(MATE, hand=1)), []
    page.on("request", lambda request: request.url.endswith("/game") and sent.append(request))
    expect(page.locator(".tabs button")).to_have_text(["Copy 1", "Copy 2"])
    menu(page, "Pages of this game")
    check_access(page)
    button(page, "Move").first.dblclick()
    expect(page.locator(".tabs button")).to_have_count(0)
    assert len(sent) == 1


def test_a_picked_pairing_keeps_what_was_typed_and_drops_the_other_players_rating(visit, folder):
    pairings = folder.parent / "pairings.csv"
    pairings.write_text("Board,White,Black,BlackElo\n1,Player A,Player B,1900\n2,Player C,Player D,\n")
    Archive(folder).ingest(pairings=pairings)
    page = visit(picture(ENGLISH, tags={"White": "Someone Else", "WhiteElo": "1500"}))
    menu(page, "Names and details")
    page.fill("[name=Result]", "0-1")
    page.fill("[name=Site]", "Hall")
    for board in (1, 2):
        page.get_by_label("Fill in from the pairings").select_option(index=board)
    names = ("White", "Result", "Site", "WhiteElo", "BlackElo")
    expect(page.locator("[name=White]")).to_have_value("Player C")
    assert [page.input_value(f"[name={name}]") for name in names] == ["Player C", "0-1", "Hall", "", ""]
    button(page, "Save").click()
    has_status(page, "Ready")


def test_the_page_and_its_findings_follow_the_browser_until_a_language_is_chosen(visit):
    page = visit(picture([*QUIET[:4], *QUIET[6:]], tags=NAMED), locale="de-AT")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert "sheet" not in page.inner_text("main") and "♞" in page.inner_text(".moves")
    page.keyboard.type("Dh8\n")
    expect(page.get_by_role("alert")).to_contain_text("Dh8")
    assert "is illegal" not in page.get_by_role("alert").inner_text()
    page.locator(".bar [popovertarget]").click()
    page.locator(":popover-open button:has(.lucide-languages)").click()
    page.locator("dialog select").nth(1).select_option("letters")
    page.locator("dialog select").first.select_option("ru")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    page.reload()
    expect(page.locator(".moves")).to_contain_text("Лc1")
    assert re.search("[а-я]{4}", page.inner_text(".asked"))
