import io

import numpy as np
import pypdfium2
import pytest

import scoresheet
from scoresheet.forms.labels import label_languages
from scoresheet.printing import print_sheets
from training.fill import BlankSheet
from training.hands import Hands
from training.photo import photograph
from written import moves_of, saved

TAGS = {"Event": "Schools Cup", "Site": "Town hall", "Round": "3", "White": "Player, A", "Black": "Player, B"}
GAME = """e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 Bc2 Re8 Nf1 Bf8
Ng3 g6 a4 c5 d5 c4 Bg5 h6 Be3 Nc5 Qd2 h5 Bg5 Be7 Ra3 Rb8 Rea1 Nh7 Be3 Bf8 axb5 axb5 Ra7 Qc7 Nh2 Bg7 f4 exf4
Bxf4 Qb6 Be3 Nf6 Nf3 Nfd7 Bd4 Ne5 Nxe5 Bxe5 Bxe5 Rxe5"""
"""Longer than the front of any sheet."""


def children(**options):
    return print_sheets(template="chess-children", **options)


def cut(pdf):
    """The left sheet of a page with two, and the half that is on its back."""
    document, output = pypdfium2.PdfDocument(pdf), io.BytesIO()
    for side, page in enumerate(document):
        width, height = page.get_size()
        page.set_cropbox(side * width / 2, 0, (side + 1) * width / 2, height)
    document.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("language", "letters"),
    [("en", "K Q R B N"), ("de", "K D T L S"), ("ru", "Кр Ф Л С К"), ("zh", "K Q R B N")],
)
def test_the_key_gives_the_languages_letters_or_else_the_english_ones(language, letters):
    text = pypdfium2.PdfDocument(children(language=language).pdf)[0].get_textpage().get_text_range()
    assert " ".join(f"= {letter}" for letter in letters.split()) in " ".join(text.split())


def test_every_language_fits_the_smallest_paper():
    for language in label_languages():
        assert not children(language=language, paper="letter", two_up=True, pages=1, tags=TAGS).warnings


@pytest.mark.parametrize("two_up", [False, True])
@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_both_sides_of_a_sheet_read_back_from_photos(paper, two_up, tmp_path):
    pdf = children(paper=paper, two_up=two_up, duplex=True, tags=TAGS).pdf
    pdf = cut(pdf) if two_up else pdf
    front, back = BlankSheet(pdf, 0), BlankSheet(pdf, 1)
    rng = np.random.default_rng(0)
    hand, moves, room = Hands().pick(rng, haste=0.1), GAME.split(), len(front.code.geometry.table.cells())
    assert front.code.geometry.table.row_height > 10
    assert (back.code.page, back.code.first_number) == (2, room // 2 + 1)
    pages = (
        front.fill(hand, rng, moves, fields={"Board": "24"}, result="1-0"),
        back.fill(hand, rng, moves[room:]),
    )
    record = scoresheet.read(
        [saved(photograph(page, rng), tmp_path / f"{side}.png") for side, page in enumerate(pages)]
    )
    assert moves_of(record) == moves
    assert {**TAGS, "Board": "24", "Result": "1-0"}.items() <= record.tags.items()
