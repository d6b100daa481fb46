import cv2
import numpy as np
import pytest

from scoresheet.errors import MissingProgramError
from scoresheet.recognition import tesseract
from scoresheet.recognition.header.labels import find_labels

pytestmark = pytest.mark.skipif(not tesseract.is_installed(), reason="needs the Tesseract program")


def printed(text):
    paper = np.full((80, 300), 255, np.uint8)
    return cv2.putText(paper, text, (40, 55), cv2.FONT_HERSHEY_SIMPLEX, 1.2, 0, 2, cv2.LINE_AA)


def test_each_word_comes_with_its_picture_and_its_place():
    words = tesseract.read_words([printed("Round"), printed("Date")], tesseract.ONE_LINE, 300, {})
    assert [(word.picture, word.text) for word in words] == [(0, "Round"), (1, "Date")]
    assert all(35 < word.box.x < 50 and 0.5 < word.confidence <= 1 for word in words)


def test_missing_language_data_is_named_and_only_skips_a_header(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    with pytest.raises(MissingProgramError) as error:
        tesseract.read_words([printed("Round")], tesseract.ONE_LINE, 300, {})
    assert "eng.traineddata" in error.value.cause and "apt install" in error.value.remedy
    assert find_labels(printed("Round")) == []
