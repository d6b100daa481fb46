"""Which rook is the queen's: the one that started on her wing, though some mean the one now nearer to it."""

from collections.abc import Collection

import chess

QUEENS_WING = chess.BB_FILE_A | chess.BB_FILE_B | chess.BB_FILE_C | chess.BB_FILE_D


def natives_after(board: chess.Board, move: chess.Move, natives: int) -> int:
    """`natives` has the squares of the men that started on the queen's wing. The same after a move."""
    target, native = move.to_square, bool(natives & chess.BB_SQUARES[move.from_square])
    if board.is_castling(move):
        native = board.is_queenside_castling(move)
        target = chess.square(3 if native else 5, chess.square_rank(target))
    return natives | chess.BB_SQUARES[target] if native else natives & ~chess.BB_SQUARES[target]


def misfit(wing: int, square: int, rivals: Collection[int], natives: int) -> int | None:
    """How ill a wing names a man: 1 if only its start fits, 2 if only its place, and None if neither.

    `rivals` are the squares of all the men that the move could mean.
    """
    if not wing:
        return 0
    queens = wing == chess.QUEEN
    by_start = bool(natives & chess.BB_SQUARES[square]) == queens
    by_place = chess.square_file(square) == (min if queens else max)(map(chess.square_file, rivals))
    return (not by_place) + 2 * (not by_start) if by_start or by_place else None
