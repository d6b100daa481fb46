"""What fixing, inserting or deleting a ply, or ending the game, means for the verdicts on its pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scoresheet.errors import MoveError
from scoresheet.games.protocol import Game
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.fitting import Fit, fit_verdicts, try_move
from scoresheet.reading.game import GameReading
from scoresheet.reading.places import cells_at, on_cell, spots
from scoresheet.reading.remarks import Remark
from scoresheet.reading.verdicts import Verdict, cell_at
from scoresheet.tags import one_line


@dataclass(frozen=True)
class Answer:
    """A reviewer's word on one ply. `end` ends the game before it.

    `played` does so too, and says that the illegal `move` was played there: one of `Conclusion.illegal`.
    """

    action: Literal["move", "insert", "delete", "end", "played"]
    ply: int
    move: str = ""

    @property
    def ends(self) -> bool:
        return self.action in ("end", "played")

    def check(self, game: Game, record: GameRecord) -> str:
        """The move in its standard form, or as it was played. Raises MoveError if the answer cannot be."""
        if not 1 + self.ends <= self.ply <= len(record.moves) + 1:
            raise MoveError(f"the game has no ply {self.ply} to change", self.ply)
        if self.action in ("move", "insert"):
            before = [move.move for move in record.moves[: self.ply - 1]]
            return game.parse_move(before, self.move, record.language)
        if self.action == "played" and not one_line(self.move):
            raise MoveError("the move that was played is not given", self.ply)
        return one_line(self.move)


@dataclass(frozen=True)
class Revised:
    """A game after an answer."""

    fit: Fit
    verdicts: Sequence[Verdict]
    description: str
    """For the log."""
    played: Sequence[Remark] = ()


def revise(reading: GameReading, shown: Fit, verdicts: Sequence[Verdict], answer: Answer) -> Revised:
    """Raises MoveError if the answer cannot be. Later verdicts are all kept, whether or not they fit."""
    move = answer.check(reading.game, shown.record)
    revision = _Revision(reading, shown, verdicts, answer.ply)
    if answer.ends:
        return revision.played(move) if answer.action == "played" else revision.end()
    if answer.action == "delete":
        return revision.delete()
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
        made = [on_cell(self._reading.pages, cell) for cell in cells]
        return self._finish(made, f"delete {self._label} {self._was}".strip())

    def end(self) -> Revised:
        self._verdicts = [one for one in self._verdicts if one.about != "end"]
        made = [replace(one, about="end") for one in self._spots(self._ply - 1)]
        return self._finish(made, f"end after {self._reading.game.label(self._ply - 1)}")

    def played(self, move: str) -> Revised:
        remarks = [Remark.at(one, "played", move) for one in self._spots(self._ply - 1)]
        return replace(self.end(), description=f"{self._label} {move} was played", played=remarks)

    def _is_inserted(self) -> bool:
        return any(one.after for one in self._here)

    def _earlier(self) -> dict[Verdict, int]:
        return {one: at for one, at in self._plies.items() if at < self._ply and one in self._verdicts}

    def _spots(self, ply: int) -> list[Verdict]:
        return spots(self._reading.pages, self._record, ply)

    def _drop(self, cells: Sequence[CellRef]) -> None:
        """Take away what was said of this ply, and of its cells."""
        pages = self._reading.pages
        places = {(self._shown.pages[cell.page], cell.cell) for cell in cells}

        def is_replaced(one: Verdict) -> bool:
            is_written = one.about == "ply" and not one.after and one.page in pages
            return one in self._here or (
                is_written and (one.page, cell_at(pages[one.page].grid, one.place)) in places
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
