"""Write up the best game: its moves and doubts, what was left over, and what a person should look at."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from scoresheet.correction import confidence
from scoresheet.correction.arrangement import Arrangement, is_full
from scoresheet.correction.ink import ink_of
from scoresheet.correction.line import Line, votes
from scoresheet.correction.witness import READS, STOP, Witness
from scoresheet.evidence import Evidence
from scoresheet.record import Alternative, CellRef, GameRecord, Move, Unplaced

MOST_ALTERNATIVES = 4
CLEAR = np.log(0.5)
"""A cell is clear if one well-formed reading has at least this log chance."""
DIFFERS = np.log(0.01)
"""A clear cell names another move if it spells this one with less than this log chance."""
RESULT_CELLS = 12
"""How far after the last move a result is looked for."""


class Report:
    """Turns a line into a record."""

    def __init__(self, line: Line, arrangement: Arrangement, pages: Sequence[Evidence]) -> None:
        self.line, self.arrangement, self.pages = line, arrangement, pages
        self.search, self.constraints = line.lattice.search, line.lattice.constraints
        self.witnesses = [steps.witness for steps in line.lattice.steps]
        self.fit = line.fit()
        self.next_cell = [int(cells.max(initial=-1)) + 1 for cells in line.cell]

    def record(self) -> GameRecord:
        moves = self._moves()
        tags = dict(self.search.tags([move.move for move in moves]))
        written = self._written_results()
        over = "Result" in tags
        unfinished = list(self._unfinished(over, bool(written)))
        warnings = [
            *unfinished,
            *self._disagreements(moves),
            *self._other_warnings(written, tags.get("Result")),
        ]
        if len(written) == 1:
            tags.setdefault("Result", written[0])
        return GameRecord(
            game=self.search.name,
            language=self.witnesses[0].language,
            moves=tuple(moves),
            tags=tags,
            complete=not unfinished,
            warnings=tuple(warnings),
            unplaced=tuple(self._unplaced()),
            sources=tuple(page.source for page in self.pages),
            copies=tuple(tuple(leaf.number for leaf in one.copy.leaves) for one in self.witnesses),
        )

    def _moves(self) -> list[Move]:
        line = self.line
        cast = votes(line)
        names = self.search.names(line.move.tolist(), [[move for move, _ in vote.rivals] for vote in cast])
        moves = []
        for n, (vote, sure) in enumerate(zip(cast, confidence.confidences(line, cast).tolist(), strict=True)):
            name, *others = names[n]
            fixed = n + 1 in self.constraints.fixes
            # What calibration takes from a move goes to its rivals, but never so much that one overtakes it.
            scale = min((1 - sure) / max(1 - vote.share, 1e-9), 3.0)
            rivals = {
                other: min(share * scale, sure)
                for other, (_, share) in reversed(list(zip(others, vote.rivals, strict=True)))
                if other and other != name
            }
            ranked = sorted(rivals.items(), key=lambda rival: -rival[1])[: 0 if fixed else MOST_ALTERNATIVES]
            note, must_flag = self._note(n, vote.gap)
            flagged = not fixed and (must_flag or sure < confidence.FLAG_BELOW)
            held = self._held(n)
            moves.append(
                Move(
                    ply=n + 1,
                    move=name,
                    confidence=1.0 if fixed else round(sure, 4),
                    flagged=flagged,
                    draw_offer=any(self.search.offers_draw(one.readings[cell]) for one, cell, _ in held),
                    alternatives=tuple(Alternative(other, round(share, 4)) for other, share in ranked),
                    note="" if fixed else note or ("hard to read" if flagged else ""),
                    cells=tuple(dict.fromkeys(one.cells[cell] for one, cell, _ in held)),
                )
            )
        return moves

    def _held(self, n: int) -> list[tuple[Witness, int, float]]:
        """The cells that hold a ply, and how well each spells it."""
        each = zip(self.witnesses, self.line.cell[:, n].tolist(), self.fit[:, n].tolist(), strict=True)
        return [(witness, cell, fit) for witness, cell, fit in each if cell >= 0]

    def _differing(self, n: int) -> list[tuple[Witness, int]]:
        return [(one, cell) for one, cell, fit in self._held(n) if one.best[cell] > CLEAR and fit < DIFFERS]

    def _note(self, n: int, gap: float) -> tuple[str, bool]:
        """What sets a ply apart from the sheet, and whether that alone calls for a person."""
        held, differing = self._held(n), self._differing(n)
        if not held:
            return "not on the sheet: filled in from later play", True
        if not self.line.read[:, n].any():
            return "illegible: filled in from the play around it", True
        if differing:
            texts = " and ".join(dict.fromkeys(one.readings[cell] for one, cell in differing))
            if len(differing) == len(held):
                return f"reads as {texts}", False
            return f"one copy reads {texts}", False
        if gap > 1 - confidence.FLAG_BELOW:
            return f"a move may be missing {'after' if n + 1 == len(self.line) else 'before'} this one", False
        return "", False

    def _disagreements(self, moves: Sequence[Move]) -> Iterator[str]:
        for n, move in enumerate(moves):
            held, differing = self._held(n), self._differing(n)
            if 0 < len(differing) < len(held) and move.flagged:
                said = ", ".join(
                    f"{self._source(one.cells[cell])} has {one.readings[cell]}" for one, cell, _ in held
                )
                yield f"the copies disagree at {self._place(n + 1)}: {said}; taken as {move.move}"

    def _place(self, ply: int) -> str:
        """A ply as a person would look for it on the sheet."""
        if not self.search.sides_alternate:
            return f"move {ply}"
        return f"move {(ply + 1) // 2} ({'left' if ply % 2 else 'right'} column)"

    def _source(self, cell: CellRef) -> str:
        return self.pages[cell.page].source

    def _written_results(self) -> list[str]:
        found = []
        for witness, first in zip(self.witnesses, self.next_cell, strict=True):
            texts = witness.readings[first : first + RESULT_CELLS]
            # A result is often written across a row, so each cell is tried with its neighbour too.
            across = [
                f"{left}{dash}{right}"
                for left, right in pairwise(texts)
                if left and right
                for dash in ("", "-")
            ]
            last = [text[-3:] for text in witness.readings[first - 1 : first]]
            results = (
                self.search.written_result(text, len(self.line)) for text in [*texts, *across, *last] if text
            )
            found += [result for result in results if result][:1]
        return list(dict.fromkeys(found))

    def _unfinished(self, over: bool, has_result: bool) -> Iterator[str]:
        """The reasons to think that the game went on."""
        if self.constraints.pins.last_ply is not None:
            return
        left = [self._moves_left(n) for n in range(len(self.witnesses))]
        if any(left):
            witness = self.witnesses[int(np.argmax(left))]
            cell = self.next_cell[int(np.argmax(left))]
            yield (
                f"{self._source(witness.cells[cell])}: the game cannot be followed from {self._place(len(self.line) + 1)}, "
                f"and {max(left)} written move{'s are' if max(left) > 1 else ' is'} left over: check that move and those before it"
            )
        for n in self.arrangement.loose:
            yield f"{self.pages[n].source} does not follow the other pages: one may be missing, or it is of another game"
        if not (any(left) or self.arrangement.loose or over or has_result) and self._out_of_room():
            yield "the moves run to the end of the sheet with no result: a page may be missing"

    def _moves_left(self, n: int) -> int:
        """How many cells after a copy's last move look like more moves; a stray one further down does not."""
        witness, first = self.witnesses[n], self.next_cell[n]
        if (self.line.step[n, -READS:] == STOP).all() and not self.line.lattice.steps[n].breaks[first]:
            return 0
        struck = self.constraints.pins.not_moves
        likely = [
            one > 0.5 and cell not in struck
            for one, cell in zip(witness.well_formed[first:], witness.cells[first:], strict=True)
        ]
        return sum(likely) if any(likely[:2]) or sum(likely) > 2 else 0

    def _out_of_room(self) -> bool:
        last = [one.cells[cell] for one, cell, _ in self._held(len(self.line) - 1)]
        return any(
            is_full(self.pages[cell.page]) and cell.cell == len(self.pages[cell.page].log_probs) - 1
            for cell in last
        )

    def _other_warnings(self, written: Sequence[str], decided: str | None) -> Iterator[str]:
        if len(written) > 1:
            yield f"the copies give different results: {' and '.join(written)}"
        elif written and decided and decided != written[0]:
            yield f"the result is written as {written[0]}, but the last position makes it {decided}"
        for n in self.arrangement.blank:
            yield f"{self.pages[n].source} is blank"

    def _unplaced(self) -> Iterator[Unplaced]:
        used = {
            witness.cells[cell]
            for witness, cells in zip(self.witnesses, self.line.cell, strict=True)
            for cell in cells
            if cell >= 0
        }
        for n, page in enumerate(self.pages):
            for cell, text in enumerate(ink_of(page).readings):
                if text and CellRef(n, cell) not in used:
                    yield Unplaced(CellRef(n, cell), text)
