"""The application that build.py packed, used as on a computer with no Python, far from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from importlib.metadata import version
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import openpyxl
import pillow_heif
import pypdfium2
import pytest
from filelock import FileLock
from PIL import Image

from build import PACKED, ROOT

WINDOWS = sys.platform == "win32"
PATIENCE_SECONDS = 600


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    place = tmp_path_factory.mktemp("application") / "Мои programs é"
    shutil.unpack_archive(PACKED, place)
    return place / "Scoresheet"


@pytest.fixture(scope="module")
def folder(unpacked):
    """The one that holds the programs."""
    return unpacked / "Scoresheet.app/Contents/MacOS" if sys.platform == "darwin" else unpacked


@pytest.fixture(scope="module")
def notices(unpacked):
    return (unpacked / "NOTICES.txt").read_text(encoding="utf-8")


@pytest.fixture
def run(folder, tmp_path):
    """Runs one of the programs with nothing on the path, and a browser that only notes the address."""
    browser = tmp_path / ("browser.bat" if WINDOWS else "browser")
    browser.write_text("@echo %1>> opened.txt\n" if WINDOWS else '#!/bin/sh\necho "$1" >> opened.txt\n')
    browser.chmod(0o700)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "WINEPATH"))}
    env |= {"PATH": "", "BROWSER": str(browser), "SCORESHEET_HOME": str(tmp_path / "events")}
    shutil.copytree(ROOT / "samples", tmp_path / "samples")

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


def landing(url):
    """Where a browser ends up: it may be given a ticket for the page's address."""
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE_SECONDS) as response:
        return response.url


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


def test_the_notices_hold_our_licence_the_source_and_the_credits(notices):
    card = (ROOT / "docs/model-card.md").read_text(encoding="utf-8")
    credits = card.split("\n## Data and credits\n")[1].split("\n## ")[0]
    data = re.findall(r"^\| [^|\[]+ \|", credits, re.MULTILINE)
    assert data and all(row in notices for row in data)
    assert (ROOT / "LICENSE").read_text(encoding="utf-8").strip() in notices
    assert f"scoresheet-{version('scoresheet')}.tar.gz" in notices


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("pyinstaller", "Bootloader Exception"),
        ("manimgx-fonts-cjk", "SIL OPEN FONT LICENSE"),
        ("PP-OCR", "Baidu"),
        ("onnxruntime", "THIRD PARTY SOFTWARE NOTICES"),
        ("libheif and libde265", "GNU LESSER GENERAL PUBLIC LICENSE"),
    ],
)
def test_each_part_has_its_licence_under_its_title(notices, title, words):
    sections = re.split(r"^#{100}\n(.*)\n#{100}$", notices, flags=re.MULTILINE)
    texts = dict(zip(sections[1::2], sections[2::2], strict=True))
    assert any(words in text for name, text in texts.items() if name.startswith(title))


def test_the_notices_name_every_shared_library_and_nothing_of_the_build(unpacked, notices):
    libraries = {path.name for path in unpacked.rglob("lib*") if re.search(r"\.(so|dll|dylib)\b", path.name)}
    assert libraries and not {name for name in libraries if name not in notices}
    assert not re.search(r"^(pytest|ziglang|lief|shapely) \d", notices, re.MULTILINE)
    assert not [path for path in (ROOT, sys.prefix, sys.base_prefix) if f"{path}{os.sep}" in notices]


def test_it_holds_no_video_codec(unpacked):
    marks = (b"H.265/HEVC codec - Copyright", b"x264 - core", b"libavcodec license", b"libavformat license")
    files = [path for path in unpacked.rglob("*") if re.search(r"\.(so|dll|dylib)\b", path.name)]
    assert any("de265" in path.name for path in files)
    assert not [path.name for path in files if any(map(path.read_bytes().__contains__, marks))]
    assert not [path.name for path in files if re.search("ffmpeg|libvpx|readline", path.name)]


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
    (start,) = map(landing, wait_for(lambda: opened.read_text().split()))
    try:
        assert b"page.js" in fetch(start) and b"api/quit" in fetch(urljoin(start, "static/page.js"))
        run(program="Scoresheet")
        assert [*map(landing, wait_for(lambda: opened.read_text().split()[1:]))] == [start]
        event = urljoin(
            start, json.loads(fetch(urljoin(start, "api/events"), {"name": "Spring Open"}))["url"]
        )
        fetch(urljoin(event, "api/uploads?name=scan.png"), fetch(urljoin(event, "api/samples/scan.png")))
        wait_for(lambda: not json.loads(fetch(urljoin(event, "api/overview")))["progress"])
        assert b"Rd8#" in fetch(urljoin(event, "api/export?all=true"))
    finally:
        fetch(urljoin(start, "api/quit"), {})
    with FileLock(tmp_path / "events" / ".state" / "running.lock", timeout=PATIENCE_SECONDS):
        assert "Traceback" not in (tmp_path / "events" / ".state" / "log.txt").read_text()
