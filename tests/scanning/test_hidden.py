import pytest

import scoresheet
from benchmarks.reading import dev_cases
from scoresheet.reading.scanner import scan_page
from scoresheet.scanning.files import load_page
from scoresheet.scanning.page import Page
from written import own_sheet, sample_moves, saved


@pytest.fixture(scope="module")
def sheet():
    grey = own_sheet(sample_moves()[:24])
    return grey, scan_page(Page("sheet", grey))


def test_bare_cells_are_not_hidden(sheet):
    assert not sheet[1].evidence.hidden


@pytest.mark.parametrize("shade", [90, 180, 255], ids=["dark thumb", "pale thumb", "glare"])
def test_last_rows_that_are_covered_do_not_end_the_game(sheet, shade, tmp_path):
    grey, cells = sheet[0].copy(), sheet[1].grid.cells.astype(int)
    (left, top), (right, bottom) = cells[20, 0], cells[23, 2]
    grey[top:bottom, left:right] = shade
    record = scoresheet.read(saved(grey, tmp_path / "photo.png"))
    assert not record.complete and "row 11: take the photo again" in record.warnings[0]


def test_printed_numbers_show_that_the_frame_cut_rows_off(data):
    case = next(case for case in dev_cases(data) if case["id"] == "flatbed-67")
    grey = load_page(data / "dev" / case["images"][0], 0).grey
    bottom = int(scan_page(Page("whole", grey)).grid.cells[35, 2, 1])
    cut = scan_page(Page("cut", grey[: bottom + 3]))
    assert cut.grid.block_rows[0] == 25 and cut.evidence.hidden >= set(range(36, 50))
