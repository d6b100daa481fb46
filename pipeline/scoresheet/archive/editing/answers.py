"""What fixing, inserting or deleting a ply, or ending the game, means for the decisions about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from scoresheet.errors import MoveError
from scoresheet.games import get_game
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.conclusion import Conclusion
from scoresheet.reading.decisions import Decisions

Search = Callable[[Decisions], tuple[GameRecord, Decisions]]
"""The best game under some decisions, and those of them that it keeps."""


@dataclass(frozen=True)
class Answer:
    """A reviewer's word on one ply. `end` ends the game before it."""

    action: Literal["move", "insert", "delete", "end"]
    ply: int
    move: str = ""


@dataclass(frozen=True)
class Revised:
    """A game after an answer."""

    record: GameRecord
    decided: Decisions
    description: str
    """For the log."""


def cells_at(record: GameRecord, ply: int) -> tuple[CellRef, ...]:
    """Where a ply is written. Past the last one, that is each copy's next cell that is not accounted for."""
    if ply <= len(record.moves):
        return record.moves[ply - 1].cells
    used = {cell for move in record.moves for cell in move.cells}
    following: list[CellRef] = []
    for pages in record.copies if not record.complete else ():
        left = {each.cell for each in record.unplaced}
        written = sorted((pages.index(cell.page), cell.cell) for cell in used | left if cell.page in pages)
        cells = [CellRef(pages[index], cell) for index, cell in written]
        start = max((index + 1 for index, cell in enumerate(cells) if cell in used), default=0)
        following += cells[start : start + 1]
    return tuple(dict.fromkeys(following))


def revise(shown: Conclusion, decided: Decisions, answer: Answer, search: Search) -> Revised:
    """Raises MoveError if the answer cannot be."""
    record, ply = shown.record, answer.ply
    game, moves = get_game(record.game), [move.move for move in record.moves]
    if not 1 + (answer.action == "end") <= ply <= len(moves) + 1:
        raise MoveError(f"the game has no ply {ply} to change", ply)
    label, was = game.label(ply), "".join(moves[ply - 1 : ply])
    if answer.action == "end":
        wanted, description = (
            replace(decided.before(ply), last_ply=ply - 1),
            f"end after {game.label(ply - 1)}",
        )
    elif answer.action == "delete":
        wanted, description = _without(shown, decided, ply), f"delete {label} {was}".strip()
    else:
        move = game.parse_move(moves[: ply - 1], answer.move, record.language)
        if answer.action == "insert":
            wanted = decided.before(ply).with_move(ply, move)
            wanted, description = (
                replace(wanted, unwritten=wanted.unwritten | {ply}),
                f"insert {label} {move}",
            )
        else:
            wanted = decided.with_move(ply, move)
            description = f"{label} {move} " + (
                "accepted" if move == was else f"for {was}" if was else "added"
            )
    revised, kept = search(wanted)
    if ply in wanted.moves and ply not in kept.moves:
        raise MoveError(
            f"{label} {wanted.moves[ply]} does not fit the earlier corrections", ply, remedy="undo one"
        )
    if (
        answer.action in ("insert", "delete")
        and (moved := _follow_cells(record, revised, decided, kept, ply)) != kept
    ):
        revised, kept = search(moved)
    if (
        answer.action != "end"
        and (lost := len(decided.moves.keys() - {ply}) - len(kept.moves.keys() - {ply})) > 0
    ):
        description += f"; {lost} later fix{'es' * (lost > 1)} dropped"
    return Revised(revised, kept, description)


def _without(shown: Conclusion, decided: Decisions, ply: int) -> Decisions:
    cells = {(shown.pages[cell.page], cell.cell) for cell in cells_at(shown.record, ply)}
    if not cells and ply not in decided.moves:
        raise MoveError(
            "that ply is on no sheet",
            ply,
            remedy="type the right move, or delete the written one that needs it",
        )
    earlier = decided.before(ply)
    return replace(earlier, not_moves=earlier.not_moves | cells)


def _follow_cells(old: GameRecord, new: GameRecord, before: Decisions, now: Decisions, ply: int) -> Decisions:
    """The later plies have new numbers. Each fix goes with its cell, if it is a legal move there."""
    game, moves = get_game(new.game), [move.move for move in new.moves]
    plies = {cell: move.ply for move in new.moves for cell in move.cells}
    for move in old.moves[ply - 1 :]:
        at = next((plies[cell] for cell in move.cells if cell in plies), None)
        if at is None or at in now.moves:
            continue
        if move.ply in before.moves and move.move in game.legal_moves(moves[: at - 1]):
            now = now.with_move(at, move.move)
        if move.ply == before.last_ply:
            now = replace(now, last_ply=at)
    return now
