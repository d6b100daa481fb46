import shutil
import zipfile

import pytest
from PIL import Image

import stacks
from stacks import MATE, picture


@pytest.fixture
def scan(tmp_path, monkeypatch, command):
    stacks.replace_models(monkeypatch)
    command("ingest", tmp_path / "event", path := stacks.write(tmp_path / "a.png", picture(MATE)))
    (tmp_path / "moves.txt").write_text("e4 e5")
    return path


def routes(scan, output):
    event, moves = scan.with_name("event"), scan.with_name("moves.txt")
    yield from (("read", scan, "-o", output), ("read", scan, "--json", output), ("print", "-o", output))
    yield from (("convert", moves, "-o", output), ("export", event, "-o", output))
    yield ("export", event, "--csv", output)


def assert_is_kept(command, scan, output):
    before = output.exists() and output.read_bytes()
    for route in routes(scan, output):
        run = command(*route)
        assert run.code == 10 and output.name in run.err
    assert (output.exists() and output.read_bytes()) == before


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "GIF", "BMP", "WEBP", "PPM", "PDF"])
def test_a_picture_is_never_replaced_whatever_its_name(command, scan, kind):
    Image.new("L", (80, 80), 200).save(output := scan.with_name("game.pgn"), kind)
    assert_is_kept(command, scan, output)


def test_nor_is_a_zip_of_scans_a_backup_or_a_printed_sheet_that_was_signed(command, scan):
    with zipfile.ZipFile(bundle := scan.with_name("scans.zip"), "w") as file:
        file.write(scan)
    command("print", "-o", signed := scan.with_name("signed.pdf"))
    signed.write_bytes(signed.read_bytes() + b"9 0 obj <</Type /Sig>> endobj\n%%EOF\n")
    command("export", scan.with_name("event"), "-o", backup := scan.with_name("event.zip"))
    for output in (bundle, signed, backup.rename(backup.with_suffix(".pgn"))):
        assert_is_kept(command, scan, output)


def test_nor_is_a_file_of_any_archive(command, scan):
    other = shutil.copytree(scan.with_name("event"), scan.with_name("other"))
    (other / "originals" / "typed").write_text("e4")
    for name in ("archive.sqlite", "archive.sqlite-journal", "originals/typed", "originals/new"):
        assert_is_kept(command, scan, other / name)
    assert command("export", other, "-o", other / "round.pgn").code == 0


@pytest.mark.parametrize("name", ["out.pgn", "out.pdf", "out.html", "out.jpg"])
def test_an_earlier_output_is_replaced(command, scan, name):
    for route in routes(scan, output := scan.with_name(name)):
        assert command("export", scan.with_name("event"), "-o", output).code == 0
        assert command(*route).code == 0


def test_debug_replaces_only_its_own_pictures(command, scan, tmp_path):
    assert [command("read", scan, "--debug", tmp_path).code for _ in range(2)] == [0, 0]
    own = shutil.copy(scan, tmp_path / "debug-1.png")
    assert command("read", scan, "--debug", tmp_path).code == 10 and own.read_bytes() == scan.read_bytes()
