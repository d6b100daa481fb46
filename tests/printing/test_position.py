import numpy as np
import pypdfium2
import pytest
from PIL import Image

from scoresheet.errors import ScoresheetError
from scoresheet.forms.labels import label_languages
from scoresheet.forms.layout import lay_out
from scoresheet.forms.template import PAPERS_MM, load_template
from scoresheet.printing import print_sheets
from scoresheet.scanning.identify import identify
from scoresheet.scanning.page import Page
from training.fill import rasterise

ADJOURNED = "8/5pk1/6p1/R7/5P2/r5P1/6K1/8 b - - 3 41"
FIRST = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"


def identity_of(printout, index=0):
    return identify(Page("page", rasterise(printout.pdf, index, 150)))


def text_of(printout, index=0):
    return pypdfium2.PdfDocument(printout.pdf)[index].get_textpage().get_text_range()


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_a_sheet_of_chess960_names_its_position_and_carries_it(paper):
    printout = print_sheets(tags={"fen": "BBQNNRKR"}, paper=paper)
    assert identity_of(printout).tags == {"Variant": "Chess960", "FEN": FIRST}
    assert "Chess960 0" in text_of(printout)


def test_the_diagram_has_a_man_on_just_the_squares_of_the_position():
    template = load_template("chess", "a4")
    box = lay_out(template, PAPERS_MM["a4"], set_up=True).position
    grey = rasterise(print_sheets(tags={"FEN": ADJOURNED}).pdf, 0, 254)
    left, top = (round(10 * (edge + template.margin)) for edge in box[:2])
    side = round(10 * box.width / 8)
    squares = grey[top : top + 8 * side, left : left + 8 * side].reshape(8, side, 8, side)[:, 6:-6, :, 6:-6]
    inked = {"abcdefgh"[file] + str(8 - row) for row, file in np.argwhere(squares.min(axis=(1, 3)) < 100)}
    assert inked == {"f7", "g7", "g6", "a5", "f4", "a3", "g3", "g2"}


def test_rows_are_numbered_from_the_positions_move():
    printout = print_sheets(tags={"FEN": ADJOURNED})
    assert [identity_of(printout, index).code.first_number for index in (0, 1)] == [41, 101]
    assert ADJOURNED in text_of(printout)


def test_an_overfull_code_keeps_the_position():
    long = {
        name: "".join(chr(0x4E00 + 37 * n + ord(name[0])) for n in range(100)) for name in ("White", "Black")
    }
    printout = print_sheets(tags={"FEN": ADJOURNED, **long})
    assert identity_of(printout).tags == {"FEN": ADJOURNED}
    assert "no room" in printout.warnings[-1]


def test_each_finished_game_is_printed_from_its_own_start(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(f'[FEN "{ADJOURNED}"]\n41... Rb3 42. Kh3 *\n\n[Event "B"]\n1. e4 e5 *\n')
    printout = print_sheets(from_pgn=path)
    assert "… Rb3 Kh3" in " ".join(text_of(printout).split())
    assert [identity_of(printout, index).tags.get("FEN") for index in (0, 1)] == [ADJOURNED, None]


def test_the_header_has_room_beside_the_diagram_in_every_language():
    for language in label_languages():
        assert not print_sheets(tags={"FEN": "0"}, paper="a5", pages=1, language=language).warnings


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tags": {"FEN": "8/8"}}, "is not a position"),
        ({"tags": {"Variant": "Chess960"}}, "needs its position"),
        ({"tags": {"FEN": ADJOURNED + "000"}}, "counts too many moves"),
        ({"tags": {"FEN": "0"}, "game": "othello"}, "cannot start from a set-up position"),
    ],
)
def test_a_start_that_a_sheet_cannot_have_is_refused(options, cause):
    with pytest.raises(ScoresheetError, match=cause):
        print_sheets(**options)


@pytest.mark.parametrize("layout", [{"paper": "a5"}, {"two_up": True}])
def test_a_small_sheet_has_room_for_a_position_and_a_logo(tmp_path, layout):
    Image.new("RGB", (300, 120), "navy").save(tmp_path / "logo.png")
    assert "Chess960 100" in text_of(print_sheets(tags={"FEN": "100"}, logo=tmp_path / "logo.png", **layout))
