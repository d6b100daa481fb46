"""The legal moves of hundreds of positions at once. python-chess checks the line that is finally chosen."""

import numpy as np
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from numpy.typing import NDArray

from scoresheet.games.chess import bitboards as bb
from scoresheet.games.chess.batch import (
    CASTLING,
    CASTLING_ROOKS,
    CHESS960,
    EN_PASSANT,
    FLIP,
    LONG,
    SHORT,
    THEIRS,
    USUAL_ROOKS,
    Rows,
)
from scoresheet.games.chess.bitboards import BIT, Bitboards
from scoresheet.games.search import Ints

_PIECES = np.arange(1, 13, dtype=np.uint8)
_STEPS = np.zeros((13, 64), np.uint64)
_STEPS[PAWN], _STEPS[PAWN + THEIRS] = bb.PAWN_ATTACKS_UP, bb.PAWN_ATTACKS_DOWN
_STEPS[[KNIGHT, KNIGHT + THEIRS]], _STEPS[[KING, KING + THEIRS]] = bb.KNIGHT_ATTACKS, bb.KING_ATTACKS
_SLIDES_STRAIGHT = np.isin(np.arange(13) % THEIRS, (ROOK, QUEEN)) * ~np.uint64(0)
_SLIDES_ASLANT = np.isin(np.arange(13) % THEIRS, (BISHOP, QUEEN)) * ~np.uint64(0)
_FOURTH_RANK = np.uint64(0xFF << 24)
_SPAN = np.array([[(2 << max(a, b)) - (1 << min(a, b)) for a in range(8)] for b in range(8)], np.uint64)
"""The first rank's squares from one file to another, both included."""
_CASTLED_KING, _CASTLED_ROOK = np.array([6, 2]), np.array([5, 3])
"""Their squares after castling short and long."""


def attacks_of(piece: Ints, square: Ints, straight: Bitboards, aslant: Bitboards) -> Bitboards:
    """What each piece attacks, given what a rook and a bishop would from its square."""
    slides = straight & _SLIDES_STRAIGHT.take(piece) | aslant & _SLIDES_ASLANT.take(piece)
    return slides | _STEPS.take(piece << 6 | square)


class Boards:
    """A batch of positions as bitboards. `pieces` and `attacks` are indexed by piece, then position."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.planes = rows[:, None, :64] == _PIECES[:, None]
        self.pieces = np.zeros((13, len(rows)), np.uint64)
        self.pieces[1:] = bb.pack(self.planes).T
        self.ours: Bitboards = np.bitwise_or.reduce(self.pieces[1:7])
        self.theirs: Bitboards = np.bitwise_or.reduce(self.pieces[7:])
        self.occupied = self.ours | self.theirs
        self.our_king = np.bitwise_count(self.pieces[KING] - np.uint64(1)).astype(np.int64)
        self.their_king = np.bitwise_count(self.pieces[KING + THEIRS] - np.uint64(1)).astype(np.int64)

        men = np.flatnonzero(self.planes)
        group, self.man_square = men >> 6, men & 63
        self.man_position = group // 12
        self.man_piece = group - self.man_position * 12 + 1
        occupied = self.occupied.take(self.man_position)
        sliding = bb.rays(self.man_square, occupied)
        self.man_attacks = attacks_of(self.man_piece, self.man_square, *sliding)
        first = np.flatnonzero(np.diff(group, prepend=-1))
        self.attacks = np.zeros_like(self.pieces)
        merged = np.bitwise_or.reduceat(self.man_attacks, first)
        self.attacks[self.man_piece[first], self.man_position[first]] = merged
        self.we_attack: Bitboards = np.bitwise_or.reduce(self.attacks[1:7])
        self.they_attack: Bitboards = np.bitwise_or.reduce(self.attacks[7:])
        self.in_check: NDArray[np.bool_] = self.they_attack & self.pieces[KING] != 0

    def sliders(self, side: int, position: Ints, straight: Bitboards, aslant: Bitboards) -> Bitboards:
        """The rooks, bishops and queens of a side (0 or THEIRS) that stand on these rays."""
        queens = self.pieces[QUEEN + side]
        rooks, bishops = self.pieces[ROOK + side] | queens, self.pieces[BISHOP + side] | queens
        found: Bitboards = straight & rooks.take(position) | aslant & bishops.take(position)
        return found

    def screens(self, king: Ints, side: int) -> Bitboards:
        """Our men that may stand between a king and a slider of the given side."""
        straight, aslant = bb.rays(king, self.occupied)
        nearest = (straight | aslant) & self.ours
        behind = self.sliders(side, np.arange(len(king)), *bb.rays(king, self.occupied ^ nearest))
        return np.where(behind, nearest, np.uint64(0))


class LegalMoves:
    """Every legal move of a batch, one an entry, with squares as the side to move sees them."""

    def __init__(self, rows: Rows) -> None:
        self.boards = boards = Boards(rows)
        man, target = _candidates(boards)
        promoting = (boards.man_piece.take(man) == PAWN) & (target >= 56)
        self.promotion = np.zeros_like(man)
        if promoting.any():
            repeats = 1 + 3 * promoting
            man, target = man.repeat(repeats), target.repeat(repeats)
            self.promotion = np.zeros_like(man)
            pieces = np.tile((KNIGHT, BISHOP, ROOK, QUEEN), promoting.sum())
            self.promotion[promoting.repeat(repeats)] = pieces
        self.target: Ints = target
        self.position, self.origin = boards.man_position.take(man), boards.man_square.take(man)
        self.piece, self.attacked_before = boards.man_piece.take(man), boards.man_attacks.take(man)

        standing = rows.ravel().take(self.position * rows.shape[1] + target).astype(np.int64)
        self.en_passant = (self.piece == PAWN) & (standing == 0) & ((self.origin ^ target) & 7 != 0)
        self.victim = np.maximum(standing - THEIRS, self.en_passant)
        self.castles = standing == ROOK
        castling = np.flatnonzero(self.castles)
        rook = target[castling]
        target[castling] = _CASTLED_KING.take(rook < self.origin[castling])
        self.target_bit = BIT.take(target)
        self.occupied = boards.occupied.take(self.position) ^ BIT.take(self.origin) | self.target_bit
        self.occupied[self.en_passant] ^= self.target_bit[self.en_passant] >> np.uint64(8)

        self.straight, self.aslant = bb.rays(target, self.occupied)
        self.attacks = attacks_of(np.maximum(self.piece, self.promotion), target, self.straight, self.aslant)
        self.check = self.attacks & boards.pieces[KING + THEIRS].take(self.position) != 0
        self._add_uncovered_checks()
        if len(castling):
            self._add_castling_checks(castling, rook)
            target = target.copy()
            target[castling] = np.where(rows[self.position[castling], CHESS960], rook, target[castling])
        flip = rows[:, FLIP].take(self.position)
        self.code: Ints = (self.origin ^ flip) | (target ^ flip) << 6 | self.promotion << 12

    def _add_uncovered_checks(self) -> None:
        boards = self.boards
        screens = boards.screens(boards.their_king, 0).take(self.position)
        some = np.flatnonzero(((screens & BIT.take(self.origin) != 0) | self.en_passant) & ~self.castles)
        position, occupied = self.position[some], self.occupied[some]
        rays = bb.rays(boards.their_king[position], occupied)
        self.check[some] |= boards.sliders(0, position, *rays) & occupied != 0

    def _add_castling_checks(self, some: Ints, rook: Ints) -> None:
        boards, position = self.boards, self.position[some]
        castled_rook = BIT[(self.target[some] + 4) // 2]
        unmoved = boards.occupied[position] ^ BIT[self.origin[some]] ^ BIT[rook]
        straight, aslant = bb.rays(
            boards.their_king[position], unmoved | self.target_bit[some] | castled_rook
        )
        self.check[some] = (
            boards.sliders(0, position, straight, aslant) & unmoved | straight & castled_rook != 0
        )

    def rivals(self) -> Ints:
        """What a move must say of its origin: 0 nothing, 1 file or rank, 2 the file, 3 the rank."""
        same = (self.position * 7 + self.piece * ~self.castles) << 6 | self.target
        shared = np.flatnonzero((np.bincount(same).take(same) > 1) & (self.piece != PAWN))
        shared = shared[np.argsort(same[shared], kind="stable")]
        need = np.zeros(len(same), np.int64)
        need[shared] = 1
        pairs = same[shared[1:]] == same[shared[:-1]]
        one, other = shared[1:][pairs], shared[:-1][pairs]
        differ = self.origin[one] ^ self.origin[other]
        need[one] = need[other] = 1 + (differ < 8) + 2 * (differ & 7 == 0)
        return need


def _candidates(boards: Boards) -> tuple[Ints, Ints]:
    """Each legal move's man and target square. A king that castles has its rook's square."""
    men = np.flatnonzero(boards.man_piece <= KING)
    position, piece = boards.man_position[men], boards.man_piece[men]
    reach = boards.man_attacks[men] & ~boards.ours.take(position)

    pawns = np.flatnonzero(piece == PAWN)
    empty, passing = ~boards.occupied.take(position[pawns]), boards.rows[:, EN_PASSANT]
    prey = boards.theirs | BIT.take(passing) * (passing != 0)
    step = BIT.take(boards.man_square[men[pawns]] + 8) & empty
    leap = step << np.uint64(8) & empty & _FOURTH_RANK
    reach[pawns] = reach[pawns] & prey.take(position[pawns]) | step | leap

    reach[piece == KING] = ~boards.they_attack & reach[piece == KING] | _castling_rooks(boards)

    found = np.flatnonzero(bb.unpack(reach))
    man, target = men.take(found >> 6), found & 63
    legal = ~_exposes_king(boards, man, target)
    return man[legal], target[legal]


def _castling_rooks(boards: Boards) -> Bitboards:
    """The rooks that each king can castle with, by Chess960's rule, which covers the usual."""
    rights = boards.rows[:, CASTLING, None] & np.array([SHORT, LONG], np.uint8) != 0
    if not rights.any():
        return np.zeros_like(boards.ours)
    king, rook = boards.our_king[:, None] & 7, (boards.rows[:, CASTLING_ROOKS] ^ USUAL_ROOKS)[:, :2]
    crossed = _SPAN[king, _CASTLED_KING]
    blocked = (crossed | _SPAN[rook, _CASTLED_ROOK]) & (boards.occupied[:, None] ^ BIT[king] ^ BIT[rook])
    # A rook on b1 may be all that keeps an enemy on a1 from the king's new square.
    shields = (rook == 1) & ((boards.rows[:, :1] == ROOK + THEIRS) | (boards.rows[:, :1] == QUEEN + THEIRS))
    legal = rights & (blocked | crossed & boards.they_attack[:, None] == 0) & ~shields
    rooks: Bitboards = np.bitwise_or.reduce(BIT[rook] * legal, axis=1)
    return rooks


def _exposes_king(boards: Boards, man: Ints, target: Ints) -> NDArray[np.bool_]:
    """Only a move out of check, by a pinned man or en passant can; the king avoids attacked squares."""
    suspects = boards.screens(boards.our_king, THEIRS) | boards.ours * boards.in_check
    suspects |= boards.pieces[PAWN] * (boards.rows[:, EN_PASSANT] != 0)
    suspect_men = suspects.take(boards.man_position) & BIT.take(boards.man_square) != 0
    exposed: NDArray[np.bool_] = suspect_men.take(man)
    some = np.flatnonzero(exposed)
    man, target = man[some], target[some]
    position, piece = boards.man_position[man], boards.man_piece[man]
    passing = (piece == PAWN) & (target == boards.rows[position, EN_PASSANT])
    taken = BIT[target - 8 * passing]
    occupied = (boards.occupied[position] ^ BIT[boards.man_square[man]]) & ~taken | BIT[target]
    king = np.where(piece == KING, target, boards.our_king[position])
    attackers = boards.sliders(THEIRS, position, *bb.rays(king, occupied))
    attackers |= bb.KNIGHT_ATTACKS[king] & boards.pieces[KNIGHT + THEIRS, position]
    attackers |= bb.PAWN_ATTACKS_UP[king] & boards.pieces[PAWN + THEIRS, position]
    exposed[some] = attackers & ~taken != 0
    return exposed
