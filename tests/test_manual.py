"""The manual's examples, taken from its Markdown and run as they stand, and its links."""

import re
import shlex
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from written import SAMPLES

ROOT = SAMPLES.parent
PROGRAM = [sys.executable, "-m", "scoresheet"]


@pytest.fixture(autouse=True)
def beside_the_samples(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


def readme_commands():
    """Each command's arguments, and what is piped into it."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for piped, arguments in re.findall(r'^    (?:echo "(.*)" \| )?scoresheet (.*)', readme, re.MULTILINE):
        yield shlex.split(arguments.replace("\\", "/"), comments=True), piped


def output_of(arguments, piped):
    done = subprocess.run([*PROGRAM, *arguments], input=piped, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def page_served_by(arguments):
    with subprocess.Popen(
        [*PROGRAM, *arguments, "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
                return response.read().decode()
        finally:
            server.terminate()


def test_the_commands_in_the_readme_work_in_their_order(tmp_path):
    shown = {}
    for arguments, piped in readme_commands():
        text = page_served_by(arguments) if arguments[0] == "review" else output_of(arguments, piped)
        shown[arguments[0]] = shown.get(arguments[0], "") + text
    assert shown.keys() >= {"print", "read", "convert", "ingest", "review", "export"}
    assert "3. Bb5" in shown["convert"] and "<html" in shown["review"]
    assert (tmp_path / "blank.pdf").read_bytes().startswith(b"%PDF")
    for name in ("game.pgn", "round.pgn"):
        assert "Rd8#" in (tmp_path / name).read_text(encoding="utf-8")


def test_the_python_examples_run(capsys):
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)), {})
    printed, shown = capsys.readouterr().out, ['[Site "Club room"]', "Rd8#", "3. Bb5", "1 2 ()"]
    assert [part for part in shown if part in printed] == shown


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", one).strip().lower().replace(" ", "-") for one in headings)}


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for path, anchor in re.findall(
        r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []
