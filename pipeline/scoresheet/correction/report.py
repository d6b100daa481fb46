"""Write up the best game: its moves and doubts, what was left over, and what a person should look at."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from scoresheet.correction import confidence
from scoresheet.correction.arrangement import Arrangement
from scoresheet.correction.best_path import BestPath, MovePosterior, move_posteriors
from scoresheet.correction.copy_model import STOP, CopyModel
from scoresheet.correction.posteriors import posteriors_of
from scoresheet.evidence import Evidence
from scoresheet.games.record import Alternative, CellRef, GameRecord, Move, Unplaced, without_dialect

MOST_ALTERNATIVES = 4
CLEAR = np.log(0.5)
"""A cell is clear if one well-formed reading has at least this log chance."""
DIFFERS = np.log(0.01)
"""A clear cell names another move if it spells this one with less than this log chance."""
STRAY_CELLS = 2
"""So many cells may read as moves well after the last, or after a game that is over: signatures often do."""
RESULT_CELLS = 12
"""How far after the last move a result is looked for."""


def _alternatives(names: Sequence[str], posterior: MovePosterior, sure: float) -> tuple[Alternative, ...]:
    """The rivals that are legal in the game's own position, sharing what calibration leaves."""
    scale = min((1 - sure) / max(1 - posterior.share, 1e-9), 1.0)
    rivals: dict[str, float] = {}
    for name, (_, share) in zip(names[1:], posterior.rivals, strict=True):
        if name and name != names[0]:
            rivals.setdefault(name, round(share * scale, 4))
    return tuple(Alternative(*rival) for rival in rivals.items())[:MOST_ALTERNATIVES]


class Report:
    """Turns a best path into a record."""

    def __init__(self, path: BestPath, arrangement: Arrangement, pages: Sequence[Evidence]) -> None:
        self.path, self.arrangement, self.pages = path, arrangement, pages
        self.search, self.constraints = path.lattice.search, path.lattice.constraints
        self.models = [steps.model for steps in path.lattice.steps]
        self.fit = path.fit()
        self.next_cell = [int(cells.max(initial=-1)) + 1 for cells in path.cell]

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
            language=without_dialect(self.models[0].language),
            moves=tuple(moves),
            tags=tags,
            complete=not unfinished,
            warnings=tuple(warnings),
            unplaced=tuple(self._unplaced()),
            sources=tuple(page.source for page in self.pages),
            copies=tuple(tuple(part.number for part in one.copy.parts) for one in self.models),
        )

    def _moves(self) -> list[Move]:
        path = self.path
        posteriors = move_posteriors(path)
        names = self.search.names(
            path.move.tolist(), [[move for move, _ in posterior.rivals] for posterior in posteriors]
        )
        each = zip(names, posteriors, confidence.confidences(path, posteriors).tolist(), strict=True)
        return [self._move(n, *one) for n, one in enumerate(each)]

    def _move(self, n: int, names: Sequence[str], posterior: MovePosterior, sure: float) -> Move:
        held = self._held(n)
        move = Move(
            ply=n + 1,
            move=names[0],
            draw_offer=any(self.search.offers_draw(one.readings[cell]) for one, cell, _ in held),
            cells=tuple(dict.fromkeys(one.cells[cell] for one, cell, _ in held)),
        )
        if move.ply in self.constraints.fixes:
            return move
        flagged = sure < confidence.FLAG_BELOW or not self.path.read[:, n].any()
        return replace(
            move,
            confidence=round(sure, 4),
            flagged=flagged,
            alternatives=_alternatives(names, posterior, sure),
            note=self._note(n, posterior.gap) or ("in doubt" if flagged else ""),
        )

    def _held(self, n: int) -> list[tuple[CopyModel, int, float]]:
        """The cells that hold a ply, and how well each spells it."""
        each = zip(self.models, self.path.cell[:, n].tolist(), self.fit[:, n].tolist(), strict=True)
        return [(model, cell, fit) for model, cell, fit in each if cell >= 0]

    def _differing(self, n: int) -> list[tuple[CopyModel, int]]:
        return [
            (one, cell) for one, cell, fit in self._held(n) if one.best_fit[cell] > CLEAR and fit < DIFFERS
        ]

    def _note(self, n: int, gap: float) -> str:
        """What sets a ply apart from the sheet."""
        held, differing = self._held(n), self._differing(n)
        if not held:
            return "not on the sheet: filled in from later play"
        if differing:
            texts = " and ".join(dict.fromkeys(one.readings[cell] for one, cell in differing))
            return f"reads as {texts}" if len(differing) == len(held) else f"one copy reads {texts}"
        if not self.path.read[:, n].any():
            return "illegible: filled in from the play around it"
        if gap > 1 - confidence.FLAG_BELOW:
            return f"a move may be missing {'after' if n + 1 == len(self.path) else 'before'} this one"
        return ""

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
        ply += self.search.plies_before
        return f"move {(ply + 1) // 2} ({'left' if ply % 2 else 'right'} column)"

    def _source(self, cell: CellRef) -> str:
        return self.pages[cell.page].source

    def _written_results(self) -> list[str]:
        found: list[str] = []
        for n in range(len(self.models)):
            found += islice(filter(None, (self._result(text, n) for text in self._last_words(n) if text)), 1)
        return list(dict.fromkeys(found))

    def _last_words(self, n: int) -> Iterator[str]:
        """The texts that may state a copy's result, which is often written across a row or after a move."""
        readings, first = self.models[n].readings, self.next_cell[n]
        texts = readings[first : first + RESULT_CELLS]
        rows = zip(texts[first % 2 :: 2], texts[first % 2 + 1 :: 2], strict=False)
        pairs = [(left, right) for left, right in rows if left and right]
        yield from (left + right for left, right in pairs)  # "resigns" alone would not say who did
        yield from texts
        yield from (f"{left}-{right}" for left, right in pairs)
        if first:
            yield readings[first - 1][-3:]

    def _result(self, text: str, n: int) -> str | None:
        """Words such as "resigns" name no side, so they count only where the copy was followed to them."""
        plies = len(self.path)
        result = self.search.written_result(text, plies)
        followed = self.path.cell[n, -1] >= 0 and self._moves_left(n) < 2
        return result if followed or result == self.search.written_result(text, plies + 1) else None

    def _unfinished(self, over: bool, has_result: bool) -> Iterator[str]:
        """The reasons to think that the game went on."""
        if self.constraints.pins.last_ply is not None:
            return
        left = [self._moves_left(n) for n in range(len(self.models))]
        if over and max(left) <= STRAY_CELLS:
            left = [0]
        if any(left):
            n = int(np.argmax(left))
            source = self._source(self.models[n].cells[self.next_cell[n]])
            count = f"{left[n]} written moves are" if left[n] > 1 else "1 written move is"
            yield (
                f"{source}: the game cannot be followed from {self._place(len(self.path) + 1)}, "
                f"and {count} left over: check that move and those before it"
            )
        for n in self.arrangement.loose:
            yield f"{self.pages[n].source} does not follow the other pages: one may be missing"
        if not (any(left) or self.arrangement.loose or over or has_result) and self._out_of_room():
            yield "the moves run to the end of the sheet with no result: a page may be missing"

    def _moves_left(self, n: int) -> int:
        """How many cells after a copy's last move look like more moves, or like a run of dashes for them."""
        model, first = self.models[n], self.next_cell[n]
        if self.path.step[n, -1] == STOP and not self.path.lattice.steps[n].breaks[first]:
            return 0
        kept = [cell not in self.constraints.pins.not_moves for cell in model.cells[first:]]
        likely, written = (model.well_formed[first:] > 0.5)[kept], (model.empty[first:] < 0.5)[kept]
        if (run := int(written.cumprod().sum())) > 2 * STRAY_CELLS:
            return max(run, int(likely.sum()))
        return int(likely.sum()) if likely[:2].any() or likely.sum() > STRAY_CELLS else 0

    def _out_of_room(self) -> bool:
        held = self._held(len(self.path) - 1)
        return any(one.copy.out_of_room and cell == len(one.cells) - 1 for one, cell, _ in held)

    def _other_warnings(self, written: Sequence[str], decided: str | None) -> Iterator[str]:
        if len(written) > 1:
            yield f"the copies give different results: {' and '.join(written)}"
        elif written and decided and decided != written[0]:
            yield f"the result is written as {written[0]}, but the last position makes it {decided}"
        for n in self.arrangement.blank:
            yield f"{self.pages[n].source} is blank"

    def _unplaced(self) -> Iterator[Unplaced]:
        used = {
            model.cells[cell]
            for model, cells in zip(self.models, self.path.cell, strict=True)
            for cell in cells
            if cell >= 0
        }
        for n, page in enumerate(self.pages):
            for cell, text in enumerate(posteriors_of(page).readings):
                if text and CellRef(n, cell) not in used:
                    yield Unplaced(CellRef(n, cell), text)
