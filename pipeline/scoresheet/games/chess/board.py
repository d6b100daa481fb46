"""A chess position as a picture."""

import chess
from chess import svg

from scoresheet.games.protocol import BoardMove, BoardSet, BoardView

_SQUARES = {
    name: (chess.square_file(square) / 8, (7 - chess.square_rank(square)) / 8, 1 / 8, 1 / 8)
    for square, name in enumerate(chess.SQUARE_NAMES)
}


def view(board: chess.Board) -> BoardView:
    picture = svg.board(
        board,
        lastmove=board.peek() if board.move_stack else None,
        check=board.king(board.turn) if board.is_check() else None,
        coordinates="inside",
    )
    clicks = tuple(
        BoardMove(board.san(move), chess.square_name(move.from_square), chess.square_name(move.to_square))
        for move in board.legal_moves
    )
    return BoardView(picture, _SQUARES, clicks, board.fen())


def board_set() -> BoardSet:
    boards = tuple(svg.board(orientation=side, coordinates="inside") for side in (chess.WHITE, chess.BLACK))
    pieces = {symbol: svg.piece(chess.Piece.from_symbol(symbol)) for symbol in "PNBRQKpnbrqk"}
    return BoardSet(boards, _SQUARES, pieces)
