import re

import pytest

from scoresheet.errors import InputError, LimitError, MoveError
from scoresheet.reading.typed import convert


def moves(text, **options):
    return " ".join(move.move for move in convert(text, **options)[0].moves)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.e4 e5\n2.Nf3 Nc6\n3.Bb6 a6", "line 3: 3.Bb6 is illegal"),
        ("1.e4 e5 2.Qh5 Nc6 3.Qxf7+ a6", "3...a6 is illegal (the king is in check)"),
        ("1.e4 e5 2.O-O", "2.O-O is illegal"),
        ("1.e4 d5 2.d5", "2.d5 is illegal"),
        ("1.e4 d6 2.exd5", "2.exd5 is illegal"),
        ("1.e4 d5 2.e5 a6 3.exd6 e.p.", "3.exd6 is illegal"),
        ("1.Nf3 d5 2.e4 c5 3.a3 c4 4.bxc4", "4.bxc4 is illegal"),
        ("1.b3 d5 2.a3 c5 3.h3 c4 4.Bxc4", "4.Bxc4 is illegal"),
        ("1.e4 d5 2.exd5 QxN", "2...QxN is illegal"),
        ("1.e4=Q", "=Q is not a move"),
        ("1.f3 e5 2.g4 Qh4# 3.a3", "3.a3 comes after mate"),
        ("1.d4 d5 2.Nf3 Nf6 3.Nd2 e6", "3.Nd2 is ambiguous: Nbd2 or Nfd2"),
        ("1.d4 d5 2.Nf3 Nf6 3.Nd2 e6 4.Nb3 a6 5.Nd2 a5 6.Nb3", "is ambiguous"),
        ("1.a4 b5 2.axb5 a6 3.bxa6 Bb7 4.axb7 Nc6 5.bxa8 Qxa8", "5.bxa8 is ambiguous: bxa8=B or bxa8=N or"),
        ("1.a4 b5 2.axb5 a6 3.bxa6 Bb7 4.axb7 Nc6 5.bxa8=K", "5.bxa8=K is not a move"),
        ("1.e4 -- 2.d4", "1...-- is a null move"),
        ("1.e4 Z0 2.d4", "is a null move"),
        ("1.e4 e5 2.Nf9 Nc6", "2.Nf9 is not a move"),
        ("1.e4 e5 2.Nf3 banana", "2...banana is not a move"),
        ("1.e4 e5; 2.Nf3 banana; 3.Bb5", "2...banana is not a move"),
        ("1;e4;e5\n2;banana;Nc6", "2.banana is not a move"),
        ("1.e9 e5", "1.e9 is not a move"),
        ("1. xyz e5", "1.xyz is not a move"),
        ("e4\ne5\nxyz\nNc6", "2.xyz is not a move"),
        ("1. e4 P-K9", "1...P-K9 is not a move in algebraic notation"),
        ("1.d4 d5 2.c4 3.c5", "Black's move 2 is missing"),
        ("1.e4 e5 2...Nc6", "White's move 2 is missing"),
        ("1.e4 e5 (1...Nf5) 2.Nf3", "1...Nf5 is illegal, in a variation"),
        ("1.e4 e5 *\n1.d4 d4", "game 2, line 2: 1...d4 is illegal"),
    ],
)
def test_a_bad_move_is_refused_by_number_and_text(text, message):
    with pytest.raises(MoveError, match=re.escape(message)):
        convert(text)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("1.d4 d5 2.Nf3 Nf6 3.Nd2 e6 4.Ne5", "Nbd2 e6 Ne5"),
        ("1.d4 d5 2.Nf3 Nf6 3.Nd2 e6 4.e3 Be7 5.Qg4", "Nfd2 e6 e3 Be7 Qg4"),
        ("1.d4 d5 2.Nf3 Nf6 3.Nd2 Nd7 4.Nc3 Ne4", "Nfd2 Nbd7 Nc3 Ne4"),
        ("1.d4 d5 2.Nf3 Nf6 3.N(b)d2", "Nbd2"),
        ("1.e4 d5 2.c4 a6 3.PxP a5 4.e5", "cxd5 a5 e5"),
        ("1.a4 b5 2.axb5 a6 3.bxa6 Bb7 4.axb7 Nc6 5.bxa8 e5 6.Nb6", "bxa8=N e5 Nb6"),
    ],
)
def test_later_moves_settle_an_ambiguous_one(text, game):
    assert moves(text).endswith(game)


def test_a_check_sign_settles_an_ambiguous_move():
    assert moves('[FEN "4k3/8/8/8/8/2N1N3/8/K3R3 w - - 0 1"]\n1.Nd5+') == "Ned5+"


def test_a_pinned_piece_makes_no_move_ambiguous():
    assert moves("1.e4 e6 2.d4 d5 3.Nc3 Bb4 4.Ne2").endswith("Bb4 Ne2")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1.e4 e5 2.Nxf3", "2.Nxf3 is not a capture"),
        ("1.e4 e5 2.Bb5+", "2.Bb5+ is not check"),
        ("1.e4 d5 2.Bb5#", "2.Bb5# is not mate"),
        ("1.e4 e5 3.Nf3", "Nf3 is numbered 3 but is move 2"),
    ],
)
def test_a_legal_move_with_a_false_sign_or_number_gets_a_warning(text, warning):
    (record,) = convert(text)
    assert len(record.moves) == 3
    assert warning in record.warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.e4 e5\n2.Nf3 {cut", "line 2: a comment is never closed"),
        ('1.e4 {cut\n\n[Event "B"]\n1.d4 {fine}', "line 1: a comment is never closed"),
        ("1.e4 e5 (1...c5 2.Nf3", "line 1: a bracket is never closed"),
        ("1.e4 e5 ) 2.Nf3", "closes no bracket"),
        ('[FEN "nonsense"]\n1.e4', "is not a position"),
        ('[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"]\n1.Kb1', "is not a legal position"),
        ('[Variant "Atomic"]\n1.e4', "'Atomic' is not supported"),
    ],
)
def test_broken_structure_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=message):
        convert(text)


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="nest deeper"):
        convert("1.e4 " + "(1.d4 " * 1000 + ")" * 1000)
