"""A game searched under verdicts: each is given the ply that its place has, from the first to the last."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from scoresheet.errors import DifferentGamesError, MoveError, NoMovesError
from scoresheet.games.record import CellRef, GameRecord, Move
from scoresheet.reading.decisions import Decisions
from scoresheet.reading.game import GameReading
from scoresheet.reading.verdicts import START, Verdict, cell_at


@dataclass(frozen=True)
class Fit:
    """The game that was found, and what became of each verdict."""

    record: GameRecord
    pages: tuple[int, ...]
    """The id of each page that the record's page indexes stand for."""
    standing: Mapping[Verdict, int] = field(default_factory=dict)
    """The verdicts that the game follows, each with its ply. Struck cells have none, and are left out."""
    waiting: tuple[Verdict, ...] = ()
    """Those that do not fit the game as it now is. They are tried again in every search."""

    @property
    def fixed(self) -> tuple[int, ...]:
        """The plies whose move a person has given."""
        return tuple(sorted({ply for verdict, ply in self.standing.items() if verdict.move}))

    @property
    def last_ply(self) -> int | None:
        """Where a person has ended the game."""
        return _last_ply(self.standing)

    @property
    def is_settled(self) -> bool:
        """Whether nothing about the moves is left to ask."""
        return self.record.complete and not any(move.flagged for move in self.record.moves)

    def on_pages(self, pages: Sequence[int]) -> "Fit":
        """The same game, without its ties to the pages that are not among these."""
        index = {self.pages.index(id): n for n, id in enumerate(pages)}

        def moved(cells: Sequence[CellRef]) -> tuple[CellRef, ...]:
            return tuple(CellRef(index[one.page], one.cell) for one in cells if one.page in index)

        copies = (tuple(index[n] for n in copy if n in index) for copy in self.record.copies)
        record = replace(
            self.record,
            moves=tuple(replace(move, cells=moved(move.cells)) for move in self.record.moves),
            unplaced=tuple(
                replace(one, cell=cell) for one in self.record.unplaced for cell in moved([one.cell])
            ),
            sources=tuple(self.record.sources[n] for n in index),
            copies=tuple(filter(None, copies)),
        )
        return replace(self, record=record, pages=tuple(pages))


def fit_verdicts(
    reading: GameReading,
    verdicts: Collection[Verdict],
    known: Mapping[Verdict, int] | None = None,
    earlier: Sequence[Move] = (),
) -> Fit:
    """The best game that follows as many verdicts as it can. Where two differ, the first in order wins.

    `known` are the plies of those that have to stand, and `earlier` the moves that a person saw before them.
    Raises MoveError if they cannot stand, NoMovesError and DifferentGamesError.
    """
    return _Fitting(reading, verdicts).run(known or {}, earlier)


def try_move(
    reading: GameReading,
    verdicts: Collection[Verdict],
    known: Mapping[Verdict, int],
    shown: GameRecord,
    ply: int,
    move: str,
) -> GameRecord:
    """The best game with a move at a ply, in a cell or not, and no later verdict. Raises MoveError."""
    fitting = _Fitting(reading, verdicts)
    return fitting.search(fitting.decisions(known).with_move(ply, move), shown.moves)


def on_new_cells(reading: GameReading, fit: Fit) -> Fit:
    """A settled game with the cells that its moves have now that its pages have been read again."""
    old = fit.record
    moves = {move.ply: move.move for move in old.moves}
    unwritten = frozenset(ply for verdict, ply in fit.standing.items() if verdict.move and verdict.after)
    try:
        new = reading.search(Decisions(moves, unwritten, last_ply=len(moves)))
    except (MoveError, DifferentGamesError):
        new = replace(old, moves=tuple(replace(move, cells=()) for move in old.moves), unplaced=())
    placed = (replace(move, cells=now.cells) for move, now in zip(old.moves, new.moves, strict=True))
    return replace(fit, record=replace(old, moves=tuple(placed), unplaced=new.unplaced, copies=new.copies))


def _last_ply(standing: Mapping[Verdict, int]) -> int | None:
    return min((ply for verdict, ply in standing.items() if verdict.about == "end"), default=None)


class _Fitting:
    """A search is only repeated for a verdict that changes the game, not for one that accepts a move."""

    def __init__(self, reading: GameReading, verdicts: Collection[Verdict]) -> None:
        self._reading, self._ids = reading, tuple(reading.pages)
        self._verdicts = [verdict for verdict in verdicts if verdict.page in reading.pages]
        self._cells = {
            verdict: CellRef(self._ids.index(verdict.page), cell)
            for verdict in self._verdicts
            if (cell := cell_at(reading.pages[verdict.page].grid, verdict.place)) is not None
        }
        self._struck = {cell for verdict, cell in self._cells.items() if verdict.strikes}
        self._standing: dict[Verdict, int] = {}
        self._searched: Decisions | None = None
        self._waiting = [one for one in self._verdicts if one.strikes and one not in self._cells]
        self._show(GameRecord(reading.game.name, reading.game.languages[0], (), complete=False))

    def run(self, known: Mapping[Verdict, int], earlier: Sequence[Move]) -> Fit:
        left = [verdict for verdict in self._verdicts if not verdict.strikes and verdict not in known]
        try:
            self._follow(known, earlier)
        except NoMovesError:
            if not left:
                raise
        while left:
            verdict = min(left, key=lambda one: (self._ply_of(one) or one.ply, one.about == "end"))
            left.remove(verdict)
            if not self._apply(verdict):
                self._waiting.append(verdict)
        if self.decisions(self._standing) != self._searched:
            self._follow(self._standing, self._record.moves)
        return Fit(self._with_waiting_flagged(), self._ids, self._standing, tuple(self._waiting))

    def _apply(self, verdict: Verdict) -> bool:
        """False if it does not fit. One that lies after a decided end is neither followed nor missed."""
        ply, moves = self._ply_of(verdict), [move.move for move in self._record.moves]
        if not ply:
            return False
        if ply > (_last_ply(self._standing) or ply):
            return True
        if moves[ply - 1 : ply] == [verdict.move] and self._is_in_place(verdict, ply):
            self._standing[verdict] = ply
            return True
        if verdict.by_number and ply != verdict.ply:
            return False
        within = ply <= len(moves) + 1
        legal = not verdict.move or (
            within and verdict.move in self._reading.game.legal_moves(moves[: ply - 1])
        )
        if not legal and self._waiting:
            return False  # It might fit after other earlier moves. But failing is slow, so once is enough.
        attempts = [ply] if legal or verdict.after else list(dict.fromkeys([ply, verdict.ply]))
        fixed = {at: other.move for other, at in self._standing.items() if other.move}
        for at in attempts:
            if not verdict.move or fixed.get(at, verdict.move) == verdict.move:
                with suppress(MoveError):
                    self._follow({**self._standing, verdict: at}, self._record.moves if legal else ())
                    return True
        return False

    def _is_in_place(self, verdict: Verdict, ply: int) -> bool:
        cells = self._record.moves[ply - 1].cells
        return not cells if verdict.after else self._cells[verdict] in cells

    def _ply_of(self, verdict: Verdict) -> int | None:
        """In the game as it now is. A cell that the game passes over is counted on from the one before."""
        if verdict.place == START:
            return verdict.after
        if (cell := self._cells.get(verdict)) is None:
            return None
        if not self._record.moves:
            return verdict.ply
        if (pages := next((copy for copy in self._record.copies if cell.page in copy), None)) is None:
            return None
        sizes = {page: len(self._reading.pages[self._ids[page]].grid.cells) for page in pages}
        order = [CellRef(page, n) for page in pages for n in range(sizes[page])]
        passed = 0
        for one in reversed(order[: order.index(cell) + 1]):
            if one in self._plies:
                return self._plies[one] + passed + verdict.after
            passed += one not in self._struck and (one == cell or one in self._unplaced)
        return passed + verdict.after

    def _follow(self, standing: Mapping[Verdict, int], seen: Sequence[Move]) -> None:
        """Take the best game under these verdicts. Raises MoveError, and then nothing has changed."""
        decided = self.decisions(standing)
        self._show(self.search(decided, seen))
        self._standing, self._searched = dict(standing), decided

    def search(self, decided: Decisions, seen: Sequence[Move]) -> GameRecord:
        """The beam may have lost the line that a person saw. Then it is tried, and keeps its doubts."""
        with suppress(MoveError):
            return self._reading.search(decided)
        last = max([*decided.moves, (decided.last_ply or 0) + 1])
        lead_up = {move.ply: move for move in seen[: last - 1] if move.ply not in decided.moves}
        if not lead_up:
            raise MoveError("the corrections do not fit the sheet", last)
        led = replace(decided, moves={**{ply: move.move for ply, move in lead_up.items()}, **decided.moves})
        try:
            record = self._reading.search(led)
        except MoveError:
            # A move that is nothing like its cell's ink may have to be taken as filled in.
            record = self._reading.search(replace(led, cells=frozenset()))
            plies = {cell: move.ply for move in record.moves for cell in move.cells}
            if any(plies.get(CellRef(self._ids.index(id), n), ply) != ply for ply, id, n in decided.cells):
                raise
        moves = (replace(lead_up.get(move.ply, move), cells=move.cells) for move in record.moves)
        return replace(record, moves=tuple(moves))

    def decisions(self, standing: Mapping[Verdict, int]) -> Decisions:
        moves = {verdict: ply for verdict, ply in standing.items() if verdict.move}
        written = ((ply, self._cells[verdict]) for verdict, ply in moves.items() if not verdict.after)
        return Decisions(
            moves={ply: verdict.move for verdict, ply in moves.items()},
            unwritten=frozenset(ply for verdict, ply in moves.items() if verdict.after),
            not_moves=frozenset((self._ids[cell.page], cell.cell) for cell in self._struck),
            last_ply=_last_ply(standing),
            cells=frozenset((ply, self._ids[cell.page], cell.cell) for ply, cell in written),
        )

    def _show(self, record: GameRecord) -> None:
        self._record = record
        self._plies = {cell: move.ply for move in record.moves for cell in move.cells}
        self._unplaced = {one.cell for one in record.unplaced}

    def _with_waiting_flagged(self) -> GameRecord:
        """A cell that now holds another move than a person read there is in doubt again."""
        moves = list(self._record.moves)
        for verdict in self._waiting:
            ply = self._plies.get(self._cells[verdict]) if verdict in self._cells else None
            if ply and verdict.move and not verdict.after:
                note = f"the answer {verdict.move} does not fit here now"
                moves[ply - 1] = replace(moves[ply - 1], flagged=True, note=note)
        return replace(self._record, moves=tuple(moves))
