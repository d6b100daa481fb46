"""The chess board and pieces as pictures."""

import chess
from chess import svg

from scoresheet.games.protocol import BoardSet

_SQUARES = {
    name: (chess.square_file(square) / 8, (7 - chess.square_rank(square)) / 8, 1 / 8, 1 / 8)
    for square, name in enumerate(chess.SQUARE_NAMES)
}


def board_set() -> BoardSet:
    boards = tuple(svg.board(orientation=side, coordinates="inside") for side in (chess.WHITE, chess.BLACK))
    pieces = {symbol: svg.piece(chess.Piece.from_symbol(symbol)) for symbol in "PNBRQKpnbrqk"}
    return BoardSet(boards, _SQUARES, pieces)
