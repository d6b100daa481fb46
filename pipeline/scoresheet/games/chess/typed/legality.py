"""The one legal line that typed moves can mean. Every meaning is followed until later moves rule it out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import chess

from scoresheet.errors import MoveError
from scoresheet.games.chess.descriptive.wings import QUEENS_WING, natives_after
from scoresheet.games.chess.rules import numbered
from scoresheet.games.chess.spelling import CAPTURE_SIGNS, CHECKS, MATES, TYPED_CAPTURE_SIGNS, TYPED_MATES
from scoresheet.games.chess.typed.fitting import Pattern, fitting_moves
from scoresheet.games.movetext.tokens import quoted
from scoresheet.games.movetext.tree import TypedMove
from scoresheet.games.record import NULL_MOVE
from scoresheet.phrases import translatable

MAX_BRANCHES = 500
"""Lines kept open at once. A game typed wholly as PxP and NxB needs a few dozen."""
_MAX_TWINS = 3
"""Enough for a refusal to list all four promotions."""

PatternsByText = Mapping[str, Sequence[Pattern]]
"""The patterns of each text in a game."""

_CAPTURE_SIGNS = {*CAPTURE_SIGNS, *TYPED_CAPTURE_SIGNS}
_MATE_SIGNS = {*MATES, *TYPED_MATES} - {*CHECKS, *_CAPTURE_SIGNS}


class Step(NamedTuple):
    """A move of a legal line."""

    move: chess.Move
    lettered: bool
    cost: int
    false_sign: str
    """What the text claims and the move is not: "a capture", "check", "mate" or ""."""
    shared: bool
    """Whether the text fitted another move too."""


@dataclass(frozen=True)
class _Branch:
    board: chess.Board
    step: Step | None = None
    parent: _Branch | None = None
    cost: int = 0
    twins: tuple[_Branch, ...] = ()
    """A few other lines, as good, that led to this position."""
    natives: int = QUEENS_WING

    def steps(self) -> list[Step]:
        steps, branch = [], self
        while branch.step and branch.parent:
            steps.append(branch.step)
            branch = branch.parent
        return steps[::-1]


def legal_line(
    start: chess.Board, moves: Sequence[TypedMove], by_text: PatternsByText, *, null_moves: bool = False
) -> list[Step]:
    """A step for each move. Raises MoveError at the first that is illegal, or that nothing decides."""
    branches = [_Branch(start.copy(stack=False))]
    for index, typed in enumerate(moves):
        if typed.text == NULL_MOVE and null_moves:
            grown = [_grow(branch, chess.Move.null(), Pattern(), typed, False) for branch in branches]
        else:
            grown = [child for branch in branches for child in _children(branch, typed, by_text[typed.text])]
        if not grown:
            raise _error(branches[0].board, typed, index, _fault(branches[0].board, typed, by_text))
        branches = _merge(grown) if len(grown) > 1 else grown
        if len(branches) > MAX_BRANCHES:
            raise _ambiguity(start, moves, branches)
    lowest = min(branch.cost for branch in branches)
    best = [branch for branch in branches if branch.cost == lowest]
    best += [twin for branch in best for twin in branch.twins]
    if len(best) > 1:
        raise _ambiguity(start, moves, best)
    return best[0].steps()


def _children(branch: _Branch, typed: TypedMove, patterns: Sequence[Pattern]) -> list[_Branch]:
    fits: dict[chess.Move, Pattern] = {}
    for pattern in patterns:
        for move, cost in fitting_moves(branch.board, pattern, branch.natives).items():
            fits.setdefault(move, pattern if cost == pattern.cost else pattern._replace(cost=cost))
    return [_grow(branch, move, pattern, typed, len(fits) > 1) for move, pattern in fits.items()]


def _grow(branch: _Branch, move: chess.Move, pattern: Pattern, typed: TypedMove, shared: bool) -> _Branch:
    board = branch.board.copy(stack=False) if shared else branch.board
    false_sign = "a capture" if pattern.captures and not board.is_capture(move) else ""
    natives = natives_after(board, move, branch.natives) if move else branch.natives
    board.push(move)
    if typed.check.lower().rstrip(".") in _MATE_SIGNS and not board.is_checkmate():
        false_sign = "mate"
    elif typed.check not in _CAPTURE_SIGNS and not board.is_check():
        false_sign = "check"
    step = Step(move, pattern.lettered, pattern.cost + bool(false_sign), false_sign, shared)
    return _Branch(board, step, branch, branch.cost + step.cost, branch.twins, natives)


def _merge(branches: Sequence[_Branch]) -> list[_Branch]:
    kept: dict[str, _Branch] = {}
    for branch in sorted(branches, key=lambda branch: branch.cost):
        first = kept.setdefault(position := branch.board.epd(), branch)
        if first is not branch and first.cost == branch.cost and len(first.twins) < _MAX_TWINS:
            kept[position] = replace(first, twins=(*first.twins, branch))
    return list(kept.values())


def _fault(board: chess.Board, typed: TypedMove, by_text: PatternsByText) -> str:
    """With the move as `{0}`."""
    if not typed.text:
        return "{0} is missing"
    if typed.text == NULL_MOVE:
        return "{0} is a null move, which no game can hold"
    if not by_text[typed.text]:
        if any(each.described and not each.captures for found in by_text.values() for each in found):
            return "{0} is not a move in descriptive notation"
        return translatable("{0} is not a move in algebraic notation")
    if board.is_checkmate():
        return translatable("{0} comes after mate")
    if board.is_check():
        return translatable("{0} is illegal (the king is in check)")
    return translatable("{0} is illegal")


def _ambiguity(start: chess.Board, moves: Sequence[TypedMove], branches: Sequence[_Branch]) -> MoveError:
    board = start.copy(stack=False)
    for index, steps in enumerate(zip(*(branch.steps() for branch in branches), strict=False)):
        names = sorted({board.san(step.move) for step in steps})
        if len(names) > 1:
            return _error(
                board, moves[index], index, translatable("{0} is ambiguous: {1}"), " or ".join(names)
            )
        board.push(steps[0].move)
    raise AssertionError("different lines differ somewhere")


def _error(board: chess.Board, typed: TypedMove, index: int, fault: str, *more: str) -> MoveError:
    side = "White" if board.turn else "Black"
    text = quoted(typed.text)
    what = numbered(board, text + typed.check) if text else f"{side}'s move {board.fullmove_number}"
    return MoveError(f"{f'line {typed.line}: ' if typed.line else ''}{fault.format(what, *more)}", index + 1)
