"""The page in real Chromium."""

import io
import re
import shutil
import threading

import pytest

import stacks
from scoresheet.review import server as module
from scoresheet.review.app import create_app
from stacks import MATE, QUIET, UNCLEAR, picture

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=path, args=[*_OFFLINE, "--disable-sync", "--no-first-run"]
        )


@pytest.fixture
def visit(browser, folder, monkeypatch):
    """`visit(*pictures)` opens an empty archive's page and adds them there."""
    monkeypatch.setattr(module, "create_app", lambda *given: create_app(*given, stacks.thread_workers))
    server = module.Server(folder, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    faults, contexts = [], []

    def open_page(*pictures, **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda sent: sent.url.startswith((server.url, "data:", "blob:")) or faults.append(sent)
        )
        page.goto(server.url)
        expect(page.get_by_text("Drop scoresheets here")).to_be_visible()
        file = io.BytesIO()
        pictures[0].save(file, "TIFF", save_all=True, append_images=pictures[1:])
        page.set_input_files(
            "#files", {"name": "<i>.tif", "mimeType": "image/tiff", "buffer": file.getvalue()}
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    server.stop()
    thread.join()
    assert not faults


def test_a_game_is_reviewed_by_keyboard_alone(visit):
    page = visit(picture(UNCLEAR), picture(UNCLEAR, hand=1), picture(MATE))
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
