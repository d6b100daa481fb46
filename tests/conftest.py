import os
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
    pytest.importorskip("playwright")
    from benchmarks.browser import chromium, chromium_path

    if chromium_path() is None:
        pytest.skip("needs Chromium on PATH")
    with chromium() as launched:
        yield launched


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
