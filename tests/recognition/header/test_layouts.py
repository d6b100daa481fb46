"""Kinds of header that other clubs' forms have, each drawn around the same table."""

import cv2
import numpy as np
import pytest

from benchmarks.headers import foreign_header
from scoresheet.recognition.header import Header
from scoresheet.recognition.reader import Reader
from scoresheet.scanning.grid import Grid
from scoresheet.scanning.page import Page
from scoresheet.tags.dates import misread_month
from training.hands import Hands

LEFT, TOP, CELL, ROW, ROWS = 100, 400, 275, 45, 20


class Form:
    """Two blocks of twenty rows, with ten moves each."""

    def __init__(self, width=1300):
        self.grey = np.full((1650, width), 255, np.uint8)
        corners = [
            (LEFT + (2 * block + side) * CELL, TOP + row * ROW)
            for block in (0, 1)
            for row in range(ROWS)
            for side in (0, 1)
        ]
        self.cells = np.float32(corners)[:, None] + np.float32([(0, 0), (CELL, 0), (CELL, ROW), (0, ROW)])
        for x, y in corners:
            self.box(x, y, CELL, ROW)

    def box(self, x, y, width, height, thickness=2):
        cv2.rectangle(self.grey, (x, y), (x + width, y + height), 0, thickness)
        return self

    def print(self, text, x, y):
        cv2.putText(self.grey, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 0, 1, cv2.LINE_AA)
        return self

    def write(self, text, x, y, height=30):
        rng = np.random.default_rng(0)
        ink = Hands().pick(rng, haste=0.1).write(text, height, rng)
        area = self.grey[y - ink.baseline :, x:][: ink.pixels.shape[0], : ink.pixels.shape[1]]
        area[:] = area * (1 - ink.pixels)
        return self

    def read(self, readings=("e4",) * 20):
        return foreign_header(Page("form", self.grey), Grid(self.cells, (ROWS, ROWS)), readings, Reader())


@pytest.mark.parametrize("text", ["September 18th 2004", "18 Sept. 04", "18 de septiembre de 2004"])
def test_a_month_may_be_a_word(text):
    assert Form().print("Date:", 110, 300).print(text, 200, 300).read() == Header({"Date": "2004.09.18"})


@pytest.mark.parametrize(
    ("word", "month"), [("Septemher", 9), ("MAI", 5), ("Jui", 0), ("Open", 0), ("Marathon", 0)]
)
def test_a_month_is_known_with_a_letter_wrong(word, month):
    assert misread_month(word) == month


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("SEPTEMBER 6 2025", {"Date": "2025.09.06"}),
        ("25.2.2023", {"Date": "2023.02.25"}),
        ("4-6 September 2025", {}),
        ("1/2-12", {}),
        ("Founded 6 May 1998", {}),
    ],
)
def test_a_date_needs_no_label_if_it_stands_alone(text, tags):
    assert Form().print(text, 300, 300).read().tags == tags


@pytest.mark.parametrize(("title", "tags"), [("US CHESS", {"Date": "2025.03.04"}), ("CITY CLUB", {})])
def test_the_month_comes_first_only_on_a_form_that_is_american(title, tags):
    header = Form().print(title, 500, 120).print("Date", 110, 300).write("3/4/2025", 200, 304).read()
    assert header.tags == tags
    assert "Date" in {**header.tags, **header.guesses}


def test_fields_may_be_on_the_facing_page():
    assert Form(2000).print("Round", 1350, 450).write("5", 1460, 454).read() == Header({"Round": "5"})


def test_a_board_may_be_0():
    assert Form().print("Board", 110, 300).write("0", 220, 304).read() == Header({"Board": "0"})


def test_a_leaning_1_that_reaches_across_its_box_is_no_wall():
    form = Form().box(100, 265, 300, 48).print("Round", 110, 300)
    cv2.polylines(form.grey, [np.array([(250, 282), (266, 266), (258, 312)])], False, 0, 2, cv2.LINE_AA)
    assert form.read() == Header({"Round": "1"})


def test_a_wide_ring_may_pick_a_bare_word_far_below_the_table():
    form = Form()
    for x, word in zip(range(110, 1000, 280), ("Result:", "White", "Black", "Draw"), strict=True):
        form.print(word, x, 1490)
    assert form.read() == Header()
    cv2.ellipse(form.grey, (700, 1480), (90, 55), -15, 0, 360, 0, 2)
    assert form.read() == Header({"Result": "0-1"})


def test_a_box_may_be_filled_in():
    form = Form()
    for x, words in ((300, "White won"), (650, "Draw"), (950, "Black won")):
        form.print(words, x, 1375).box(x - 36, 1353, 24, 24, -1 if x == 300 else 2)
    assert form.read() == Header({"Result": "1-0"})


def test_a_written_draw_is_not_taken_for_a_printed_one():
    assert Form().print("Result", 110, 300).write("1/2-1/2", 220, 304).read() == Header({"Result": "1/2-1/2"})


def test_two_scores_may_stand_under_their_label():
    form = Form().print("Result", 1050, 200).box(1040, 215, 100, 64).box(1040, 279, 100, 64)
    assert form.write("0", 1075, 262).write("1", 1080, 326).read() == Header({"Result": "0-1"})


def test_a_large_result_may_be_far_from_the_last_move():
    assert Form().write("1-0", 780, 1000, 80).read() == Header({"Result": "1-0"})


def test_a_result_may_be_beside_the_last_move_and_stray_readings_do_not_hide_it():
    readings = ["e4"] * 21 + [""] * 40 + ["Kd7"] * 4
    assert Form().write("1-0", 420, 886, 26).read(readings) == Header({"Result": "1-0"})


def test_resigns_gives_a_guess_against_the_side_to_move():
    assert Form().write("Resigns", 150, 980, 40).read() == Header({}, {"Result": "0-1"})
