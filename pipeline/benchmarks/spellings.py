"""Every spelling of a chess move in the product's table, for writers that are simulated."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import chess

from scoresheet.games.chess import spelling as table
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.spelling import MoveFacts

_LATIN_FILES = 0.3
"""The share of moves with a-h for files, in a language that has letters of its own for them."""


@cache
def spellings(move: MoveFacts, language: str = "en") -> tuple[tuple[str, float], ...]:
    """Each way to write a move and its share, the commonest first, without what `CHECKS` and `MATES` add.

    The shares sum to 1. Short shapes may fit another legal move too.
    """
    shares: defaultdict[str, float] = defaultdict(float)
    if move.castles:
        shares.update(table.KINGSIDE if move.target > move.origin else table.QUEENSIDE)
    else:
        own = LANGUAGES[language].files
        for files, weight in (("abcdefgh", _LATIN_FILES), (own, 1 - _LATIN_FILES)):
            for body, share in _bodies(move, move.letters(language, files)):
                for ending, part in _endings(move, language).items():
                    shares[body + ending] += weight * share * part
    total = sum(shares.values())
    return tuple(sorted(((text, share / total) for text, share in shares.items()), key=lambda s: -s[1]))


def _bodies(move: MoveFacts, letters: dict[str, str]) -> Iterator[tuple[str, float]]:
    if move.piece == chess.PAWN:
        shapes = table.PAWN_CAPTURES if move.captured else table.PAWN_MOVES
    else:
        shapes = table.PIECE_CAPTURES if move.captured else table.PIECE_MOVES
    kinds = table.NEEDED_DISAMBIGUATION if move.disambiguation else table.SPARE_DISAMBIGUATION
    for shape, share in shapes.items():
        for kind, part in kinds.items() if "{q}" in shape else [("none", 1.0)]:
            written = table.origin_of(move.disambiguation if kind == "needed" else kind, letters)
            for signed, fraction in _signed(shape):
                yield signed.format(q=written, **letters), share * part * fraction


def _signed(shape: str) -> Iterator[tuple[str, float]]:
    if "{x}" not in shape:
        yield shape, 1.0
        return
    # Without its sign, BxN would not be a move, and xd5 would be a pawn's step.
    needs_sign = "{V}" in shape or shape.startswith("{x}")
    for sign, share in table.CAPTURE_SIGNS.items():
        if sign or not needs_sign:
            yield shape.replace("{x}", sign), share
    if not needs_sign:
        yield shape.replace("{x}", "") + ":", table.COLON_AFTER


def _endings(move: MoveFacts, language: str) -> dict[str, float]:
    if move.promotion:
        letter = LANGUAGES[language].pieces[move.promotion - 1]
        return {shape.format(Q=letter, q=letter.lower()): share for shape, share in table.PROMOTIONS.items()}
    return table.EN_PASSANT if move.en_passant else {"": 1.0}
