import json
from dataclasses import replace

import pytest
from lxml import html

from scoresheet.publishing.web_page import web_page
from scoresheet.reading.typed import convert


def page_of(text, **options):
    return html.fromstring(web_page(convert(text, **options)))


def data_of(page):
    return json.loads(page.get_element_by_id("data").text)


@pytest.mark.parametrize(
    ("game", "moves", "last"),
    [
        ("chess", "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O", {"e1:", "h1:", "g1:K", "f1:R"}),
        ("chess", '[FEN "4k3/8/8/8/8/8/4p3/K7 b - - 0 50"]\n50... e1=Q+', {"e2:", "e1:q"}),
        ("othello", "f5 d6", {"d6:W", "d5:W"}),
        ("xiangqi", "C2=5", {"h2:", "e2:C"}),
    ],
)
def test_each_move_lists_the_squares_that_it_changes_in_pieces_that_the_page_has(game, moves, last):
    page = page_of(moves, game=game)
    changes, data = page.xpath("//@data-start|//@data-change"), data_of(page)
    assert set(changes[-1].split()) == last
    for square, piece in (change.split(":") for change in " ".join(changes).split()):
        assert square in data["squares"] and piece in ("", *data["pieces"])


def test_a_game_is_replayed_in_a_browser_without_a_request(browser, tmp_path):
    (tmp_path / "games.html").write_text(web_page(convert('[White "Zoë"]\ne4 e5 Nf3 1-0\nd4 *')), "utf-8")
    page, requests, errors = browser.new_page(viewport={"width": 375, "height": 700}), [], []
    page.on("request", lambda request: requests.append(request.url.partition(":")[0]))
    page.on("console", errors.append)
    page.goto((tmp_path / "games.html").as_uri())
    page.get_by_label("Find a player").fill("zoe")
    page.locator("summary:visible").click()
    page.get_by_label("End").click()
    assert page.locator("[data-square=f3]").get_attribute("data-piece") == "N"
    page.keyboard.press("ArrowLeft")
    assert page.locator("[aria-current=true]").inner_text() == "e5"
    assert page.locator("[data-square=g1]").get_attribute("data-piece") == "N"
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert not errors and set(requests) <= {"file", "data"}


def test_users_text_stays_text():
    text = "</script><img src=x onerror=a()> & <!--"
    (record,) = convert(f"1. e4 {{{text}}}")
    record = replace(record, tags=dict.fromkeys(("Event", "White", "Section", "Site", "Board"), text))
    page = html.fromstring(web_page([record]))
    assert not page.xpath("//*[@onerror or @src]")
    assert [page.findtext(f".//{name}") for name in ("title", "h2", "bdi", "i")] == [text] * 4
    assert convert(data_of(page)["pgn"])[0].tags["White"] == text


def test_games_are_under_their_section_and_round_with_draw_claims_marked():
    game = '[Event "Cup"]\n[Round "2.1"]\n[Section "{}"]\nNf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 1/2\n'
    page = page_of(game.format("Open") + game.format("U1400"))
    assert page.xpath("//h1/text()|//h2/text()") == ["Cup", "Open · Round 2", "U1400 · Round 2"]
    assert page.xpath("//i/text()") == ["threefold repetition"] * 2
