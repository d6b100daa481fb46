import csv
import io
import json

import chess.pgn
import pytest

from stacks import ENGLISH, MATE, SPANISH, UNCLEAR, picture


@pytest.fixture
def event(ingest):
    def code(round, board, white, **more):
        return {
            "Event": "Spring Open",
            "Round": round,
            "Board": board,
            "White": white,
            "Black": "Player B",
            **more,
        }

    details = {"WhiteElo": "2100", "WhiteFideId": "123456", "BlackElo": "0", "TimeControl": "90+30"}
    ingest(
        a=picture(MATE, code=code("2", "1", '=HYPERLINK("x");+1')),
        b=picture(SPANISH[:4], code=code("1", "10", "Plåyer, Ø"), tags={"Result": "1/2-1/2"}),
        c=picture(ENGLISH[:4], code=code("1", "2", "Player C", **details), tags={"Result": "0-1"}),
        d=picture(UNCLEAR, code=code("1", "3", "Player D")),
    )


def headers(text):
    file = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not any(game.errors for game in games)
    return [game.headers for game in games]


def test_export_is_in_round_and_board_order_without_doubtful_games(event, command, folder):
    run = command("export", folder)
    games = headers(run.out)
    assert [game["Round"] for game in games] == ["1.2", "1.10", "2.1"]
    assert [games[0][tag] for tag in ("Board", "WhiteElo", "WhiteFideId", "TimeControl")] == [
        "2",
        "2100",
        "123456",
        "5400+30",
    ]
    assert "BlackElo" not in games[0]
    assert "3 games exported; left out: 1 with open doubts" in run.err
    everything = command("export", folder, "--all", "--round", 1).out
    assert [game["Board"] for game in headers(everything)] == ["2", "3", "10"]
    assert "doubtful" in everything


def test_results_are_neither_formulas_nor_dates_in_a_spreadsheet(event, command, folder, tmp_path):
    assert command("export", folder, "-o", tmp_path / "results.csv").code == 0
    rows = list(csv.DictReader(io.StringIO((tmp_path / "results.csv").read_text("utf-8-sig"))))
    assert [(row["Result"], row["WhitePoints"]) for row in rows] == [
        ("0–1", "0"),
        ("½–½", "0.5"),
        ("1–0", "1"),
    ]
    assert rows[2]["White"] == "'=HYPERLINK(\"x\");'+1"


def test_an_export_of_nothing_leaves_the_old_file(event, command, folder, tmp_path):
    (tmp_path / "old.pgn").write_text("kept")
    assert command("export", folder, "--round", 9, "-o", tmp_path / "old.pgn").code == 6
    assert (tmp_path / "old.pgn").read_text() == "kept"


def test_games_are_found_by_event_round_player_and_status(event, command, folder):
    def boards(*arguments):
        return [
            game["board"] for game in json.loads(command("list", folder, "--json", *arguments).out)["games"]
        ]

    assert boards("--round", "01") == ["2", "3", "10"]
    assert boards("--player", "o PLAYER") == ["10"]
    assert boards("--status", "review") == ["3"]
    assert boards("--event", "spring", "--round", 2) == boards("hyperlink") == ["1"]
    assert boards("--event", "%") == boards("' OR 1=1 --") == []
    assert "Player D - Player B" in command("list", folder, "--status", "review").out
