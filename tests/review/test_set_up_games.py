import pypdfium2

import stacks
from reviewing import moves
from stacks import WON, picture, write

SHUFFLED = "nbrkbrqn/pppppppp/8/8/8/8/PPPPPPPP/NBRKBRQN w KQkq - 0 1"
SHUFFLED_GAME = str.split(
    "f4 d5 c3 Nb6 e4 Bb5 d3 f6 Ng3 dxe4 Qd4+ Qd5 Nxe4 Qxd4 cxd4 Nd5 Bd2 b6 O-O O-O Bc2 c6 a4 Ba6 Nb3 Ng6"
)
ADJOURNED = "8/5pk1/6p1/R7/5P2/r5P1/6K1/8 b - - 3 41"
ADJOURNED_GAME = str.split("Rb3 Kh3 Rb1 Ra7 Kf6 Ra6+ Kf5 Ra5+ Ke4 Ra7 f6 Ra4+ Kf3")


def test_a_reviewer_gives_a_sheet_its_start(reviewer):
    (game,) = reviewer.upload(picture(SHUFFLED_GAME, tags=WON))
    assert game["status"] != "ready"
    game = reviewer.change(game, "tags", tags={"FEN": "NBRKBRQN"})
    assert (moves(game), game["status"]) == (SHUFFLED_GAME, "ready")
    assert f'[FEN "{SHUFFLED}"]' in game["text"] and '[Variant "Chess960"]' in game["text"]
    game = reviewer.change(game, "undo")
    assert moves(game) != SHUFFLED_GAME and "FEN" not in game["text"]


def test_a_coded_sheet_is_reviewed_from_its_own_position_and_numbers(reviewer):
    (game,) = reviewer.upload(picture(["", *ADJOURNED_GAME], tags=WON, code={"FEN": ADJOURNED}))
    assert moves(game) == ADJOURNED_GAME
    game = reviewer.answer(game, "move", 13, "Kd3")
    assert reviewer.client.get("/api/games/1/log").json()[-1]["said"][0]["values"]["label"] == "47b"


def test_a_batch_from_one_position_finds_each_games_second_page(monkeypatch, folder, command, tmp_path):
    stacks.replace_models(monkeypatch)
    pages = picture(SHUFFLED_GAME[:16], rows=8), picture(SHUFFLED_GAME[16:], rows=8, tags=WON)
    scans = [write(tmp_path / f"{number}.png", page) for number, page in enumerate(pages)]
    assert not command("ingest", folder, *scans, "--tag", f"FEN={SHUFFLED}").code
    ((_, found, names),) = stacks.games_in(folder)
    assert (found, names) == (SHUFFLED_GAME, ["0.png", "1.png"])


def test_a_descriptive_sheet_takes_descriptive_answers(reviewer):
    cells = str.split("P-K4 P-K4 N-KB3 N-QB3 B-N5 P-QR3 B-R4 N-B3 O-O B-K2 P-R3")
    (game,) = reviewer.upload(picture(cells, tags=WON))
    assert game["steps"][10]["flagged"]
    assert moves(reviewer.answer(game, "move", 11, "P-QR3"))[-1] == "a3"


def test_the_page_prints_sheets_for_a_start(reviewer, home):
    pdf = pypdfium2.PdfDocument(reviewer.client.post("/api/printing/sheets", json={"start": "123"}).content)
    assert "Chess960 123" in pdf[0].get_textpage().get_text_range()
    assert "is not a position" in reviewer.client.post("/api/printing/sheets", json={"start": "960"}).text
