import csv
import io
import json

import chess.pgn
import pypdfium2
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


def test_export_warns_of_games_with_no_names(event, ingest, command, folder):
    assert "Lichess" not in command("export", folder).err
    ingest(e=picture(SPANISH, tags={"Result": "1-0"}))
    assert "Without names, which Lichess broadcasts drop: 1\ngame 5" in command("export", folder).err


def test_results_are_neither_formulas_nor_dates_in_a_spreadsheet(event, command, folder, tmp_path):
    assert command("export", folder, "-o", tmp_path / "results.csv").code == 0
    rows = list(csv.DictReader(io.StringIO((tmp_path / "results.csv").read_text("utf-8-sig"))))
    assert [(row["Result"], row["WhitePoints"]) for row in rows] == [
        ("0–1", "0"),
        ("", ""),
        ("½–½", "0.5"),
        ("1–0", "1"),
    ]
    assert rows[3]["White"] == "'=HYPERLINK(\"x\");'+1"


def test_games_are_exported_by_id_and_by_player(event, command, folder):
    ids = {game["board"]: game["id"] for game in json.loads(command("list", folder, "--json").out)["games"]}
    chosen = command("export", folder, "--id", ids["1"], "--id", ids["2"]).out
    assert [game["Round"] for game in headers(chosen)] == ["1.2", "2.1"]
    assert [game["White"] for game in headers(command("export", folder, "--player", "c").out)] == ["Player C"]
    assert "there is no game 99" in command("export", folder, "--id", 99).err


def test_sections_share_boards_and_are_exported_apart(ingest, command, folder):
    def sheet(moves, section, board):
        return picture(moves, code={"Round": "1", "Board": board, "Section": section})

    ingest(a=sheet(MATE, "U1400", "1"), b=sheet(SPANISH[:4], "Open", "2"), c=sheet(ENGLISH[:4], "Open", "1"))
    games = headers(command("export", folder, "--all").out)
    assert [(game["Section"], game["Board"]) for game in games] == [
        ("Open", "1"),
        ("Open", "2"),
        ("U1400", "1"),
    ]
    assert len(headers(command("export", folder, "--all", "--section", "u1400").out)) == 1


def test_several_pairings_files_add_up_as_sections(ingest, command, folder, tmp_path):
    for name in ("Open", "U1400"):
        (tmp_path / f"{name}.csv").write_text(f"Round 1\nBoard,White,Black\n1,{name[0]}-A,{name[0]}-B")
    files = ("--pairings", tmp_path / "Open.csv", "--pairings", tmp_path / "U1400.csv")
    ingest(*files, a=picture(MATE, code={"Round": "1", "Board": "1", "Section": "Open"}))
    assert [game["White"] for game in headers(command("export", folder, "--section", "Open").out)] == ["O-A"]


def test_the_ending_of_the_file_chooses_what_is_written(event, command, folder, tmp_path):
    runs = {name: command("export", folder, "-o", tmp_path / name) for name in ("a.HTML", "a.trf", "a.pgn")}
    assert (tmp_path / "a.HTML").read_text("utf-8").count("<details") == 3
    assert (tmp_path / "a.trf").read_bytes() == (tmp_path / "a.pgn").read_bytes()
    assert ["gets PGN" in run.err for run in runs.values()] == [False, True, False]


def test_a_pdf_has_every_scan_under_its_games_name_whatever_its_doubts(event, command, folder, tmp_path):
    assert command("export", folder, "--round", 1, "-o", tmp_path / "scans.pdf").code == 0
    pdf = pypdfium2.PdfDocument((tmp_path / "scans.pdf").read_bytes())
    texts = [page.get_textpage().get_text_range() for page in pdf]
    assert [text.partition(" – ")[0] for text in texts] == ["Player C", "Player D", "Plåyer, Ø"]
    assert "Spring Open · Round 1 · Board 2" in texts[0] and "c.png" in texts[0]
    assert len(list(pdf.get_toc())) == 3


def test_watching_writes_again_only_when_the_games_change(ingest, command, folder, tmp_path, monkeypatch):
    ingest(a=picture(MATE, code={"Board": "1"}))
    live, seen = tmp_path / "live.pgn", []

    def wait(_):
        seen.append((len(headers(live.read_text("utf-8"))), live.stat().st_ino))
        if len(seen) == 2:
            ingest(b=picture(SPANISH[:4], code={"Board": "2"}, tags={"Result": "1-0"}))
        if len(seen) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("scoresheet.archive.watching.sleep", wait)
    assert command("export", folder, "-o", live, "--watch").code == 0
    assert [games for games, _ in seen] == [1, 1, 2] and seen[0] == seen[1]
    assert command("export", folder, "--watch").code == 2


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
