"""What the move prior sees: the board as planes, and each move as a few categories of chess sense."""

import math

import numpy as np
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from numpy.typing import NDArray

from scoresheet.games.chess import bitboards as bb
from scoresheet.games.chess.batch import LAST_TARGET, LAST_VICTIM, OWN_ORIGIN, OWN_TARGET, THEIRS
from scoresheet.games.chess.bitboards import BIT, Bitboards
from scoresheet.games.chess.moves import Boards, LegalMoves

Small = NDArray[np.uint8]
Facts = tuple[Small | NDArray[np.bool_], ...]
PLANES = 15

_SHAPES = {
    "exchange": (6, 6, 5, 3, 2),
    "escape": (6, 5, 2, 2, 5),
    "check": (6, 2, 2, 4, 6, 2),
    "threat": (6, 5, 5, 2),
    "reply": (6, 2, 6, 3, 2),
    "rescue": (5, 2, 6, 5, 2),
    "square": (6, 64),
    "step": (6, 8, 15, 2),
    "kings": (6, 8, 8, 4),
}
"""Each category is a combination of small facts; these are their ranges."""
_STARTS = np.cumsum([0, *map(math.prod, _SHAPES.values())]).tolist()
CATEGORIES: int = _STARTS[-1]

_HIGHEST = np.array([number.bit_length() for number in range(16)], np.uint8)
_LOWEST = np.array([(number & -number).bit_length() for number in range(16)], np.uint8)
_DISTANCE = bb.DISTANCE.astype(np.uint8)


def planes(boards: Boards) -> Bitboards:
    """Positions × PLANES: the men, what each side attacks, and where the last move landed."""
    last = BIT.take(boards.rows[:, LAST_TARGET])
    return np.column_stack([*boards.pieces[1:], boards.we_attack, boards.they_attack, last])


def categories(moves: LegalMoves) -> list[NDArray[np.uint16]]:
    """For each kind of category, every move's: a number below CATEGORIES."""
    boards, at = moves.boards, moves.position
    piece, victim = (moves.piece - 1).astype(np.uint8), moves.victim.astype(np.uint8)
    origin, target = moves.origin.astype(np.uint8), moves.target.astype(np.uint8)
    origin_bit = BIT.take(moves.origin)
    theirs = [men.take(at) for men in _by_worth(boards.pieces, THEIRS)]
    attackers, defenders = _contest(moves)
    attacker_count = np.bitwise_count(attackers)
    cheapest = _LOWEST.take(_kinds(attackers, theirs))
    safe = attacker_count == 0
    chaser = _LOWEST.take(_kinds(origin_bit, [men.take(at) for men in _by_worth(boards.attacks, THEIRS)]))
    gained = moves.attacks & ~moves.attacked_before
    loose_target = _HIGHEST.take(_kinds(gained & ~boards.they_attack.take(at), theirs))
    hanging, hanging_worth = _hanging(boards, 0, boards.we_attack, boards.they_attack)
    _, prey_worth = _hanging(boards, THEIRS, boards.they_attack, boards.we_attack)
    hanging, hanging_worth = hanging.take(at), hanging_worth.take(at)
    ring = bb.KING_ATTACKS.take(boards.their_king)
    flights = np.bitwise_count((ring & ~boards.theirs & ~boards.we_attack).take(at) & ~moves.attacks)
    last_target, last_victim, own_target, own_origin = (
        boards.rows[:, column].take(at) for column in (LAST_TARGET, LAST_VICTIM, OWN_TARGET, OWN_ORIGIN)
    )
    again = (origin == own_target) * (np.uint8(1) + (target == own_origin))
    officers = np.bitwise_count(boards.occupied & ~(boards.pieces[PAWN] | boards.pieces[PAWN + THEIRS])) - 2
    phase = np.minimum(officers >> 2, 3).take(at)
    taker = cheapest + (~safe & (cheapest == 0)) * np.uint8(4)
    guarded, hangs = boards.we_attack.take(at) & origin_bit != 0, hanging & origin_bit != 0
    promotion = moves.promotion.astype(np.uint8)
    files_crossed = np.maximum(origin & 7, target & 7) - np.minimum(origin & 7, target & 7)
    passed = bb.PAWN_FRONT.take(moves.target) & theirs[0] == 0
    from_king = _DISTANCE.take(boards.their_king.take(at) << 6 | moves.target)
    facts: dict[str, Facts] = {
        "exchange": (piece, victim, taker, np.minimum(defenders, 2), attacker_count > 1),
        "escape": (piece, chaser, guarded, hangs, cheapest),
        "check": (piece, moves.check, boards.in_check.take(at), np.minimum(flights, 3), promotion, safe),
        "threat": (piece, _HIGHEST.take(_kinds(gained, theirs)), loose_target, safe),
        "reply": (piece, target == last_target, last_victim, again, gained & BIT.take(last_target) != 0),
        "rescue": (hanging_worth, gained & hanging & ~origin_bit != 0, victim, prey_worth.take(at), hangs),
        "square": (piece, target),
        "step": (piece, files_crossed, 7 + (target >> 3) - (origin >> 3), passed),
        "kings": (piece, from_king, _DISTANCE.take(moves.target << 6 | last_target), phase),
    }
    return [_number(facts[name], _SHAPES[name], start) for name, start in zip(_SHAPES, _STARTS, strict=False)]


def _number(facts: Facts, shape: tuple[int, ...], start: int) -> NDArray[np.uint16]:
    number = facts[0].astype(np.uint16)
    for fact, size in zip(facts[1:], shape[1:], strict=True):
        number *= size
        number += fact
    return number + np.uint16(start)


def _by_worth(boards: Bitboards, side: int) -> list[Bitboards]:
    """Pawns, minor pieces, rooks and queens."""
    men = boards[side:]
    return [men[PAWN], men[KNIGHT] | men[BISHOP], men[ROOK], men[QUEEN]]


def _kinds(squares: Bitboards, by_worth: list[Bitboards]) -> Small:
    """A bit for each worth of man that these squares meet."""
    kinds = np.zeros(len(squares), np.uint8)
    for bit, men in enumerate(by_worth):
        kinds += (squares & men != 0).view(np.uint8) * np.uint8(1 << bit)
    return kinds


def _contest(moves: LegalMoves) -> tuple[Bitboards, Small]:
    """The enemy men that could take on each move's target, and how many of ours guard it."""
    boards, at, pieces = moves.boards, moves.position, moves.boards.pieces
    both = pieces[:7] | pieces[THEIRS:]
    men = moves.straight & (both[ROOK] | both[QUEEN]).take(at)
    men |= moves.aslant & (both[BISHOP] | both[QUEEN]).take(at)
    men |= bb.KNIGHT_ATTACKS.take(moves.target) & both[KNIGHT].take(at)
    men |= bb.KING_ATTACKS.take(moves.target) & both[KING].take(at)
    men |= bb.PAWN_ATTACKS_UP.take(moves.target) & pieces[PAWN + THEIRS].take(at)
    men |= bb.PAWN_ATTACKS_DOWN.take(moves.target) & pieces[PAWN].take(at)
    men &= moves.occupied
    attackers = men & boards.theirs.take(at)
    return attackers, np.bitwise_count(men ^ attackers)


def _hanging(boards: Boards, side: int, guarded: Bitboards, attacked: Bitboards) -> tuple[Bitboards, Small]:
    """A side's men that are attacked and unguarded, or attacked by a lesser man; and the best one's worth."""
    men = _by_worth(boards.pieces, side)
    danger, hanging = attacked & ~guarded, np.zeros_like(guarded)
    for these, attacks in zip(men, _by_worth(boards.attacks, THEIRS - side), strict=True):
        hanging |= these & danger
        danger = danger | attacks
    return hanging, _HIGHEST.take(_kinds(hanging, men))
