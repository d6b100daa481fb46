import errno
import os
import sys

import pytest

from scoresheet.errors import OptionError, OutputError
from scoresheet.files.output import check_outputs, write_atomically, write_together

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and file modes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "game.pgn"
    path.write_bytes(b"old")
    return path


def test_a_full_disk_leaves_the_old_file_and_no_draft(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match=r"game.pgn: cannot be written .No space"):
        write_atomically(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_no_file_is_replaced_unless_all_can_be_written(old):
    with pytest.raises(OutputError, match=r"game.json"):
        write_together({old: b"new", old.parent / "absent" / "game.json": b"{}"})
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


@pytest.mark.skipif(sys.platform != "win32", reason="other systems replace an open file")
def test_an_output_that_is_open_in_another_program_must_be_closed_before_any_is_written(old):
    advice = r"game.pgn: is open in another program; close it"
    with old.open("rb"):
        with pytest.raises(OutputError, match=advice):
            check_outputs([old])
        with pytest.raises(OutputError, match=advice):
            write_together({old.with_name("game.json"): b"{}", old: b"new"})
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"


@posix
def test_a_link_and_a_mode_survive(old):
    link = old.with_name("link.pgn")
    link.symlink_to(old)
    old.chmod(0o600)
    write_atomically(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix
def test_an_input_is_known_under_another_name(old):
    link = old.with_name("link.pgn")
    link.hardlink_to(old)
    with pytest.raises(OptionError, match="is also an input"):
        check_outputs([link], [old])


def test_two_outputs_cannot_share_a_file(tmp_path):
    with pytest.raises(OptionError, match="another output"):
        check_outputs([tmp_path / "a", None, tmp_path / "a"])
