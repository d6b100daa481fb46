"""The application that build.py packed, used as on a computer with no Python, far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from runpy import run_path
from urllib.request import ProxyHandler, Request, build_opener

import openpyxl
import pillow_heif
import pypdfium2
import pytest
from filelock import FileLock
from PIL import Image

PACKED = run_path(str(Path(__file__).with_name("build.py")))["PACKED"]
WINDOWS = sys.platform == "win32"
PATIENCE_SECONDS = 600


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The one that holds the programs."""
    place = tmp_path_factory.mktemp("application") / "Мои programs é"
    shutil.unpack_archive(PACKED, place)
    return place / ("Scoresheet.app/Contents/MacOS" if sys.platform == "darwin" else "Scoresheet")


@pytest.fixture
def run(folder, tmp_path):
    """Runs one of the programs with nothing on the path, and a browser that only notes the address."""
    browser = tmp_path / ("browser.bat" if WINDOWS else "browser")
    browser.write_text("@echo %1>> opened.txt\n" if WINDOWS else '#!/bin/sh\necho "$1" >> opened.txt\n')
    browser.chmod(0o700)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "WINEPATH"))}
    env |= {"PATH": "", "BROWSER": str(browser), "SCORESHEET_HOME": str(tmp_path / "events")}
    shutil.copytree(Path(__file__).parents[1] / "samples", tmp_path / "samples")

    def run(*arguments, program="scoresheet-cli"):
        line = [folder / f"{program}{'.exe' * WINDOWS}", *arguments]
        done = subprocess.run(line, cwd=tmp_path, env=env, capture_output=True, timeout=PATIENCE_SECONDS)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    return run


def fetch(url, body=None):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    request = Request(url, data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as response:
        return response.read()


def wait_for(question):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := question()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return answer


@pytest.mark.skipif(not WINDOWS, reason="only Windows needs it")
def test_it_carries_the_visual_cpp_runtime(folder):
    carried = {path.stem.lower() for path in (folder / "_internal").glob("*.dll")}
    assert carried >= {"msvcp140", "msvcp140_1", "vcruntime140", "vcruntime140_1"}


def test_it_reads_a_sample(run):
    assert "Rd8#" in run("read", "samples/photo.jpg")


def test_it_ingests_a_phones_and_a_scanners_files_with_worker_processes(run, tmp_path):
    pillow_heif.from_pillow(Image.open(tmp_path / "samples/photo.jpg")).save(
        tmp_path / "photo.heic", quality=90
    )
    Image.open(tmp_path / "samples/scan.png").save(tmp_path / "scan.pdf", resolution=200)
    run("ingest", "archive", "photo.heic", "scan.pdf", "--jobs", "2")
    assert run("export", "archive").count("Rd8#") == 1


@pytest.mark.parametrize("name", ["round.csv", "round.xlsx", "round.html"])
def test_it_prints_pairings_in_any_script(run, tmp_path, name):
    rows = [["Date", "Round", "White", "Black"], ["7 марта 2026", "1", "Иванов, Сергей", "Петрова, Мария"]]
    (tmp_path / "round.csv").write_bytes("\r\n".join(map(";".join, rows)).encode("cp1251"))
    cells = "".join("<tr><td>" + "<td>".join(row) for row in rows)
    (tmp_path / "round.html").write_bytes(f"<html><table>{cells}</table></html>".encode())
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "round.xlsx")
    run("print", "--pairings", name, "--tag", "Event=象棋", "-o", "sheets.pdf")
    text = pypdfium2.PdfDocument((tmp_path / "sheets.pdf").read_bytes())[0].get_textpage().get_text_range()
    assert "Иванов" in text and "象棋" in text and "2026" in text


def test_a_double_click_opens_the_page_a_second_reuses_it_and_the_page_quits_it(run, tmp_path):
    (opened := tmp_path / "opened.txt").touch()
    run(program="Scoresheet")
    (start,) = wait_for(lambda: opened.read_text().split())
    try:
        assert b"New event" in fetch(start)
        run(program="Scoresheet")
        assert wait_for(lambda: opened.read_text().split()[1:]) == [start]
        event = json.loads(fetch(f"{start}api/events", {"name": "Spring Open"}))["url"]
        fetch(f"{event}api/uploads?name=scan.png", fetch(f"{event}api/samples/scan.png"))
        wait_for(lambda: not json.loads(fetch(f"{event}api/queue"))["progress"])
        assert b"Rd8#" in fetch(f"{event}api/export?all=true")
    finally:
        fetch(f"{start}api/quit", {})
    with FileLock(tmp_path / "events" / ".state" / "running.lock", timeout=PATIENCE_SECONDS):
        assert "Traceback" not in (tmp_path / "events" / ".state" / "log.txt").read_text()
