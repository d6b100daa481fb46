import io
from dataclasses import replace

from scoresheet import Alternative, convert
from scoresheet.cli import doubts


def with_doubt(record, ply, other):
    moves = list(record.moves)
    moves[ply - 1] = replace(
        moves[ply - 1], flagged=True, confidence=0.6, alternatives=(Alternative(other, 0.4),)
    )
    return replace(record, moves=tuple(moves))


def test_othello_moves_are_numbered_as_fix_takes_them(capsys):
    doubts.show(with_doubt(convert("f5d6c3", game="othello")[0], 2, "f6"), whole_game=True)
    shown = capsys.readouterr().err
    assert "1.f5 2.[d6?] 3.c3" in shown and "--fix 2=d6" in shown


def test_xiangqi_candidates_are_offered_in_the_notation_that_was_written(capsys, monkeypatch):
    record = with_doubt(convert("C2=5 H8+7", game="xiangqi")[0], 2, "b9c7")
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n"))
    assert doubts.ask(record, record.moves[1], None) == "H2+3"
    assert "1) H8+7 60%   2) H2+3 40%" in capsys.readouterr().err


def test_a_typed_letter_that_names_two_pieces_is_asked_about(capsys, monkeypatch):
    record = with_doubt(convert("1. e4 e5 2. Cf3 Cc6 3. Ac4 Ac5 4. d3", language="es")[0], 7, "d4")
    monkeypatch.setattr("sys.stdin", io.StringIO("Rf1\n1\n"))
    assert doubts.ask(record, record.moves[6], None) == "Kf1"
    assert "Rf1 can be either" in capsys.readouterr().err


def test_enter_accepts_the_move_that_is_shown_though_another_is_likelier(monkeypatch):
    record = with_doubt(convert("1. e4 e5")[0], 2, "e6")
    record = replace(record, moves=(record.moves[0], replace(record.moves[1], confidence=0.1)))
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    assert doubts.ask(record, record.moves[1], None) == "e5"
