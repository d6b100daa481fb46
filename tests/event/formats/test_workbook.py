"""Formulas, and what a spreadsheet does not show."""

import re
import zipfile

import openpyxl
import pytest

import scoresheet
import stacks
from reviewing import reviewing
from scoresheet.errors import PairingsError
from scoresheet.event.formats import read_pairings, read_players
from scoresheet.event.formats.pairing import Numbering
from scoresheet.files.text import Decoder

LABELS, FIRST = ["Board", "White", "Rtg", "Black", "Remark"], [1, "Bishop", 2100, "Knight"]
GAMES = [LABELS, FIRST, [2, "Castle", 1900, "Gambit"], [3, "Outpost", 1800, "Tempo"]]
PLAYERS = [["No.", "Name"], [1, "Bishop"], [2, "Castle"], [3, "Outpost"]]


@pytest.fixture
def book(tmp_path):
    """`book(rows, hidden=[3])`. `stored` is the XML of each formula's cell after its name."""

    def save(rows, *, hidden=(), flat=(), columns="", stored=None):
        workbook, path = openpyxl.Workbook(), tmp_path / "list.xlsx"
        for row in rows:
            workbook.active.append(row)
        for number in hidden:
            workbook.active.row_dimensions[number].hidden = True
        for letter in columns:
            workbook.active.column_dimensions[letter].hidden = True
        for number in flat:
            workbook.active.row_dimensions[number].height = 77  # openpyxl does not write a height of 0
        workbook.save(path)
        with zipfile.ZipFile(path) as old:
            parts = {name: old.read(name).replace(b'ht="77"', b'ht="0"') for name in old.namelist()}
        with zipfile.ZipFile(path, "w") as new:
            for name, xml in parts.items():
                new.writestr(name, re.sub(rb"><f>.*?(?=</c>)", stored.encode(), xml) if stored else xml)
        return path

    return save


def dropped(reviewer, path, **where):
    given = {"name": path.name, **where}
    return reviewer.client.post("/api/uploads", params=given, content=path.read_bytes()).json()


def whites(path, decoder=None):
    return [one.tags["White"] for one in read_pairings(path, decoder=decoder)]


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ([LABELS, FIRST, [2, "=X1", 1900, "Gambit"]], "B3"),
        ([LABELS, FIRST, ["=A2+1", "Castle", 1900, "Gambit"]], "A3"),
        ([LABELS, FIRST, [2, "Castle", "=X1", "Gambit"]], "C3"),
        ([LABELS, FIRST, [None, "=X1", None, "=X2"]], "B3"),
        ([['="Round "&X1'], LABELS, FIRST], "A1"),
        ([LABELS, FIRST, ['="Round "&X1'], FIRST], "A3"),
        ([["=X1", *LABELS[1:]], FIRST], "A1"),
        ([["=X1", "=Y1"], ["=X2", "=Y2"]], "A1"),
    ],
)
def test_a_formula_with_no_stored_value_is_refused_by_its_cell(book, rows, cell):
    with pytest.raises(PairingsError, match=rf"list.xlsx cell {cell}: is a formula.*open.*save it"):
        read_pairings(book(rows))


@pytest.mark.parametrize("stored", ["><f>X1</f>", ' t="str"><f>X1</f>', "><f>X1</f><v>0</v>"])
def test_so_is_one_as_other_programs_write_it(book, stored):
    with pytest.raises(PairingsError, match="cell B3"):
        read_pairings(book([LABELS, FIRST, [2, "=X1", 1900, "Gambit"]], stored=stored))


@pytest.mark.parametrize(("value", "names"), [("Castle", ["Bishop", "Castle"]), ("", ["Bishop"])])
def test_a_stored_value_is_taken_even_if_it_is_empty(book, value, names):
    path = book([LABELS, FIRST, [2, "=X1", 1900, "=X2"]], stored=f' t="str"><f>X1</f><v>{value}</v>')
    assert whites(path) == names


def test_formulas_that_give_no_tag_do_no_harm(book, tabs):
    total, standings = [None, None, "=AVERAGE(C2:C3)"], [["Name", "Rtg"], ["=B2", "=C2"]]
    assert whites(book([LABELS, [*FIRST, "=X1"], [*[None] * 7, "=X1"], GAMES[2], total])) == [
        "Bishop",
        "Castle",
    ]
    assert whites(book([LABELS, FIRST, [2, "=X1", 1, "=X2"]], hidden=[3])) == ["Bishop"]
    assert whites(tabs({"Round 1": [LABELS, FIRST, *standings], "Standings": standings})) == ["Bishop"]


@pytest.mark.parametrize("how", ["hidden", "flat"])
def test_hidden_rows_are_left_out_and_named(book, how):
    path, decoder = (
        book([*GAMES, [4, "Fork", 1, "Pin"], [], [5, "Rook", 1, "Pawn"]], **{how: [3, 4, 6, 7]}),
        Decoder(),
    )
    assert whites(path, decoder) == ["Bishop", "Fork"]
    assert decoder.notes == [f"{path}: the hidden rows 3-4, 7 are left out"]


def test_a_hidden_column_is_left_out_and_named(book):
    rows = [
        ["Club Open"],
        ["White", "White", "Result", "Black", "Result"],
        ["=X1", "Bishop", "1-0", "Knight", "0-1"],
    ]
    path, decoder = book([*rows, ["Round 2"], ["Old", "Castle", "1-0", "Gambit"]], columns="AC"), Decoder()
    assert [
        (one.tags["Event"], one.round, one.tags["White"], one.result)
        for one in read_pairings(path, decoder=decoder)
    ] == [
        ("Club Open", None, "Bishop", "0-1"),
        ("Club Open", 2, "Castle", None),
    ]
    assert decoder.notes == [f"{path}: the hidden columns A, C are left out"]


def test_a_hidden_column_still_gives_a_place_that_no_other_does(book):
    path, decoder = (
        book([["Round", "Board", "Board", "White", "Black"], [3, 1, 7, "A", "B"]], columns="AB"),
        Decoder(),
    )
    (pairing,) = read_pairings(path, decoder=decoder)
    assert (pairing.round, pairing.board) == (3, "7") and "column A is read" in decoder.notes[1]


def test_hidden_names_are_no_players(book):
    assert read_players(book([["Name", "Name"], ["Old", "Bishop"]], columns="A")) == ["Bishop"]
    with pytest.raises(PairingsError, match="unhide its columns"):
        read_pairings(book(GAMES, columns="B"))


def test_a_hidden_worksheet_is_named(tabs):
    decoder = Decoder()
    assert whites(tabs({"Round 2": GAMES[:2], ".old": GAMES}), decoder) == ["Bishop"]
    assert decoder.notes[0].endswith("the hidden worksheet '.old' is left out")


def test_a_filter_does_not_move_games_to_another_round(book):
    headed = [["Round 1"], *GAMES[:2], ["Round 2"], *GAMES[2:]]
    assert [one.round for one in read_pairings(book(headed, hidden=[4, 5]))] == [1, 2]
    column = [
        ["Round", "White", "Black"],
        [1, "Bishop", "Knight"],
        [2, "Fork", "Pin"],
        [None, "Rook", "Pawn"],
    ]
    assert [one.round for one in read_pairings(book(column, hidden=[3]))] == [1, 2]


def test_a_hidden_title_or_a_mistake_in_a_hidden_row_counts_for_nothing(book):
    rows = [["Last year's Open"], ["Spring Open"], LABELS, ["top", "Fork", 1, "Pin"], FIRST]
    (pairing,) = read_pairings(book(rows, hidden=[1, 4]))
    assert pairing.tags["Event"] == "Spring Open"


@pytest.mark.parametrize("hidden", [[1], [2, 3, 4]])
def test_a_table_that_is_hidden_says_why_it_has_no_games(book, hidden):
    with pytest.raises(PairingsError, match="hidden rows; unhide"):
        read_pairings(book(GAMES, hidden=hidden))


@pytest.mark.parametrize("first", [0, 1])
def test_a_list_of_players_has_the_same_rules_with_or_without_labels(book, first):
    assert read_players(book(PLAYERS[first:], hidden=[3 - first])) == ["Bishop", "Outpost"]
    with pytest.raises(PairingsError, match=f"cell B{5 - first}"):
        read_players(book([*PLAYERS[first:], [4, "=X1"]]))


def test_players_may_be_numbered_by_a_formula(book):
    assert read_players(book([*PLAYERS[:2], ["=A2+1", "Castle"]])) == ["Bishop", "Castle"]


@pytest.mark.parametrize(("kind", "rows"), [("pairings", GAMES), ("players", PLAYERS)])
def test_the_note_reaches_whoever_gave_the_file(book, command, monkeypatch, tmp_path, kind, rows):
    stacks.replace_models(monkeypatch)
    path, note = book(rows, hidden=[3]), "list.xlsx: the hidden row 3 is left out"
    sheet = stacks.write(tmp_path / "sheet.png", stacks.picture(stacks.MATE, tags={"Board": "1"}))
    commands = [("read", sheet), ("ingest", tmp_path / "archive")]
    for words in commands + [("print", "-o", tmp_path / "sheets.pdf")] * (kind == "pairings"):
        assert note in " ".join(command(*words, f"--{kind}", path).err.split())
    with reviewing(tmp_path / "archive") as reviewer:
        assert dropped(reviewer, path, round="1", answered=True, agreed=True)["notes"] == [note]


@pytest.mark.parametrize("rows", [[*GAMES, [4, "=X1", 1, "Pin"]], [*PLAYERS, [4, "=X1"]]])
def test_the_page_names_the_formula_too(book, tmp_path, rows):
    with reviewing(scoresheet.Archive(tmp_path / "archive", create=True).folder) as reviewer:
        (problem,) = dropped(reviewer, book(rows))["problems"]
    assert problem.startswith("list.xlsx cell B5: is a formula")


def test_reading_says_what_was_assumed_of_the_colours(book, monkeypatch, tmp_path):
    stacks.replace_models(monkeypatch)
    path = book(
        [["Bo.", 1, "Rooks", "Rtg", "-", 2, "Pawns", "Rtg"], [1, None, "Bishop", 1, "-", None, "Knight", 1]]
    )
    record = scoresheet.read(stacks.write(tmp_path / "sheet.png", stacks.picture(stacks.MATE)), pairings=path)
    assert any("gives no colours" in warning for warning in record.warnings)


def test_after_a_hidden_game_a_counted_board_is_a_guess(book):
    rows = [
        ["White", "Black"],
        *([f"Player {white}", f"Player {black}"] for white, black in ("AB", "CD", "EF")),
    ]
    first, last = read_pairings(book(rows, hidden=[3]))
    assert (first.numbering, last.numbering) == (Numbering.COUNTED, Numbering.GUESSED)
