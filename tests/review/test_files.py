"""Pairings and players in; sheets and exports out."""

import io
from urllib.parse import unquote

import pypdfium2
import pytest
from PIL import Image

from stacks import ENGLISH, MATE, WON, picture
from written import SAMPLES

PAIRINGS = """Round,Section,Board,White,Black
2,Open,1,Bishop,Knight
2,Open,2,Castle,Gambit
2,U1400,1,Outpost,Tempo
"""


def boards(shown):
    return [(one["round"], one["section"], one["board"], one["status"]) for one in shown["rows"]]


def test_a_result_for_a_board_with_no_sheet_is_compared_with_corrected_pairings(reviewer):
    listed = "Round,Board,White,Black,Result\n2,1,Bishop,Knight,{}\n"
    reviewer.drop("pairings.csv", listed.format("1-0"))
    reviewer.client.post("/api/boards/1", json={"result": "-/-"}).raise_for_status()
    assert boards(reviewer.overview()) == [("2", "", "1", "forfeit")]
    reviewer.drop("pairings.csv", listed.format("0-1"))
    assert boards(reviewer.overview()) == [("2", "", "1", "review")]


def test_one_sheet_of_a_round_with_no_pairings_does_not_open_that_round(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    opened = []
    for moves in (MATE, ENGLISH):
        reviewer.upload(picture(moves), round="7")
        opened.append(reviewer.client.get("/api/overview").json()["round"])
    assert opened == ["2", "7"]


def test_dropped_pairings_keep_their_own_round_and_list_every_board(reviewer):
    assert reviewer.drop("pairings.csv", PAIRINGS, round="1")["rounds"] == ["2"]
    reviewer.upload(picture(MATE, tags={"Board": "2"}), round="2", section="Open")
    shown = reviewer.overview(round="2")
    assert boards(shown) == [
        ("2", "Open", "1", "missing"),
        ("2", "Open", "2", "ready"),
        ("2", "U1400", "1", "missing"),
    ]
    assert (shown["tally"], shown["rows"][1]["first"]) == ({"missing": 2, "ready": 1}, "Castle")
    assert [len(reviewer.overview(words=words)["rows"]) for words in ("board 1", "tempo", "0.png")] == [
        2,
        1,
        1,
    ]


def test_pairings_wait_for_a_round_and_for_a_section_where_boards_are_shared(reviewer):
    def asks(name, text, **where):
        preview = reviewer.drop(name, text, agreed=False, **where)["preview"]
        return preview["round"], preview["section"]

    first, second = "White,Black\nBishop,Knight\n", "Round,White,Black\n3,Outpost,Tempo\n"
    assert asks("round 3.csv", first, round="2") == ("3", "") and asks("Juniors.csv", second) == (None, None)
    assert not reviewer.overview()["rows"]
    reviewer.drop("round 3.csv", first, round="3", section="Open", answered=True)
    assert asks("Juniors.csv", second) == (None, "Juniors")
    reviewer.drop("Juniors.csv", second, section="Juniors", answered=True)
    assert boards(reviewer.overview()) == [("3", "Juniors", "1", "missing"), ("3", "Open", "1", "missing")]


def test_pairings_show_what_they_would_change_and_change_nothing_until_agreed(reviewer):
    first = PAIRINGS + "2,Open,3,Pin,Fork\n"
    reviewer.drop("pairings.csv", first)
    before = reviewer.overview()
    again = first.replace("Knight", "Night").replace("Castle,Gambit", "Luft,Skewer")
    preview = reviewer.drop("again.csv", again, agreed=False)["preview"]
    assert [(one["was"]["second"], one["now"]["second"]) for one in preview["corrected"]] == [
        ("Knight", "Night")
    ]
    assert [[row["first"] for row in preview[part]] for part in ("new", "withdrawn")] == [
        ["Luft"],
        ["Castle"],
    ]
    assert reviewer.overview()["rows"] == before["rows"]


def test_a_list_of_players_completes_names_and_prose_or_faulty_pairings_do_not(reviewer):
    prose = "Bring the clocks\nThe hall has to be locked by ten at the latest\n"
    assert reviewer.drop("notes.txt", prose)["problems"] == ["notes.txt: is not a scan"]
    (problem,) = reviewer.drop("r1.csv", "Board,White,Black\ntop,Bishop,Knight\n")["problems"]
    assert problem.startswith("r1.csv") and "is not a board" in problem
    assert reviewer.drop("players.txt", "Tempo, Spare\nBishop, Dark\n")["players"] == 2
    assert reviewer.client.get("/api/players").json() == ["Bishop, Dark", "Tempo, Spare"]


def test_a_guessed_board_is_offered_and_set_only_when_it_is_taken(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    (game,) = reviewer.upload(picture(ENGLISH, tags=WON, guesses={"White": "Outpcst"}), round="2")
    assert (game["status"], game["board"]) == ("review", "")
    game = reviewer.accept(game, pairing=game["questions"]["board"]["likely"])
    assert (game["status"], game["section"], game["second"]) == ("ready", "U1400", "Tempo")


def test_a_section_is_printed_from_the_archives_pairings_with_a_logo(reviewer, home):
    reviewer.drop("pairings.csv", PAIRINGS)
    Image.new("RGB", (40, 40), "red").save(logo := io.BytesIO(), "PNG")
    reviewer.client.put("/api/printing/logo?name=club.png", content=logo.getvalue()).raise_for_status()
    refused = reviewer.client.put("/api/printing/logo?name=club.png", content=b"no")
    assert refused.json()["detail"].startswith("club.png: ")
    job = {"round": "2", "section": "open", "two_up": True, "duplex": True, "language": "de", "site": "Hall"}
    pdf = pypdfium2.PdfDocument(reviewer.client.post("/api/printing/sheets", json=job).content)
    text = "".join(page.get_textpage().get_text_range() for page in pdf)
    assert (
        len(pdf) == 4 and all(word in text for word in ("Castle", "Hall", "Runde")) and "Outpost" not in text
    )
    assert any(part.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for part in pdf[0].get_objects())
    assert reviewer.client.post("/api/printing/proof", json=job).json()["pages"] == 4


def test_the_paper_is_remembered_but_not_the_boards(reviewer, home):
    reviewer.drop("pairings.csv", PAIRINGS)
    job = {"round": "2", "boards": "2", "paper": "a5", "template": "chess-children"}
    reviewer.client.post("/api/printing/sheets", json=job).raise_for_status()
    habits = reviewer.client.get("/api/printing").json()["habits"]
    assert (habits["paper"], habits["template"]) == ("a5", "chess-children") and "boards" not in habits


def test_a_template_is_one_of_ours_and_never_a_file(reviewer, home):
    own = SAMPLES.parent / "templates" / "chess.toml"
    assert reviewer.client.post("/api/printing/proof", json={"template": str(own)}).status_code == 422


@pytest.mark.parametrize("form", ["pgn", "csv", "html"])
def test_exports_are_narrowed_to_a_player_or_a_section_and_named_after_the_event(reviewer, form):
    reviewer.drop("pairings.csv", "Event," + PAIRINGS.replace("\n2,", "\nКубок/2025,2,"))
    sheets = picture(MATE, tags={"White": "Bishop"}), picture(ENGLISH, tags={"White": "Outpost", **WON})
    reviewer.upload(*sheets, round="2")
    for name, value in (("player", "knight"), ("section", "Open")):
        sent = reviewer.client.get("/api/export", params={"form": form, "round": "2", name: value})
        assert "Knight" in sent.text and "Outpost" not in sent.text
        assert unquote(sent.headers["content-disposition"]).endswith(f"''Кубок-2025 R2 {value}.{form}")


def test_the_check_of_a_round_names_the_games_that_may_be_of_it(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    reviewer.upload(picture(MATE))
    concerns = reviewer.client.get("/api/checklist?round=2").json()["concerns"]
    assert [row["file"] for one in concerns if "Left out" in one["heading"] for row in one["rows"]] == [
        "0.png"
    ]


def test_a_repetition_is_marked_and_a_position_is_handed_on(reviewer):
    (game,) = reviewer.upload(picture(str.split("e4 e5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8 Bb5 f6 Qh5+")))
    assert [(step["ply"], step["claim"]) for step in game["steps"] if step["claim"]] == [
        (10, "threefold repetition")
    ]
    board = reviewer.client.get(f"/api/games/{game['id']}/positions/2").json()
    assert board["fen"] == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    played = "e4_e5_Nf3_Nc6_Ng1_Nb8_Nf3_Nc6_Ng1_Nb8_Bb5_f6_Qh5"
    assert board["lichess"] == f"https://lichess.org/analysis/pgn/{played}#1"


def test_a_known_file_moves_to_another_round_only_once_that_is_confirmed(reviewer):
    pgn = '[Event "Open"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n'
    reviewer.drop("live.pgn", pgn, round="1")
    assert not reviewer.drop("live.pgn", pgn, round="1")["elsewhere"]
    assert reviewer.drop("live.pgn", pgn, round="2")["elsewhere"] and reviewer.overview()["rounds"] == ["1"]
    reviewer.drop("live.pgn", pgn, round="2", answered=True)
    assert reviewer.overview()["rounds"] == ["2"]
