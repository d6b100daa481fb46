import cv2
import numpy as np
import pytest

from benchmarks.club_forms import LETTER_HEIGHT, club_form
from benchmarks.headers import foreign_header
from scoresheet.reading.scanner import scan_page
from scoresheet.recognition.header import Header, ocr, read_header
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.cells import flatten
from scoresheet.scanning.files import load_page
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.page import Page
from training.hands import Hands

MOVES = ["e4"] * 20


def filled(language="en", style="ruled", size=1, **texts):
    rng = np.random.default_rng(0)
    hand = Hands().pick(rng, haste=0.1)
    writing = {tag: hand.write(text, LETTER_HEIGHT * size, rng) for tag, text in texts.items()}
    return club_form(writing, language, style, rng)


@pytest.mark.parametrize(
    ("language", "style"), [("fr", "dotted"), ("de", "ruled"), ("es", "boxed"), ("nl", "captioned")]
)
def test_each_value_is_found_by_its_label_with_no_program_installed(language, style, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    texts = {"Round": "3", "Board": "24", "Result": "0-1", "BlackElo": "1850"}
    header = foreign_header(*filled(language, style, Date="28/03/25", **texts), MOVES, Reader())
    assert header == Header({**texts, "Date": "2025.03.28"})


def test_an_empty_field_takes_nothing_from_the_one_below():
    header = foreign_header(*filled(WhiteElo="1516", BlackElo="2204"), MOVES, Reader())
    assert header == Header({"WhiteElo": "1516", "BlackElo": "2204"})


def test_a_name_is_sure_only_if_it_is_listed():
    page, grid = filled(White="Errant Knight", Black="Stranger")
    header = read_header(page, flatten(page.grey), grid, None, Reader(), ["Knight, Errant", "Castle, Long"])
    assert header.tags == {"White": "Knight, Errant"}
    assert header.guesses["Black"].lower() == "stranger"


@pytest.mark.parametrize(
    ("text", "size", "result"),
    [
        ("1-0", 1, "1-0"),
        ("0  1", 3, "0-1"),
        ("1/2 - 1/2", 2, "1/2-1/2"),
        ("Smith", 2, None),
        ("0-0", 1, None),
    ],
)
def test_a_result_is_read_across_the_grid_at_any_size(text, size, result):
    assert foreign_header(*filled(size=size, Across=text), MOVES, Reader()).tags.get("Result") == result


def test_what_is_written_among_the_moves_is_no_result():
    assert foreign_header(*filled(Across="1-0"), ["e4"] * 40, Reader()) == Header()


def test_a_blank_picture_has_no_lines():
    assert ocr.find_lines(np.full((5, 300), 255, np.uint8), 0.6) == []


def foreign_form(mark=None):
    """A club's form with boxed results, in a typeface and layout that are not ours."""
    grey = np.full((1500, 1300), 255, np.uint8)
    for y in range(400, 1301, 45):
        cv2.line(grey, (100, y), (1200, y), 0, 2)
    printed = {"Round": (110, 290), "Board": (520, 290), "Result": (110, 1375)}
    printed |= {"White won": (380, 1375), "Draw": (700, 1375), "Black won": (950, 1375)}
    for text, (x, y) in printed.items():
        cv2.putText(grey, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 0, 1, cv2.LINE_AA)
        if x > 300 and y > 1300:
            cv2.rectangle(grey, (x - 36, y - 22), (x - 10, y + 4), 0, 2)
    rng = np.random.default_rng(0)
    for text, x in (("5", 230), ("24", 640)):
        ink = Hands().pick(rng, haste=0.1).write(text, 30, rng)
        area = grey[294 - ink.baseline :, x:][: ink.pixels.shape[0], : ink.pixels.shape[1]]
        area[:] = area * (1 - ink.pixels)
    if mark == "tick":
        cv2.polylines(grey, [np.array([(668, 1364), (676, 1374), (698, 1342)])], False, 0, 2)
    if mark == "ring":
        cv2.ellipse(grey, (1005, 1367), (100, 24), 0, 0, 360, 0, 2)
    cells = [
        [(x, y), (x + 550, y), (x + 550, y + 45), (x, y + 45)]
        for y in range(400, 1300, 45)
        for x in (100, 650)
    ]
    return Page("form", grey), flatten(grey), Grid(np.array(cells, np.float32), (20,))


@pytest.mark.parametrize(
    ("mark", "result"), [(None, {}), ("tick", {"Result": "1/2-1/2"}), ("ring", {"Result": "0-1"})]
)
def test_a_foreign_form_is_read_by_its_labels(mark, result):
    assert read_header(*foreign_form(mark), None, Reader()) == Header({"Round": "5", "Board": "24", **result})


@pytest.mark.parametrize("name", ["07.jpg", "11.jpg"])
def test_the_empty_header_and_boxes_of_a_real_form_set_no_tag(data, name):
    assert scan_page(load_page(data / "dev" / "flatbed" / name, 0)).header.tags == {}


def test_a_columns_heading_is_not_offered_as_a_name(data):
    assert "White" not in scan_page(load_page(data / "dev" / "wild" / "57.jpg", 0)).header.guesses


def test_a_corrected_score_in_one_box_is_not_taken_for_a_result(data):
    tags = scan_page(load_page(data / "dev" / "photos" / "06.jpg", 0)).header.tags
    assert tags["Board"] == "18" and tags.get("Result") in (None, "1-0")
