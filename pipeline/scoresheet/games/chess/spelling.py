"""The one table of chess spellings: handwriting is scored against it, and typed moves are parsed by it.

Each table maps a way of writing to its rough share of the cases where it applies. The shares are estimates,
set to agree with counts on club sheets: in 100 cells, 1.7 hold a capture such as BxN, exd or cd, and 1.6
leave out a disambiguation that was needed.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import chess

from scoresheet.games.chess.languages import LANGUAGES

# In these forms {P} is the piece's letter, {q} its disambiguation, {f} and {r} the file and rank that it
# leaves, {F} and {R} those that it reaches, {V} the captured piece's letter and {x} the capture sign.
PIECE_MOVES = {
    "{P}{q}{F}{R}": 0.988,
    "{P}{f}{r}-{F}{R}": 0.006,
    "{P}{q}-{F}{R}": 0.004,
    "{f}{r}{F}{R}": 0.002,
}
PIECE_CAPTURES = {
    "{P}{q}{x}{F}{R}": 0.945,
    "{P}{q}{x}{V}": 0.045,
    "{P}{q}{x}{V}{F}{R}": 0.003,
    "{P}{f}{r}{x}{F}{R}": 0.006,
    "{f}{r}{x}{F}{R}": 0.001,
}
PAWN_MOVES = {"{F}{R}": 0.985, "{P}{F}{R}": 0.005, "{f}{r}-{F}{R}": 0.007, "{f}{r}{F}{R}": 0.003}
PAWN_CAPTURES = {
    "{f}{x}{F}{R}": 0.83,
    "{f}{x}{F}": 0.08,
    "{f}{F}": 0.03,
    "{x}{F}{R}": 0.01,
    "{P}{x}{F}{R}": 0.015,
    "{P}{x}{V}": 0.015,
    "{f}{x}{V}": 0.01,
    "{f}{r}{x}{F}{R}": 0.01,
}
CAPTURE_SIGNS = {"x": 0.86, "×": 0.01, ":": 0.02, "": 0.1}
COLON_AFTER = 0.01
"""The share of captures written with the colon last: Sd6:."""
NEEDED_DISAMBIGUATION = {"needed": 0.67, "none": 0.3, "file": 0.01, "rank": 0.015, "square": 0.005}
SPARE_DISAMBIGUATION = {"none": 0.985, "file": 0.011, "rank": 0.002, "square": 0.002}
PROMOTIONS = {"={Q}": 0.5, "{Q}": 0.35, "({Q})": 0.08, "/{Q}": 0.03, "={q}": 0.04}
EN_PASSANT = {"": 0.75, " e.p.": 0.15, "ep": 0.1}
KINGSIDE = {"0-0": 0.5, "O-O": 0.42, "o-o": 0.04, "00": 0.02, "OO": 0.02}
QUEENSIDE = {"0-0-0": 0.5, "O-O-O": 0.42, "o-o-o": 0.04, "000": 0.02, "OOO": 0.02}

# What may follow a move. Older books write ++ for mate as well as for double check.
CHECKS = {"+": 0.7, "": 0.28, "†": 0.005, "ch": 0.01, "++": 0.003, "dis ch": 0.001, "dbl ch": 0.001}
MATES = {"#": 0.55, "++": 0.15, "+": 0.1, "": 0.15, "mate": 0.04, "‡": 0.005, "≠": 0.005}
MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
"""Each mark's numeric annotation glyph."""
DRAW_OFFER = "(=)"
FIGURINES = ("♙♘♗♖♕♔", "♟♞♝♜♛♚")
"""White's and Black's, in the order of `Language.pieces`. Either set is typed for either side."""

_LATIN_FILES = 0.3
"""The share of moves with a-h for files, in a language that has letters of its own for them."""


class MoveFacts(NamedTuple):
    """All that a move's spellings depend on. Pieces and squares are python-chess's numbers; 0 is none."""

    piece: int
    origin: int
    target: int
    """For castling, the square that the king reaches: two files from `origin`."""
    captured: int = 0
    promotion: int = 0
    en_passant: bool = False
    disambiguation: str = ""
    """What SAN needs: "", "file", "rank" or "square"."""


def facts(board: chess.Board, move: chess.Move) -> MoveFacts:
    """The facts of a legal move."""
    piece, origin, target = board.piece_type_at(move.from_square) or 0, move.from_square, move.to_square
    if board.is_castling(move):
        home = chess.E1 if board.turn else chess.E8
        return MoveFacts(piece, home, home + (2 if board.is_kingside_castling(move) else -2))
    en_passant = board.is_en_passant(move)
    captured = chess.PAWN if en_passant else board.piece_type_at(target) or 0
    others = 0 if piece == chess.PAWN else board.pieces_mask(piece, board.turn) & ~chess.BB_SQUARES[origin]
    rivals = [rival.from_square for rival in board.generate_legal_moves(others, chess.BB_SQUARES[target])]
    if not rivals:
        needed = ""
    elif all(chess.square_file(rival) != chess.square_file(origin) for rival in rivals):
        needed = "file"
    else:
        same_rank = any(chess.square_rank(rival) == chess.square_rank(origin) for rival in rivals)
        needed = "square" if same_rank else "rank"
    return MoveFacts(piece, origin, target, captured, move.promotion or 0, en_passant, needed)


@lru_cache(maxsize=20_000)
def spellings(move: MoveFacts, language: str = "en") -> tuple[tuple[str, float], ...]:
    """Each way to write a move and its share, the commonest first, without what `CHECKS` and `MATES` add.

    The shares sum to 1. Short forms may fit another legal move too.
    """
    shares: defaultdict[str, float] = defaultdict(float)
    if _is_castling(move):
        shares.update(KINGSIDE if move.target > move.origin else QUEENSIDE)
    else:
        own = LANGUAGES[language].files
        for files, weight in (("abcdefgh", _LATIN_FILES), (own, 1 - _LATIN_FILES)):
            for body, share in _bodies(move, _letters(move, language, files)):
                for ending, part in _endings(move, language).items():
                    shares[body + ending] += weight * share * part
    total = sum(shares.values())
    return tuple(sorted(((text, share / total) for text, share in shares.items()), key=lambda s: -s[1]))


def fide_spelling(move: MoveFacts, language: str = "en") -> str:
    """The form that the Laws of Chess show, without a check sign: Nbd2, exd6, 0-0, d8Q."""
    if _is_castling(move):
        return "0-0" if move.target > move.origin else "0-0-0"
    letters = _letters(move, language, LANGUAGES[language].files)
    if move.piece == chess.PAWN:
        start = letters["f"] if move.captured else ""
    else:
        start = letters["P"] + _disambiguation(move.disambiguation, letters)
    promotion = LANGUAGES[language].pieces[move.promotion - 1] if move.promotion else ""
    return f"{start}{'x' if move.captured else ''}{letters['F']}{letters['R']}{promotion}"


def _is_castling(move: MoveFacts) -> bool:
    return move.piece == chess.KING and abs(move.target - move.origin) == 2


def _letters(move: MoveFacts, language: str, files: str) -> dict[str, str]:
    pieces = LANGUAGES[language].pieces
    return {
        "P": pieces[move.piece - 1],
        "V": pieces[move.captured - 1] if move.captured else "",
        "f": files[chess.square_file(move.origin)],
        "r": str(chess.square_rank(move.origin) + 1),
        "F": files[chess.square_file(move.target)],
        "R": str(chess.square_rank(move.target) + 1),
    }


def _disambiguation(kind: str, letters: dict[str, str]) -> str:
    return {"file": letters["f"], "rank": letters["r"], "square": letters["f"] + letters["r"]}.get(kind, "")


def _bodies(move: MoveFacts, letters: dict[str, str]) -> Iterator[tuple[str, float]]:
    if move.piece == chess.PAWN:
        forms = PAWN_CAPTURES if move.captured else PAWN_MOVES
    else:
        forms = PIECE_CAPTURES if move.captured else PIECE_MOVES
    kinds = NEEDED_DISAMBIGUATION if move.disambiguation else SPARE_DISAMBIGUATION
    for form, share in forms.items():
        for kind, part in kinds.items() if "{q}" in form else [("none", 1.0)]:
            written = _disambiguation(move.disambiguation if kind == "needed" else kind, letters)
            for signed, fraction in _signed(form):
                yield signed.format(q=written, **letters), share * part * fraction


def _signed(form: str) -> Iterator[tuple[str, float]]:
    if "{x}" not in form:
        yield form, 1.0
        return
    # Without its sign, BxN would not be a move, and xd5 would be a pawn's step.
    needs_sign = "{V}" in form or form.startswith("{x}")
    for sign, share in CAPTURE_SIGNS.items():
        if sign or not needs_sign:
            yield form.replace("{x}", sign), share
    if not needs_sign:
        yield form.replace("{x}", "") + ":", COLON_AFTER


def _endings(move: MoveFacts, language: str) -> dict[str, float]:
    if move.promotion:
        letter = LANGUAGES[language].pieces[move.promotion - 1]
        return {form.format(Q=letter, q=letter.lower()): share for form, share in PROMOTIONS.items()}
    return EN_PASSANT if move.en_passant else {"": 1.0}
