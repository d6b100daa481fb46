from unittest.mock import Mock

import cv2
import numpy as np
import pytest

import scoresheet
from benchmarks.odd_forms import KINDS, Paper, filled
from scoresheet.errors import BlankPageError, ScoresheetError
from scoresheet.reading import grids, scanner
from scoresheet.reading.scanner import scan_page
from scoresheet.scanning.blank import Marks
from scoresheet.scanning.page import Page
from training.hands import Hands
from written import foreign_form, moves_of, sample_moves


def paper(shape, marks=0):
    grain = np.random.default_rng(0).normal(0, 3, shape)
    return np.clip(240 + grain - marks, 0, 255).astype(np.uint8)


def sheet(texts=None):
    return foreign_form(sample_moves() if texts is None else texts, 20, rows=10, blocks=2).grey


@pytest.mark.parametrize(("turns", "kind"), list(enumerate(KINDS)))
def test_an_odd_form_reads(turns, kind):
    rng = np.random.default_rng(1)
    grey = filled(KINDS[kind], sample_moves(), Hands().pick(rng, haste=0.15), rng)
    record = scoresheet.read(np.rot90(grey, turns))
    assert (moves_of(record), record.complete) == (sample_moves(), True)


def test_a_row_of_lined_paper_keeps_its_place_without_its_number(monkeypatch):
    write, rng = Paper.write, np.random.default_rng(1)

    def forgetful(paper, text, left, *rest, **options):
        return left if text in ("34", "34.") else write(paper, text, left, *rest, **options)

    monkeypatch.setattr(Paper, "write", forgetful)
    grey = filled(KINDS["lined"], ["Nf3", "Nf6", "Ng1", "Ng8"] * 22, Hands().pick(rng, haste=0.15), rng)
    reading = scan_page(Page("lined", grey))
    assert reading.grid.block_rows == (28, 20)
    assert [text[0] + text[-1] for text in reading.evidence.readings[64:70]] == [
        "N3",
        "N6",
        "N1",
        "N8",
        "N3",
        "N6",
    ]


@pytest.mark.parametrize("seed", [20, 21])
def test_a_black_and_white_scan_that_has_lost_its_rules_reads(seed):
    grey = foreign_form(sample_moves(), seed, rows=10, blocks=2, kind="black and white").grey
    assert moves_of(scoresheet.read(grey)) == sample_moves()


def test_one_that_has_lost_its_pencil_too_is_asked_for_in_grey():
    specks = np.zeros((1400, 1000), np.uint8)
    cv2.putText(specks, "SCORE SHEET", (100, 150), cv2.FONT_HERSHEY_SIMPLEX, 3, 255, 12)
    with pytest.raises(ScoresheetError, match="scan it again in grey"):
        scoresheet.read(np.where(specks > 127, 0, 255).astype(np.uint8))


def test_a_back_with_dust_holes_and_a_fold_is_blank_before_any_grid_is_sought(monkeypatch):
    back = paper((2300, 1650))
    back[1150:1152], back[:, :30] = 205, 90
    for place, radius in (((70, 700), 25), ((70, 1600), 25), ((800, 400), 4), ((1200, 1900), 3)):
        cv2.circle(back, place, radius, 20, -1)
    monkeypatch.setattr(scanner, "candidates", None)
    with pytest.raises(BlankPageError, match="blank"):
        scan_page(Page("back", back))


def test_a_sheet_as_faint_as_show_through_is_read():
    grey = sheet()
    assert moves_of(scoresheet.read(paper(grey.shape, (255 - grey) * 0.15))) == sample_moves()


def test_faint_writing_with_no_grid_is_not_blank():
    marks = np.zeros((1400, 1000), np.uint8)
    for y in range(200, 1200, 110):
        cv2.putText(marks, "a note in pencil", (150 + y // 9, y), cv2.FONT_HERSHEY_SIMPLEX, 1.5, 45, 2)
    found = Marks.of(paper(marks.shape, marks))
    assert found.is_faint and not found.is_bare and not found.is_back


@pytest.mark.parametrize("blur", [0.6, 3])
def test_what_shows_through_a_back_is_no_game(blur):
    through = cv2.GaussianBlur(255 - sheet()[:, ::-1], (0, 0), blur) * 0.25
    with pytest.raises(BlankPageError):
        scan_page(Page("back", paper(through.shape, through)))


def test_a_form_with_nothing_written_on_it_is_unused():
    assert scan_page(Page("unused", sheet([]))).is_unused


def test_a_page_on_which_a_few_stray_moves_are_read_is_checked_for_a_bad_picture(monkeypatch):
    monkeypatch.setattr(scanner, "picture_fault", lambda grey: "blurred")
    strays, opening = ["", "Kg8", "", "", "Rh5", "", "Qb7", "Kg2"], sample_moves()[:8]
    assert [scan_page(Page("a", sheet(texts))).picture_fault for texts in (strays, opening)] == [
        "blurred",
        None,
    ]


def test_hard_writing_that_opens_a_game_is_read_in_one_grid_only(monkeypatch):
    monkeypatch.setattr(grids, "legibility", lambda *_: 0.0)
    monkeypatch.setattr(scanner, "_read_cells", read := Mock(wraps=scanner._read_cells))
    assert moves_of(scoresheet.read(sheet())) == sample_moves()
    assert read.call_count == 1
