import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from scoresheet import Archive
from scoresheet.archive.editing.accepting import Accepted
from scoresheet.archive.ingest import scans
from scoresheet.archive.ingest.games import search_game
from scoresheet.archive.store import cache
from scoresheet.archive.store.database import Database
from scoresheet.files.places import DATABASE
from stacks import MATE, QUIET, UNCLEAR, WON, games_in, picture, scan_page, write


@pytest.fixture
def stack(tmp_path):
    first, second = ({"Round": "1", "Board": board} for board in "12")
    write(tmp_path / "stack" / "a.png", picture(QUIET[:3], code=first))
    write(
        tmp_path / "stack" / "b.tif", picture(QUIET[:3], code=first, hand=1), picture(MATE[:3], code=second)
    )
    return tmp_path / "stack"


def assert_whole(command, folder):
    found = sorted((moves, len(pages)) for _, moves, pages in games_in(folder))
    assert found == [(QUIET[:3], 2), (MATE[:3], 1)]
    assert command("check", folder).code == 0


def answer(folder, ply, move):
    Archive(folder).correct(1, ply, move)


def fail_at(monkeypatch, moment, fail):
    """Call `fail` just before the nth commit, file write or rename."""
    moments = itertools.count()

    def hook(owner, name, matters):
        real = getattr(owner, name)

        def call(*arguments, **named):
            if matters(*arguments) and next(moments) == moment:
                fail()
            return real(*arguments, **named)

        monkeypatch.setattr(owner, name, call)

    hook(Database, "write", lambda _, sql, *values: sql == "COMMIT")
    hook(Path, "write_bytes", lambda *_: True)
    hook(Path, "replace", lambda *_: True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_killed_at_any_step_it_loses_nothing_and_resumes(ingest, command, folder, stack, monkeypatch):
    searched = {}

    def search_once(task):
        pages = tuple(task.readings)
        if pages not in searched:
            searched[pages] = search_game(task)
        return searched[pages]

    monkeypatch.setattr("scoresheet.archive.ingest.batch.search_game", search_once)
    ingest(stack)
    for moment in itertools.count():
        shutil.rmtree(folder)
        if not (child := os.fork()):
            try:
                fail_at(monkeypatch, moment, lambda: os.kill(os.getpid(), signal.SIGKILL))
                ingest(stack)
            finally:
                os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            break
        assert ingest(stack).code == 0
        assert_whole(command, folder)
    assert moment > 15


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_killed_during_an_edit_of_moves_and_tags_it_has_all_of_it_or_none(ingest, folder, monkeypatch):
    ingest(a=picture(UNCLEAR))
    ((before, *_),) = games_in(folder)
    for moment in itertools.count():
        if not (child := os.fork()):
            try:
                fail_at(monkeypatch, moment, lambda: os.kill(os.getpid(), signal.SIGKILL))
                Archive(folder).accept(1, Accepted(before.revision, [15, 16], tags={"Result": "1-0"}))
            finally:
                os._exit(0)
        was_killed, ((now, *_),) = os.WIFSIGNALED(os.waitpid(child, 0)[1]), games_in(folder)
        assert Archive(folder).export(all=True).count(b"[Event ") == 1
        if now != before or not was_killed:
            break
    assert moment > 0 and (now.status, now.result) == ("ready", "1-0")


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize("room", [0, 20_000, 100_000])
def test_when_the_disk_takes_no_more_it_stops_and_resumes(ingest, command, folder, stack, room):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        stopped = ingest(stack)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert stopped.code == 13 and stopped.err.count("\n") == 1
    assert ingest(stack).code == 0
    assert_whole(command, folder)
    assert not list(folder.glob("incoming/*"))


@pytest.mark.parametrize("moment", [2, 7, 9])
def test_a_full_disk_is_named_and_no_page_is_blamed(ingest, command, folder, stack, monkeypatch, moment):
    def full():
        with Archive(folder).open() as archive, archive.guarded():
            raise OSError(errno.ENOSPC, "No space left on device")

    fail_at(monkeypatch, moment, full)
    stopped = ingest(stack)
    assert stopped.code == 13 and "the disk is full" in stopped.err
    assert "Unreadable: 0" in ingest(stack).out
    assert_whole(command, folder)


def test_a_correction_made_while_a_copy_is_being_read_is_kept(ingest, folder, monkeypatch):
    ingest(a=picture(UNCLEAR, tags=WON))

    def scan_during_review(page, **options):
        answer(folder, 15, "a3")
        return scan_page(page, **options)

    monkeypatch.setattr(scans, "scan_page", scan_during_review)
    ingest(b=picture(QUIET, hand=1))
    ((entry, moves, pages),) = games_in(folder)
    assert (entry.status, moves[14:16], len(pages)) == ("ready", ["a3", "a6"], 2)


@pytest.mark.parametrize("loss", ["deleted", "damaged", "outdated"])
def test_the_cache_is_only_a_cache(ingest, folder, monkeypatch, loss):
    ingest(a=picture(UNCLEAR))
    answer(folder, 15, "a3")
    (cached,) = folder.glob("cache/*/*")
    if loss == "deleted":
        shutil.rmtree(folder / "cache")
    elif loss == "damaged":
        cached.write_bytes(cached.read_bytes()[:100])
    else:
        monkeypatch.setattr(cache, "reader_version", lambda: "newer")
    ingest(b=picture(QUIET, hand=1))
    ((_, moves, pages),) = games_in(folder)
    assert (moves[14], len(pages), len(list(folder.glob("cache/*/*")))) == ("a3", 2, 2)


def test_check_finds_changed_and_lost_originals_and_ingest_restores_them(ingest, command, folder, stack):
    ingest(stack)
    changed, lost = folder.glob("originals/*/*")
    changed.write_bytes(b"rot")
    lost.unlink()
    run = command("check", folder)
    assert run.code == 13 and "has changed" in run.err and "is missing" in run.err and "a.png" in run.err
    ingest(stack)
    assert_whole(command, folder)


def test_corrections_are_logged_and_can_be_undone_in_any_order(ingest, command, folder):
    ingest(a=picture(UNCLEAR, tags=WON))
    before = games_in(folder)[0]
    answer(folder, 15, "a3")
    answer(folder, 16, "b6")
    assert command("undo", folder, 1).out.startswith("Undid 1: 8w a3")
    assert games_in(folder)[0][1][15] == "b6"
    assert command("undo", folder, 1).code == 2
    assert command("undo", folder).out.startswith("Undid 2: 8b b6 for ")
    assert (games_in(folder)[0][0].doubts, games_in(folder)[0][1]) == (2, before[1])
    assert command("log", folder).out.count("[undone]") == 2
    assert "nothing to undo" in command("undo", folder).err
    assert command("redo", folder).out.startswith("Redo 2 (8b b6 for ")
    assert games_in(folder)[0][1][15] == "b6"
    assert command("undo", folder).code == 0 and games_in(folder)[0][1] == before[1]
    answer(folder, 15, "a3")
    assert "nothing to redo" in command("redo", folder).err


def test_undo_loads_no_web_package(ingest, folder):
    ingest(a=picture(UNCLEAR))
    answer(folder, 15, "a3")
    script = (
        "import sys; from scoresheet.cli import main\n"
        "sys.modules.update(fastapi=None, starlette=None, uvicorn=None)\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, "undo", folder]).startswith(b"Undid 1")


def test_a_second_ingest_waits_for_the_first(folder):
    order = []

    def second():
        with Archive(folder).open() as archive, archive.ingest_lock():
            order.append("second")

    with Archive(folder, create=True).open() as archive, archive.ingest_lock():
        (thread := threading.Thread(target=second)).start()
        thread.join(0.2)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_a_damaged_database_is_refused(ingest, command, folder):
    ingest(a=picture(QUIET))
    (folder / DATABASE).write_bytes(b"rot" * 5000)
    run = command("check", folder)
    assert run.code == 13 and "is damaged" in run.err
