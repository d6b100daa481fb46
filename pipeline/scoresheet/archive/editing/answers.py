"""What fixing, inserting or deleting a ply, or ending the game, means for the verdicts on its pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scoresheet.errors import MoveError
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.fitting import Fit, fit_verdicts, try_move
from scoresheet.reading.game import GameReading
from scoresheet.reading.verdicts import START, Verdict, cell_at, place_of


@dataclass(frozen=True)
class Answer:
    """A reviewer's word on one ply. `end` ends the game before it."""

    action: Literal["move", "insert", "delete", "end"]
    ply: int
    move: str = ""


@dataclass(frozen=True)
class Revised:
    """A game after an answer."""

    fit: Fit
    verdicts: Sequence[Verdict]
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


def revise(reading: GameReading, shown: Fit, verdicts: Sequence[Verdict], answer: Answer) -> Revised:
    """Raises MoveError if the answer cannot be. Later verdicts are all kept, whether or not they fit."""
    if not 1 + (answer.action == "end") <= answer.ply <= len(shown.record.moves) + 1:
        raise MoveError(f"the game has no ply {answer.ply} to change", answer.ply)
    revision = _Revision(reading, shown, verdicts, answer.ply)
    if answer.action == "end":
        return revision.end()
    if answer.action == "delete":
        return revision.delete()
    before = [move.move for move in shown.record.moves[: answer.ply - 1]]
    move = reading.game.parse_move(before, answer.move, shown.record.language)
    try:
        return revision.insert(move) if answer.action == "insert" else revision.fix(move)
    except MoveError as error:
        cause = f"{reading.game.label(answer.ply)} {move} does not fit the earlier corrections"
        raise MoveError(cause, answer.ply, remedy="undo one") from error


class _Revision:
    """One answer at one ply. The verdicts before that ply keep their numbers."""

    def __init__(self, reading: GameReading, shown: Fit, verdicts: Sequence[Verdict], ply: int) -> None:
        self._reading, self._shown, self._ply = reading, shown, ply
        self._record, self._label = shown.record, reading.game.label(ply)
        self._was = "".join(move.move for move in self._record.moves[ply - 1 : ply])
        self._plies = {one: at for one, at in shown.standing.items() if one.page in shown.pages}
        # An answer after the decided end takes that end back.
        self._verdicts = [one for one in verdicts if one.about != "end" or self._plies.get(one, ply) >= ply]
        self._here = [one for one, at in self._plies.items() if at == ply and one.move]

    def fix(self, move: str) -> Revised:
        if not self._is_inserted() and not (self._was and cells_at(self._record, self._ply)):
            # No cell was shown for the ply, but the move may turn out to be in one.
            self._record = try_move(
                self._reading, self._verdicts, self._earlier(), self._record, self._ply, move
            )
        self._drop(self._record.moves[self._ply - 1].cells)
        how = "accepted" if move == self._was else f"for {self._was}" if self._was else "added"
        return self._finish(
            [replace(one, move=move) for one in self._spots(self._ply)], f"{self._label} {move} {how}"
        )

    def insert(self, move: str) -> Revised:
        self._shift_unwritten(1)
        made = [
            replace(one, after=one.after + 1, move=move, ply=self._ply) for one in self._spots(self._ply - 1)
        ]
        return self._finish(made, f"insert {self._label} {move}")

    def delete(self) -> Revised:
        cells = cells_at(self._record, self._ply)
        if not cells and not self._here:
            remedy = "type the right move, or delete the written one that needs it"
            raise MoveError("that ply is on no sheet", self._ply, remedy=remedy)
        self._drop(cells)
        self._shift_unwritten(0 if cells else -1)
        return self._finish([self._on(cell) for cell in cells], f"delete {self._label} {self._was}".strip())

    def end(self) -> Revised:
        self._verdicts = [one for one in self._verdicts if one.about != "end"]
        made = [replace(one, about="end") for one in self._spots(self._ply - 1)]
        return self._finish(made, f"end after {self._reading.game.label(self._ply - 1)}")

    def _is_inserted(self) -> bool:
        return any(one.after for one in self._here)

    def _earlier(self) -> dict[Verdict, int]:
        return {one: at for one, at in self._plies.items() if at < self._ply and one in self._verdicts}

    def _on(self, cell: CellRef) -> Verdict:
        page = self._shown.pages[cell.page]
        return Verdict("ply", page, place_of(self._reading.pages[page].grid, cell.cell))

    def _spots(self, ply: int) -> list[Verdict]:
        """On each copy: the ply's cell, or else the last one before it."""
        for move in reversed(self._record.moves[:ply]):
            if move.cells:
                return [replace(self._on(cell), after=ply - move.ply, ply=ply) for cell in move.cells]
        firsts = [copy[0] for copy in self._record.copies] or [0]
        return [Verdict("ply", self._shown.pages[first], START, ply, ply=ply) for first in firsts]

    def _drop(self, cells: Sequence[CellRef]) -> None:
        """Take away what was said of this ply, and of its cells."""
        pages = self._reading.pages
        places = {(self._shown.pages[cell.page], cell.cell) for cell in cells}

        def is_replaced(one: Verdict) -> bool:
            on_cell = one.about == "ply" and not one.after and one.page in pages
            return one in self._here or (
                on_cell and (one.page, cell_at(pages[one.page].grid, one.place)) in places
            )

        self._verdicts = [one for one in self._verdicts if not is_replaced(one)]

    def _shift_unwritten(self, by: int) -> None:
        """Later plies that are counted from a cell before this one are now nearer to it, or further."""
        before = {(one.page, one.place): one.after for one in self._spots(self._ply - 1)}

        def is_later(one: Verdict) -> bool:
            if at := self._plies.get(one):
                return at - one.after < self._ply <= at
            return one.after > before.get((one.page, one.place), one.after)

        self._verdicts = [replace(one, after=one.after + by * is_later(one)) for one in self._verdicts]

    def _finish(self, made: Sequence[Verdict], description: str) -> Revised:
        verdicts = list({one.key: one for one in [*self._verdicts, *made]}.values())
        known = {one: at for one, at in self._earlier().items() if one in verdicts}
        known |= {one: one.ply for one in made if not one.strikes}
        fit = fit_verdicts(self._reading, verdicts, known, self._record.moves)
        if lost := len({(one.ply, one.move) for one in fit.waiting if one not in self._shown.waiting}):
            description += f"; {lost} later answer{'s' * (lost > 1)} kept for when the game fits again"
        return Revised(fit, verdicts, description)
