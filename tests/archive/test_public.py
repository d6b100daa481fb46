import pytest

import scoresheet
from scoresheet.errors import ArchiveError, NoMovesError, OptionError
from stacks import MATE, QUIET, picture, replace_models, write


def test_a_program_can_ingest_list_and_export(folder, tmp_path, monkeypatch):
    replace_models(monkeypatch)
    with pytest.raises(ArchiveError):
        scoresheet.Archive(folder)
    sheets = picture(MATE, tags={"Board": "1"}), picture(QUIET[:4]), picture([], gridless=True)
    archive = scoresheet.Archive(str(folder), create=True)
    done = archive.ingest(str(write(tmp_path / "stack.tif", *sheets)), round=2, section="Open")
    assert (done.added, done.known, len(done.refused)) == (1, 0, 1)
    won, short = archive.games(round=2)
    assert (won.section, won.board, won.result, won.status, short.status) == (
        "Open",
        "1",
        "1-0",
        "ready",
        "review",
    )
    assert "does the game end here" in archive.record(short.id).doubts[0]
    assert archive.export().decode().strip() == archive.record(won.id).pgn().strip()
    table = archive.export(tmp_path / "results.csv", all=True)
    assert table == (tmp_path / "results.csv").read_bytes() and table.count(b"Open") == 2
    with pytest.raises(NoMovesError):
        archive.export(round=3)
    with pytest.raises(OptionError):
        archive.games(status="done")
