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
