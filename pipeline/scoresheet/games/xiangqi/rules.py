"""The rules of xiangqi. Point 0 is a0, Red's left corner; point 8 is i0 and point 89 is i9.

Pieces have their FEN letters, capitals for Red: K general, A advisor, B elephant, N horse, R chariot,
C cannon and P soldier. Repetition is for the arbiter to judge, so it never makes a move illegal.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

EMPTY = "."
NAMES = tuple(file + rank for rank in "0123456789" for file in "abcdefghi")
POINTS = {name: point for point, name in enumerate(NAMES)}
RED, BLACK = "KABNRCP", "kabnrcp"

Step = tuple[int, int]
"""A move: the points that it leaves and reaches."""

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def _on_board(rank: int, file: int) -> bool:
    return 0 <= rank < 10 and 0 <= file < 9


def _in_palace(rank: int, file: int) -> bool:
    return 3 <= file <= 5 and rank in (0, 1, 2, 7, 8, 9)


def _leaps(piece: str, point: int) -> tuple[tuple[int, int | None], ...]:
    """Each point that a short-ranged piece reaches, with the point on which a piece would block it."""
    rank, file = divmod(point, 9)
    allowed: Callable[[int, int], bool] = _in_palace if piece in "KkAa" else _on_board
    offsets: list[tuple[int, int]]
    match piece.upper():
        case "K":
            offsets = list(_STRAIGHT)
        case "A":
            offsets = list(_DIAGONAL)
        case "B":
            offsets = [(2 * up, 2 * right) for up, right in _DIAGONAL if (rank + 2 * up < 5) == (rank < 5)]
        case "N":
            offsets = [(up * long, right * (3 - long)) for up, right in _DIAGONAL for long in (1, 2)]
        case _:
            across_river = rank > 4 if piece == "P" else rank < 5
            offsets = [(1 if piece == "P" else -1, 0), *([(0, 1), (0, -1)] if across_river else [])]
    return tuple(
        (point + 9 * up + right, point + 9 * int(up / 2) + int(right / 2) if piece in "BbNn" else None)
        for up, right in offsets
        if allowed(rank + up, file + right)
    )


def _lines(point: int) -> tuple[tuple[int, ...], ...]:
    rank, file = divmod(point, 9)
    return tuple(
        tuple(
            point + n * (9 * up + right) for n in range(1, 10) if _on_board(rank + n * up, file + n * right)
        )
        for up, right in _STRAIGHT
    )


_LEAPS = {piece: tuple(_leaps(piece, point) for point in range(90)) for piece in "KABNPkabnp"}
_LINES = tuple(_lines(point) for point in range(90))
_PALACES = tuple(point for point in range(90) if _in_palace(*divmod(point, 9)))
_LEAPS_ONTO = {
    piece: {
        target: [
            (origin, block) for origin in range(90) for to, block in _LEAPS[piece][origin] if to == target
        ]
        for target in _PALACES
    }
    for piece in "NPnp"
}


def reach(board: str, origin: int) -> list[int]:
    """The points to which the piece on `origin` can move, whether or not that exposes its general."""
    piece = board[origin]
    own = RED if piece < "a" else BLACK
    if piece in _LEAPS:
        return [
            target
            for target, block in _LEAPS[piece][origin]
            if board[target] not in own and (block is None or board[block] == EMPTY)
        ]
    targets = []
    for line in _LINES[origin]:
        screened = False
        for target in line:
            if board[target] == EMPTY:
                if not screened:
                    targets.append(target)
            elif piece in "Cc" and not screened:
                screened = True
            else:
                if board[target] not in own:
                    targets.append(target)
                break
    return targets


def _moved(board: str, origin: int, target: int) -> str:
    lifted = board[:origin] + EMPTY + board[origin + 1 :]
    return lifted[:target] + board[origin] + lifted[target + 1 :]


def _exposed(board: str, red: bool) -> bool:
    """Whether a side's general is in check or faces the other general."""
    general = board.index("K" if red else "k")
    other_general, _, _, horse, chariot, cannon, soldier = tuple(BLACK if red else RED)
    for line in _LINES[general]:
        screened = False
        for point in line:
            piece = board[point]
            if piece == EMPTY:
                continue
            if screened:
                if piece == cannon:
                    return True
                break
            if piece in (chariot, other_general):
                return True
            screened = True
    for attacker in (horse, soldier):
        for origin, block in _LEAPS_ONTO[attacker][general]:
            if board[origin] == attacker and (block is None or board[block] == EMPTY):
                return True
    return False


def _sensitive_points(board: str, red: bool) -> set[int]:
    """The points where leaving or arriving could expose a general that is safe now."""
    general = board.index("K" if red else "k")
    points = {general}
    for line in _LINES[general]:
        if any(board[point] in ("krc" if red else "KRC") for point in line):
            points.update(line)
    horse = "n" if red else "N"
    points.update(block for origin, block in _LEAPS_ONTO[horse][general] if block and board[origin] == horse)
    return points


class Position(NamedTuple):
    """A letter or `EMPTY` for each point, and the side to move."""

    board: str
    red_to_move: bool

    def moves(self) -> list[Step]:
        board, red = self
        own = RED if red else BLACK
        sensitive = set(range(90)) if _exposed(board, red) else _sensitive_points(board, red)
        return [
            (origin, target)
            for origin, piece in enumerate(board)
            if piece in own
            for target in reach(board, origin)
            if not (origin in sensitive or target in sensitive)
            or not _exposed(_moved(board, origin, target), red)
        ]

    def is_legal(self, step: Step) -> bool:
        origin, target = step
        return (
            self.board[origin] in (RED if self.red_to_move else BLACK)
            and target in reach(self.board, origin)
            and not _exposed(_moved(self.board, origin, target), self.red_to_move)
        )

    def is_check(self) -> bool:
        return _exposed(self.board, self.red_to_move)

    def play(self, step: Step) -> Position:
        return Position(_moved(self.board, *step), not self.red_to_move)


def iccs(step: Step) -> str:
    """A move's name in reports, such as h2e2."""
    return NAMES[step[0]] + NAMES[step[1]]


def step_named(name: str) -> Step:
    """The inverse of `iccs`."""
    return POINTS[name[:2]], POINTS[name[2:]]


def from_fen(fen: str) -> Position:
    """A FEN's position; E and H may stand for B and N. Raises ValueError for an impossible one."""
    placement, side, *_ = [*fen.split(), "w", "w"]
    ranks = [
        "".join(EMPTY * int(char) if char in "123456789" else char for char in rank)
        for rank in reversed(placement.translate(str.maketrans("EHeh", "BNbn")).split("/"))
    ]
    board = "".join(ranks)
    if [len(rank) for rank in ranks] != [9] * 10 or set(board) - set(RED + BLACK + EMPTY):
        raise ValueError("it does not give ten ranks of nine points")
    if side.lower() not in ("w", "r", "b"):
        raise ValueError("the side to move is not w, r or b")
    for general, palace in (("K", _PALACES[:9]), ("k", _PALACES[9:])):
        if board.count(general) != 1 or board.index(general) not in palace:
            raise ValueError("each side needs one general, in its palace")
    if any(board.count(piece) > (5 if piece in "Pp" else 2) for piece in RED + BLACK):
        raise ValueError("a side has more pieces of one kind than a set holds")
    red = side.lower() != "b"
    if _exposed(board, not red):
        raise ValueError("the side that is not to move is in check")
    return Position(board, red)


START = from_fen("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w")


def replay(moves: Iterable[str], position: Position = START) -> Position:
    """The position after a legal game's moves."""
    for move in moves:
        position = position.play(step_named(move))
    return position


def decided_result(position: Position) -> str | None:
    """A side with no legal move has lost, whether it is in check or not."""
    return None if position.moves() else "0-1" if position.red_to_move else "1-0"
