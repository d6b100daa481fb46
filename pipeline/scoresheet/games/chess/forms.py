"""A move's form: all that its spellings depend on in any notation, packed into a number."""

import numpy as np
from chess import C1, E1, G1, KING, PAWN

from scoresheet.games.chess.batch import FLIP
from scoresheet.games.chess.moves import LegalMoves
from scoresheet.games.chess.spelling import MoveFacts
from scoresheet.games.search import Ints

_KINDS = 13
"""Six pieces, four promotions, then these three."""
SHORT_CASTLING, LONG_CASTLING, EN_PASSANT = 10, 11, 12
FORM_SHAPE = (2, _KINDS, 64, 64, 6, 4, 2)
"""Whether Black moves, the kind, origin, target, victim, disambiguation and check."""
FORM_COUNT = int(np.prod(FORM_SHAPE))


def forms_and_labels(moves: LegalMoves) -> tuple[Ints, Ints]:
    """What each move's spelling depends on, and what its name depends on, each packed into a number."""
    origin, target, need = moves.code & 63, moves.code >> 6 & 63, moves.rivals()
    kind = np.where(moves.promotion, moves.promotion + 4, moves.piece - 1)
    kind[moves.castles] = SHORT_CASTLING + (moves.target[moves.castles] == 2)
    kind[moves.en_passant] = EN_PASSANT
    black = moves.boards.rows[:1, FLIP] != 0
    forms = (
        ((((black * _KINDS + kind) << 6 | origin) << 6 | target) * 6 + moves.victim) * 4 + need
    ) * 2 + moves.check
    named_origin = np.where(need, origin + 1, (moves.piece == PAWN) * (origin & 7))
    labels = (named_origin * _KINDS + kind) << 7 | target << 1 | black
    return forms, labels


def facts_of(form: int) -> MoveFacts:
    """What a form says, with its squares as the side that moves sees them."""
    black, kind, origin, target, victim, need, check = map(int, np.unravel_index(form, FORM_SHAPE))
    if kind in (SHORT_CASTLING, LONG_CASTLING):
        return MoveFacts(KING, E1, G1 if kind == SHORT_CASTLING else C1, check=bool(check))
    piece, promotion = kind + 1 if kind < 6 else PAWN, (kind - 4) * (6 <= kind < SHORT_CASTLING)
    needed = ("", "file", "file", "rank")[need]
    squares = origin ^ 56 * black, target ^ 56 * black
    return MoveFacts(piece, *squares, victim, promotion, kind == EN_PASSANT, needed, bool(check))
