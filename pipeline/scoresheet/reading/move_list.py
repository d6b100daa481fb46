"""A game whose moves came as text, from a PGN file or typed in, held against its sheets if it has any.

Such a game needs no search. Its moves are a list that a person edits, and the sheets are only witnesses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from scoresheet.errors import MoveError
from scoresheet.games import game_of
from scoresheet.games.protocol import Game
from scoresheet.games.record import Alternative, GameRecord, Move
from scoresheet.reading.conclusion import TypedPage

_EVEN = 0.5
"""The confidence of each of two moves that witnesses give for one ply."""


class Ply(NamedTuple):
    """A move of the list, whether a person gave or accepted it, and their comment."""

    move: str
    checked: bool = False
    comment: str = ""


@dataclass(frozen=True)
class MoveList:
    """The moves of a typed page. Those after an illegal one stay, and count again as soon as they fit."""

    page: int
    plies: tuple[Ply, ...]
    ended: bool = False
    """A person has said that the last of them is the game's last."""


@dataclass(frozen=True)
class Compared:
    """The legal game with each difference flagged, and the list that an answer to it changes."""

    record: GameRecord
    listed: MoveList
    has_grown: bool
    """A person has added moves at the end, and may not have finished."""


def compare(
    game: Game, typed: Sequence[TypedPage], edited: MoveList | None, sheets: GameRecord | None
) -> Compared:
    """The latest page with moves is the game, unless a person has `edited` an earlier one."""
    source = next((page for page in reversed(typed) if page.record.moves), typed[-1])
    listed = edited or MoveList(source.id, tuple(Ply(move.move) for move in source.record.moves))
    moves, goes_on = _annotated(listed, source.record.moves), not listed.ended
    for page in typed:
        is_known = page.id <= edited.page if edited else _starts(moves, page.record.moves)
        if page.record.moves and not is_known:
            moves = _held_against(moves, page.record, page.name, goes_on)
    if sheets:
        moves = _held_against(moves, sheets, "the sheet", goes_on)
    plies = (*listed.plies, *(Ply(move.move) for move in moves[len(listed.plies) :]))
    same_start = game_of(source.record).start_tags == game.start_tags
    legal = _legal(game, moves, source.record.moves if same_start else ())
    warnings = [*_left_over(game, moves, len(legal)), *_own_warnings(source.record)]
    record = replace(
        sheets or GameRecord(game.name, game.languages[0], ()),
        moves=tuple(_as_answered(move, ply) for move, ply in zip(legal, plies, strict=False)),
        tags={**(sheets.tags if sheets else {}), **game.start_tags},
        complete=len(legal) == len(moves),
        warnings=tuple(warnings),
        comments=source.record.comments,
    )
    has_grown = len(listed.plies) > len(source.record.moves) and listed.plies[-1].checked
    return Compared(record, replace(listed, page=max(source.id, listed.page), plies=plies), has_grown)


def shared_plies(ours: Sequence[Move], theirs: Sequence[Move]) -> int:
    """How many moves two games have in common, in order."""
    return sum(block.size for block in _matcher(ours, theirs).get_matching_blocks())


def _bare(move: str) -> str:
    """Whether a move gives check depends on the moves before it."""
    return move.rstrip("+#")


def _matcher(ours: Sequence[Move], theirs: Sequence[Move]) -> "SequenceMatcher[str]":
    one, other = ([_bare(move.move) for move in moves] for moves in (ours, theirs))
    return SequenceMatcher(None, one, other, autojunk=False)


def _starts(moves: Sequence[Move], part: Sequence[Move]) -> bool:
    return [move.move for move in moves[: len(part)]] == [move.move for move in part]


def _annotated(listed: MoveList, source: Sequence[Move]) -> list[Move]:
    """A corrected move keeps the clock time and the comments of the one that it replaces."""
    moves = [Move(0, ply.move) for ply in listed.plies]
    for how, start, stop, first, last in _matcher(moves, source).get_opcodes():
        for index, own in zip(range(start, stop), source[first:last], strict=False):
            moves[index] = own if how == "equal" else replace(moves[index], comments=own.comments)
    return moves


def _held_against(ours: Sequence[Move], witness: GameRecord, name: str, goes_on: bool) -> list[Move]:
    """Our moves with the witness's cells and a flag on each difference, and then any further moves of its."""
    moves, theirs = list(ours), witness.moves
    for how, start, stop, first, last in _matcher(ours, theirs).get_opcodes():
        paired = min(stop - start, last - first)
        for index, other in zip(range(start, stop), theirs[first:last], strict=False):
            moves[index] = replace(moves[index], cells=other.cells)
            if how != "equal" and not _may_be(other, ours[index]):
                moves[index] = _doubted(moves[index], f"{name} has {other.move}", other.move)
        extra = theirs[first + paired : last]
        if start + paired < stop and (witness.complete or last < len(theirs)):
            note = "does not have this move" if last < len(theirs) else "ends before this move"
            moves[start + paired] = _doubted(moves[start + paired], f"{name} {note}")
        elif extra and stop < len(ours):
            more = " ".join(move.move for move in extra)
            moves[stop] = _doubted(moves[stop], f"{name} has {more} before this move")
        elif extra and goes_on:
            moves += [_doubted(extra[0], f"from here on, only {name} has the moves"), *extra[1:]]
    return moves


def _may_be(read: Move, typed: Move) -> bool:
    """Whether the witness was itself unsure, and had thought of the typed move."""
    return read.flagged and _bare(typed.move) in (_bare(one.move) for one in read.alternatives)


def _doubted(move: Move, note: str, other: str = "") -> Move:
    alternatives = (Alternative(other, _EVEN),) if other else move.alternatives
    confidence = min(move.confidence, _EVEN)
    return replace(move, flagged=True, note=note, confidence=confidence, alternatives=alternatives)


def _legal(game: Game, moves: Sequence[Move], sound: Sequence[Move]) -> list[Move]:
    """As many as can be played, numbered. `sound` is a line that is known to be legal."""
    legal: list[Move] = []
    played: list[str] = []
    for index, move in enumerate(moves):
        if index >= len(sound) or move.move != sound[index].move:
            sound = ()
            try:
                name = game.parse_move(played, _bare(move.move), game.languages[0])
            except MoveError:
                break
            move = replace(move, move=name, variations=())
        if move.alternatives:
            possible = {_bare(name): name for name in game.legal_moves(played)}
            others = (replace(one, move=possible.get(_bare(one.move), "")) for one in move.alternatives)
            move = replace(move, alternatives=tuple(one for one in others if one.move))
        legal.append(replace(move, ply=index + 1))
        played.append(move.move)
    return legal


def _own_warnings(source: GameRecord) -> list[str]:
    """Without those about the draw rules, which follow from the moves and the result as they now are."""
    moves, result = [move.move for move in source.moves], source.tags.get("Result")
    outdated = game_of(source).breaches(moves, result) if source.warnings else []
    return [warning for warning in source.warnings if warning not in outdated]


def _left_over(game: Game, moves: Sequence[Move], legal: int) -> Iterator[str]:
    if rest := [move.move for move in moves[legal:]]:
        after = f", and {' '.join(rest[1:])} would follow" if rest[1:] else ""
        yield f"{game.label(legal + 1)} {rest[0]} cannot be played here{after}"


def _as_answered(move: Move, ply: Ply) -> Move:
    if ply.checked:
        move = replace(move, flagged=False, confidence=1.0, alternatives=(), note="")
    return replace(move, comments=(*move.comments, ply.comment)) if ply.comment else move
