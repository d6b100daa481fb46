import shutil

import cv2
import numpy as np
import pytest

import scoresheet
from scoresheet.errors import DifferentGamesError, MissingProgramError, NoGridError, NoMovesError, OptionError
from scoresheet.games import get_game
from scoresheet.reading.scanner import scan_page
from scoresheet.scanning.files import load_page
from scoresheet.scanning.identify import find_markers
from training.photo import photograph
from written import SAMPLES, blank, foreign_form, moves_of, own_sheet, sample_moves, saved

OTHER_GAME = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7 Rc1 c6 h3 a6 cxd5 exd5 Bd3 Re8"


def test_the_samples_read_as_their_pgn():
    (expected,) = scoresheet.convert(SAMPLES / "game.pgn")
    record = scoresheet.read([SAMPLES / "photo.jpg", SAMPLES / "scan.png"])
    assert moves_of(record) == sample_moves()
    assert record.complete and len(record.copies) == 2
    assert expected.tags.items() <= record.to_dict()["tags"].items()


@pytest.mark.parametrize(("paper", "language"), [("a4", "en"), ("letter", "fr"), ("a5", "ru")])
def test_a_printed_sheet_filled_in_and_photographed_reads_back(tmp_path, paper, language):
    grey = own_sheet(get_game("chess").spell(sample_moves(), language), paper=paper)
    record = scoresheet.read(saved(photograph(grey, np.random.default_rng(1)), tmp_path / "photo.jpg"))
    assert (moves_of(record), record.language) == (sample_moves(), language)


def test_our_sheet_reads_without_its_code(tmp_path):
    grey = own_sheet(sample_moves())
    left, top = find_markers(grey)[1][0].max(0).astype(int)
    grey[top + 5 : top + 120, left - 150 : left + 5] = 255
    page = load_page(saved(grey, tmp_path / "page.png"))
    assert scan_page(page).identity is None
    assert moves_of(scoresheet.read(tmp_path / "page.png")) == sample_moves()


@pytest.mark.parametrize("turns", range(4))
def test_a_foreign_form_reads_whichever_way_it_lies(tmp_path, turns):
    form = foreign_form(sample_moves(), seed=20 + turns, rows=10, blocks=2)
    photo = np.rot90(photograph(form.grey, np.random.default_rng(turns)), turns)
    assert moves_of(scoresheet.read(saved(photo, tmp_path / "photo.jpg"))) == sample_moves()


def test_corners_pick_one_of_two_sheets_in_a_picture(tmp_path):
    wanted, other = (
        foreign_form(moves, 21, rows=10, blocks=2) for moves in (sample_moves(), OTHER_GAME.split())
    )
    (left, top), (right, bottom) = wanted.cells.min((0, 1)), wanted.cells.max((0, 1))
    path = saved(
        np.hstack([wanted.grey, cv2.resize(other.grey, wanted.grey.shape[::-1])]), tmp_path / "two.png"
    )
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    assert moves_of(scoresheet.read(path, corners=corners)) == sample_moves()
    back = np.full((1200, 900), 250, np.uint8)
    assert moves_of(scoresheet.read([path, back], corners=corners)) == sample_moves()
    with pytest.raises(OptionError, match="clockwise"):
        scoresheet.read(path, corners=corners[::-1])


def test_a_blank_back_is_ignored_and_a_lost_page_is_not(tmp_path):
    front = saved(own_sheet(OTHER_GAME.split(), result="1/2-1/2"), tmp_path / "front.png")
    back = saved(np.full((1200, 900), 250, np.uint8), tmp_path / "back.png")
    record = scoresheet.read([back, front])
    assert record.complete and not record.warnings and record.tags["Result"] == "1/2-1/2"
    stain = saved(
        cv2.circle(np.full((1200, 900), 250, np.uint8), (450, 600), 200, 0, 9), tmp_path / "stain.png"
    )
    record = scoresheet.read([stain, front])
    assert not record.complete and "stain.png" in record.warnings[0]


def test_no_game_is_invented_from_a_blank_sheet(tmp_path):
    for grey in (blank().grey, foreign_form([], 3).grey):
        with pytest.raises(NoMovesError, match=r"blank\.png"):
            scoresheet.read(saved(grey, tmp_path / "blank.png"))


def test_a_blurred_photo_is_called_blurred(tmp_path):
    blurred = cv2.GaussianBlur(own_sheet(sample_moves()), (0, 0), 11)
    with pytest.raises((NoGridError, NoMovesError), match=r"photo\.jpg: .*blurred"):
        scoresheet.read(saved(blurred, tmp_path / "photo.jpg"))


def test_sheets_of_different_games_are_refused_by_name(tmp_path):
    other = saved(own_sheet(OTHER_GAME.split()), tmp_path / "other.png")
    with pytest.raises(DifferentGamesError, match=r"(?=.*photo\.jpg)(?=.*other\.png)"):
        scoresheet.read([SAMPLES / "photo.jpg", other])


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs the Tesseract program")
def test_tesseract_reads_a_typed_sheet(tmp_path):
    scoresheet.print_sheets(tmp_path / "typed.pdf", from_pgn=SAMPLES / "game.pgn")
    assert moves_of(scoresheet.read(tmp_path / "typed.pdf", engine="tesseract")) == sample_moves()


def test_without_tesseract_handwriting_reads_and_its_engine_names_the_install_step(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    path = saved(foreign_form(sample_moves(), 21, rows=10, blocks=2).grey, tmp_path / "form.png")
    assert moves_of(scoresheet.read(path)) == sample_moves()
    with pytest.raises(MissingProgramError, match="apt install tesseract-ocr"):
        scoresheet.read(path, engine="tesseract")


def test_the_report_gives_each_cells_corners_in_the_picture_as_it_was_given():
    form = foreign_form(sample_moves(), seed=20, rows=10, blocks=2)
    zoom = 4000 / max(form.grey.shape)
    record = scoresheet.read(cv2.resize(form.grey, None, fx=zoom, fy=zoom))
    assert (moves_of(record), record.sources) == (sample_moves(), ("image 1",))
    centres = np.array(record.to_dict()["cell_corners"][0]).mean(1) / zoom
    assert np.abs(centres - form.cells.mean(1)).max() < 15
    assert scoresheet.GameRecord.from_dict(record.to_dict()) == record
