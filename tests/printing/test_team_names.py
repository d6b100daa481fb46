import numpy as np
import pypdfium2
import pytest

import scoresheet
from scoresheet.archive.boards import pairings_to_print
from scoresheet.archive.public import Archive
from scoresheet.forms.template import load_template, template_names
from scoresheet.printing import print_sheets
from scoresheet.printing.fonts import Typesetter
from scoresheet.printing.shapes import abridged
from training.fill import BlankSheet
from training.hands import Hands
from training.photo import photograph
from written import moves_of, sample_moves, saved

CLUB = "Riverside Primary School Chess Club"
TEAMS = {"WhiteTeam": f"{CLUB} A", "BlackTeam": f"{CLUB} B"}


def page_text(printout):
    return pypdfium2.PdfDocument(printout.pdf)[0].get_textpage().get_text_range()


def geometry_of(**options):
    return BlankSheet(print_sheets(paper="a5", pages=1, **options).pdf, dpi=150).code.geometry


@pytest.mark.parametrize("name", template_names())
def test_every_template_prints_teams_in_full_and_keeps_its_table_in_place(name):
    teams = {f"{side}Team": f"{CLUB} {side}" for side in load_template(name).sides}
    text = page_text(print_sheets(template=name, paper="a5", tags=teams))
    assert all(team in text for team in teams.values())
    assert geometry_of(template=name, tags=teams).table == geometry_of(template=name).table


def test_a_sheet_without_teams_has_no_line_for_them():
    assert "Team" not in page_text(print_sheets(tags={"White": "A", "Black": "B"}))


def test_teams_that_fit_a_templates_own_fields_stay_there():
    blank = geometry_of(template="chess-club").fields["White"]
    assert geometry_of(template="chess-club", tags={"WhiteTeam": "Rooks"}).fields["White"] == blank
    assert geometry_of(template="chess-club", tags=TEAMS).fields["White"].width > blank.width


def test_players_who_share_a_row_each_have_their_team_under_them(tmp_path):
    (path := tmp_path / "club.toml").write_text("header = [{ White = 1, Black = 1 }]\n[grid]\nrows = 30")
    text = pypdfium2.PdfDocument(print_sheets(template=path, tags=TEAMS).pdf)[0].get_textpage()

    def left(words):
        return text.get_charbox(text.search(words).get_next()[0])[0]

    assert left("White") < left("Club A") < left("Black") < left(TEAMS["BlackTeam"])


@pytest.mark.parametrize(
    "word", ["Chess club ", "Шахматная школа ", "国际象棋俱乐部", "शतरंज टीम ", "نادي الشطرنج "]
)
def test_a_name_that_is_too_long_keeps_its_start_and_its_end(word):
    setter, name = Typesetter(), word * 20 + "2"
    start, end = (short := abridged(setter, name, 60, 2)).split("…")
    assert 50 < setter.width(short, 2) <= 60
    assert start.startswith(word) and end.endswith(word + "2")
    assert abridged(setter, word, 60, 2) == word


def test_teams_of_one_club_with_a_very_long_name_are_told_apart():
    text = page_text(print_sheets(paper="a5", tags={tag: CLUB * 2 + team for tag, team in TEAMS.items()}))
    assert text.count("…") == 2 and "Club A" in text and "Club B" in text


def test_an_archives_match_is_printed_with_its_teams_and_reads_back(tmp_path):
    (match := tmp_path / "match.csv").write_text(
        f"Round 1\nBo.;1;{CLUB} B;Rtg;-;2;{CLUB} A;Rtg;0 : 0\n1.2;;Player B;;-;;Player A;;"
    )
    (archive := Archive(tmp_path / "event", create=True)).ingest(pairings=match)
    with archive.open(reading=True) as db:
        printout = print_sheets(pairings=pairings_to_print(db, "1", "", "chess"), paper="a5")
    assert all(team in page_text(printout) for team in TEAMS.values())
    rng = np.random.default_rng(0)
    written = BlankSheet(printout.pdf).fill(
        Hands().pick(rng, haste=0.1), rng, sample_moves(), fields={"WhiteElo": "1850"}, result="1-0"
    )
    record = scoresheet.read(saved(photograph(written, rng), tmp_path / "sheet.png"))
    assert moves_of(record) == sample_moves()
    assert {**TEAMS, "White": "Player A", "WhiteElo": "1850"}.items() <= record.tags.items()
    assert "BlackElo" not in record.tags
