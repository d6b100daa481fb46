import os
import shutil
import sqlite3
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

import pytest

from reviewing import reviewing
from scoresheet.archive.export import scans
from scoresheet.archive.store import database
from scoresheet.cli import main
from scoresheet.files.places import DATABASE
from stacks import MATE, picture

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@contextmanager
def full(_):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    folder.chmod(0o555)
    try:
        if os.access(folder, os.W_OK):
            pytest.skip("this user may write anywhere")
        yield
    finally:
        folder.chmod(0o755)


@pytest.mark.parametrize("disk", [full, read_only])
def test_an_archive_that_cannot_be_written_is_listed_checked_and_exported(ingest, command, folder, disk):
    ingest(a=picture(MATE))
    names = ("list", "check", "log", "export")
    usual = [command(name, folder) for name in names]
    with disk(folder):
        assert [command(name, folder) for name in names] == usual
        assert command("tag", folder, "Site=Hall").code == 13


@pytest.mark.parametrize("disk", [full, read_only])
def test_an_older_one_is_converted_in_memory_only(command, folder, disk):
    folder.mkdir()
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        connection.executescript((Path(__file__).with_name("format-1") / "archive.sql").read_text("utf-8"))
    before = (folder / DATABASE).read_bytes()
    with disk(folder):
        exported = command("export", folder)
    assert (folder / DATABASE).read_bytes() == before
    assert exported.code == 0 and exported == command("export", folder)


def in_wal_mode(folder):
    """A connection as an earlier version kept one open, with a change that is only in the log."""
    connection = sqlite3.connect(folder / DATABASE, isolation_level=None)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("UPDATE games SET event = 'In the log'")
    return closing(connection)


@pytest.mark.parametrize("disk", [nullcontext, read_only])
def test_what_an_earlier_version_left_in_its_log_is_kept(ingest, command, folder, tmp_path, disk):
    ingest(a=picture(MATE))
    with in_wal_mode(folder):
        copy = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    with disk(copy):
        assert "In the log" in command("list", copy).out
    command("list", copy)
    assert [path.name for path in copy.glob(f"{DATABASE}*")] == [DATABASE]


def test_a_backup_that_is_put_back_beside_a_stale_log_is_whole(ingest, command, folder):
    ingest(a=picture(MATE))
    backup, listed = (folder / DATABASE).read_bytes(), command("list", folder)
    with in_wal_mode(folder):
        log = (folder / f"{DATABASE}-wal").read_bytes()
    (folder / DATABASE).write_bytes(backup)
    (folder / f"{DATABASE}-wal").write_bytes(log)
    assert command("list", folder) == listed and command("check", folder).code == 0


def test_while_the_page_is_open_the_database_is_one_whole_file(ingest, command, folder, tmp_path):
    ingest(a=picture(MATE))
    with reviewing(folder) as reviewer:
        reviewer.change(reviewer.game(1), "tags", tags={"Site": "Hall"})
        assert [path.name for path in folder.glob(f"{DATABASE}*")] == [DATABASE]
        copy = shutil.copytree(folder, tmp_path / "copy")
    assert '[Site "Hall"]' in command("export", copy).out


def test_a_long_export_holds_up_no_edit(ingest, command, folder, monkeypatch, tmp_path):
    ingest(a=picture(MATE))
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0)
    load, edits = scans.load_picture, []
    monkeypatch.setattr(scans, "load_picture", lambda page: edits.append(main(tag)) or load(page))
    tag = ["tag", str(folder), "Site=Hall"]
    assert command("export", folder, "-o", tmp_path / "scans.pdf").code == 0 and edits == [0]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("loss", ["missing", "no bytes", "no tables"])
def test_a_lost_database_is_never_replaced_by_a_new_one(ingest, command, folder, loss):
    ingest(a=picture(MATE))
    (folder / DATABASE).unlink()
    if loss != "missing":
        with closing(sqlite3.connect(folder / DATABASE)) as connection:
            connection.execute("PRAGMA journal_mode = WAL" if loss == "no tables" else "SELECT 1")
    before = contents(folder)
    for run in (*(command(name, folder) for name in ("check", "list", "undo")), ingest(b=picture(MATE))):
        assert run.code == 13 and "backup" in run.err and f"ingest NEW {folder / 'originals'}" in run.err
    assert contents(folder) == before
    assert "Ready: 1 game" in command("ingest", folder.with_name("new"), folder / "originals").out


def test_check_says_when_the_database_is_older_than_the_originals(ingest, command, folder):
    ingest(a=picture(MATE))
    older = (folder / DATABASE).read_bytes()
    ingest(b=picture(MATE, hand=1))
    (folder / DATABASE).write_bytes(older)
    assert "does not name 1 original" in command("check", folder).err


@pytest.mark.parametrize("is_there", [False, True])
def test_only_its_owner_can_read_an_event(ingest, command, folder, tmp_path, is_there):
    if is_there:
        folder.mkdir(0o755)
    ingest(a=picture(MATE))
    outputs = [tmp_path / "event.zip", tmp_path / "scans.pdf"]
    assert [command("export", folder, "-o", output).code for output in outputs] == [0, 0]
    assert [path for path in (folder, *folder.rglob("*"), *outputs) if path.stat().st_mode & 0o077] == []


def test_a_read_only_archive_with_no_cache_gives_its_scans(ingest, command, folder, tmp_path):
    ingest(a=picture(MATE))
    shutil.rmtree(folder / "cache")
    (folder / "cache").touch()  # Not even root can write a cache then.
    run = command("export", folder, "-o", tmp_path / "scans.pdf")
    assert run.code == 0 and b"/Image" in (tmp_path / "scans.pdf").read_bytes()
