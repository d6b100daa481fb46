import sys

import pytest

import stacks
from scoresheet.archive.ingest import scans
from scoresheet.errors import MissingProgramError
from scoresheet.inference import load_model


def test_on_windows_a_library_that_does_not_load_names_the_runtime(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(MissingProgramError, match=r"a\.onnx: the model cannot be loaded.*Visual C\+\+"):
        load_model(tmp_path / "a.onnx")


def test_ingest_stops_at_a_damaged_model_and_resumes_once_it_is_mended(command, tmp_path, monkeypatch):
    stacks.replace_models(monkeypatch)
    (tmp_path / "cut.onnx").write_bytes(b"\x08")
    scan = stacks.write(tmp_path / "a.png", stacks.picture(stacks.MATE))
    with monkeypatch.context() as broken:
        broken.setattr(scans, "scan_page", lambda *_, **__: load_model(tmp_path / "cut.onnx"))
        run = command("ingest", tmp_path / "archive", scan)
    assert run.code == 9 and "cut.onnx: the model cannot be loaded" in run.err
    assert "Ready: 1 game" in command("ingest", tmp_path / "archive").out
