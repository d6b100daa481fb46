import pytest

import stacks


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "archive"


@pytest.fixture
def ingest(monkeypatch, command, folder, tmp_path):
    """`ingest("--round", 1, a=picture)` saves each picture as a PNG file and ingests it too."""
    stacks.replace_models(monkeypatch)

    def run(*arguments, **pictures):
        paths = [
            stacks.write(tmp_path / "scans" / f"{name}.png", picture) for name, picture in pictures.items()
        ]
        return command("ingest", folder, *paths, *arguments)

    return run
