"""What a typed move can say, and which legal moves fit that."""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from scoresheet.games.chess.descriptive.wings import QUEENS_WING, misfit


class Pattern(NamedTuple):
    """One meaning of a typed move. Pieces are python-chess's numbers, and 0 is any."""

    piece: int = 0
    origins: int = chess.BB_ALL
    targets: int = chess.BB_ALL
    captures: bool = False
    victim: int = 0
    promotion: int = 0
    castles: str = ""
    """The wings that it may castle on, "K" and "Q", if it says that it castles."""
    lettered: bool = False
    """Whether a letter names a piece other than a pawn: evidence of the language."""
    cost: int = 0
    """1 for a rare way to write, which loses to a usual meaning of the same text."""
    described: bool = False
    """Whether it is descriptive: squares are then as White would see them, and a capture must say so."""
    wings: tuple[int, int] = (0, 0)
    """QUEEN or KING, where the mover and the victim are named by one: QRxKN."""
    en_passant: bool = False


def fitting_moves(board: chess.Board, pattern: Pattern, natives: int = QUEENS_WING) -> dict[chess.Move, int]:
    """The legal moves that a pattern describes, each at a cost. See `natives_after` for `natives`."""
    moves = list(_moves(board, pattern))
    if not any(pattern.wings):
        return dict.fromkeys(moves, pattern.cost)
    origins, targets, costs = [move.from_square for move in moves], [move.to_square for move in moves], {}
    for move in moves:
        mover = misfit(pattern.wings[0], move.from_square, origins, natives)
        victim = misfit(pattern.wings[1], move.to_square, targets, natives)
        if mover is not None and victim is not None:
            costs[move] = pattern.cost + mover + victim
    return costs


def _moves(board: chess.Board, pattern: Pattern) -> Iterator[chess.Move]:
    """In algebraic notation, a piece's capture sign is not held against it here."""
    if pattern.piece in (0, chess.KING):
        yield from (move for move in board.generate_castling_moves() if _castles(board, move, pattern))
    if pattern.castles:
        return
    origins, targets = pattern.origins, pattern.targets
    if pattern.described and board.turn == chess.BLACK:
        origins, targets = chess.flip_vertical(origins), chess.flip_vertical(targets)
    origins &= board.pieces_mask(pattern.piece, board.turn) if pattern.piece else -1
    for move in board.generate_legal_moves(origins, targets):
        if board.is_castling(move) or (pattern.promotion and move.promotion != pattern.promotion):
            continue
        en_passant = board.is_en_passant(move)
        victim = chess.PAWN if en_passant else board.piece_type_at(move.to_square)
        if pattern.described and (pattern.captures != bool(victim) or pattern.en_passant > en_passant):
            continue
        if pattern.piece == chess.PAWN and pattern.captures and not victim:
            continue
        if pattern.victim in (0, victim):
            yield move


def _castles(board: chess.Board, move: chess.Move, pattern: Pattern) -> bool:
    kingside = board.is_kingside_castling(move)
    if pattern.castles:
        return ("K" if kingside else "Q") in pattern.castles
    # As coordinates, the king goes to its square or onto the rook. In Chess960 only the second is unique.
    targets = chess.BB_SQUARES[move.to_square]
    if not board.chess960:
        targets |= chess.BB_SQUARES[move.to_square + (1 if kingside else -2)]
    whole = pattern.origins == chess.BB_SQUARES[move.from_square] and pattern.targets != chess.BB_ALL
    return whole and bool(pattern.targets & targets)
