import pytest

from scoresheet.errors import PairingsError
from scoresheet.event.formats import joined, read_pairings
from scoresheet.event.formats.pairing import Numbering

TABLE = "Board;White;Black\n1;Player A;Player B\n"


def values(path, *names, round=None):
    return [tuple(pairing.tags.get(name) for name in names) for pairing in read_pairings(path, round)]


def board(white, black="Player Z"):
    return [["Board", "White", "Black"], [1, white, black]]


@pytest.mark.parametrize(
    ("title", "event", "round"),
    [
        *(
            (name, name, None)
            for name in ("3rd Spring Open", "5 Round Swiss", "Round Robin 2025", "2nd Round Robin")
        ),
        *((words, None, "3") for words in ("Rd. 3", "3. Runde", "3rd round", "Round Three", "Round 3 of 5")),
        *(
            (words, None, "3")
            for words in ("3 тур", "第3轮", "3e ronde", "Round No. 3", "3. forduló", "Round III")
        ),
        ("23rd Open U12 Round 3", "23rd Open U12", "3"),
        ("3rd Spring Open - 2nd Round", "3rd Spring Open", "2"),
    ],
)
def test_a_title_gives_a_round_only_where_it_names_one(saved, title, event, round):
    assert values(saved(f"{title}\n{TABLE}"), "Event", "Round") == [(event, round)]


@pytest.mark.parametrize(
    "title", ["Round 1 on 2025-Jun-07 at 10:00", "7 June 2025, Round 1", "Saturday 7 June 2025"]
)
def test_a_date_may_stand_anywhere_in_the_titles(saved, title):
    assert values(saved(f"Club Open\n{title}\n{TABLE}"), "Event", "Date") == [("Club Open", "2025.06.07")]


@pytest.mark.parametrize(
    ("cell", "player"),
    [
        *(
            (f"Player B{sign}", ("Player B", None, None))
            for sign in (" *)", "*", " †", " (unr. 1.0)", " [2½]")
        ),
        *(
            (f"Player B {figures}", ("Player B", "1790", None))
            for figures in ("(1790 1.0)", "(1.5,ABC,1790)")
        ),
        ("FM Player B (1790P12) *)", ("Player B", "1790", "FM")),
        *((name, (name, None, None)) for name in ("Player B (Jr)", "Bye, Player", "Player Bye")),
    ],
)
def test_signs_and_figures_beside_a_name_are_no_part_of_it(saved, cell, player):
    assert values(saved(f"White;Black\nPlayer A;{cell}"), "Black", "BlackElo", "BlackTitle") == [player]


@pytest.mark.parametrize(
    "bye",
    [
        "BYE (1 point)",
        "Requested bye",
        "1/2 pt Bye",
        "Half-Point Bye",
        "bye - arrives late",
        "Please Wait",
        "轮空",
    ],
)
def test_a_bye_is_no_opponent_however_it_is_worded(saved, bye):
    assert values(saved(f"{TABLE}2;Player C;{bye}"), "White") == [("Player A",)]


@pytest.mark.parametrize(
    "text",
    [
        "playerW.name,playerW.rating,playerB.name,playerB.rating_local,playerB.rating\n"
        '"P, A",2290,"P, B",1875,1940',
        "Surname;Name;Elo;Surname;Name;Elo\nP;A;2290;P;B;1940",
        "White first name,White last name,White Elo,Black first name,Black last name,Black Elo\n"
        "A,P,2290,B,P,1940",
        "台号;红方;等级分;结果;黑方;等级分\n1;P, A;2290;;P, B;1940",
        "Bo.  White   Rtg   Res.  Black   Rtg\n  1  P, A    2290        P, B    1940",
        "Bo.  White  Rtg   Pts Res. Pts  Black  Rtg\n  1  P, A   2290  2   1-0  2    P, B   1940",
        "sep=;\nName;Name;Rtg;Name;Name;Rtg\nP, A;П, А;2290;P, B;П, Б;1940",
        "White;Rtg;Black;Rtg\nP, A;2290;P, B;1940\n\nName;Rtg;Club;Rtg\nP, A;2290;Rooks;1",
    ],
)
def test_columns_are_found_however_they_are_labelled(saved, text):
    assert values(saved(text), "White", "WhiteElo", "Black", "BlackElo") == [("P, A", "2290", "P, B", "1940")]


def test_a_title_beside_the_other_players_name_stays_with_its_column(saved):
    assert values(saved("white,white.title,black\nA,FM,B"), "WhiteTitle", "BlackTitle") == [("FM", None)]


def test_numbered_players_are_not_a_second_heading(saved):
    assert values(saved("Player 1,Player 2\nPlayer 3,Player 4"), "White") == [("Player 3",)]


def test_each_side_may_have_its_own_points(saved):
    text = (
        "SwissSys Pairings. Round 2. Club Open: U1800\nBd\t#\tRes\tWhite\t#\tRes\tBlack\n21\t1\t0\tA\t6\t1\tB"
    )
    (pairing,) = read_pairings(saved(text))
    assert (pairing.tags["Event"], pairing.section, pairing.round, pairing.result) == (
        "Club Open",
        "U1800",
        2,
        "0-1",
    )


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ('1,A,"B,1-0\n2,C,D,0-1', "quotation mark"),
        ('1,A,"B,1-0\n2,C,"D,0-1', "quotation mark"),
        ('1,A,"B,1-0', "quotation mark"),
        ("1,Player, A,Player, B,1-0", "6 cells for 4 columns"),
        ("1,Player, A,Li,", "5 cells for 4 columns"),
        ("1,Player, A,Player B,", "5 cells for 4 columns"),
    ],
)
def test_cells_that_a_quote_or_comma_has_displaced_are_refused_by_row(saved, rows, fault):
    with pytest.raises(PairingsError, match=f"row 2: .*{fault}"):
        read_pairings(saved(f"Board,White,Black,Result\n{rows}"))


@pytest.mark.parametrize("row", ['1,A,"Player\nB",', "1,A,Player B,1-0,late start", "1,A,Player B,adjourned"])
def test_a_cell_of_two_lines_or_a_remark_displaces_nothing(saved, row):
    assert values(saved(f"Board,White,Black,Result\n{row}"), "Black") == [("Player B",)]


def test_each_worksheet_is_the_round_that_its_name_says_unless_it_is_hidden(tabs):
    names = ["Round 1", "Rnd 2", "Round 3 (Sat)", "R4", "5. Runde", "6", "rd_7", ".Round 8"]
    path = tabs({name: board("Player A") for name in names})
    assert values(path, "Round", "Section") == [(str(round), None) for round in range(1, 8)]


def test_worksheets_that_must_be_rounds_but_name_none_are_refused(tabs):
    with pytest.raises(PairingsError, match=r"sheet 'Sunday' row 2: .* which round"):
        read_pairings(tabs({"Saturday": board("Player A"), "Sunday": board("Player A")}), 1)


def test_worksheets_that_share_a_round_are_sections(tabs):
    path = tabs(
        {
            "Open R1": [["Club Open"], *board("A", "B")],
            "U1400 R1": board("C", "D"),
            "Open R2": board("B", "A"),
        }
    )
    assert values(path, "Event", "Section", "Round") == [
        ("Club Open", *place) for place in (("Open", "1"), ("U1400", "1"), ("Open", "2"))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Section,Board,White,Black\nOpen,1,A,B\nU1400,1,C,D",
        "Section: Open\nWhite,Black\nA,B\nU1400 Section\nC,D",
        "Club Night\nRound 1\nOpen\nBoard,White,Black\n1,A,B\n\nU1400\n1,C,D",
        "Round 1 - Open\nBoard,White,Black\n1,A,B\nRound 1 - U1400\nBoard,White,Black\n1,C,D",
        '[White "A"][Black "B"][Section "Open"][Board "1"]\n*\n'
        '[White "C"][Black "D"][Section "U1400"][Board "1"]',
    ],
)
def test_each_section_numbers_its_own_boards(saved, text):
    assert values(saved(text), "Section", "Board", "White") == [("Open", "1", "A"), ("U1400", "1", "C")]


def test_files_that_share_boards_are_sections_by_their_names(saved):
    paths = [saved(TABLE, name=name) for name in ("Open R1.csv", "U1400_r1.csv")]
    assert [one.section for one in joined({path: read_pairings(path) for path in paths})] == ["Open", "U1400"]


@pytest.mark.parametrize(
    "text",
    [
        "Bo.;1;Rooks;Name;Rtg;-;2;Pawns;Name;Rtg;1 : 0\n1.2;;A;А;2000;-;;B;Б;1900;1 - 0",
        "Bo.;1;Rooks;Rtg;;-;2;Pawns;Rtg;;1 : 0\n1.2;;A;2000;А;-;;B;1900;Б;1 - 0",
        "Bo.;1;Rooks;FED;-;2;Pawns;FED;1 : 0\n1.2;;A;AUT;-;;B;GER;1 - 0",
    ],
)
def test_a_team_page_keeps_its_results_whatever_other_columns_it_has(saved, text):
    (pairing,) = read_pairings(saved(text))
    assert (pairing.tags["White"], pairing.tags["WhiteTeam"], pairing.result) == ("B", "Pawns", "0-1")


def test_a_saved_page_gives_its_headings_and_table_but_not_its_menus(saved):
    name = '<td><table><tr><td><div class="Farbe{}T"></div></td><td><a href="#">{}</a></td></tr></table></td>'
    page = f"""<!DOCTYPE html><html><head><title>A site</title><script>var round = 9</script></head><body>
    <div>Log in</div><table><tr><td>Home</td><td>Rd.1, Rd.2, Rd.3</td></tr></table><h2>Club Cup</h2>
    <table><tr><td colspan=9>Round 2 on 2026/03/14 at 10:00</td></tr>
    <tr><th>Bo.<th>1<th>Rooks<th>Rtg<th>-<th>2<th>Pawns<th>Rtg<th>1 : 0
    <tr><td>1.1<td>{name.format("s", "M&uuml;ller,&nbsp;A")}<td>2400<td>-
    <td>{name.format("w", "B")}<td>2300<td>1 - 0
    </table></body></html>"""
    (pairing,) = read_pairings(saved(page))
    assert (pairing.result, pairing.notes) == ("0-1", ())
    assert pairing.tags == {
        **{"Event": "Club Cup", "Round": "2", "Date": "2026.03.14", "Board": "1.1", "White": "B"},
        **{
            "WhiteElo": "2300",
            "WhiteTeam": "Pawns",
            "Black": "Müller, A",
            "BlackElo": "2400",
            "BlackTeam": "Rooks",
        },
    }


def test_a_cell_that_spans_rows_is_in_each(saved):
    page = "<table><tr><th>Round<th>White<th>Black<tr><td rowspan=2>4<td>A<td>B<tr><td>C<td>D</table>"
    assert values(saved(page), "Round", "White") == [("4", "A"), ("4", "C")]


@pytest.mark.parametrize(
    ("sides", "written", "results"),
    [
        (("Red", "Black"), ["1:1"], ["1/2-1/2"]),
        (("White", "Black"), ["2:0", "1:1", "0:02"], ["1-0", "1/2-1/2", "0-1"]),
        (("White", "Black"), ["1-0", "1-1", "3-1"], ["1-0", None, None]),
        (("Black", "White"), ["40-24"], ["24-40"]),
    ],
)
def test_points_and_discs_are_results(saved, sides, written, results):
    rows = (f"A{number};{text};B{number}" for number, text in enumerate(written))
    path = saved("\n".join(["White;Result;Black", *rows]))
    assert [one.result for one in read_pairings(path, sides=sides)] == results


def test_in_othello_the_player_named_first_has_black(saved):
    path = saved("Table;Name;Rating;Result;Name;Rating\n1;Corner;1900;40-24;Edge;1800\n")
    (game,) = read_pairings(path, sides=("Black", "White"))
    assert (game.tags["Black"], game.tags["BlackElo"], game.result) == ("Corner", "1900", "40-24")
    assert "named first has Black" in game.notes[0]


def test_the_names_of_several_files_give_the_rounds_that_they_leave_out(saved):
    paths = [saved("White;Black\nRook;Pawn\n", name=name) for name in ("round1.csv", "R2.csv")]
    games = joined({path: read_pairings(path) for path in paths})
    assert [(one.round, one.section) for one in games] == [(1, ""), (2, "")]


@pytest.mark.parametrize(
    ("label", "board", "numbering"), [("Tav.", "7", Numbering.GIVEN), ("#", "1", Numbering.GUESSED)]
)
def test_a_leading_number_under_an_unknown_label_leaves_the_board_in_doubt(saved, label, board, numbering):
    (pairing,) = read_pairings(saved(f"{label};White;Black\n7;Player A;Player B\n"))
    assert (pairing.board, pairing.numbering, bool(pairing.notes)) == (board, numbering, label == "#")


@pytest.mark.parametrize(
    ("written", "result", "is_noted"),
    [
        ("0-1 (time)", "0-1", False),
        ("White wins", "1-0", False),
        ("-", None, False),
        *((text, None, True) for text in ("1", "1-1", "adjourned")),
    ],
)
def test_a_result_is_understood_or_named_in_a_note(saved, written, result, is_noted):
    (pairing,) = read_pairings(saved(f"Board;White;Black;Result\n1;Player A;Player B;{written}\n"))
    assert (pairing.result, pairing.notes) == (
        result,
        (f"{written!r} is not a result, and is left out",) * is_noted,
    )


def test_a_name_that_a_comma_has_pushed_under_the_result_is_refused(saved):
    with pytest.raises(PairingsError, match="has 'Player B' for a result"):
        read_pairings(saved("Board,White,Black,Result\n1,Bishop, Alma,Player B\n"))
