"""A game in descriptive notation, each move in the commonest spelling that fits no other."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

import chess

from scoresheet.games.chess.descriptive.spelling import DIALECTS, PROMOTIONS, Name, names
from scoresheet.games.chess.descriptive.wings import QUEENS_WING, misfit, natives_after
from scoresheet.games.chess.spelling import facts


def described(start: chess.Board, moves: Iterable[str], code: str) -> Iterator[str]:
    """Legal moves in SAN, as a dialect writes them."""
    board, natives, dialect = start.copy(stack=False), QUEENS_WING, DIALECTS[code]
    for san in moves:
        move = board.parse_san(san)
        text = _described(board, move, natives, code)
        natives = natives_after(board, move, natives)
        board.push(move)
        yield text + (dialect.mate if board.is_checkmate() else dialect.check if board.is_check() else "")


def _described(board: chess.Board, move: chess.Move, natives: int, code: str) -> str:
    own, dialect = facts(board, move), DIALECTS[code]
    if own.castles:
        return "O-O" if own.target > own.origin else "O-O-O"
    flip = 0 if board.turn else 56
    rivals = [
        (other.from_square, other.to_square)
        for other in board.generate_legal_moves(board.pieces_mask(own.piece, board.turn))
        if not board.is_castling(other)
        and (board.piece_type_at(other.to_square) or chess.PAWN * board.is_en_passant(other)) == own.captured
        and other.promotion in (None, move.promotion or chess.QUEEN)
        and (board.is_en_passant(other) or not own.en_passant)
    ]

    def fits_alone(mover: Name, target: Name) -> bool:
        meant = [
            (origin, to)
            for origin, to in rivals
            if mover.squares >> (origin ^ flip) & target.squares >> (to ^ flip) & 1
        ]
        origins, targets = zip(*meant, strict=True)
        plain = [
            (origin, to)
            for origin, to in meant
            if misfit(mover.wing, origin, origins, natives) == misfit(target.wing, to, targets, natives) == 0
        ]
        return plain == [(own.origin, own.target)]

    pairs = product(_names(code, own.piece, own.origin ^ flip), _names(code, own.captured, own.target ^ flip))
    mover, target = next(
        pair for pair in sorted(pairs, key=lambda pair: -pair[0].share * pair[1].share) if fits_alone(*pair)
    )
    joint = "x" if own.captured else "" if dialect.spanish else "-"
    promotion = PROMOTIONS[dialect.spanish].format(dialect.pieces[own.promotion - 1]) if own.promotion else ""
    return f"{mover.text}{joint}{target.text}{promotion}{f' {dialect.en_passant}' * own.en_passant}"


@cache
def _names(code: str, piece: int, square: int) -> list[Name]:
    return [name for name in names(code) if name.piece == piece and name.squares >> square & 1]
