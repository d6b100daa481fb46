"""A template and a printed sheet of the first release, which later ones must go on taking."""

import pytest

import scoresheet
from scoresheet.scanning.identify import identify
from scoresheet.scanning.page import Page
from training.fill import rasterise


@pytest.fixture
def released(data):
    if not (folder := data.resolve().parent / "released").is_dir():
        pytest.skip("needs the folder `released` beside SCORESHEET_DATA")
    return folder


def test_a_released_template_prints(released):
    printout = scoresheet.print_sheets(template=released / "template-1.toml")
    assert (printout.pages, printout.warnings) == (2, ())
    assert identify(Page("page", rasterise(printout.pdf, 0, 150))).grid.block_rows == (30, 30)


def test_a_released_sheet_reads_as_the_game_written_on_it(released):
    read = scoresheet.read(released / "sheet-1.png").pgn().splitlines()
    written = (released / "sheet-1.pgn").read_text(encoding="utf-8").splitlines()
    assert [line for line in read if not line.startswith(("[ECO ", "[Opening "))] == written
