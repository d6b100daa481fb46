"""Decisions stay with the paper, and a game is ready only when every condition is met."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import stacks
from reviewing import asked, fixed, moves, reviewing, ticked
from scoresheet import Archive
from scoresheet.archive.ingest import scans
from scoresheet.archive.store.sources import Batch, get_source
from stacks import ENGLISH, MATE, QUIET, SPANISH, UNCLEAR, WON, picture, write


def test_undoing_an_insertion_leaves_later_answers_on_their_cells(reviewer):
    (game,) = reviewer.upload(picture(UNCLEAR))
    game = reviewer.answer(reviewer.answer(game, "insert", 13, "Qc2"), "insert", 14, "b6")
    game = reviewer.answer(reviewer.answer(game, "move", 17, "a3"), "move", 18, "h6")
    assert ticked(game) == {(1, 14): "a3", (1, 15): "h6"}
    game = reviewer.change(reviewer.change(game, "undo", edit=2), "undo", edit=1)
    assert (ticked(game), fixed(game)) == ({(1, 14): "a3", (1, 15): "h6"}, [15, 16])


def test_a_ply_is_inserted_before_an_inserted_one_and_deleted_again(reviewer):
    (game,) = reviewer.upload(picture(QUIET))
    for ply, move in ((13, "Qc2"), (14, "b6"), (13, "a3"), (14, "g6")):
        game = reviewer.answer(game, "insert", ply, move)
    assert moves(game)[12:17] == ["a3", "g6", "Qc2", "b6", "Rc1"]
    game = reviewer.answer(reviewer.answer(game, "delete", 16), "delete", 15)
    assert (moves(game), fixed(game)) == ([*QUIET[:12], "a3", "g6", *QUIET[12:]], [13, 14])


def test_answers_that_no_longer_fit_are_kept_named_and_taken_up_again(reviewer):
    (game,) = reviewer.upload(picture([*QUIET[:14], "h3|a3", "b6", "h4", "Bb7", "h5"], tags=WON))
    for ply, move in ((15, "h3"), (16, "b6"), (17, "h4"), (18, "Bb7"), (19, "h5")):
        game = reviewer.answer(game, "move", ply, move)
    game = reviewer.answer(game, "move", 15, "h4")
    assert 17 not in fixed(game)
    assert (
        game["status"] == "review" and "9w h4" in game["questions"]["others"][0]["note"]["values"]["answers"]
    )
    game = reviewer.answer(game, "move", 15, "h3")
    assert (game["status"], fixed(game)) == ("ready", [15, 16, 17, 18, 19])


@pytest.mark.parametrize("detour", ["other game", "none"])
def test_a_page_takes_its_names_result_and_fixes_along_and_leaves_none(reviewer, detour):
    game, other = reviewer.upload(picture(UNCLEAR), picture(ENGLISH, tags=WON))
    game = reviewer.answer(game, "move", 15, "a3")
    game = reviewer.change(game, "tags", tags={"White": "Player A", "Result": "0-1"})
    (page,) = game["pages"]
    reviewer.move_page(page, other["id"] if detour == "other game" else "none")
    back = reviewer.game(reviewer.move_page(page, "new"))
    assert (back["text"], fixed(back), back["edits"][0]["stands"]) == (game["text"], [15], True)
    assert reviewer.game(other["id"])["text"] == other["text"]


def test_pages_that_were_given_other_names_are_a_doubt(reviewer):
    (game,) = reviewer.upload(picture(SPANISH, tags=WON), picture(SPANISH, hand=1))
    page = game["pages"][0]
    parted = reviewer.move_page(page, "new")
    for id, name in ((game["id"], "Player A"), (parted, "Player B")):
        reviewer.change(reviewer.game(id), "tags", tags={"Event": name})
    game = reviewer.game(reviewer.move_page(page, game["id"]))
    assert (game["event"], game["status"]) == ("Player A", "review")
    (question,) = game["questions"]["others"]
    assert reviewer.accept(game, tags={question["tag"]: question["values"][1]})["status"] == "ready"


def test_a_picture_that_gives_way_to_a_better_one_leaves_its_tags(reviewer):
    (game,) = reviewer.upload(picture(MATE, cut_off=True))
    reviewer.change(game, "tags", tags={"White": "Player A"})
    reviewer.upload(picture(MATE, rescan=1))
    reviewer.move_page(game["pages"][0], "none")
    assert [(game["first"], game["status"]) for game in reviewer.games()] == [("Player A", "ready")]


def test_moving_a_page_to_where_it_is_changes_nothing(reviewer):
    (game,) = reviewer.upload(picture(MATE))
    assert reviewer.move_page(game["pages"][0], "new") == game["id"]
    assert reviewer.games() == [game]


def new_model(monkeypatch):
    """It takes the form's heading for a first row, so every cell has another number."""

    def scan_page(page, **options):
        found = stacks.scan_page(page, **options)
        cells, evidence = found.grid.cells, found.evidence
        heading = cells[:2] - (cells[2:4] - cells[:2])
        rolled = {name: np.roll(getattr(evidence, name), 2, axis=0) for name in ("log_probs", "features")}
        grid = replace(found.grid, cells=np.concatenate([heading, cells[:-2]]) + 1)
        return replace(found, grid=grid, evidence=replace(evidence, **rolled))

    monkeypatch.setattr(scans, "scan_page", scan_page)
    for module in ("archive.store.cache", "archive.searches", "archive.editing.moves", "review.views.game"):
        monkeypatch.setattr(f"scoresheet.{module}.reader_version", lambda: "newer")


@pytest.mark.parametrize(("answers", "status"), [({15: "a3"}, "review"), ({15: "a3", 16: "h6"}, "ready")])
def test_answers_stay_on_their_ink_when_a_new_model_finds_another_grid(folder, monkeypatch, answers, status):
    with reviewing(folder) as reviewer:
        (game,) = reviewer.upload(picture(UNCLEAR, tags=WON))
        for ply, move in answers.items():
            game = reviewer.answer(game, "move", ply, move)
    new_model(monkeypatch)
    with reviewing(folder) as reviewer:
        (game,) = reviewer.games()
        assert not any(step["cells"] for step in game["steps"])
        game = reviewer.change(game, "reread")
        assert (game["status"], ticked(game)) == (status, {(1, ply + 1): answers[ply] for ply in answers})
        assert ticked(reviewer.answer(game, "move", 15, "h3"))[1, 16] == "h3"


def test_a_tag_edit_keeps_a_game_one_of_whose_originals_is_lost(folder):
    with reviewing(folder) as reviewer:
        reviewer.upload(picture(MATE), picture(MATE, hand=1))
    shutil.rmtree(folder / "cache")
    with Archive(folder).open() as archive:
        get_source(archive, 1).original.unlink()
    with reviewing(folder) as reviewer:
        game = reviewer.change(reviewer.games()[0], "tags", tags={"White": "Player A"})
        assert (moves(game), game["status"]) == (MATE, "ready")
        game = reviewer.answer(game, "move", 3, "Nf3")
        assert ticked(game) == {(2, 2): "Nf3"} and "0.png" in str(game["warnings"][0])


@pytest.mark.parametrize("tag", ["Variant=Rapid", "FEN=8/8"])
def test_a_start_that_cannot_be_played_is_refused_and_spoils_no_archive(folder, command, tmp_path, tag):
    from scoresheet.archive.ingest.importer import Importer

    scan = write(tmp_path / "a.png", picture(MATE))
    refused = command("ingest", folder, scan, "--tag", tag)
    assert refused.code and tag.partition("=")[2] in refused.err and not stacks.games_in(folder)
    with Archive(folder).open() as archive:  # As an earlier version left it.
        Importer(archive, Batch(tags=dict([tag.split("=")]))).add_paths([scan])
    assert "Ready: 1 game" in command("ingest", folder).out


def test_the_end_is_confirmed_only_for_the_moves_that_were_there(reviewer):
    (game,) = reviewer.upload(picture(ENGLISH))
    assert asked(game) == ["no_ending"]
    game = reviewer.change(game, "confirm", kind="no_ending")
    assert game["status"] == "ready"
    assert reviewer.answer(game, "move", 25, "O-O")["status"] == "review"
    assert reviewer.send(reviewer.games()[0], "confirm", kind="unclear").status_code == 422


def test_neither_of_two_games_on_one_board_is_ready_until_one_leaves(reviewer):
    board = {"Round": "1", "Board": "4", **WON}
    first, second = reviewer.upload(picture(MATE, tags=board), picture(ENGLISH, tags=board))
    assert (first["status"], second["status"]) == ("review", "review")
    assert [one["id"] for one in first["questions"]["others"][0]["rivals"]] == [second["id"]]

    def statuses():
        return [game["status"] for game in reviewer.games()]

    second = reviewer.change(second, "tags", tags={"Board": "5"})
    assert statuses() == ["ready", "ready"]
    second = reviewer.change(second, "undo")
    assert reviewer.change(second, "confirm", kind="shared_board")["status"] == "ready"
    assert statuses() == ["review", "ready"]
    reviewer.move_page(second["pages"][0], "none")
    assert statuses() == ["ready"]


def test_one_short_game_in_two_rounds_stacks_is_asked_about(folder, command, tmp_path):
    for round in (1, 2):
        command(
            "ingest",
            folder,
            write(tmp_path / f"{round}.png", picture(SPANISH, hand=round, tags=WON)),
            "--round",
            round,
        )
    with reviewing(folder) as reviewer:
        (game,) = reviewer.games()
        assert asked(game) == ["two_games"]
        reviewer.move_page({"id": 2}, "new")
        assert [(game["round"], game["status"]) for game in reviewer.games()] == [
            ("1", "ready"),
            ("2", "ready"),
        ]


def test_undo_and_redo_in_an_outdated_tab_are_refused(reviewer):
    (seen,) = reviewer.upload(picture(UNCLEAR))
    game = reviewer.answer(seen, "move", 15, "a3")
    assert reviewer.send(seen, "undo").status_code == 409
    undone = reviewer.change(game, "undo")
    assert undone["can_redo"] and reviewer.send(game, "redo").status_code == 409
    assert reviewer.change(undone, "redo")["text"] == game["text"]


def test_a_letter_that_is_two_pieces_on_a_spanish_sheet_has_two_meanings(reviewer):
    played = "e4 e5 Nf3 Nc6 Bc4 Bc5 Nc3 Nf6 d3 d6 Bg5 Bg4 Qd2 Qd7"
    (game,) = reviewer.upload(picture(played.translate(str.maketrans("NBQ", "CAD")).split()))

    def meant(text, language="en"):
        found = reviewer.client.get(
            f"/api/games/{game['id']}/meanings/15", params={"text": text, "language": language}
        )
        return [one["move"] for one in found.json()] if found.is_success else []

    assert (meant("Sd5", "de"), meant("Крf1", "ru"), meant("Sd5")) == (["Nd5"], ["Kf1"], [])

    assert [meant(text) for text in ("Rf1", "Tf1", "Re2", "Rg1", "Qh8")] == [
        ["Kf1", "Rf1"],
        ["Rf1"],
        ["Ke2"],
        ["Rg1"],
        [],
    ]


def test_refused_files_are_listed_until_they_are_dismissed_or_taken(reviewer):
    for name in ("notes.txt", "0.png"):
        reviewer.client.post(f"/api/uploads?name={name}", content=b"hello")
    assert reviewer.client.post(f"/api/uploads?name=big.pdf&size={2**40}").status_code == 413
    assert {line.partition(":")[0] for line in reviewer.overview()["refused"]} == {
        "notes.txt",
        "0.png",
        "big.pdf",
    }
    reviewer.upload(picture(MATE))
    reviewer.client.post("/api/refusals/dismiss", json={"lines": ["notes.txt: is not a scan"]})
    assert [line.partition(":")[0] for line in reviewer.overview()["refused"]] == ["big.pdf"]
