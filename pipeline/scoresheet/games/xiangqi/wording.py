"""A move as its player sees it: which piece, which way and how far. WXF and Chinese both say this."""

from functools import cache
from typing import NamedTuple

from scoresheet.games.xiangqi.rules import EMPTY, Position, Step, reach

FORWARD, BACKWARD, SIDEWAYS = "+", "-", "="
FRONT, MIDDLE, REAR = "+", "=", "-"


class Wording(NamedTuple):
    """Files count from 1 at the player's own right. A field that the writer left out is empty or 0."""

    kind: str
    """The piece's FEN letter, as a capital."""
    direction: str
    amount: int
    """The ranks travelled by a piece that moves straight ahead or back; otherwise the file reached."""
    file: int = 0
    place: str = ""
    """`FRONT`, `MIDDLE` or `REAR`, among the pieces of its kind on its file."""
    nth_on_file: int = 0
    """Counted from the front."""
    nth_doubled: int = 0
    """Among all soldiers that share a file with another: from the right, and on each file from the front."""


def _file(point: int, red: bool) -> int:
    return 9 - point % 9 if red else point % 9 + 1


def _files(board: str, piece: str) -> list[list[int]]:
    """The points of one side's pieces of one kind: by file from that side's right, then from the front."""
    red = piece.isupper()
    files: dict[int, list[int]] = {}
    point = board.find(piece)
    while point >= 0:
        files.setdefault(_file(point, red), []).append(point)
        point = board.find(piece, point + 1)
    return [points[::-1] if red else points for _, points in sorted(files.items())]


def _travel(kind: str, step: Step, red: bool) -> tuple[str, int]:
    origin, target = step
    ranks = (target // 9 - origin // 9) * (1 if red else -1)
    direction = FORWARD if ranks > 0 else BACKWARD if ranks < 0 else SIDEWAYS
    return direction, abs(ranks) if ranks and kind in "KRCP" else _file(target, red)


def plain_wording(piece: str, step: Step) -> Wording:
    """A move with its piece named by file alone."""
    kind, red = piece.upper(), piece.isupper()
    return Wording(kind, *_travel(kind, step, red), file=_file(step[0], red))


def place_on_file(ahead: int, count: int) -> str:
    """The place of one of `count` pieces on a file; the inner ones of four or five have none."""
    return FRONT if ahead == 0 else REAR if ahead == count - 1 else MIDDLE if count == 3 else ""


def full_wording(board: str, step: Step) -> Wording:
    """Everything that could be said of a move. A piece alone on its file has no place and no count."""
    origin = step[0]
    piece = board[origin]
    plain = plain_wording(piece, step)
    if board[origin % 9 :: 9].count(piece) == 1:
        return plain
    doubled = [points for points in _files(board, piece) if len(points) > 1]
    on_file = next(points for points in doubled if origin in points)
    index = on_file.index(origin)
    place = place_on_file(index, len(on_file))
    nth_doubled = [point for points in doubled for point in points].index(origin) + 1
    return plain._replace(place=place, nth_on_file=index + 1, nth_doubled=nth_doubled)


def doubled_files(board: str, piece: str) -> list[int]:
    """How many of a piece stand on each file that holds more than one."""
    return [len(points) for points in _files(board, piece) if len(points) > 1]


@cache
def _targets(piece: str, origin: int, direction: str, amount: int) -> list[int]:
    alone = EMPTY * origin + piece + EMPTY * (89 - origin)
    # A cannon's captures lie on the lines that it has on an empty board.
    return [
        target
        for target in reach(alone, origin)
        if _travel(piece.upper(), (origin, target), piece.isupper()) == (direction, amount)
    ]


def _fits(wording: Wording, full: Wording) -> bool:
    return all(not said or said == true for said, true in zip(wording, full, strict=True))


def moves_worded(position: Position, wording: Wording) -> list[Step]:
    """The legal moves that a wording could mean."""
    board, red = position
    piece = wording.kind if red else wording.kind.lower()
    counted = wording.place or wording.nth_on_file or wording.nth_doubled
    return [
        (origin, target)
        for points in _files(board, piece)
        if wording.file in (0, _file(points[0], red))
        for origin in points
        for target in _targets(piece, origin, wording.direction, wording.amount)
        if position.is_legal((origin, target))
        and (not counted or _fits(wording, full_wording(board, (origin, target))))
    ]
