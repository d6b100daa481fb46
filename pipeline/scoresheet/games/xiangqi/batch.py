"""The rules of xiangqi for many positions at once, and the forms and features of their moves.

The board is turned after each move, so the side to move always plays up it as Red does. Its pieces are
1 to 7 in the order of `rules.RED`, and the other side's are their negatives.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.move_prior import feature_table
from scoresheet.games.search import Ints
from scoresheet.games.xiangqi.rules import EMPTY, RED, Position, reach
from scoresheet.games.xiangqi.wording import Wording, place_on_file, plain_wording

Boards = NDArray[np.int8]
"""Count × 93: the points, then the last move's target, 1 if Black is to move, and the plies played."""
Bits = NDArray[np.uint64]
"""2 × count: sets of points, in a low and a high word."""

_LAST_TARGET, _BLACK, _PLIES = 90, 91, 92
_GENERAL, _CANNON, _SOLDIER = (RED.index(letter) + 1 for letter in "KCP")
_STAGE_STARTS = (2, 6, 16, 50)
"""The plies at which the prior changes tables: habits in the first moves are much the strongest."""


def _between(kind: int, origin: int, target: int) -> int:
    """The points on which pieces block a move, as a set of bits."""
    up, right = target // 9 - origin // 9, target % 9 - origin % 9
    if up and right:
        return 1 << origin + 9 * int(up / 2) + int(right / 2) if RED[kind - 1] in "BN" else 0
    step = (9 if up else 1) * (1 if target > origin else -1)
    return sum(1 << point for point in range(origin + step, target, step))


def _words(sets: list[int]) -> Bits:
    return np.array([[bits & (1 << 64) - 1 for bits in sets], [bits >> 64 for bits in sets]], np.uint64)


# A path is one piece's move on an empty board. A general's flight at the other one only ever gives check.
_MOVING = [
    (kind, origin, target)
    for kind, letter in enumerate(RED, 1)
    for origin in range(90)
    for target in reach(EMPTY * origin + letter + EMPTY * (89 - origin), origin)
]
_FLYING = [(_GENERAL, origin, target) for origin in range(27) for target in range(63 + origin % 9, 90, 9)]
_PATHS = _MOVING + _FLYING
_KINDS, _ORIGINS, _TARGETS = np.array(_PATHS).T
_FIRST_PATH = np.searchsorted((_KINDS * 90 + _ORIGINS)[: len(_MOVING)], np.arange(8 * 90 + 1))
_BLOCKS = _words([_between(*path) for path in _PATHS])
_TURNED_BLOCKS = _words([_between(kind, 89 - origin, 89 - target) for kind, origin, target in _PATHS])
_POINT_BITS = _words([1 << point for point in range(90)])
_THREATS = np.full((90, 8 * 90), -1, np.int16)
"""For a point, and an opposing piece's kind × 90 + point: the path from that piece to the point, or -1."""
_THREATS[89 - _TARGETS, _KINDS * 90 + 89 - _ORIGINS] = np.arange(len(_PATHS))

_FORM_SHAPE = (len(_MOVING), 2, 5, 5, 5)
"""The path; whether Black plays it; the like pieces behind it and ahead of it on its file; and for a soldier
with another file that holds several, 1 more than how many those are to its right."""
FORM_COUNT = int(np.prod(_FORM_SHAPE))


class MoveFacts(NamedTuple):
    """All that a move's spellings depend on."""

    piece: str
    step: tuple[int, int]
    wording: Wording
    crowded: bool
    """Whether front and rear fail to name the piece: three soldiers on a file, or two files of two."""


def facts_of(number: int) -> MoveFacts:
    path, black, behind, ahead, others = map(int, np.unravel_index(number, _FORM_SHAPE))
    kind, origin, target = _PATHS[path]
    piece, step = (
        (RED[kind - 1].lower(), (89 - origin, 89 - target)) if black else (RED[kind - 1], (origin, target))
    )
    wording, count = plain_wording(piece, step), ahead + 1 + behind
    if count > 1:
        place, nth_doubled = place_on_file(ahead, count), max(others, 1) + ahead
        wording = wording._replace(place=place, nth_on_file=ahead + 1, nth_doubled=nth_doubled)
    return MoveFacts(piece, step, wording, count > 2 or others > 0)


def from_position(position: Position) -> Boards:
    board, red = position
    codes = np.array([(RED.find(piece.upper()) + 1) * (1 if piece in RED else -1) for piece in board])
    return np.array([[*(codes if red else -codes[::-1]), -1, not red, 0]], np.int8)


def to_position(row: Boards) -> Position:
    codes = -row[89::-1] if row[_BLACK] else row[:90]
    letters = EMPTY + RED + RED.lower()[::-1]
    return Position("".join(letters[code] for code in codes.tolist()), not row[_BLACK])


def play(boards: Boards, codes: Ints) -> Boards:
    """A move's code is its origin × 90 + its target, as Red sees the board."""
    origins, targets = np.divmod(np.where(boards[:, _BLACK], 8099 - codes, codes), 90)
    rows, after = np.arange(len(boards)), np.empty_like(boards)
    after[:, :90] = -boards[:, 89::-1]
    after[rows, 89 - targets] = -boards[rows, origins]
    after[rows, 89 - origins] = 0
    after[:, _LAST_TARGET], after[:, _BLACK] = 89 - targets, 1 - boards[:, _BLACK]
    after[:, _PLIES] = np.minimum(boards[:, _PLIES] + 1, _STAGE_STARTS[-1])
    return after


def _count(bits: Bits) -> NDArray[np.uint8]:
    counts = np.bitwise_count(bits)
    return np.asarray(counts[0] + counts[1], np.uint8)


def _attacked(points: Ints, opponents: Ints, occupied: Bits, targets: Ints) -> NDArray[np.bool_]:
    """For each move, whether the other side attacks a point once it is made."""
    threats = _THREATS.ravel()[opponents + 8 * 90 * points[:, None]]
    move, slot = np.nonzero(threats >= 0)
    path = threats[move, slot]
    clear = _count(occupied[:, move] & _TURNED_BLOCKS[:, path]) == (_KINDS[path] == _CANNON)
    attacked = np.zeros(len(points), np.bool_)
    attacked[move[clear & (89 - _ORIGINS[path] != targets[move])]] = True
    return attacked


def _company(points: Boards, row: Ints, origin: Ints) -> Ints:
    """For each piece, the last three places of `_FORM_SHAPE` as one number."""
    ranks, files, kinds = origin // 9, origin % 9, points[row, origin]
    grids = points.reshape(-1, 10, 9)
    alike = grids[row, :, files] == kinds[:, None]
    count, ahead = alike.sum(1), (alike & (np.arange(10) > ranks[:, None])).sum(1)
    soldiers = (grids == _SOLDIER).sum(1)
    doubled = (soldiers * (soldiers > 1)).cumsum(1)
    has_others = (kinds == _SOLDIER) & (count > 1) & (doubled[row, 8] > count)
    others = has_others * (1 + doubled[row, 8] - doubled[row, files])
    return np.asarray(((count - 1 - ahead) * 5 + ahead) * 5 + others, np.int64)


def moves(boards: Boards) -> tuple[Ints, Ints, Ints, Ints]:
    """Each legal move's position, code, form and features."""
    points = boards[:, :90]
    row, origin = np.nonzero(points > 0)
    slots = points[row, origin].astype(np.int64) * 90 + origin
    first, lengths = _FIRST_PATH[slots], np.diff(_FIRST_PATH)[slots]
    piece = np.repeat(np.arange(len(row)), lengths)
    path = np.arange(len(piece)) + (first - lengths.cumsum() + lengths)[piece]

    occupied = np.ascontiguousarray(_POINT_BITS @ (points != 0).T.astype(np.uint64))
    taken = -points[row[piece], _TARGETS[path]].astype(np.int64)
    screens = (_KINDS[path] == _CANNON) & (taken > 0)
    possible = (taken >= 0) & (_count(occupied[:, row[piece]] & _BLOCKS[:, path]) == screens)
    piece, path, taken = piece[possible], path[possible], taken[possible]
    position, kinds, origins, targets = row[piece], _KINDS[path], _ORIGINS[path], _TARGETS[path]

    opposing = np.where(points < 0, np.arange(90) - 90 * points.astype(np.int64), 0)
    opponents = np.sort(opposing, 1)[position, -16:]
    after = occupied[:, position] ^ _POINT_BITS[:, origins] | _POINT_BITS[:, targets]
    generals = np.where(kinds == _GENERAL, targets, (points == _GENERAL).argmax(1)[position])
    legal = ~_attacked(generals, opponents, after, targets)

    at_risk = _attacked(targets, opponents, after, targets).astype(np.int64)
    flees = _attacked(origins, opponents, occupied[:, position], origins).astype(np.int64)
    recaptures = (targets == boards[position, _LAST_TARGET]).astype(np.int64)
    stages = np.searchsorted(_STAGE_STARTS, boards[:, _PLIES], "right")[position]
    features = feature_table(
        ((stages, len(_STAGE_STARTS) + 1), (path, len(_MOVING))),
        ((kinds, 8), (taken, 8), (at_risk, 2), (flees, 2), (recaptures, 2)),
    )
    black, codes = boards[position, _BLACK], origins * 90 + targets
    forms = (path * 2 + black) * 125 + _company(points, row, origin)[piece]
    return position[legal], np.where(black, 8099 - codes, codes)[legal], forms[legal], features[:, legal]
