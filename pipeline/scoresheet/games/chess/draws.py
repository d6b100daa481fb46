"""The draws that a player may claim, and those that end a game by themselves, in FIDE's Laws of Chess."""

from collections.abc import Iterator

import chess

from scoresheet.findings import Finding, found
from scoresheet.games.chess.rules import numbered
from scoresheet.phrases import translatable

_REPEAT_PLIES = 4
"""The fewest plies after which a position can stand again."""
_CLAIM_PLIES, _FINAL_PLIES = 100, 150
"""Plies without a capture or a pawn's move, for the fifty-move and the 75-move rule."""
_WINNERS = {"1-0": chess.WHITE, "0-1": chess.BLACK}


def draw_claims(end: chess.Board) -> dict[int, str]:
    """Each ply of the game on a board after which a position stands thrice, or fifty moves are up."""
    claims = {}
    for board in _backwards(end):
        if _repeated(board, 3):
            claims[len(board.move_stack)] = translatable("threefold repetition")
        elif board.halfmove_clock == _CLAIM_PLIES and board.is_fifty_moves():
            claims[len(board.move_stack)] = translatable("fifty moves")
    return dict(reversed(claims.items()))


def breaches(end: chess.Board, result: str | None) -> list[Finding]:
    """A warning if the game on a board went on or was won after a draw, or was won with too little."""
    drawn = [(len(board.move_stack), rule) for board in _backwards(end) if (rule := _drawn_by(board))]
    winner = _WINNERS.get(result or "")
    if drawn:
        plies, rule = drawn[-1]
        if faults := ["played"] * (plies < len(end.move_stack)) + ["won"] * (winner is not None):
            kind = f"drawn_but_{'_and_'.join(faults)}"
            return [found(kind, rule=rule, after=_quoted(end, plies), result=result or "")]
    if winner is not None and end.has_insufficient_material(winner):
        return [found("cannot_win", result=result or "", side="White" if winner else "Black")]
    return []


def _backwards(end: chess.Board) -> Iterator[chess.Board]:
    """The position after each ply, from the last to the first, on one board."""
    board = end.copy()
    while board.move_stack:
        yield board
        board.pop()


def _repeated(board: chess.Board, times: int) -> bool:
    return board.halfmove_clock >= _REPEAT_PLIES * (times - 1) and board.is_repetition(times)


def _drawn_by(board: chess.Board) -> str:
    if _repeated(board, 5):
        return translatable("fivefold repetition")
    if board.halfmove_clock >= _FINAL_PLIES and board.is_seventyfive_moves():
        return translatable("the 75-move rule")
    return (
        translatable("insufficient material") if not board.pawns and board.is_insufficient_material() else ""
    )


def _quoted(end: chess.Board, plies: int) -> str:
    board = next(board for board in _backwards(end) if len(board.move_stack) == plies)
    move = board.pop()
    return numbered(board, board.san(move))
