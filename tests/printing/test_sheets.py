import pypdfium2
import pytest
from PIL import Image

from scoresheet.errors import OptionError, TemplateError
from scoresheet.forms.geometry import Box
from scoresheet.forms.labels import label_languages
from scoresheet.forms.template import template_names, template_text
from scoresheet.printing import print_sheets
from scoresheet.printing.fonts import Typesetter
from scoresheet.printing.shapes import fit
from scoresheet.scanning.identify import identify
from scoresheet.scanning.page import Page
from training.fill import rasterise


def texts(printout):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(printout.pdf)]


def code_of(printout, index=0, half=None):
    grey = rasterise(printout.pdf, index, 150)
    middle = grey.shape[1] // 2
    return identify(
        Page("page", {None: grey, "left": grey[:, :middle], "right": grey[:, middle:]}[half])
    ).code


@pytest.fixture
def pairings(tmp_path):
    path = tmp_path / "round.csv"
    games = "".join(f"{board};Player {board}a;Player {board}b\n" for board in ("1", "2", "3.1", "3.2", "10"))
    path.write_text(f"Round 1\nBo.;White;Black\n1;X;Y\nRound 2\n{games}", encoding="utf-8")
    return path


def test_several_pairings_add_up_and_each_sheet_shows_and_carries_its_section(tmp_path):
    paths = [tmp_path / "Open.csv", tmp_path / "U1400.csv"]
    for path in paths:
        path.write_text(f"Bo.;White;Black\n1;{path.stem[0]} A;{path.stem[0]} B", encoding="utf-8")
    printout = print_sheets(pairings=paths, copies=1)
    assert ["Section: U1400" in text for text in texts(printout)] == [False, True]
    assert code_of(printout, 1).tags == {"Section": "U1400", "Board": "1", "White": "U A", "Black": "U B"}


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792)), ("a5", (421, 595))])
def test_a_blank_sheet_has_every_field_and_a_continuation(paper, size):
    printout = print_sheets(paper=paper)
    assert tuple(map(round, pypdfium2.PdfDocument(printout.pdf)[0].get_size())) == size
    first, second = texts(printout)
    for label in (
        "Event",
        "Site",
        "Date",
        "Round",
        "Board",
        "Time control",
        "Rating",
        "½–½",
        "Signature",
        "Nbd2",
    ):
        assert label in first
    assert "120" in second and "61" in second and "61" not in first


@pytest.mark.parametrize("name", template_names())
def test_every_template_prints_on_the_smallest_paper_with_every_option(name, tmp_path):
    Image.new("LA", (900, 100)).save(tmp_path / "logo.png")
    options = {
        "paper": "letter",
        "two_up": True,
        "clock": True,
        "logo": tmp_path / "logo.png",
        "language": "de",
    }
    assert code_of(print_sheets(template=name, **options), half="left").game == name.split("-")[0]


@pytest.mark.parametrize("name", template_names("chess"))
def test_every_chess_template_shows_the_site_and_the_time_control(name):
    printout = print_sheets(template=name, tags={"Site": "Town hall", "TimeControl": "90+30"}, pages=1)
    assert "Town hall" in texts(printout)[0] and "90 min + 30 s" in texts(printout)[0]
    assert code_of(printout).tags == {"Site": "Town hall", "TimeControl": "5400+30"}


def test_every_language_fits_a5_and_has_a_font():
    assert {"en", "es", "fr", "de", "pt", "it", "ru", "zh"} <= set(label_languages())
    for language in label_languages():
        assert not print_sheets(language=language, paper="a5", pages=1).warnings
    assert "Sbd2" in texts(print_sheets(language="de", pages=1))[0]


def test_each_player_of_the_last_round_gets_a_copy(pairings):
    printout = print_sheets(pairings=pairings, tags={"event": "Open", "Date": "14.3.2025"})
    assert (printout.sheets, printout.pages) == (10, 10)
    assert "last round, 2" in printout.warnings[0]
    code = code_of(printout, 3)
    assert code.copy == 1
    expected = {"Event": "Open", "Date": "2025.03.14", "Round": "2", "Board": "2"}
    assert code.tags == {**expected, "White": "Player 2a", "Black": "Player 2b"}
    assert "White" not in code.geometry.fields and "Site" in code.geometry.fields


@pytest.mark.parametrize(
    ("boards", "wanted"), [("2,10", ["2", "10"]), ("2-3", ["2", "3.1", "3.2"]), ("3.2-", ["3.2", "10"])]
)
def test_boards_can_be_chosen(pairings, boards, wanted):
    pages = texts(print_sheets(pairings=pairings, boards=boards, copies=1))
    assert [f"Player {board}a" in page for board, page in zip(wanted, pages, strict=True)] == [True] * len(
        wanted
    )


def test_two_up_backs_lie_behind_their_own_fronts(pairings):
    printout = print_sheets(pairings=pairings, boards="1", two_up=True, duplex=True)
    front, back = code_of(printout, 0, "left"), code_of(printout, 1, "right")
    assert (front.copy, front.page, back.copy, back.page, back.first_number) == (0, 1, 0, 2, 61)


def test_names_in_any_script_are_embedded_and_carried_by_the_code():
    names = {"White": "Игрок Παίκτης Người chơi 棋手 선수", "Black": "لاعب שחקן खिलाड़ी ผู้เล่น"}
    printout = print_sheets(tags=names, pages=1)
    assert not printout.warnings
    assert b"/FontFile2" in printout.pdf and b"Helvetica" not in printout.pdf
    assert all(word in texts(printout)[0] for word in names["White"].split())
    assert code_of(printout).tags == names


def test_arabic_is_joined_and_runs_from_the_right():
    setter = Typesetter()
    first, _, second = (run for run in setter.shape("سلم علم", 400).runs)
    assert (first.text, second.text) == ("علم", "سلم")
    assert second.glyphs[-1].id != setter.shape("س", 400).runs[0].glyphs[0].id


def test_a_character_without_a_font_is_spelt_in_latin_and_reported():
    printout = print_sheets(tags={"White": "Player ཀ"}, pages=1)
    assert "Player k" in texts(printout)[0]
    assert "--font" in printout.warnings[0]


@pytest.mark.parametrize("length", [1, 6, 12, 500])
def test_text_of_any_length_stays_in_its_box(length):
    assert fit(Typesetter(), "Longname " * length, Box(10, 0, 60, 8), 4).right <= 70.001


def test_an_overfull_code_keeps_the_game_and_says_what_it_left_out():
    wide = {
        tag: "".join(chr(0x4E00 + 97 * n + 7 * k) for n in range(70))
        for k, tag in enumerate(("Event", "Site"))
    }
    printout = print_sheets(tags={**wide, "White": "A", "Board": "4"}, pages=1)
    assert {"White", "Board"} <= code_of(printout).tags.keys()
    assert "codes for Site" in printout.warnings[0]


def test_a_finished_game_is_written_in_fide_form_over_as_many_pages_as_it_needs(tmp_path):
    path = tmp_path / "game.pgn"
    moves = "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O Qe7 " + "Nc3 Nc6 Nb1 Nb8 " * 30
    path.write_text(f'[White "A"]\n[Round "3.7"]\n[Result "1-0"]\n\n{moves} 1-0')
    printout = print_sheets(from_pgn=path, language="de")
    first, second = texts(printout)
    assert all(move in first for move in ("Sf3", "Lc4", "De7")) and first.count("0-0") > 2 and "Sb8" in second
    assert code_of(printout).tags == {"White": "A", "Round": "3", "Board": "7", "Result": "1-0"}


def test_a_custom_template_reads_with_no_other_file(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('header = [{ Club = 1 }]\n[grid]\nblocks = 3\nrows = 17\n[labels]\nClub = "Our club"')
    printout = print_sheets(template=path)
    table = code_of(printout).geometry.table
    assert (table.blocks, table.rows) == (3, 17)
    assert "Our club" in texts(printout)[0]


def test_files_in_a_code_page_are_noted_unless_their_encoding_is_given(tmp_path):
    template, pairings = tmp_path / "club.toml", tmp_path / "round.csv"
    template.write_text('[grid]\nrows = 20\n[labels]\ntitle = "Шахматный клуб"', encoding="cp1251")
    pairings.write_text("White;Black\nПервый игрок;Второй игрок", encoding="cp1251")
    notes = print_sheets(template=template, pairings=pairings).warnings
    assert [note.split(": ")[0] for note in notes if "--encoding" in note] == [str(template), str(pairings)]
    printout = print_sheets(template=template, pairings=pairings, encoding="cp1251")
    assert not printout.warnings
    assert "Шахматный клуб" in texts(printout)[0] and "Первый игрок" in texts(printout)[0]
    (game := tmp_path / "game.pgn").write_text('[White "Игрок"]\n\n1. e4 *', encoding="koi8-r")
    assert "Игрок" in texts(print_sheets(from_pgn=game, encoding="koi8-r"))[0]


def test_a_template_that_leaves_no_room_names_the_key(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text(template_text("chess").replace("rows = 30", "rows = 60"), encoding="utf-8")
    with pytest.raises(TemplateError, match=r"grid\.rows is too many"):
        print_sheets(template=path)


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "a3"},
        {"language": "xx"},
        {"copies": 0},
        {"encoding": "nope"},
        {"boards": "1"},
        {"tags": {"Colour": "red"}},
        {"tags": {"Date": "soon"}},
    ],
)
def test_a_bad_option_leaves_the_output_as_it_was(tmp_path, options):
    output = tmp_path / "sheets.pdf"
    output.write_bytes(b"old")
    with pytest.raises(OptionError):
        print_sheets(output, **options)
    assert output.read_bytes() == b"old"
