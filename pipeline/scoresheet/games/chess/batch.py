"""Chess positions as rows of bytes, always seen from the side to move, whose pawns go up."""

import chess
import numpy as np
from chess import KING, PAWN, ROOK
from numpy.typing import NDArray

from scoresheet.games.search import Ints

Rows = NDArray[np.uint8]

THEIRS = 6
"""Added to a piece of the side that has just moved. An empty square is 0."""

# Columns after the 64 squares. Those from LAST_TARGET on feed the prior and are no part of the key.
CASTLING, EN_PASSANT, FLIP = 64, 65, 66
CASTLING_ROOKS, CHESS960 = slice(67, 71), 71
LAST_TARGET, LAST_ORIGIN, LAST_VICTIM, OWN_TARGET, OWN_ORIGIN = range(72, 77)
WIDTH = 80
SHORT, LONG = 1, 2
"""Castling rights of the side to move; the other side's are two bits higher."""
USUAL_ROOKS = np.array([7, 0, 63, 56], np.uint8)
"""The square of each right's rook. Rows hold the true squares XOR these, so zeros in ordinary chess."""

_OTHER_SIDE = np.array([0, *range(7, 13), *range(1, 7)], np.uint8)
_RIGHTS = np.array([SHORT, LONG, SHORT << 2, LONG << 2], np.uint8)
_KEY_FACTORS = np.array([pow(0x9E3779B97F4A7C15, n, 1 << 64) for n in range(1, 10)], np.uint64)


def start(board: chess.Board | None = None) -> Rows:
    """A batch of one position, by default the usual first."""
    board, row = board or chess.Board(), np.zeros(WIDTH, np.uint8)
    row[FLIP], row[CHESS960] = 0 if board.turn else 56, board.chess960
    seen = board if board.turn else board.mirror()
    for square, piece in seen.piece_map().items():
        row[square] = piece.piece_type + THEIRS * (piece.color == chess.BLACK)
    for rook in chess.SquareSet(seen.clean_castling_rights()):
        theirs = rook >= 56
        right = 2 * theirs + (rook < (seen.king(not theirs) or 0))
        row[CASTLING] |= _RIGHTS[right]
        row[CASTLING_ROOKS][right] = rook ^ USUAL_ROOKS[right]
    row[EN_PASSANT] = (seen.ep_square or 0) * seen.has_legal_en_passant()
    return row[None]


def code(move: chess.Move) -> int:
    """A move's code: its squares as White sees them, and the piece promoted to.

    As in python-chess, a king castles to its new square in ordinary chess, and onto its rook in Chess960.
    """
    return move.from_square | move.to_square << 6 | (move.promotion or 0) << 12


def decode(move: int) -> chess.Move:
    return chess.Move(move & 63, move >> 6 & 63, move >> 12 or None)


def play(rows: Rows, moves: Ints) -> Rows:
    """The position after each row's move."""
    each = np.arange(len(rows))
    origin, target = (moves & 63) ^ rows[:, FLIP], (moves >> 6 & 63) ^ rows[:, FLIP]
    board = rows[:, :64].copy()
    piece, victim = board[each, origin], board[each, target]
    board[each, origin] = 0
    board[each, target] = np.where(moves >> 12, moves >> 12, piece)
    passing = np.flatnonzero((piece == PAWN) & (target == rows[:, EN_PASSANT]))
    board[passing, target[passing] - 8] = 0
    rooks = rows[:, CASTLING_ROOKS] ^ USUAL_ROOKS
    castles = np.flatnonzero((piece == KING) & ((victim == ROOK) | (abs(target - origin) == 2)))
    if len(castles):
        long = (target[castles] < origin[castles]).astype(np.int64)
        target[castles], victim[castles] = 6 - 4 * long, 0
        board[castles, rooks[castles, long]] = 0
        board[castles, target[castles]], board[castles, 5 - 2 * long] = KING, ROOK

    after = np.zeros_like(rows)
    after[:, :64] = _OTHER_SIDE.take(board.reshape(-1, 8, 8)[:, ::-1]).reshape(-1, 64)
    kept = (rooks != origin[:, None]) & (rooks != target[:, None])
    kept[piece == KING, :2] = False
    rights = rows[:, CASTLING] & kept @ _RIGHTS
    after[:, CASTLING_ROOKS], after[:, CHESS960] = rows[:, CASTLING_ROOKS][:, [2, 3, 0, 1]], rows[:, CHESS960]
    after[:, CASTLING] = rights >> 2 | (rights & 3) << 2
    leaps = np.flatnonzero((piece == PAWN) & (target - origin == 16))
    landed = target[leaps]
    neighbours = board[leaps[:, None], np.clip(landed[:, None] + (-1, 1), 24, 31)]
    after[leaps, EN_PASSANT] = ((landed - 8) ^ 56) * (neighbours == PAWN + THEIRS).any(axis=1)
    after[:, FLIP] = rows[:, FLIP] ^ 56
    after[:, LAST_TARGET], after[:, LAST_ORIGIN] = target ^ 56, origin ^ 56
    after[:, LAST_VICTIM] = _OTHER_SIDE[victim]
    after[:, OWN_TARGET], after[:, OWN_ORIGIN] = rows[:, LAST_TARGET] ^ 56, rows[:, LAST_ORIGIN] ^ 56
    return after


def keys(rows: Rows) -> Ints:
    """A 64-bit hash of each position, the same on every machine: the opening book is stored under it."""
    words = rows.view("<u8")[:, :9] * _KEY_FACTORS
    words ^= words >> np.uint64(29)
    mixed: NDArray[np.uint64] = (words * _KEY_FACTORS).sum(axis=1, dtype=np.uint64)
    return mixed.view(np.int64)


def board_of(row: Rows) -> chess.Board:
    """One position as python-chess holds it."""
    board = chess.Board.empty(chess960=bool(row[CHESS960]))
    for square in np.flatnonzero(row[:64]).tolist():
        piece = int(row[square])
        board.set_piece_at(square, chess.Piece((piece - 1) % THEIRS + 1, piece <= THEIRS))
    rooks = (row[CASTLING_ROOKS] ^ USUAL_ROOKS)[row[CASTLING] & _RIGHTS != 0]
    board.castling_rights = int(chess.SquareSet(rooks.tolist()))
    board.ep_square = int(row[EN_PASSANT]) or None
    return board.mirror() if row[FLIP] else board
