import datetime

import openpyxl
import pytest

from scoresheet.errors import InputError, PairingsError
from scoresheet.event.formats import read_pairings
from scoresheet.files.text import Decoder
from scoresheet.tags.results import FORFEITS

ROWS = [
    ["From the Tournament-Database of Chess-Results"],
    ["Spring Open"],
    [],
    ["Round 2 on 2025/03/13 at 15:00"],
    ["Bo.", "SNo.", "", "White", "Rtg", "Res.", "", "Black", "Rtg", "SNo."],
    [1, 3, "", "Player, C", 1900, "½ - ½", "FM", "Müller, A", 2300, 1],
    ["Round 3 on 2025/03/14 at 15:00"],
    ["Bo.", "SNo.", "", "White", "Rtg", "Res.", "", "Black", "Rtg", "SNo."],
    [1, 1, "FM", "Müller, A", 2300, "", "", "Player, B", 0, 2],
    [2, 3, "", "Player, C", 1900, 1, "", "bye", "", ""],
    ["", 4, "", "Player, D", 1800, 0, "", "not paired", "", ""],
]
ROUND_3 = {
    **{"Event": "Spring Open", "Date": "2025.03.14", "Round": "3", "Board": "1"},
    **{"White": "Müller, A", "WhiteElo": "2300", "WhiteTitle": "FM", "Black": "Player, B"},
}


def as_csv(rows, separator=";"):
    return "\r\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def tags_of(path, round=None, **options):
    return [pairing.tags for pairing in read_pairings(path, round, **options)]


@pytest.mark.parametrize("separator", [";", ",", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_any_separator_and_encoding_give_the_same_round(saved, separator, encoding):
    assert tags_of(saved(as_csv(ROWS, separator), encoding), 3) == [ROUND_3]


def test_a_workbook_is_known_by_content_and_gives_every_round_with_results(tmp_path):
    pairings = read_pairings(workbook(tmp_path / "download", ROWS))
    assert [(p.round, p.result) for p in pairings] == [(2, "1/2-1/2"), (3, None)]
    assert pairings[1].tags == ROUND_3


@pytest.mark.parametrize(
    "date",
    ["14.03.2025", "14.3.25", "14/03/2025", "3/14/2025", "March 14, 2025", "14 März 2025", "14-Mar-25"],
)
def test_any_spelling_of_a_date_is_the_same_day(saved, date):
    assert tags_of(saved(f"ROUND 3 on {date}\nWHITE;BLACK\nA;B"))[0]["Date"] == "2025.03.14"


def test_a_date_that_could_be_two_days_names_its_row_unless_another_settles_it(saved):
    table = "Date,White,Black\n03/04/2025,A,B\n"
    with pytest.raises(PairingsError, match=r"row 2: '03/04/2025' could be day or month first"):
        read_pairings(saved(table))
    assert tags_of(saved(table), date="2025.04.03")[0]["Date"] == "2025.04.03"
    assert tags_of(saved(table + "03/25/2025,C,D"))[0]["Date"] == "2025.03.04"


def test_two_name_columns_are_white_and_black_in_any_language(saved):
    (tags,) = tags_of(
        saved("3. Runde\nBr.;Nr.;Name;Elo;Pkt.;Ergebnis;Pkt.;Name;Elo\n7;1;A;2.100;2;;2;B;1850")
    )
    assert tags == {
        "Round": "3",
        "Board": "7",
        "White": "A",
        "WhiteElo": "2100",
        "Black": "B",
        "BlackElo": "1850",
    }


def test_players_called_white_and_black_are_not_a_heading(saved):
    games = tags_of(saved("Bo.;White;Black\n1;White;Black\n2;A;B"))
    assert [game["Board"] for game in games] == ["1", "2"]


def test_team_boards_alternate_colours(tmp_path):
    rows = [["Bo.", 1, "Rooks", "Rtg", "-", 2, "Pawns", "Rtg", "2 : 0"]]
    rows += [
        [1.1, "", "A", 2000, "-", "", "B", 1900, "1 - 0"],
        [1.2, "", "C", 1800, "-", "", "D", 1700, "1 - 0"],
    ]
    first, second = read_pairings(workbook(tmp_path / "teams.xlsx", rows))
    assert (first.board, first.tags["White"], first.tags["WhiteTeam"], first.result) == (
        "1.1",
        "A",
        "Rooks",
        "1-0",
    )
    assert (second.board, second.tags["White"], second.tags["BlackElo"], second.result) == (
        "1.2",
        "D",
        "1800",
        "0-1",
    )


def test_a_board_that_a_spreadsheet_made_a_date_is_reported(tmp_path):
    path = workbook(tmp_path / "p.xlsx", [["Bo.", "White", "Black"], [datetime.date(2025, 2, 1), "A", "B"]])
    with pytest.raises(PairingsError, match="row 2: '2025-02-01' is not a board"):
        read_pairings(path)


def pgn(**tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n*\n\n"


def test_pgn_takes_the_board_from_the_round_or_its_own_tags(saved):
    text = pgn(Round="3.12", White=r"A \"Ace\"", Black="B", WhiteElo="0", Date="????.??.??", Site="?")
    text += pgn(Round="3", Table="13", White="C", Black="D") + pgn(
        Round="3", Board="14", White="E", Black="BYE"
    )
    assert tags_of(saved(text)) == [
        {"Round": "3", "Board": "12", "White": 'A "Ace"', "Black": "B"},
        {"Round": "3", "Board": "13", "White": "C", "Black": "D"},
    ]


def test_pgn_boards_that_repeat_are_numbered_by_match(saved):
    text = pgn(Round="1.1", Board="1", White="A", Black="B") + pgn(
        Round="1.2", Board="1", White="C", Black="D"
    )
    assert [game["Board"] for game in tags_of(saved(text))] == ["1.1", "2.1"]


@pytest.mark.parametrize(
    "tags", [{"Result": "+/-"}, {"Result": "0-0"}, {"Result": "1-0", "Termination": "unplayed"}]
)
def test_a_pgn_game_that_was_not_played_is_a_forfeit(saved, tags):
    (pairing,) = read_pairings(saved(pgn(White="A", Black="B", **tags)))
    assert (pairing.result in FORFEITS, pairing.tags) == (True, {"White": "A", "Black": "B"})


def test_a_team_board_that_we_exported_is_read_back(saved):
    assert tags_of(saved(pgn(Round="3.1", White="A", Black="B", Board="2", Table="1")))[0]["Board"] == "1.2"


def test_xiangqi_pairings_have_red_for_white(saved):
    assert tags_of(saved("Red,Rtg,Black\nA,2000,B"), 4, sides=("Red", "Black")) == [
        {"Red": "A", "RedElo": "2000", "Black": "B", "Board": "1", "Round": "4"}
    ]


def trf(*players):
    lines = (
        f"001 {n:4}      {name:33} 2000{'':39}" + "  ".join(rounds)
        for n, (name, *rounds) in enumerate(players, 1)
    )
    return "012 Club Swiss\n" + "\n".join(lines)


SWISS = [
    ("A", "   3 w 0", "   2 w  "),
    ("B", "   4 b 0", "   1 b  "),
    ("C", "   1 b 1", "   4 b  "),
    ("D", "   2 w 1", "   3 w  "),
]


def test_trf_boards_go_by_score_and_then_by_start_number(saved):
    games = [(p.round, p.board, p.tags["White"], p.result) for p in read_pairings(saved(trf(*SWISS)))]
    assert games == [(1, "1", "A", "0-1"), (1, "2", "D", "1-0"), (2, "1", "D", None), (2, "2", "A", None)]


def test_a_line_up_keeps_an_empty_board_empty_and_seats_a_substitute(saved):
    text = trf(("A", "   3 w  "), ("B", "   4 b  "), ("C", "   1 b  "), ("D", "   2 w  "))
    text += f"\n310   1 {'Rooks':64}   1\n310   2 {'Pawns':64}   3    4\n300   1   1   2    1 0000    2"
    assert [(tags["Board"], tags["BlackTeam"]) for tags in tags_of(saved(text))] == [
        ("1.1", "Pawns"),
        ("1.3", "Rooks"),
    ]


def test_one_note_says_that_a_trfs_boards_are_guessed(saved):
    read_pairings(saved(trf(*SWISS)), decoder=(decoder := Decoder()))
    (note,) = decoder.notes
    assert "board" in note


def test_trf_columns_counted_in_bytes_are_understood(saved):
    assert tags_of(saved(trf(*SWISS).replace("A   ", "Éé")), 1)[0]["White"] == "Éé"


def test_a_trf_whose_lines_disagree_names_the_line(saved):
    with pytest.raises(PairingsError, match="line 2: in round 1 player 1 meets 3"):
        read_pairings(saved(trf(*SWISS[:2])))


def test_real_reports_seat_each_player_once_a_round(data):
    for path in (data / "formats" / "trf").glob("*.trf"):
        seats = [(p.round, p.tags[side]) for p in read_pairings(path) for side in ("White", "Black")]
        assert len(seats) == len(set(seats)), path.name
    assert len(read_pairings(data / "formats/trf/open-284.trf", 1)) == 139
    boards = [p.board for p in read_pairings(data / "formats/trf/sharly-team.trf", 1)]
    assert boards == [f"{match}.{board}" for match in (1, 2) for board in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("", InputError, "is empty"),
        ("a,b\n1,2", PairingsError, "no row labels two columns White and Black"),
        ("White,Black\nA,bye", PairingsError, "holds no games"),
        ("Round,White,Black\n1,A,B", PairingsError, "has no round 9, only 1"),
        ("PK\x03\x04 cut short", PairingsError, "is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(saved, text, error, message):
    with pytest.raises(error, match=rf"pairings\.txt: .*{message}"):
        read_pairings(saved(text), 9)


def test_labels_that_a_wrong_guess_spoils_are_refused_with_the_encoding_option(saved, monkeypatch):
    monkeypatch.setattr("chardet.detect", lambda *_, **__: {"encoding": "cp1252"})
    with pytest.raises(PairingsError, match=r"read as cp1252.*--encoding"):
        read_pairings(saved("Белые;Чёрные\nСлон;Конь\n", "cp1251"))
