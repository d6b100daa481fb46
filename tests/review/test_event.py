"""Requests about many games, missing boards and players."""

from collections import Counter

from stacks import ENGLISH, MATE, SPANISH, WON, picture

PAIRINGS = "Round,Board,White,Black\n2,1,Bishop,Knight\n2,2,Castle,Gambit\n"


def test_boards_are_taken_from_the_stacks_order_and_the_log_undoes_it(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    reviewer.upload(picture(MATE), picture(ENGLISH, tags=WON), round="2")
    assert reviewer.client.post("/api/stack", json={"source": "order", "round": "2"}).json() == []
    reviewer.wait()
    assert [(game["first"], game["status"]) for game in reviewer.games()] == [
        ("Bishop", "ready"),
        ("Castle", "ready"),
    ]
    _, edit = reviewer.client.get("/api/log").json()
    reviewer.client.post("/api/undo", json={"edit": edit["id"]})
    assert [game["board"] for game in reviewer.games()] == ["", ""]


def test_the_history_names_each_edits_game_and_what_it_did(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    (game,) = reviewer.upload(picture(ENGLISH, tags={"Board": "2"}), round="2")
    game = reviewer.change(reviewer.answer(reviewer.accept(game, [3], {"Result": "1-0"}), "end", 9), "undo")
    reviewer.client.post("/api/games/1/remove")
    log = reviewer.client.get("/api/log").json()
    assert [[part["text"] for part in edit["said"]] for edit in log] == [
        ["Pairings"],
        ["{tag}: {value}", "{label} {move}"],
        *[["the game ends after {label}"]] * 2,
        ["{name} is removed."],
    ]
    assert [edit["takes_back"] for edit in log] == [False, False, False, True, False]
    assert log[1]["row"]["id"] == game["id"]


def test_the_counts_agree_with_the_list(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    sheets = picture(MATE, tags={"Board": "1"}), picture(ENGLISH, tags=WON), picture(SPANISH, tags=WON)
    reviewer.upload(*sheets, round="2")
    shown = reviewer.overview(round="2")
    assert (shown["done"], shown["total"]) == (1, 2)
    assert (
        shown["tally"]
        == Counter(row["status"] for row in shown["rows"])
        == {"ready": 1, "missing": 1, "review": 2}
    )


def test_a_sheet_that_is_added_to_a_board_has_it(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS)
    (game,) = reviewer.upload(picture(MATE), round="2", board="2")
    assert (game["first"], game["status"]) == ("Castle", "ready")


def test_two_games_on_one_board_can_be_joined(reviewer):
    (game,) = reviewer.upload(
        picture(MATE, tags={"Round": "1", "Board": "1"}),
        picture(MATE, hand=1, tags={"Round": "1", "Board": "1"}),
    )
    other = reviewer.game(reviewer.move_page(game["pages"][1], "new"))
    joined = reviewer.change(other, "join", other=game["id"])
    assert (joined["status"], len(joined["pages"]), len(reviewer.games())) == ("ready", 2, 1)


def test_a_players_games_are_listed_by_date_and_searched_by_all_that_is_shown(reviewer):
    def sheet(moves, white, black, date, result):
        return picture(moves, tags={"White": white, "Black": black, "Date": date, "Result": result})

    reviewer.upload(
        sheet(SPANISH, "Tempo", "Bishop", "2025.03.01", "1-0"),
        sheet(ENGLISH, "Castle", "Tempo", "2025.11.30", "1/2-1/2"),
        sheet(MATE, "Tempo", "Gambit", "2024.12.31", "1-0"),
    )

    def found(words):
        return [row["date"][:7] for row in reviewer.overview(words=words)["rows"]]

    assert (found(""), reviewer.overview()["owner"]) == (["2025.11", "2025.03", "2024.12"], "Tempo")
    for words in ("castle", "english", "½-½", "2025-11", "30.11.2025", "2025 draw"):
        assert found(words) == ["2025.11"], words
    assert found("1-0 ruy") == ["2025.03"]


def test_a_name_that_was_read_is_offered_as_it_was_spelled_before(reviewer):
    reviewer.upload(picture(MATE, tags={"White": "Tempo, Spare", "Black": "Bishop"}))
    guesses = {"White": "Outpost", "Black": "Spare Tenpo", "Date": "2025.03.01"}
    game = next(
        one for one in reviewer.upload(picture(ENGLISH, tags=WON, guesses=guesses)) if not one["first"]
    )
    offered = game["questions"]["names"]["tags"]
    assert offered == guesses | {"Black": "Tempo, Spare"}
    assert reviewer.accept(game, tags=offered)["file_name"] == "Outpost - Tempo, Spare archive 2025.03.01.pgn"


def test_a_game_keeps_its_board_when_its_section_is_renamed(reviewer):
    reviewer.drop("pairings.csv", PAIRINGS, section="A", answered=True)
    reviewer.upload(picture(MATE, tags={"Board": "2"}), round="2", section="A")
    reviewer.client.post("/api/lists/1", json={"event": "", "round": "2", "section": "B"}).raise_for_status()
    assert [(game["section"], game["first"]) for game in reviewer.games()] == [("B", "Castle")]
