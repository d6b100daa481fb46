"""Pairings and players in; sheets and exports out."""

import io

import pypdfium2
import pytest
from PIL import Image

from stacks import ENGLISH, MATE, WON, picture

PAIRINGS = """Round,Section,Board,White,Black
2,Open,1,Bishop,Knight
2,Open,2,Castle,Gambit
2,U1400,1,Outpost,Tempo
"""


def boards(queue):
    return [(one["round"], one["section"], one["board"], one["status"]) for one in queue["boards"]]


def test_dropped_pairings_keep_their_own_round_and_list_every_board(reviewer):
    assert reviewer.drop("pairings.csv", PAIRINGS, round="1")["rounds"] == ["2"]
    reviewer.upload(picture(MATE, tags={"Board": "2"}), round="2", section="Open")
    queue = reviewer.queue(round="2")
    assert boards(queue) == [
        ("2", "Open", "1", "missing"),
        ("2", "Open", "2", "ready"),
        ("2", "U1400", "1", "missing"),
    ]
    assert (queue["tally"], queue["games"][0]["first"]) == ({"missing": 2, "ready": 1}, "Castle")
    assert [len(reviewer.queue(words=words)["boards"]) for words in ("board 1", "tempo", "0.png")] == [
        2,
        1,
        1,
    ]


def test_pairings_wait_for_a_round_and_for_a_section_where_boards_are_shared(reviewer):
    first, second = "White,Black\nBishop,Knight\n", "Round,White,Black\n3,Outpost,Tempo\n"
    assert reviewer.drop("round 3.csv", first, round="2")["ask"] == {"Round": "3", "Section": ""}
    assert not reviewer.queue()["boards"]
    reviewer.drop("round 3.csv", first, round="3", section="Open", answered=True)
    assert reviewer.drop("Juniors.csv", second)["ask"] == {"Section": "Juniors"}
    reviewer.drop("Juniors.csv", second, section="Juniors", answered=True)
    assert boards(reviewer.queue()) == [("3", "Juniors", "1", "missing"), ("3", "Open", "1", "missing")]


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
    game = reviewer.change(game, "tags", tags=game["steps"][-1]["offer"]["tags"])
    assert (game["status"], game["section"], game["second"]) == ("ready", "U1400", "Tempo")


def test_a_section_is_printed_from_the_archives_pairings_with_a_logo(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    Image.new("RGB", (40, 40), "red").save(logo := io.BytesIO(), "PNG")
    query = "paired=true&round=2&section=open&two_up=true&duplex=true&logo=club.png"
    pdf = pypdfium2.PdfDocument(reviewer.client.post(f"/api/sheets?{query}", content=logo.getvalue()).content)
    text = "".join(page.get_textpage().get_text_range() for page in pdf)
    assert len(pdf) == 4 and "Castle" in text and "Outpost" not in text
    assert any(part.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE for part in pdf[0].get_objects())
    assert (
        reviewer.client.post(f"/api/sheets?{query}", content=b"no").json()["detail"].startswith("club.png: ")
    )


@pytest.mark.parametrize(("form", "suffix"), [("games", "pgn"), ("results", "csv"), ("page", "html")])
def test_exports_are_narrowed_to_a_game_a_player_or_a_section(reviewer, form, suffix):
    reviewer.drop("pairings.csv", PAIRINGS)
    sheets = picture(MATE, tags={"White": "Bishop"}), picture(ENGLISH, tags={"White": "Outpost", **WON})
    game, _ = reviewer.upload(*sheets, round="2")
    for chosen in ({"id": game["id"]}, {"player": "knight"}, {"section": "Open"}):
        sent = reviewer.client.get("/api/export", params={"form": form, **chosen})
        assert "Knight" in sent.text and "Outpost" not in sent.text
        assert sent.headers["content-disposition"].endswith(f'.{suffix}"')


def test_a_repetition_is_marked_and_a_position_is_handed_on(reviewer):
    (game,) = reviewer.upload(picture(str.split("e4 e5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8 Bb5 f6 Qh5+")))
    assert [(step["ply"], step["mark"]) for step in game["steps"] if "mark" in step] == [(10, "3×")]
    board = reviewer.client.get(f"/api/games/{game['id']}/board/2").json()
    assert board["fen"] == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    played = "e4_e5_Nf3_Nc6_Ng1_Nb8_Nf3_Nc6_Ng1_Nb8_Bb5_f6_Qh5"
    assert board["lichess"] == f"https://lichess.org/analysis/pgn/{played}#1"


def test_a_known_file_moves_to_another_round_only_once_that_is_confirmed(reviewer):
    pgn = '[Event "Open"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n'
    reviewer.drop("live.pgn", pgn, round="1")
    assert not reviewer.drop("live.pgn", pgn, round="1")["elsewhere"]
    assert reviewer.drop("live.pgn", pgn, round="2")["elsewhere"] and reviewer.queue()["rounds"] == ["1"]
    reviewer.drop("live.pgn", pgn, round="2", answered=True)
    assert reviewer.queue()["rounds"] == ["2"]
