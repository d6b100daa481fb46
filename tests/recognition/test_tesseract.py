from pathlib import Path

import cv2
import numpy as np
import pytest

from scoresheet.errors import MissingProgramError
from scoresheet.recognition import tesseract

needs_tesseract = pytest.mark.skipif(not tesseract.find_program(), reason="needs the Tesseract program")


def printed(text):
    paper = np.full((80, 300), 255, np.uint8)
    return cv2.putText(paper, text, (40, 55), cv2.FONT_HERSHEY_SIMPLEX, 1.2, 0, 2, cv2.LINE_AA)


@needs_tesseract
def test_each_word_comes_with_its_picture():
    words = tesseract.read_lines([printed("Rxd4"), printed("Be2")], 300, "RBxde24")
    assert [(word.picture, word.text) for word in words] == [(0, "Rxd4"), (1, "Be2")]
    assert all(0.5 < word.confidence <= 1 for word in words)


@needs_tesseract
def test_missing_language_data_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    with pytest.raises(MissingProgramError) as error:
        tesseract.read_lines([printed("e4")], 300, "e4")
    assert "eng.traineddata" in error.value.cause and "apt install" in error.value.remedy


def test_the_program_is_found_where_its_windows_installer_puts_it(monkeypatch, tmp_path):
    for variable in ("PATH", "ProgramFiles", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert tesseract.find_program() is None
    folder = tmp_path / "Tesseract-OCR"
    folder.mkdir()
    for name in ("tesseract", "tesseract.exe"):
        (folder / name).touch(0o755)
    assert Path(tesseract.find_program()).parent == folder
