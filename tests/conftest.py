import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from scoresheet.cli import main


@pytest.fixture(scope="session")
def data():
    """The folder of real sheets, games and files, which is not part of the repository."""
    folder = os.environ.get("SCORESHEET_DATA")
    if not folder:
        pytest.skip("needs real data: set SCORESHEET_DATA to its folder")
    assert Path(folder).is_dir(), f"SCORESHEET_DATA names no folder: {folder}"
    return Path(folder)


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_documents(tmp_path_factory):
    os.environ["SCORESHEET_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    offline = ("gpu", "quic", "background-networking", "component-update", "sync")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=path, args=[*(f"--disable-{part}" for part in offline), "--no-first-run"]
        )


@dataclass
class Run:
    code: int
    out: str
    err: str


@pytest.fixture
def command(capsys):
    """Run `scoresheet` in this process: `command("convert", path)` has `.code`, `.out` and `.err`."""

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run
