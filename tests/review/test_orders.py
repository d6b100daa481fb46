"""A watched folder, and a file that is kept up to date."""

import time

import pytest

from stacks import ENGLISH, MATE, WON, picture, write

pytestmark = pytest.mark.usefixtures("quick_looks")


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never came about")


def test_a_watched_folders_sheets_have_its_round_until_the_next_is_paired(reviewer, tmp_path):
    def rounds():
        return [
            row["round"] for row in reviewer.overview()["rows"] if row["id"] and row["status"] != "pending"
        ]

    write(tmp_path / "scanner" / "a.png", picture(MATE))
    reviewer.client.post("/api/orders/watch", json={"folder": f'"{tmp_path / "scanner"}"', "round": "1"})
    wait_until(lambda: rounds() == ["1"])
    reviewer.drop("r2.csv", "Round,Board,White,Black\n2,1,Bishop,Knight\n2,2,Castle,Gambit\n")
    write(tmp_path / "scanner" / "b.png", picture(ENGLISH))
    wait_until(lambda: sorted(rounds()) == ["", "1"])
    reviewer.client.delete("/api/orders/watch")
    assert not reviewer.overview()["orders"]


def test_pairings_in_a_watched_folder_are_pointed_out_and_our_own_file_is_not_read(reviewer, tmp_path):
    reviewer.upload(picture(MATE))
    (scanner := tmp_path / "scanner").mkdir()
    reviewer.client.post("/api/orders/broadcast", json={"folder": str(scanner), "wanted": {}})
    wait_until((scanner / "archive.pgn").exists)
    (scanner / "r1.csv").write_text("Round,Board,White,Black\n1,1,Bishop,Knight\n")
    reviewer.client.post("/api/orders/watch", json={"folder": str(scanner)})
    wait_until(lambda: reviewer.overview()["refused"])
    assert reviewer.overview()["refused"][0].startswith("r1.csv: pairings")
    assert not reviewer.overview()["paired"] and len(reviewer.games()[0]["pages"]) == 1


def test_a_folder_that_is_not_there_is_refused(reviewer, tmp_path):
    refused = reviewer.client.post("/api/orders/watch", json={"folder": str(tmp_path / "typo")})
    assert "typo: no such folder" in refused.json()["detail"] and not reviewer.overview()["orders"]


def test_a_broadcast_file_follows_the_games(reviewer, tmp_path):
    reviewer.upload(picture(MATE))
    reviewer.client.post("/api/orders/broadcast", json={"folder": str(tmp_path), "wanted": {}})
    live = tmp_path / "archive.pgn"
    wait_until(live.exists)
    reviewer.upload(picture(ENGLISH, tags=WON))
    wait_until(lambda: live.read_text().count("[Event ") == 2)
    assert reviewer.overview()["orders"]["broadcast"]["path"] == str(live)
