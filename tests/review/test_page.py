"""The page in real Chromium."""

import io
import re

import pytest

from browsing import PHONE, expect, in_view
from stacks import ENGLISH, MATE, QUIET, UNCLEAR, WON, picture


@pytest.fixture
def visit(serve, folder):
    """`visit(*pictures)` opens an empty archive's page and adds them there."""

    def open_page(*pictures, **device):
        page = serve(folder)(**device)
        expect(page.get_by_text("Drop scoresheets here")).to_be_visible()
        file = io.BytesIO()
        pictures[0].save(file, "TIFF", save_all=True, append_images=pictures[1:])
        page.set_input_files(
            "#files", {"name": "<i>.tif", "mimeType": "image/tiff", "buffer": file.getvalue()}
        )
        return page

    return open_page


def test_a_game_is_reviewed_by_keyboard_alone(visit):
    page = visit(picture(UNCLEAR, tags=WON), picture(UNCLEAR, hand=1), picture(MATE))
    keys, question = page.keyboard, page.locator("#ply")
    expect(page.locator("#games .chip")).to_have_text(["2 doubts", "Ready"])
    if "Ready" in page.inner_text("#state"):
        keys.press("Enter")
    expect(question).to_have_text("Move 8, White")
    expect(page.locator("#crops img")).to_have_count(2)
    expect(page.locator("#title")).to_contain_text("<i>.tif")
    second = page.locator("#choices b").nth(1).inner_text()
    keys.press("2")
    expect(question).to_have_text("Move 8, Black")
    expect(page.locator("#moves .fixed")).to_have_text([second])
    keys.press("Control+z")
    expect(question).to_have_text("Move 8, White")
    keys.type("Qh8\n")
    expect(page.locator("#messages .bad")).to_contain_text("Qh8")
    keys.press("Escape")
    keys.type("h3\n")
    expect(question).to_have_text("Move 8, Black")
    keys.press("Enter")
    expect(page.locator("#state")).to_have_text("Ready")
    keys.press("Home")
    keys.press("ArrowRight")
    expect(question).to_have_text("Move 1, Black")

    keys.press("Alt+t")
    expect(page.locator("[name=White]")).to_be_focused()
    keys.type("<b>Player A</b>\n")
    expect(page.locator("#title")).to_have_text("<b>Player A</b> – ?")
    with page.expect_download() as download:
        keys.press("Alt+s")
    assert re.search(r'"<b>Player A</b>".*8\. h3\s', download.value.path().read_text(), re.DOTALL)


def test_a_cut_off_picture_is_accepted_by_a_choice_and_not_by_enter(visit):
    page = visit(picture(MATE, cut_off=True))
    expect(page.locator("#note")).to_contain_text("cut off")
    expect(page.locator("#choices button")).to_have_text(["1No move is hidden"])
    page.keyboard.press("1")
    expect(page.locator("#state")).to_have_text("Ready")


def test_on_a_phone_corners_are_marked_and_moves_played_on_the_board(visit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = visit(picture(UNCLEAR, gridless=True), **phone)
    page.get_by_role("button", name="Games").tap()
    page.locator("#loose button").tap()
    page.get_by_role("button", name="Mark the grid's corners").tap()
    handle = page.locator("#corners circle").first
    handle.hover()
    page.mouse.down()
    page.mouse.move(handle.bounding_box()["x"] + 40, handle.bounding_box()["y"] + 15)
    page.mouse.up()
    with page.expect_request("**/corners") as sent:
        page.get_by_text("Read again").tap()
    assert sent.value.post_data_json["corners"][0][0] > 40
    expect(page.locator("#ply")).to_have_text("Move 8, White")
    for square in ("d1", "c2"):
        page.locator(f"[data-square={square}]").tap()
    expect(page.locator("#moves .fixed")).to_have_text(["Qc2"])
    expect(page.locator("#moves button").first).to_have_text(QUIET[0])
    assert page.evaluate(
        "() => ['html', '#stage'].every(one => document.querySelector(one).scrollWidth <= 360)"
    )


def test_a_typed_result_answers_whether_the_game_ends_and_opens_no_other(visit):
    page = visit(picture(ENGLISH), picture(UNCLEAR))
    expect(page.locator("#games .chip")).to_have_text(["1 doubt", "3 doubts"])
    page.locator("#games button").first.click()
    expect(page.locator("#ply")).to_have_text("Does it end here?")
    page.get_by_role("button", name="The game ends here").click()
    expect(page.locator("#note")).to_have_text("No result was read: pick one.")
    page.keyboard.type("1-0\n")
    expect(page.locator("#note")).to_have_text("The result is 1-0.")
    expect(page.locator("#games .chip")).to_have_text(["Ready", "3 doubts"])


def test_a_filled_in_ply_cannot_be_deleted(visit):
    page = visit(picture(QUIET[:4] + QUIET[6:], tags=WON))
    expect(page.locator("#note")).to_contain_text("Not on the sheet")
    expect(page.locator("#delete")).to_be_disabled()


def test_on_a_phone_the_choice_of_promotion_comes_into_sight(visit):
    page = visit(picture(str.split("e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6"), tags=WON), **PHONE)
    expect(page.locator("#ply")).to_have_text("End of the game")
    for square in ("b7", "a8"):
        page.evaluate("document.querySelector('#position').scrollIntoView()")
        page.locator(f"[data-square={square}]").tap()
    expect(page.locator("#choices button")).to_have_count(4)
    assert in_view(page.locator("#choices"))


def test_a_double_click_moves_a_page_once_and_prints_once(visit):
    page = visit(picture(MATE), picture(MATE, hand=1))
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    expect(page.locator("#tabs button")).to_have_count(2)
    page.click("#open-pages")
    page.get_by_role("button", name="Move", exact=True).first.dblclick()
    expect(page.locator("#games li")).to_have_count(2)
    page.click("#open-print")
    with page.expect_download():
        page.get_by_role("button", name="Download PDF").dblclick()
    assert [sum(part in url for url in sent) for part in ("/pages/", "/sheets")] == [1, 1]


def test_a_picked_pairing_keeps_what_was_typed_and_drops_the_other_players_rating(visit, folder, command):
    page = visit(picture(ENGLISH, tags={"White": "Someone Else", "WhiteElo": "1500"}))
    expect(page.locator("#state")).to_have_text("1 doubt")
    pairings = folder.parent / "pairings.csv"
    pairings.write_text("Board,White,Black,BlackElo\n1,Player A,Player B,1900\n2,Player C,Player D,\n")
    command("ingest", folder, "--pairings", pairings)
    expect(page.locator("#ply")).to_have_text("Pairing")
    page.get_by_role("button", name="Open the tags").click()
    page.fill("[name=Result]", "0-1")
    page.fill("[name=Site]", "Hall")
    for board in (1, 2):
        page.select_option("#pairing", index=board)
    names = ("White", "Result", "Site", "WhiteElo", "BlackElo")
    assert [page.input_value(f"[name={name}]") for name in names] == ["Player C", "0-1", "Hall", "", ""]
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#state")).to_have_text("Ready")


def test_a_refused_file_is_still_listed_after_a_reload(visit):
    page = visit(picture(MATE))
    page.set_input_files("#files", {"name": "round3.jpg", "mimeType": "image/jpeg", "buffer": b"cut short"})
    expect(page.locator("#refused li")).to_contain_text("round3.jpg")
    page.reload()
    page.get_by_text("1 file refused").click()
    page.click("#dismiss")
    expect(page.locator("#refused")).to_be_hidden()
