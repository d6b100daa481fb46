"""The diagram of the position that a game of chess is set up in."""

from collections.abc import Iterator

import chess
from chess import svg

from scoresheet.forms.geometry import Box
from scoresheet.printing.shapes import BLACK, WHITE, Drawing, Panel, Shape
from scoresheet.printing.svg import outlines

_DARK_SQUARE = "#c4c4c4"


def position_name(fen: str) -> str:
    """What a person can give as the FEN tag if the sheet's code is lost."""
    number = chess.Board(fen, chess960=True).chess960_pos()
    return fen if number is None else f"Chess960 {number}"


def draw_piece(symbol: str, box: Box) -> Drawing:
    """`symbol` is as in a FEN, and the box is square."""
    return Drawing(box, svg.SQUARE_SIZE, outlines(svg.piece(chess.Piece.from_symbol(symbol))))


def draw_position(fen: str, box: Box) -> Iterator[Shape]:
    """From White's side, with a disc beside the side that is to move."""
    board, side = chess.Board(fen, chess960=True), box.width / 8

    def place(file: int, rank: int) -> Box:
        return Box(box.x + file * side, box.bottom - (rank + 1) * side, side, side)

    for square in chess.SquareSet(chess.BB_DARK_SQUARES):
        yield Panel(place(chess.square_file(square), chess.square_rank(square)), _DARK_SQUARE)
    yield Panel(box, outline=BLACK)
    for square, piece in board.piece_map().items():
        cell = place(chess.square_file(square), chess.square_rank(square))
        yield draw_piece(piece.symbol(), cell)
    disc = place(8, 0 if board.turn else 7).inset(side * 0.22, side * 0.22)
    yield Panel(disc, WHITE if board.turn else BLACK, BLACK, oval=True)
