"""Any legal game, in any spelling of the table and any language, converts back."""

import random

import chess
import pytest

from benchmarks.spellings import spellings
from scoresheet.errors import MoveError
from scoresheet.games import get_game
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.spelling import CHECKS, MATES, MoveFacts, facts
from scoresheet.games.chess.typed.fitting import fitting_moves
from scoresheet.games.chess.typed.patterns import patterns
from scoresheet.games.movetext.tokens import MARKS
from scoresheet.reading.typed import convert

RICH = "r3k2r/1P4P1/1n3n2/3pP3/Q6Q/2N1b1N1/1p4p1/R2QK2R w KQkq d6 0 1"
"""Promotions, captures, en passant and every kind of disambiguation."""


def matching_moves(board, text, language):
    bare = text.removesuffix(" e.p.").removesuffix("ep")
    return {move for pattern in patterns(bare, language) for move in fitting_moves(board, pattern)}


def random_game(rng, plies=120):
    """Random play that leans to the rare kinds of move."""
    board = chess.Board()
    while board.ply() < plies and (legal := list(board.legal_moves)):
        rare = [m for m in legal if m.promotion or board.is_castling(m) or board.is_en_passant(m)]
        pawns = [m for m in legal if board.piece_type_at(m.from_square) == chess.PAWN]
        board.push(rng.choice(rare or (pawns if pawns and rng.random() < 0.3 else legal)))
    return board.move_stack


def typed(game, language, rng, *, unique):
    """The game with every spelling as likely as any other, its SAN and its glyphs."""
    board, words, sans, nags = chess.Board(), [], [], []
    for move in game:
        texts = [text for text, _ in spellings(facts(board, move), language)]
        rng.shuffle(texts)
        text = next(t for t in texts if not unique or len(matching_moves(board, t, language)) == 1)
        if board.turn:
            text = f"{board.fullmove_number}{rng.choice(['.', '. ', ' '])}{text}"
        sans.append(board.san_and_push(move))
        sign = rng.choice(list(MATES if board.is_checkmate() else CHECKS if board.is_check() else [""]))
        mark = rng.choice([""] * 20 + list(MARKS))
        words.append(text + (" " if sign[:1].isalpha() else "") + sign + mark)
        nags.append((MARKS[mark],) if mark else ())
    return " ".join(words), sans, nags


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_spelling_of_every_kind_of_move_fits_that_move(language):
    for fen in (RICH, "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1"):
        board = chess.Board(fen)
        kinds = {
            facts(board, move)._replace(origin=0, target=board.is_castling(move) * move.to_square): move
            for move in board.legal_moves
        }
        for move in kinds.values():
            for text, _ in spellings(facts(board, move), language):
                assert move in matching_moves(board, text, language), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_game_in_any_spelling_converts_back_with_its_language_detected(language):
    rng = random.Random(language)
    for _ in range(2):
        text, sans, nags = typed(random_game(rng), language, rng, unique=True)
        (record,) = convert(text)
        assert [(move.move, move.nags) for move in record.moves] == list(zip(sans, nags, strict=True)), text
        assert record.warnings == ()


def test_ambiguous_spellings_give_the_game_or_a_refusal_and_never_another_game():
    rng, converted = random.Random(0), 0
    for language in LANGUAGES:
        text, sans, _ = typed(random_game(rng, 50), language, rng, unique=False)
        try:
            (record,) = convert(text, language=language)
        except MoveError as error:
            assert "is ambiguous" in str(error), text
        else:
            assert [move.move for move in record.moves] == sans, text
            converted += 1
    assert converted >= 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_game_spelled_for_a_sheet_converts_back(language):
    board = chess.Board()
    sans = [board.san_and_push(move) for move in random_game(random.Random(language))]
    (record,) = convert(" ".join(get_game("chess").spell(sans, language)))
    assert [move.move for move in record.moves] == sans


def test_shares_sum_to_one_with_the_usual_form_first():
    found = spellings(MoveFacts(chess.KNIGHT, chess.B1, chess.D2, chess.BISHOP, disambiguation="file"), "de")
    assert found[0][0] == "Sbxd2"
    assert {"Sxd2", "Sbd2:", "S:L", "Sb1xd2", "S1d2"} <= dict(found).keys()
    assert sum(share for _, share in found) == pytest.approx(1)
