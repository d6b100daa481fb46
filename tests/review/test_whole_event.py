"""An event in real Chromium, from an empty folder to its exports."""

import csv
import io
import re
import zipfile

import pypdfium2
import pytest

from benchmarks.browser import settle
from browsing import LAPTOP, PHONE, button, check_access, drop, expect, has_states, menu, play, saved
from scoresheet import Archive
from stacks import ENGLISH, MATE, SPANISH, UNCLEAR, WON, picture, write

pytestmark = pytest.mark.usefixtures("home")

FIRST_ROUND = """Section,Board,White,Black
Open,1,Bishop,Knight
Open,2,Castel,Gambit
U1400,1,Outpost,Tempo
U1400,2,Luft,Skewer
"""
SECOND_ROUND = """Round,Section,Board,White,Black
2,Open,1,Knight,Castle
2,Open,2,Gambit,Bishop
2,U1400,1,Tempo,Luft
2,U1400,2,Skewer,Outpost
"""
LIVE_BOARD = """[Event "?"]
[Round "2.1"]
[White "Knight"]
[Black "Castle"]
[Result "1/2-1/2"]

1. e4 {[%clk 1:29:50]} e5 {offered a draw} 2. Nf3 Nc6 1/2-1/2
"""
MISSING = "No sheet yet"


@pytest.fixture
def paired(folder, tmp_path):
    (tmp_path / "round2.csv").write_text(SECOND_ROUND)
    Archive(folder).ingest(pairings=tmp_path / "round2.csv")
    return folder


def fill(page, **fields):
    for label, value in fields.items():
        field = page.locator("dialog[open]").last.get_by_label(re.compile(f"^{label.replace('_', ' ')}"))
        (field.select_option if field.evaluate("one => one.matches('select')") else field.fill)(value)


def published(page, **fields):
    button(page, "Publish").first.click()
    fill(page, **fields)
    return saved(page, button(page, re.compile("^Download")))


def board(page, player):
    return page.locator(".rows li").filter(has_text=player)


def is_done(page, text):
    expect(page.locator(".summary h2")).to_have_text(text)


def test_two_sections_play_two_rounds(serve, folder, command):
    page = serve(folder)(**LAPTOP)
    expect(page.get_by_text("Drop scoresheets here")).to_be_visible()
    check_access(page)
    drop(page, {"pairings.csv": FIRST_ROUND})
    fill(page, Which_round="1")
    expect(page.locator(".changes h3")).to_have_text(["New · Round 1 · Open 2", "New · Round 1 · U1400 2"])
    check_access(page)
    button(page, "Apply").click()
    has_states(page, *[MISSING] * 4)

    coded = {"Round": "1", "Section": "Open", "Board": "2", "White": "Castel", "Black": "Gambit"}
    sheets = {
        "named.png": picture(MATE, tags={"White": "Bishop"}),
        "coded.png": picture(SPANISH[:12], code=coded, tags=WON),
        "scrawled.png": picture(ENGLISH, tags=WON, guesses={"White": "Outpcst"}),
    }
    drop(page, sheets)
    has_states(page, "1 question", "Ready", "Ready", MISSING, MISSING)
    is_done(page, "2 of 4 boards done")
    check_access(page)
    button(page, "Check 1 game").click()
    expect(page.locator(".which-board output")).to_contain_text("Outpost – Tempo")
    settle(page)
    check_access(page)
    page.keyboard.press("Enter")
    for result, done in (("1–0", 4), ("No result", 3), ("Skewer wins by forfeit", 4)):
        board(page, "Luft").locator(".score").click()
        button(page, result).click()
        is_done(page, f"{done} of 4 boards done")

    drop(page, {"corrected.csv": FIRST_ROUND.replace("Castel", "Castle")})
    fill(page, Which_round="1")
    expect(page.locator(".changes li")).to_have_text([re.compile("Castle – Gambit.*Castel – Gambit")])
    button(page, "Apply").click()
    expect(board(page, "Castle")).to_contain_text("Ready")

    drop(page, {"round2.csv": SECOND_ROUND, "live.pgn": LIVE_BOARD})
    page.get_by_role("dialog").get_by_role("button", name="Apply").click()
    expect(page.locator(".rounds [aria-current=page]")).to_have_text("Round 2")
    has_states(page, "Ready", MISSING, MISSING, MISSING)
    board(page, "Gambit").locator(".open").click()
    check_access(page)
    page.fill("[name=moves]", "1. d4 d5 2. Sf3 Lf5 1-0")
    button(page, "Enter the moves").click()
    expect(page.locator(".moves .san")).to_have_count(4)
    page.go_back()
    board(page, "Luft").locator(".open").click()
    button(page, "Enter the moves").click()
    for played, squares in enumerate((("f2", "f3"), ("e7", "e5"), ("g2", "g4"), ("d8", "h4")), 1):
        play(page, *squares)
        expect(page.locator(".moves .fixed")).to_have_count(played)
    page.locator(".answering").get_by_role("button", name="Back to the boards").click()
    has_states(page, "Ready", "Ready", "Ready", MISSING)

    page.get_by_role("link", name="All rounds").click()
    is_done(page, "7 of 8 boards done")
    menu(page, "Set details for all these games")
    fill(page, Event="Weekend Open")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    menu(page, "Erase a player")
    fill(page, Whole_name="outpost")
    button(page, "Show what would go").click()
    expect(page.get_by_role("dialog")).to_contain_text("scrawled.png")
    button(page, "Erase for good").click()
    is_done(page, "6 of 6 boards done")

    pgn = published(page)[1].decode()
    assert pgn.count('[Event "Weekend Open"]') == 5 and "[%clk 1:29:50]" in pgn
    assert "Castel" not in pgn and "Outpost" not in pgn
    name, table = published(page, What="csv", Section="U1400")
    results = [(row["White"], row["BlackPoints"]) for row in csv.DictReader(io.StringIO(table.decode()))]
    assert (name, results) == ("archive U1400.csv", [("Luft", "1"), ("Tempo", "1")])
    web_page = published(page, What="html", Player="Castle")[1].decode()
    assert "Gambit" in web_page and "Bishop" not in web_page
    assert len(pypdfium2.PdfDocument(published(page, What="pdf")[1])) == 2
    button(page, "More").click()
    assert (
        "archive.sqlite"
        in zipfile.ZipFile(io.BytesIO(saved(page, button(page, "Save a copy"))[1])).namelist()
    )
    assert command("check", folder).code == 0
    assert not any(b"Outpost" in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_board_is_typed_and_the_next_game_opens_only_when_that_is_asked_for(serve, paired, tmp_path):
    scans = [
        write(tmp_path / "a.png", picture(UNCLEAR)),
        write(tmp_path / "b.png", picture(ENGLISH, tags=WON)),
    ]
    Archive(paired).ingest(scans, round=2)
    page = serve(paired)("game=1", **LAPTOP)
    settle(page)
    page.keyboard.type("2\n")
    expect(page.get_by_role("alert")).to_have_text("Choose the board first.")
    button(page, re.compile("U1400.*Skewer")).click()
    button(page, "0–1").click()
    expect(page.locator(".answering .main")).to_have_text("Accept, and next game")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("b.png")
    page.keyboard.press("Control+z")
    expect(page.locator("h1")).to_contain_text("a.png")
    assert [game.board for game in Archive(paired).games()] == ["", ""]


def test_a_boards_result_does_not_end_a_game_before_that_question_is_seen(serve, folder, tmp_path):
    (tmp_path / "r1.csv").write_text(
        "Round,Board,White,Black,Result\n1,1,Bishop,Knight,1-0\n1,2,Pin,Fork,0-1\n"
    )
    Archive(folder).ingest(write(tmp_path / "a.png", picture(ENGLISH)), pairings=tmp_path / "r1.csv")
    page = serve(folder)("game=1", viewport={"width": 390, "height": 480})
    settle(page)
    page.keyboard.type("2\n")
    expect(page.get_by_text("Check that the game ends here")).to_be_in_viewport()
    assert Archive(folder).games()[0].status == "review"
    settle(page)
    page.keyboard.press("Enter")
    has_states(page, MISSING, "Ready")


def test_a_wrong_board_is_corrected_by_its_number(serve, paired, tmp_path):
    Archive(paired).ingest(write(tmp_path / "a.png", picture(MATE, tags={"White": "Knight"})))
    page = serve(paired)("game=1", **LAPTOP)
    settle(page)
    menu(page, "Names and details")
    page.fill("[name=Board]", "2")
    expect(page.locator("[name=White]")).to_have_value("Gambit")
    button(page, "Save").click()
    expect(page.locator("h1")).to_contain_text("Gambit – Bishop")
    assert Archive(paired).games()[0].status == "ready"


def test_printing_shows_its_first_page_and_remembers_the_paper_but_not_the_boards(serve, paired):
    page = serve(paired)(**LAPTOP)
    button(page, "Print sheets").click()
    expect(page.locator(".proof")).to_contain_text("8 sheets")
    fill(page, Section="U1400", Only_these="2", Paper="a5", Design="chess-children")
    expect(page.locator(".proof")).to_contain_text("2 sheets · 4 pages")
    check_access(page)
    name, pdf = saved(page, button(page, "Download PDF"))
    assert (name, len(pypdfium2.PdfDocument(pdf))) == ("archive R2 U1400 (2) scoresheets.pdf", 4)
    page.reload()
    button(page, "Print sheets").click()
    expect(page.get_by_label("Paper")).to_have_value("a5")
    expect(page.get_by_label("Only these boards")).to_have_value("")


def test_a_phone_is_let_in_photographs_a_boards_sheet_and_is_shut_out(serve, paired, network):
    page = serve(paired)(**LAPTOP)
    button(page, "Use a phone").click()
    phone = serve(paired)(url=page.locator("dialog code").inner_text(), **PHONE)
    check_access(page)
    drop(
        phone,
        {"image.png": picture(MATE)},
        by=board(phone, "Skewer").get_by_role("button", name="Photograph"),
    )
    has_states(phone, MISSING, MISSING, MISSING, "Ready")
    check_access(phone)
    assert "Erase" not in phone.locator(".menu").text_content()
    button(page, "Stop letting phones in").click()
    expect(phone.locator(".outage")).to_be_visible()


def test_a_scanners_folder_is_watched_and_a_file_kept_up_to_date(serve, paired, tmp_path, quick_looks):
    write(tmp_path / "scanner" / "a.png", picture(MATE, tags={"White": "Gambit"}))
    page = serve(paired)(**LAPTOP)
    menu(page, "Watch a scanner's folder")
    fill(page, Folder=str(tmp_path))
    button(page, "scanner").click()
    check_access(page)
    button(page, "Watch this folder").click()
    has_states(page, MISSING, "Ready", MISSING, MISSING)
    button(page, "Publish round 2").click()
    expect(page.locator(".checklist")).to_contain_text("Boards missing 3")
    check_access(page)
    button(page, "Keep a file up to date").click()
    fill(page, Folder=str(tmp_path))
    button(page, "Start").click()
    expect(page.locator(".notice")).to_contain_text(["Reading what arrives", "archive R2.pgn"])
    while not (tmp_path / "archive R2.pgn").exists():
        page.wait_for_timeout(50)
    assert "Nd5#" in (tmp_path / "archive R2.pgn").read_text()


def test_the_pairings_result_can_be_given_for_a_board_with_no_sheet(serve, folder, tmp_path):
    (tmp_path / "results.csv").write_text("Round,Board,White,Black,Result\n1,1,Pin,Fork,1-0\n")
    Archive(folder).ingest(pairings=tmp_path / "results.csv")
    page = serve(folder)(**LAPTOP)
    board(page, "Pin").locator(".score").click()
    page.locator("dialog").get_by_role("button", name="1–0").click()
    is_done(page, "1 of 1 board done")


def test_a_list_is_moved_and_that_is_undone(serve, paired):
    page = serve(paired)(**LAPTOP)
    menu(page, "Rename or remove pairings")
    fill(page, Round="3")
    button(page, "Save").click()
    expect(page.locator(".rounds [aria-current=page]")).to_have_text("Round 3")
    menu(page, "History")
    expect(page.locator(".history li")).to_have_count(2)
    check_access(page)
    button(page, "Undo").first.click()
    page.get_by_role("link", name="All rounds").dispatch_event("click")
    expect(page.locator(".rounds a")).to_have_text(["Round 2", "All rounds"])


def test_a_refused_file_stays_in_sight_until_it_is_dismissed(serve, folder):
    page = serve(folder)(**LAPTOP)
    drop(page, {"a.png": picture(MATE), "round3.jpg": b"cut short"})
    expect(page.get_by_role("alert")).to_contain_text("round3.jpg: is not a JPEG")
    page.reload()
    page.get_by_role("link", name="a.png").click()
    button(page, "1 file could not be read").click()
    button(page, "Dismiss").click()
    expect(page.get_by_role("alert")).to_have_count(0)
