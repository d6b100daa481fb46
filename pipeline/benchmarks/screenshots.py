"""The manual's pictures, in rendered handwriting: `python -m benchmarks.screenshots DATA`."""

import argparse
import io
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page

from benchmarks.browser import chromium, laptop, running, settle
from scoresheet import Archive, print_sheets
from scoresheet.event.formats import Pairing
from scoresheet.games import get_game
from scoresheet.review.recent import new_event
from scoresheet.review.server import Server
from scoresheet.review.start import StartPage
from scoresheet.scanning.files import pdf_picture
from training.chess_prior import read_games
from training.fill import BlankSheet
from training.hands import Hands

IMAGES = Path(__file__).parents[2] / "docs" / "images"
_BOARDS, _PLIES = 8, range(44, 60)
_SLIPS = (13, 22, 31, 36, 41)
"""The plies at which a writer has put the wrong rank."""


def _save(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(
        IMAGES / f"{name}.png", optimize=True
    )


def _shot(page: Page, height: int | None = None) -> Image.Image:
    page.wait_for_timeout(1500)
    picture = Image.open(io.BytesIO(page.screenshot()))
    return picture.crop((0, 0, picture.width, height or picture.height))


def _write_sheet(
    path: Path, tags: dict[str, str], moves: Sequence[str], hands: Hands, seed: int, slips: Sequence[int] = ()
) -> Path:
    rng, cells = np.random.default_rng(seed), get_game("chess").spell(moves, "en")
    for ply in slips:
        cells[ply - 1] = cells[ply - 1].translate(str.maketrans("12345678", "21436587"))
    sheet = BlankSheet(print_sheets(pairings=[Pairing(tags)], copies=1).pdf)
    result = get_game("chess").result(moves) or ("1-0", "0-1", "1/2-1/2")[seed % 3]
    Image.fromarray(sheet.fill(hands.pick(rng), rng, cells, result=result)).save(path)
    return path


def _event(work: Path, games: Sequence[Sequence[str]], hands: Hands) -> Path:
    boards = [
        {"Event": "Spring Open", "Round": "3", "Board": str(board + 1)}
        | {"White": f"Player {chr(65 + 2 * board)}", "Black": f"Player {chr(66 + 2 * board)}"}
        for board in range(_BOARDS)
    ]
    rows = [",".join(boards[0]), *(",".join(tags.values()) for tags in boards)]
    (pairings := work / "round3.csv").write_text("\n".join(rows), "utf-8")
    sheets = [
        _write_sheet(work / f"{at}.png", boards[at], games[at], hands, at, _SLIPS * (at in (0, 4)))
        for at in (0, 1, 2, 4, 5, 6)
    ]
    Archive(folder := new_event("Spring Open")).ingest(sheets, pairings=pairings)
    return folder


def _own_games(work: Path, games: Sequence[Sequence[str]], hands: Hands) -> Path:
    archive = Archive(new_event("My games"))
    for at, moves in enumerate(games):
        sides = ("White", "Black")[:: 1 - 2 * (at % 2)]
        tags = dict(zip(sides, ("Player A", f"Player {chr(70 + at)}"), strict=True))
        tags |= {"Event": ("Club championship", "Team league")[at // 2], "Date": f"2025.{at + 8:02}.14"}
        archive.ingest(_write_sheet(work / f"own{at}.png", tags, moves, hands, at + 20))
    return archive.folder


def _event_pictures(browser: Browser, folder: Path) -> None:
    server, archive = Server(folder, port=0), Archive(folder)
    with running(server) as url:
        page = laptop(browser, url)
        _save(_shot(page), "round")
        for name, button in (("print", "Print sheets"), ("publish", "Publish")):
            page.get_by_role("button", name=button).first.click()
            page.locator("dialog .proof img, dialog .checklist").wait_for()
            _shot(page)
            _save(Image.open(io.BytesIO(page.locator("dialog").screenshot())), name)
            page.keyboard.press("Escape")
        server.access.phone_token = "phone"
        phone = browser.new_page(viewport={"width": 390, "height": 740}, is_mobile=True, has_touch=True)
        phone.goto(url.replace(server.access.token, "phone"))
        both = Image.new("RGB", (800, 740), "white")
        both.paste(_shot(phone))
        hardest = max(archive.games(), key=lambda one: len(archive.record(one.id).findings)).id
        for tab in (page, phone):
            tab.goto(f"{tab.url}&game={hardest}")
            settle(tab)
        both.paste(_shot(phone), (410, 0))
        _save(both, "phone")
        _save(_shot(page), "checking")
        page.go_back()
        server.access.phone_token = None
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Add files").click()
        (cut := folder.parent / "board4.pdf").write_bytes(b"%PDF-1.7\n")
        picture = Image.open(folder.parents[1] / "1.png").transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        picture.crop((0, 400, picture.width, 2000)).save(mirrored := folder.parent / "board8.jpg")
        chooser.value.set_files([cut, mirrored])
        page.locator(".notice.busy").wait_for()
        page.locator(".notice.busy").wait_for(state="detached")
        _save(_shot(page, 330), "refused")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    data = parser.parse_args().data
    hands = Hands(data, held_out=True)
    games = [moves for moves in read_games(data, held_out=True) if len(moves) in _PLIES]
    _save(pdf_picture(print_sheets(template="chess-children").pdf, 900), "sheet-children")
    _save(pdf_picture(print_sheets(two_up=True, clock=True).pdf, 1270), "sheet-two-up")
    with tempfile.TemporaryDirectory(prefix="manual") as name, chromium() as browser:
        os.environ["SCORESHEET_HOME"] = str(Path(name, "Scoresheet"))
        own, event = (
            _own_games(Path(name), games[_BOARDS : _BOARDS + 4], hands),
            _event(Path(name), games, hands),
        )
        _event_pictures(browser, event)
        with running(Server(own, port=0)) as url:
            _save(_shot(laptop(browser, url), 440), "my-games")
        with running(StartPage(0)) as url:
            # Below this, the page names a folder of the computer that it was made on.
            page = laptop(browser, url)
            page.locator(".recent b").first.wait_for()
            _save(
                _shot(
                    page,
                    page.evaluate("document.querySelector('.recent').getBoundingClientRect().bottom") + 12,
                ),
                "start",
            )


if __name__ == "__main__":
    main()
