"""What leaves an archive: the whole event, its scans and its doubts, and never the computer's folders."""

import io
import os
import sqlite3
import zipfile
import zlib
from contextlib import closing

import pypdfium2
import pytest

import scoresheet
import stacks
from reviewing import reviewing
from scoresheet import Archive
from scoresheet.archive.export import selection, whole
from scoresheet.archive.store.refusals import refusals
from scoresheet.files.places import DATABASE
from stacks import MATE, QUIET, SPANISH, UNCLEAR, WON, games_in, picture

SECRET = "Private folder"


def unpacked(path):
    with zipfile.ZipFile(path) as bundle:
        bundle.extractall(folder := path.with_suffix(""))
    return folder


def pages_of(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf.read_bytes())]


def original_of(folder, scan):
    return next(path for path in folder.glob("originals/*/*") if path.read_bytes() == scan.read_bytes())


def test_a_zip_made_while_the_page_is_open_is_the_whole_event(ingest, command, folder, tmp_path):
    ingest(a=picture(MATE), b=picture(UNCLEAR))
    with reviewing(folder) as reviewer:
        reviewer.change(reviewer.game(1), "tags", tags={"Site": "Hall"})
        assert command("export", folder, "-o", tmp_path / "event.zip").code == 0
        (tmp_path / "download.zip").write_bytes(reviewer.client.get("/api/copy").content)
    content = scoresheet.Archive(folder).export(tmp_path / "python.zip")
    assert DATABASE in zipfile.ZipFile(io.BytesIO(content)).namelist()
    for copy in (unpacked(tmp_path / f"{name}.zip") for name in ("event", "download", "python")):
        for name, *options in (["export", "--all"], ["log"], ["check"]):
            assert command(name, copy, *options) == command(name, folder, *options)
        assert os.name != "posix" or not (copy.stat().st_mode | (copy / DATABASE).stat().st_mode) & 0o077
        assert command("undo", copy).out == "Undid 1: Site Hall\n"


def test_a_zip_is_never_a_part_and_is_not_taken_for_scans(ingest, command, folder, tmp_path):
    ingest(a=picture(MATE))
    assert command("export", folder, "--player", "A", "-o", tmp_path / "event.zip").code == 2
    assert not (tmp_path / "event.zip").exists()
    command("export", folder, "-o", tmp_path / "event.zip")
    assert "unpack it" in command("ingest", tmp_path / "other", tmp_path / "event.zip").out
    assert "unpack it" in command("list", tmp_path / "event.zip").err


def test_a_backup_that_lacks_a_scan_says_so_and_replaces_none(ingest, command, folder, tmp_path):
    ingest(a=picture(MATE), b=picture(QUIET))
    for _ in range(2):
        assert command("export", folder, "-o", tmp_path / "good.zip").code == 0
    good = (tmp_path / "good.zip").read_bytes()
    original_of(folder, tmp_path / "scans" / "b.png").unlink()
    for name in ("good.zip", "new.zip"):
        run = command("export", folder, "-o", tmp_path / name)
        assert run.code == 13 and "b.png is missing" in run.err
    assert (tmp_path / "good.zip").read_bytes() == good
    assert len(games_in(unpacked(tmp_path / "new.zip"))) == 2


def test_a_player_who_is_erased_during_a_backup_is_not_in_it(ingest, command, folder, tmp_path, monkeypatch):
    ingest(a=picture(MATE, tags={"White": "Player A"}), b=picture(QUIET))
    add = whole._add

    def after_erasing(*given):
        command("remove", folder, "--player", "Player A", "--yes")
        return add(*given)

    monkeypatch.setattr(whole, "_add", after_erasing)
    assert command("export", folder, "-o", tmp_path / "event.zip").code == 0
    copy = unpacked(tmp_path / "event.zip")
    assert b"Player A" not in (copy / DATABASE).read_bytes() and command("check", copy).code == 0


def test_the_scans_are_written_without_a_damaged_one_which_is_named(ingest, command, folder, tmp_path):
    ingest(a=picture(MATE), b=picture(QUIET), c=picture(SPANISH))
    whole = scoresheet.Archive(folder).export(tmp_path / "scans.pdf")
    original_of(folder, tmp_path / "scans" / "a.png").write_bytes(b"\x89PNG")
    original_of(folder, tmp_path / "scans" / "b.png").unlink()
    run = command("export", folder, "-o", tmp_path / "scans.pdf")
    assert run.code == 0 and "a.png is not shown" in run.err and "b.png is not shown" in run.err
    assert ["is not shown" in text for text in pages_of(tmp_path / "scans.pdf")] == [True, True, False]
    with pytest.warns(UserWarning, match="is not shown"):
        scoresheet.Archive(folder).export(tmp_path / "scans.pdf")
    assert [path.read_bytes() for path in tmp_path.glob("scans-earlier*")] == [whole]


def all_that_leaves(command, folder, tmp_path):
    for name in ("games.pgn", "results.csv", "games.html", "scans.pdf", "event.zip"):
        assert command("export", folder, "--all", "-o", tmp_path / name).code == 0
    database = unpacked(tmp_path / "event.zip") / DATABASE
    with closing(sqlite3.connect(database)) as connection:
        fits = [zlib.decompress(fit).decode() for (fit,) in connection.execute("SELECT line FROM lines")]
    files = [database, *(tmp_path / name for name in ("games.pgn", "results.csv", "games.html"))]
    return "".join([*fits, *pages_of(tmp_path / "scans.pdf"), *(file.read_text("latin-1") for file in files)])


@pytest.fixture
def event(ingest, command, folder, tmp_path):
    """Two copies of one name that disagree on the result, and every other text that quotes a file."""
    top = tmp_path / SECRET
    for hand, result in enumerate(("1-0", "0-1")):
        stacks.write(top / f"{SECRET} {hand}" / "07.png", picture(QUIET, hand=hand, tags={"Result": result}))
    stacks.write(top / "cut.png", picture(SPANISH, cut_off=True))
    stacks.write(top / "stack.tif", picture([], gridless=True), stacks.blank())
    (top / "live.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1")
    (top / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    with zipfile.ZipFile(top / "more.zip", "w") as bundle:
        bundle.writestr(f"{SECRET}/bad.png", b"\x89PNG")
    assert str(top / "broken.jpg") in ingest(top).out
    assert command("remove", folder, "--page", top / "stack.tif page 1").code == 0


def test_nothing_that_leaves_shows_a_folder(event, command, folder, tmp_path):
    text = all_that_leaves(command, folder, tmp_path)
    assert SECRET not in text and tmp_path.name not in text
    assert "1-0 by 07.png, 0-1 by 07.png (2)" in text and "more.zip/bad.png: " in text


def test_games_and_refusals_of_one_name_in_two_folders_stay_two(ingest, command, folder, tmp_path):
    for side, result in (("white", "1-0"), ("black", "0-1")):
        (tmp_path / side).mkdir()
        (tmp_path / side / "game.pgn").write_text(f'[Round "1"]\n[Board "1"]\n\n{" ".join(QUIET)} {result}')
    (tmp_path / "white" / "a.png").write_bytes(b"\x89PNG")
    stacks.write(tmp_path / "black" / "a.png", picture(MATE))
    ingest(tmp_path / "white")
    assert "1-0 by game.pgn, 0-1 by game.pgn (2)" in ingest(tmp_path / "black").out
    with Archive(folder).open() as archive:
        assert [line.partition(":")[0] for line in refusals(archive)] == ["a.png"]


def test_pages_of_one_name_are_told_apart_and_keep_their_board(event, ingest, command, folder, tmp_path):
    ingest(tmp_path / SECRET, "--boards-from", "names")
    assert [game.board for game, _, pages in games_in(folder) if "07.png (2)" in pages] == ["7"]
    run = command("remove", folder, "--page", "07.png")
    assert run.code == 2 and "'07.png (1)' in game" in run.err and "'07.png (2)' in game" in run.err
    assert command("remove", folder, "--page", "07.png (1)").out.startswith("07.png removed")


def test_a_stack_in_several_folders_keeps_its_order(ingest, folder, tmp_path):
    for name, moves in (("a/2.png", QUIET), ("b/1.png", MATE), ("b/2.png", SPANISH)):
        stacks.write(tmp_path / "stack" / name, picture(moves))
    ingest(tmp_path / "stack", "--boards-from", "order")
    assert [moves for _, moves, _ in games_in(folder)] == [QUIET, MATE, SPANISH]


def test_open_doubts_are_named_in_a_tag_that_lichess_keeps(ingest, command, folder, tmp_path):
    ingest("--tag", "Annotator=Player O", a=picture(UNCLEAR), b=picture(SPANISH, tags=WON))
    doubtful, ready = command("export", folder, "--all").out.split("[Event")[1:]
    assert '[Annotator "scoresheet: not checked (ending, 8w, 8b); Player O"]' in doubtful
    assert '[Annotator "Player O"]' in ready
    assert "not checked" not in command("export", folder, "--all", "--plain").out
    (tmp_path / "checked.pgn").write_text("[Event" + doubtful.replace("*", "1-0"))
    command("ingest", tmp_path / "other", tmp_path / "checked.pgn")
    assert '[Annotator "Player O"]' in command("export", tmp_path / "other").out


@pytest.mark.parametrize(("limit", "words"), [("READS", "first 1 of these 2"), ("SHOWS", "1 games a round")])
def test_watch_says_when_a_broadcast_would_lose_games(ingest, command, folder, monkeypatch, limit, words):
    def stop(_):
        raise KeyboardInterrupt

    ingest(a=picture(MATE), b=picture(SPANISH, tags=WON))
    monkeypatch.setattr("scoresheet.archive.watching.sleep", stop)
    watch = ("export", folder, "--watch", "-o", folder / "live.pgn")
    assert "Lichess broadcast " not in command(*watch).err
    monkeypatch.setattr(selection, f"_LICHESS_{limit}", 1)
    assert words in command(*watch).err and (folder / "live.pgn").read_text().count("[Event") == 2
