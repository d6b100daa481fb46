import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from scoresheet.archive.store.database import DATABASE, Archive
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


def test_a_read_only_copy_has_the_changes_that_are_still_in_its_journal(ingest, command, folder, tmp_path):
    ingest(a=picture(MATE))
    with Archive(folder):
        command("tag", folder, "Site=Hall")
        copy = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    with read_only(copy):
        assert "Hall" in command("export", copy).out
