"""A game searched under decisions: each is given the ply that its place has, from the first to the last."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from scoresheet.correction import Constraints
from scoresheet.correction.effort import Budget
from scoresheet.errors import MoveError, NoMovesError
from scoresheet.findings import Finding, found
from scoresheet.games.record import CellRef, GameRecord, Move
from scoresheet.reading.decisions import ENDS, GIVES_MOVE, NOWHERE, PLACED, SEARCHED, Decision
from scoresheet.reading.line import Line, no_line
from scoresheet.reading.places import cell_at
from scoresheet.reading.search import MoveSearch
from scoresheet.reading.sheet_line import sheet_line

_SKIPPED_ODDS = 3.0
"""In nats: how much better the cells must fit if an answer is a move that was not written."""
_MANY_DOUBTS = 8
_MOST_SKIPPED = 4
"""Plies from the first answer that may have been skipped to the last."""


def search_anew(
    search: MoveSearch, decisions: Collection[Decision], budget: Budget | None = None, *, strict: bool = False
) -> Line:
    """The best game that follows as many decisions as it can. Raises NoMovesError and DifferentGamesError.

    If `strict`, it raises MoveError unless those that name their ply by its number all fit.
    """
    return _Fitting(search, decisions, budget or Budget()).anew(strict)


def search_on(search: MoveSearch, decisions: Collection[Decision], shown: Line, budget: Budget) -> Line:
    """The game that was shown, searched on from the first ply at which its decisions have changed."""
    if not shown.record.moves:
        return search_anew(search, decisions, budget)
    return _Fitting(search, decisions, budget).on_from(shown)


def on_new_cells(search: MoveSearch, shown: Line) -> Line:
    """The same moves and doubts, in the cells that they have now that their pages have been read again."""
    if not shown.record.moves:
        return replace(shown, pages=tuple(search.pages))
    return _Fitting(search, [one for one, _ in shown.plies], Budget(0)).realigned(shown)


class _Fitting:
    """A search is only repeated for a decision that changes the game, not for one that accepts a move."""

    def __init__(self, search: MoveSearch, decisions: Collection[Decision], budget: Budget) -> None:
        self._search, self._budget = search, budget
        self._decisions = sorted(
            one for one in decisions if one.kind in PLACED and one.source in search.pages
        )
        self._cells: dict[Decision, CellRef | None] = {}
        self._standing: dict[Decision, int] = {}
        self._earlier: GameRecord | None = None
        self._lead: int | None = None
        """So many of the first moves stay as they are shown. None in a search from the start."""
        self._searched, self._has_changed = Constraints(), False
        self._struck = self._struck_by(self._decisions)
        self._record: GameRecord
        self._show(no_line(search.game, "").record)

    def anew(self, strict: bool) -> Line:
        searched = [one for one in self._decisions if one.kind in SEARCHED and one.kind != "delete"]
        try:
            self._earlier = self._search.unaided(self._budget)
            self._show(self._earlier)
        except NoMovesError:
            if not searched:
                raise
        if numbered := {one: one.after for one in searched if one.x == NOWHERE}:
            with suppress(*[MoveError] * (not strict)):
                self._follow(numbered, max(numbered.values()))
        if self._struck and not self._has_changed:
            self._follow({}, 1)
        self._apply_rest({})
        if self._constraints(self._standing) != self._searched:
            self._follow(self._standing, len(self._record.moves) + 1)
        if not self._record.moves:
            self._search.unaided(self._budget)
        return self._line()

    def on_from(self, shown: Line) -> Line:
        self._search.looked_again, self._earlier = shown.looked_again, shown.record
        if len(shown.record.copies) == 1:  # Trying every language would take longer than the search.
            self._search.language = shown.record.language
        self._show(shown.record)
        before = dict(shown.plies)
        self._searched = self._constraints(before, self._struck_by(before))
        changed = [one for one in before.keys() ^ set(self._decisions) if one.kind in SEARCHED]
        effects = {
            one: (before.get(one) or self._ply_of(one) or one.ply) + (one.kind in ENDS) for one in changed
        }
        start = max(min([*effects.values(), len(shown.moves) + 1]), 1)
        self._lead = start - 1
        self._standing = {
            one: ply
            for one in self._decisions
            if one.kind in (*GIVES_MOVE, *ENDS)
            and 0 < (ply := before.get(one, 0)) < start - (one.kind in ENDS)
        }
        new = {
            one: start - (one.kind in ENDS) for one in changed if effects[one] == start and one not in before
        }
        if any(one in before or one.kind == "delete" for one in changed):
            try:
                self._follow(self._standing | {one: new[one] for one in new if one.kind != "delete"}, start)
            except MoveError:
                self._follow(self._standing, start)
        self._apply_rest(before)
        skipped = self._skipped(
            shown, [one for one in new if one.kind == "move" and one in self._standing], start
        )
        self._accept(start)
        self._record = replace(
            self._record,
            moves=tuple(self._as_changed(move, shown, start) for move in self._record.moves),
            findings=(*(one for one in self._record.findings if one.kind != "skipped"), *skipped),
        )
        return self._line()

    def realigned(self, shown: Line) -> Line:
        old = shown.record
        lead = tuple(replace(move, cells=()) for move in old.moves)
        try:
            new = self._search.search(
                Constraints(not_moves=self._struck, last_ply=len(lead), lead=lead), None, self._budget
            )
        except (MoveError, NoMovesError):
            new = replace(
                old, moves=lead, unplaced=(), copies=tuple((n,) for n in range(len(self._search.pages)))
            )
        self._show(
            replace(old, moves=new.moves, unplaced=new.unplaced, copies=new.copies, sources=new.sources)
        )
        for one in self._decisions:
            ply = self._ply_of(one) or 0
            if self._is_shown(one, ply) or (one.kind in ENDS and shown.end == "given" and ply == len(lead)):
                self._standing[one] = ply
        line = self._line()
        return replace(
            shown,
            record=self._record,
            pages=line.pages,
            plies=line.plies,
            breaks=line.breaks,
            looked_again=False,
        )

    def _apply_rest(self, before: Mapping[Decision, int]) -> None:
        left = [
            one for one in self._decisions if one.kind in (*GIVES_MOVE, *ENDS) and one not in self._standing
        ]
        has_failed = False
        while left:
            one = min(left, key=lambda one: (self._ply_of(one) or one.ply, one.kind in ENDS, one in before))
            left.remove(one)
            # One that did not fit before can only do so in another game.
            is_hopeless = before.get(one) == 0 and not self._has_changed
            has_failed |= is_hopeless or not self._apply(one, may_fail=not has_failed)

    def _apply(self, one: Decision, may_fail: bool) -> bool:
        """False if it does not fit. One that lies after a decided end is neither followed nor missed."""
        ply, moves = self._ply_of(one), [move.move for move in self._record.moves]
        if not ply:
            return False
        settled = self._constraints(self._standing)
        is_ended_there = one.kind in ENDS and ply == len(moves) == self._searched.last_ply
        if ply > (settled.last_ply or ply) or is_ended_there or self._is_shown(one, ply):
            self._standing[one] = ply
            return True
        is_legal = ply <= len(moves) + (one.kind in GIVES_MOVE) and (
            one.kind in ENDS or one.value in self._search.game.legal_moves(moves[: ply - 1])
        )
        # It might fit after other earlier moves. But failing is slow, so once is enough.
        for at in (
            [ply] if is_legal else dict.fromkeys([ply] if one.after else [ply, one.ply]) if may_fail else ()
        ):
            if one.kind in ENDS or settled.fixes.get(at, one.value) == one.value:
                with suppress(MoveError):
                    self._follow({**self._standing, one: at}, at + (one.kind in ENDS) if is_legal else 1)
                    return True
        return False

    def _is_shown(self, one: Decision, ply: int) -> bool:
        if one.kind not in GIVES_MOVE or not 0 < ply <= len(self._record.moves):
            return False
        move = self._record.moves[ply - 1]
        is_in_place = (
            not move.cells if one.kind == "insert" else one.after > 0 or self._cell(one) in move.cells
        )
        return is_in_place and move.move == one.value

    def _accept(self, start: int) -> None:
        """Decisions that only accept moves may settle other doubts. Many are worth a search."""
        wanted = self._constraints(self._standing)
        if wanted == self._searched:
            return
        is_one = (
            len(wanted.fixes) == len(self._searched.fixes) + 1
            and wanted.unwritten == self._searched.unwritten
        )
        is_at_hand = is_one and self._search.has_searched(self._searched, self._record)
        are_many = sum(move.flagged for move in self._record.moves[start:]) >= _MANY_DOUBTS
        if is_at_hand or are_many or not self._record.complete:
            with suppress(MoveError):
                self._follow(self._standing, start if is_at_hand or are_many else len(self._record.moves) + 1)
        moves = (move.settled() if move.ply in wanted.fixes else move for move in self._record.moves)
        self._record = replace(self._record, moves=tuple(moves))

    def _skipped(self, shown: Line, new: list[Decision], ply: int) -> list[Finding]:
        """Whether an answer that its cell does not look like is rather a move that was not written."""
        pinned = {at for one, at in self._standing.items() if one.kind == "move" and not one.after}
        earlier = [one for one in shown.record.findings if one.kind == "skipped" and one.ply in pinned]
        likely = [one.move for move in shown.record.moves[ply - 1 : ply] for one in move.candidates[:2]]
        if not new or ply not in pinned or new[0].value in likely or self._searched.fixes.get(ply) is None:
            return earlier
        first = next(at for at in range(ply, 0, -1) if at - 1 not in pinned or ply - at + 1 == _MOST_SKIPPED)
        earlier = [one for one in earlier if not first <= one.ply <= ply]
        cells = frozenset(one for one in self._searched.cells if not first <= one[0] <= ply)
        with suppress(MoveError):
            freed = replace(self._searched, cells=cells, lead=self._record.moves[: first - 1])
            odds, unwritten = self._search.rival(freed, self._budget)
            if odds > _SKIPPED_ODDS and (plies := [at for at in unwritten if first <= at <= ply]):
                label = self._search.game.label(plies[0])
                moves = tuple(self._record.moves[at - 1].move for at in plies)
                return [found("skipped", plies[0], f"{label} {moves[0]}", moves=moves)]
        return earlier

    def _as_changed(self, move: Move, shown: Line, start: int) -> Move:
        """A move that was not in doubt becomes one if it has changed."""
        if not self._has_changed or move.ply in self._constraints(self._standing).fixes:
            return move
        held = (one for one in shown.record.moves if not one.flagged and set(one.cells) & set(move.cells))
        was = next((one.move for one in held if one.move != move.move), None)
        return move.doubted("changed", was=was, label=self._search.game.label(start)) if was else move

    def _cell(self, one: Decision) -> CellRef | None:
        if one not in self._cells:
            self._cells[one] = cell_at(self._search.pages, one.place)
        return self._cells[one]

    def _deleted(self, one: Decision) -> CellRef | None:
        if one.x == NOWHERE and one.source in self._search.pages:
            return CellRef(list(self._search.pages).index(one.source), one.after - 1)
        return self._cell(one)

    def _struck_by(self, decisions: Collection[Decision]) -> frozenset[CellRef]:
        return frozenset(cell for one in decisions if one.kind == "delete" and (cell := self._deleted(one)))

    def _ply_of(self, one: Decision) -> int | None:
        """In the game as it now is. A cell that the game passes over is counted on from the one before."""
        cell, after = (self._deleted(one), 0) if one.kind == "delete" else (self._cell(one), one.after)
        if cell is None:
            return after if one.x == NOWHERE else None
        if not self._record.moves:
            return one.ply
        if (pages := next((copy for copy in self._record.copies if cell.page in copy), None)) is None:
            return None
        if cell in self._plies:
            return self._plies[cell] + after
        sizes = [len(page.grid.cells) for page in self._search.pages.values()]
        order = [CellRef(page, n) for page in pages for n in range(sizes[page])]
        passed = int(one.kind == "delete" or cell not in self._struck)
        for before in reversed(order[: order.index(cell)] if cell in order else ()):
            if before in self._plies:
                return self._plies[before] + passed + after
            passed += before in self._unplaced and before not in self._struck
        return passed + after

    def _follow(self, standing: Mapping[Decision, int], ply: int) -> None:
        """Take the best game under these decisions, where those before `ply` have been met.

        Raises MoveError, and then nothing has changed.
        """
        constraints = self._constraints(standing)
        led = replace(constraints, lead=self._record.moves[: max(ply - 1, self._lead or 0)])
        try:
            record = self._search.search(
                constraints if self._lead is None else led, self._earlier, self._budget
            )
        except MoveError:
            if self._lead is not None or not led.lead:
                raise
            # The beam may have lost the line that a person saw.
            record = self._search.search(led, self._earlier, self._budget)
        self._show(record)
        self._standing, self._searched, self._has_changed = dict(standing), constraints, True

    def _constraints(
        self, standing: Mapping[Decision, int], struck: frozenset[CellRef] | None = None
    ) -> Constraints:
        last = min((ply for one, ply in standing.items() if one.kind in ENDS and ply), default=None)
        moves = {
            one: ply for one, ply in standing.items() if one.kind in GIVES_MOVE and 0 < ply <= (last or ply)
        }
        ends = {one: ply for one, ply in standing.items() if one.kind in ENDS and ply == last}
        return Constraints(
            {ply: one.value for one, ply in moves.items()},
            frozenset(ply for one, ply in moves.items() if one.kind == "insert"),
            self._struck if struck is None else struck,
            last,
            frozenset(
                (ply, cell)
                for one, ply in (moves | ends).items()
                if not one.after and (cell := self._cell(one))
            ),
        )

    def _show(self, record: GameRecord) -> None:
        self._record = record
        self._plies = {cell: move.ply for move in record.moves for cell in move.cells}
        self._unplaced = {one.cell for one in record.unplaced}

    def _line(self) -> Line:
        """A cell that now holds another move than a person read there is in doubt again."""
        plies, moves = {}, list(self._record.moves)
        for one in self._decisions:
            held = self._plies.get(cell) if (cell := self._cell(one)) else None
            plies[one] = self._standing.get(one, 0)
            if one.kind == "delete" or (one.kind == "comment" and (held or one.x == NOWHERE)):
                plies[one] = self._ply_of(one) or 0
            elif held and one.kind == "move" and not (one.after or plies[one]):
                moves[held - 1] = moves[held - 1].doubted("answer_unfit", move=one.value)
        return sheet_line(self._search, replace(self._record, moves=tuple(moves)), plies)
