import cv2
import numpy as np
import pytest

from reviewing import asked, fixed, flagged, moves
from scoresheet.games import get_game
from scoresheet.review import uploads
from stacks import ENGLISH, MATE, QUIET, SPANISH, UNCLEAR, WON, picture

CORNERS = [[50, 80], [250, 80], [250, 380], [50, 380]]


def test_a_doubt_shows_each_copy_and_ranked_candidates(reviewer):
    (game,) = reviewer.upload(picture(UNCLEAR, tags=WON), picture(UNCLEAR, hand=1))
    step = game["steps"][14]
    assert (flagged(game), step["number"], step["side"]) == ([15, 16], 8, 0)
    assert {candidate["move"] for candidate in step["candidates"][:2]} == {"h3", "a3"}
    assert [cell["cell"] for cell in step["cells"]] == [14, 14]
    assert all(one["candidates"][0]["move"] == one["move"] for one in game["steps"][:-1])
    crop = reviewer.client.get(f"/api/pages/{step['cells'][1]['page']}/cells/14").content
    height, width = cv2.imdecode(np.frombuffer(crop, np.uint8), cv2.IMREAD_GRAYSCALE).shape
    assert width > 2 * height


def test_a_xiangqi_doubt_is_shown_in_the_notation_of_its_sheet(reviewer):
    cells = ["炮二平五", "马8进7", "马二进三", "车9平8", "兵七进一|兵三进一", "马2进3", "马八进七", "象3进5"]
    (game,) = reviewer.upload(picture(cells), game="xiangqi")
    offered = {each["text"]: each["move"] for each in game["steps"][4]["candidates"][:2]}
    assert offered == {"兵七进一": "c3c4", "兵三进一": "g3g4"}
    step = reviewer.answer(game, "move", 5, "兵三进一")["steps"][4]
    assert (step["move"], step["text"], step["fixed"]) == ("g3g4", "兵三进一", True)


def test_answers_make_a_game_ready_and_undo_takes_them_back(reviewer):
    (game,) = reviewer.upload(picture(UNCLEAR, tags=WON))
    game = reviewer.answer(reviewer.answer(game, "move", 15, "h2-h3"), "move", 16, "a6")
    assert (game["status"], moves(game), fixed(game)) == ("ready", QUIET, [15, 16])
    assert "8. h3 a6 9. cxd5" in " ".join(game["text"].split())
    assert flagged(reviewer.change(game, "undo")) == [16]


def test_all_questions_are_accepted_as_one_edit(reviewer):
    reviewer.drop("pairings.csv", "Round,Board,White,Black\n1,1,Bishop,Knight\n1,2,Castle,Gambit\n")
    (game,) = reviewer.upload(picture(UNCLEAR), round="1")
    assert (flagged(game), asked(game)) == ([15, 16], ["no_board", "no_ending"])
    pairing = game["questions"]["board"]["boards"][1]["pairing"]
    done = reviewer.accept(game, [15, 16], {"Result": "0-1"}, pairing=pairing)
    assert (done["status"], done["first"], done["result"], moves(done)) == (
        "ready",
        "Castle",
        "0-1",
        moves(game),
    )
    assert len(done["edits"]) == 1 and reviewer.change(done, "undo")["revision"] == game["revision"]


def test_only_what_was_shown_is_accepted_and_only_as_it_was_shown(reviewer):
    (game,) = reviewer.upload(picture([*UNCLEAR[:4], "Nc3|Nf3", *UNCLEAR[5:]], tags=WON))
    after = reviewer.accept(game, [15])
    assert fixed(after) == [15] and 16 in flagged(after)
    assert reviewer.send(game, "accept", plies=[16], tags={}).status_code == 409


def test_a_refused_part_of_an_acceptance_leaves_the_rest_undone(reviewer):
    (game,) = reviewer.upload(picture(UNCLEAR))
    assert reviewer.send(game, "accept", plies=[15, 16], tags={"Result": "won"}).status_code == 422
    assert reviewer.games() == [game]


def test_the_pairings_result_is_still_compared_with_the_sheet_once_its_board_is_accepted(reviewer):
    reviewer.drop(
        "pairings.csv", "Round,Board,White,Black,Result\n1,1,Bishop,Knight,0-1\n1,2,Castle,Gambit,0-1\n"
    )
    (game,) = reviewer.upload(picture(ENGLISH, tags=WON), round="1")
    game = reviewer.accept(game, pairing=game["questions"]["board"]["boards"][0]["pairing"])
    assert (asked(game), game["questions"]["result"]["likely"]) == (["results_differ"], None)


@pytest.mark.parametrize(("cell", "offered"), [("Ke5", "Ke5"), ("Te5", None), ("Ke9", None)])
def test_only_a_move_in_the_sheets_own_language_may_have_been_played(reviewer, cell, offered):
    (game,) = reviewer.upload(picture([*QUIET[:8], cell, "O-O", "Nf3"], tags=WON))
    assert game["steps"][8]["illegal"] == offered


def test_an_answer_has_the_rest_of_the_game_searched_again(reviewer):
    (game,) = reviewer.upload(picture([*QUIET[:14], "h3|a3", "b6", "h4|a4", "Bb7", "h5|a5"]))
    for move, later in (("h3", "h5"), ("a3", "a5")):
        game = reviewer.answer(reviewer.answer(game, "move", 15, move), "move", 17, move[0] + "4")
        assert moves(game)[18] == later


def test_an_illegal_or_outdated_answer_changes_nothing(reviewer):
    (game,) = reviewer.upload(picture(UNCLEAR))
    refused = reviewer.send(game, "moves", action="move", ply=15, move="Qh8")
    assert refused.status_code == 422 and "Qh8" in refused.json()["detail"]
    assert reviewer.send(game, "moves", action="delete", ply=99).status_code == 422
    reviewer.answer(game, "move", 15, "h3")
    assert reviewer.send(game, "moves", action="move", ply=16, move="a6").status_code == 409
    assert len(reviewer.games()[0]["edits"]) == 1


def test_inserted_plies_move_later_fixes_along(reviewer):
    (game,) = reviewer.upload(picture(UNCLEAR))
    game = reviewer.answer(game, "move", 16, "h6")
    for ply, move in ((13, "Qc2"), (14, "b6")):
        game = reviewer.answer(game, "insert", ply, move)
    assert moves(game)[12:16] == ["Qc2", "b6", "Rc1", "c6"]
    assert (moves(game)[17], fixed(game)) == ("h6", [13, 14, 18])


def test_deleted_plies_stay_out_and_the_game_can_be_ended_and_extended(reviewer):
    (game,) = reviewer.upload(picture([*QUIET[:14], "Qc2", "b6", *QUIET[14:]]))
    game = reviewer.answer(reviewer.answer(game, "delete", 16), "delete", 15)
    assert moves(game) == QUIET
    game = reviewer.answer(game, "end", 11)
    assert (moves(game), game["complete"]) == (QUIET[:10], True)
    game = reviewer.answer(reviewer.change(game, "undo"), "move", 21, "O-O")
    assert moves(game) == [*QUIET, "O-O"]


def test_a_game_that_breaks_off_asks_about_the_next_cell(reviewer):
    (game,) = reviewer.upload(picture([*QUIET, *SPANISH[12:]]))
    last = game["steps"][-1]
    assert not game["complete"] and asked(game) == ["left_over"] and len(last["cells"]) == 1
    game = reviewer.accept(game, flagged(game), {"Result": "0-1"}, end=21)
    assert (game["status"], game["result"], moves(game)) == ("ready", "0-1", QUIET)


def test_tags_are_checked_and_a_result_ends_a_dispute(reviewer):
    (game,) = reviewer.upload(
        picture(QUIET, tags={"Result": "1-0"}), picture(QUIET, tags={"Result": "0-1"}, hand=1)
    )
    assert game["status"] == "review" and game["questions"]["result"]["claimed"] == ["1-0", "0-1"]
    for wrong in (
        {"Result": "won"},
        {"Result": "2-0"},
        {"Result": "1-1"},
        {"Date": "01/02/2025"},
        {"WhiteElo": "high"},
        {"FEN": "8/8"},
    ):
        assert reviewer.send(game, "tags", tags=wrong).status_code == 422
    game = reviewer.change(game, "tags", tags={"Result": "½-½", "White": 'Player "A"\n', "Date": "31.3.2025"})
    assert game["status"] == "ready"
    assert all(
        tag in game["text"] for tag in ('[White "Player \\"A\\""]', "2025.03.31", '[Result "1/2-1/2"]')
    )


def test_a_cut_off_grid_is_a_doubt_until_a_person_accepts_that_page(reviewer):
    (game,) = reviewer.upload(picture(MATE, cut_off=True))
    assert (game["status"], asked(game)) == ("review", ["picture"])
    game = reviewer.change(game, "confirm", kind="picture")
    assert (game["status"], asked(game)) == ("ready", [])
    game = reviewer.change(reviewer.change(game, "undo"), "confirm", kind="picture")
    (game,) = reviewer.upload(picture(MATE, hand=1, cut_off=True))
    assert (game["status"], game["doubts"], len(game["pages"])) == ("review", 1, 2)


def test_pages_can_be_parted_joined_and_set_aside(reviewer):
    (game,) = reviewer.upload(picture(UNCLEAR), picture(UNCLEAR, hand=1))
    page = game["pages"][1]["id"]
    parted = reviewer.client.post(f"/api/pages/{page}/game", json={"to": "new"}).json()["game"]
    assert [len(game["pages"]) for game in reviewer.games()] == [1, 1]
    reviewer.answer(next(game for game in reviewer.games() if game["id"] == parted), "move", 15, "a3")
    reviewer.client.post(f"/api/pages/{page}/game", json={"to": game["id"]})
    (game,) = reviewer.games()
    assert (len(game["pages"]), fixed(game)) == (2, [15])
    reviewer.client.post(f"/api/pages/{page}/game", json={"to": "none"})
    (loose,) = reviewer.overview()["loose"]
    reviewer.client.post("/api/undo", json={"edit": loose["edit"]})
    assert len(reviewer.games()[0]["pages"]) == 2


def test_two_games_put_together_are_refused_until_that_is_undone(reviewer):
    first, second = reviewer.upload(picture(SPANISH), picture(ENGLISH))
    reviewer.client.post(f"/api/pages/{second['pages'][0]['id']}/game", json={"to": first["id"]})
    (game,) = reviewer.games()
    assert game["status"] == "unreadable" and "different games" in str(game["questions"]["others"])
    reviewer.change(game, "undo")
    assert [moves(game) for game in reviewer.games()] == [SPANISH, ENGLISH]


def test_a_page_whose_grid_was_missed_joins_its_game_once_corners_are_marked(reviewer):
    reviewer.upload(picture(MATE), picture(MATE, hand=1, gridless=True))
    (loose,) = reviewer.overview()["loose"]
    reviewer.client.post(f"/api/pages/{loose['id']}/corners", json={"corners": CORNERS})
    (game,) = reviewer.games()
    assert len(game["pages"]) == 2 and not reviewer.overview()["loose"]
    assert reviewer.client.get(f"/api/pages/{loose['id']}").json()["corners"] == CORNERS
    reviewer.client.post("/api/undo", json={"edit": max(page["edit"] or 0 for page in game["pages"])})
    assert [page["id"] for page in reviewer.overview()["loose"]] == [loose["id"]]


def test_the_corners_of_a_grid_that_is_cut_off_start_inside_the_picture(reviewer):
    reviewer.upload(picture(MATE, gridless=True))
    reviewer.client.post(
        "/api/pages/1/corners", json={"corners": [[-30, 80], [250, 80], [350, 450], [50, 380]]}
    )
    layout = reviewer.client.get("/api/pages/1").json()
    assert all(0 < x < layout["width"] and 0 < y < layout["height"] for x, y in layout["corners"])


@pytest.mark.parametrize(
    ("name", "played"),
    [("othello", "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7"), ("xiangqi", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5")],
)
def test_other_games_are_reviewed_through_the_same_page(reviewer, name, played):
    played = played.split()
    (game,) = reviewer.upload(picture(played), game=name)
    assert (game["kind"], moves(game)) == (name, played)
    board = reviewer.client.get(f"/api/games/{game['id']}/positions/{len(played)}").json()
    assert {move["move"] for move in board["moves"]} == set(get_game(name).legal_moves(played[:-1]))
    other = next(move for move in board["moves"] if move["move"] != played[-1])
    drawn = reviewer.client.get("/api/board-set", params={"kind": name}).json()
    assert {other["target"], *board["pieces"]} <= {*drawn["squares"]}
    assert {*board["pieces"].values()} <= {*drawn["pieces"]} and board["last"]["move"] == played[-2]
    assert moves(reviewer.answer(game, "move", len(played), other["move"]))[len(played) - 1] == other["move"]


def test_uploads_have_a_limit_whether_or_not_their_length_is_given(reviewer, folder, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 1000)
    for content in (bytes(1001), iter([bytes(600), bytes(600)])):
        assert reviewer.client.post("/api/uploads?name=big.jpg", content=content).status_code == 413
    assert reviewer.client.post("/api/uploads?name=a.txt", content=b"hello").json()["problems"] == [
        "a.txt: is not a scan"
    ]
    assert not list(folder.glob("originals/*"))
