import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from pytesseract import pytesseract

from scoresheet.errors import MissingProgramError
from scoresheet.recognition.typed_cells import read_print
from scoresheet.scanning.grid import Grid

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs the Tesseract program")


@pytest.fixture
def scratch(monkeypatch, tmp_path):
    """The folder for temporary files."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@pytest.fixture
def nowhere(monkeypatch, tmp_path):
    """The only folder in which programs are sought."""
    monkeypatch.setattr(pytesseract, "tesseract_cmd", "tesseract")
    for variable in ("PATH", "ProgramFiles", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path


def printed(*texts):
    """A page with a cell for each text, and its grid."""
    paper = np.full((80 * len(texts), 300), 255, np.uint8)
    for row, text in enumerate(texts):
        cv2.putText(paper, text, (40, 80 * row + 55), cv2.FONT_HERSHEY_SIMPLEX, 1.2, 0, 2, cv2.LINE_AA)
    cells = [np.add([[0, 0], [300, 0], [300, 80], [0, 80]], (0, 80 * row)) for row in range(len(texts))]
    return paper, Grid(np.array(cells, np.float32), (len(texts) // 2,))


@needs_tesseract
def test_each_cell_gets_its_own_text_and_no_file_is_left(scratch):
    texts, sureness = read_print(*printed("Rxd4", "", "Be2", "Nf3"))
    assert texts == ["Rxd4", "", "Be2", "Nf3"]
    assert all(0.5 < each <= 1 for each in sureness)
    assert not list(scratch.iterdir())


@needs_tesseract
def test_missing_language_data_is_named_and_no_file_is_left(monkeypatch, scratch):
    monkeypatch.setenv("TESSDATA_PREFIX", str(scratch))
    with pytest.raises(MissingProgramError) as error:
        read_print(*printed("e4", "e5"))
    assert "eng.traineddata" in error.value.cause and "apt install" in error.value.remedy
    assert not list(scratch.iterdir())


def test_a_missing_program_is_named_with_the_way_to_install_it(nowhere):
    with pytest.raises(MissingProgramError, match=r"not installed.*apt install") as error:
        read_print(*printed("e4", "e5"))
    assert error.value.exit_code == 9


def test_the_program_is_found_where_its_windows_installer_puts_it(nowhere):
    folder = nowhere / "Tesseract-OCR"
    folder.mkdir()
    for name in ("tesseract", "tesseract.exe"):
        (folder / name).touch(0o755)
    with pytest.raises(MissingProgramError, match="Tesseract failed"):  # as the file is empty
        read_print(*printed("e4", "e5"))
    assert Path(pytesseract.tesseract_cmd).parent == folder
