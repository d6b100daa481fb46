"""Lists with a row for each player."""

import pytest

from scoresheet.errors import PairingsError
from scoresheet.event.formats import read_pairings, read_players
from scoresheet.event.formats.pairing import Numbering

LIST = """County Schools Final
Board Assignments for Round 2
Player\tColor\tOpponent\tBoard
Player A\tBlack\tPlayer B (1500)\t31
Player B\tWhite\tPlayer A (934)\t31
Player C\tBYE\t\t
Player D\tWhite\tPlayer E\t4
Player E\tBlack\tPlayer D\t4
"""


def games(path, *names):
    return [
        tuple(one.tags.get(name) for name in (*names, "Board", "White", "Black"))
        for one in read_pairings(path)
    ]


def test_each_game_comes_once_in_the_order_of_the_boards(saved):
    first, second = read_pairings(saved(LIST))
    assert (first.board, second.numbering, second.notes) == ("4", Numbering.GIVEN, ())
    assert second.tags == {
        **{"Event": "County Schools Final", "Round": "2", "Board": "31"},
        **{"White": "Player B", "WhiteElo": "1500", "Black": "Player A", "BlackElo": "934"},
    }
    assert read_players(saved(LIST)) == [f"Player {letter}" for letter in "ABCDE"]


@pytest.mark.parametrize(
    "text",
    [
        "Name;Bd;Clr;Opponent\nPawn, A J;7;B;Rook, B\nRook, B;7;W;Pawn, A",
        "Name;Brett;Farbe;Gegner\nPawn, A J;7;s;Rook, B\nRook, B;7;w;Pawn, A J",
        "Nom;Ech.;Couleur;Adversaire\nPawn, A J;7;N;Rook, B\nRook, B;7;B;Pawn, A J",
        "Name;Board;Colour\nPawn, A J;7;Black\nRook, B;7;White\nTempo, C;8;White",
        "Name;Board;Opponent\nPawn, A J;7 B;Rook, B\nRook, B;7W;Pawn, A J",
        "Last name;First name;Board;Color;Opponent\nPawn;A J;7;Black;B Rook\nRook;B;7;White;A Pawn",
        "Name;Board;Color;Opponent\nPawn, A J;7;Black;Rook, B",
        "Name;Board;Color;Opponent\nPawn, A J;7;Black;Rook, B\n"
        "Name;Board;Color;Opponent\nRook, B;7;White;Pawn",
        "Player      Color   Opponent         Board #\nPawn, A J   Black   Rook, B (934)    on board 7\n"
        "Rook, B     White   Pawn, A(904) on board 7\nTempo, C    BYE",
    ],
)
def test_the_board_colour_and_opponent_may_be_written_in_any_usual_way(saved, text):
    assert games(saved(text)) == [("7", "Rook, B", "Pawn, A J")]


def test_without_boards_their_numbers_are_a_guess(saved):
    (pairing,) = read_pairings(saved("Name;Color;Opponent\nPawn;Black;Rook\nRook;White;Pawn"))
    assert (pairing.board, pairing.numbering) == ("1", Numbering.GUESSED) and "no boards" in pairing.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Section;Name;Color;Board\nU14;A;W;1\nOpen;B;B;1\nOpen;C;W;1\nU14;D;B;1",
        "Section: Open\nName;Color;Board\nB;B;1\nC;W;1\nSection: U14\nA;W;1\nD;B;1",
    ],
)
def test_each_section_has_its_own_boards(saved, text):
    assert games(saved(text), "Section") == [("Open", "1", "C", "B"), ("U14", "1", "A", "D")]


def test_a_table_of_the_boards_is_read_in_its_place(saved, tabs):
    by_board, by_player = (
        [["Bd", "White", "Black"], [1, "A", "B"]],
        [["Name", "Color", "Bd"], ["A", "W", 1], ["B", "B", 1]],
    )
    assert games(tabs({"Alphabetical": by_player, "Boards": by_board})) == [("1", "A", "B")]
    text = "\n".join(";".join(map(str, row)) for row in by_player + by_board)
    assert games(saved(text)) == [("1", "A", "B")]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("A;White;B;1\nB;White;A;1", "row 3: does not agree with the row of A"),
        ("A;White;B;1\nB;Black;A;2", "row 3: does not agree with the row of A"),
        ("A;White;;1\nB;White;;1", "row 3: does not agree with the row of A"),
        ("A;Green;B;1", "row 2: 'Green' is not a colour"),
        ("A;B;C;1", "row 2: 'B' is not a colour that can be told"),
        ("A;;B;1", "row 2: gives no colour"),
    ],
)
def test_rows_that_leave_a_game_in_doubt_are_refused(saved, rows, fault):
    with pytest.raises(PairingsError, match=fault):
        read_pairings(saved(f"Name;Color;Opponent;Board\n{rows}"))
