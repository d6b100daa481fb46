import pickle

import cv2
import numpy as np
import pytest

from scoresheet.forms.template import load_template
from scoresheet.printing import print_sheets
from scoresheet.scanning.described import described_grid
from scoresheet.scanning.identify import identify
from scoresheet.scanning.page import Page
from training.fill import hide_marker, photocopy, rasterise
from training.photo import photograph, smooth_noise

TAGS = {"Event": "Spring Open", "Round": "3", "Board": "12", "White": "Player, A", "Black": "Player, B"}


@pytest.fixture(scope="module")
def sheet():
    return rasterise(print_sheets(paper="a5", tags=TAGS).pdf, 1, 200)


@pytest.fixture(scope="module")
def cells(sheet):
    return identify(Page("sheet", sheet)).grid.cells


def test_a_page_says_what_it_is_and_where_its_cells_are(sheet):
    identity = pickle.loads(pickle.dumps(identify(Page("sheet", sheet))))
    assert (identity.game, identity.tags, identity.page, identity.copy) == ("chess", TAGS, 2, None)
    assert (identity.grid.block_rows, identity.grid.first_number) == ((20, 20, 20), 61)
    x, y = np.rint(identity.grid.cells[2, :2].mean(axis=0)).astype(int)
    assert sheet[y - 2 : y + 3, x].min() < 128


@pytest.mark.parametrize("hidden", range(4))
def test_a_turned_photo_with_one_marker_hidden_is_identified(sheet, hidden):
    photo = np.rot90(photograph(hide_marker(sheet, hidden), np.random.default_rng(hidden)), hidden)
    identity = identify(Page("photo", np.ascontiguousarray(photo)))
    assert identity.tags == TAGS and identity.grid is not None


def test_a_shrunken_photocopy_scanned_at_150_dpi_is_identified(sheet):
    scan = cv2.resize(
        photocopy(sheet, np.random.default_rng(0)), None, fx=0.69, fy=0.69, interpolation=cv2.INTER_AREA
    )
    assert identify(Page("scan", scan)).grid is not None


def test_the_code_of_a_dim_and_grainy_photo_is_read(sheet):
    grain = 20 * smooth_noise(sheet.shape, 1.3, np.random.default_rng(7))
    photo = np.clip(30 + 0.4 * sheet + grain, 0, 255).astype(np.uint8)
    assert identify(Page("dim", photo)).tags == TAGS


def test_cells_follow_a_page_that_bulges_between_its_markers(sheet, cells):
    height, width = sheet.shape
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))

    def bulge(x):
        return 22 * np.sin(np.pi * x / width)

    found = identify(
        Page("bent", cv2.remap(sheet, x, y - bulge(x), cv2.INTER_LINEAR, borderValue=255))
    ).grid.cells
    assert np.abs(found[..., 1] - cells[..., 1] - bulge(cells[..., 0])).max() < 6


def test_an_uncut_pair_of_sheets_is_not_taken_for_one_wide_sheet(sheet, cells):
    found = identify(Page("pair", np.hstack([sheet, sheet]))).grid.cells
    assert np.abs(found % (sheet.shape[1], np.inf) - cells).max() < 4


def test_without_markers_the_code_still_gives_the_tags(sheet):
    identity = identify(Page("cropped", np.ascontiguousarray(sheet[115:-115])))
    assert identity.tags == TAGS and identity.grid is None


def test_without_a_code_the_page_is_left_to_the_grid_finder(sheet):
    blotted = sheet.copy()
    blotted[150:330, -260:-80] = 255
    assert identify(Page("blotted", blotted)) is None
    assert identify(Page("dot", np.zeros((1, 1), np.uint8))) is None


def described(tmp_path, place=""):
    path = tmp_path / "form.toml"
    path.write_text(f"[grid]\nblocks = 3\nrows = 20\nwidths = [5.5, 18.5, 18.5]\ngap = 1.5\n{place}")
    return load_template(path)


def test_a_described_form_is_cut_between_rough_corners(sheet, cells, tmp_path):
    (top, bottom), left, right = (cells[0, 0, 1], cells[-1, 2, 1]), 63, cells[-1, 2, 0]
    corners = [(left + 4, top - 5), (right, top + 4), (right - 5, bottom), (left, bottom + 5)]
    grid = described_grid(Page("form", sheet), described(tmp_path), corners)
    assert grid.block_rows == (20, 20, 20)
    assert np.abs(grid.cells - cells).max() < 7


def test_a_described_form_is_found_by_its_place_on_the_paper(sheet, cells, tmp_path):
    on_a_desk = Page("form", np.pad(sheet, 200, constant_values=60))
    grid = described_grid(on_a_desk, described(tmp_path, "place = [0.055, 0.24, 0.945, 0.86]"))
    assert np.abs(grid.cells - 200 - cells).max() < 8
    assert described_grid(on_a_desk, described(tmp_path)) is None
    assert described_grid(Page("blank", sheet * 0 + 255), described(tmp_path, "place = [0, 0, 1, 1]")) is None


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_a_diagram_whose_code_is_lost_is_found_by_its_template(paper):
    grey = rasterise(print_sheets(template="othello-diagram", paper=paper).pdf, 0, 150)
    cells = identify(Page("diagram", grey)).grid.cells
    grey[120:240, -200:-60] = 255
    assert identify(Page("blotted", grey)) is None
    grid = described_grid(Page("blotted", grey), load_template("othello-diagram"))
    assert np.abs(grid.cells - cells).max() < 8
