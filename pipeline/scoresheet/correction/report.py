"""Write up the best game: its moves and doubts, what was left over, and what a person should look at."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scoresheet.correction import confidence
from scoresheet.correction.arrangement import Arrangement
from scoresheet.correction.best_path import (
    BestPath,
    MovePosterior,
    move_posteriors,
    own_share,
    share_going_on,
)
from scoresheet.correction.copy_model import CopyModel
from scoresheet.correction.departures import Departures
from scoresheet.correction.earlier import EarlierReadings
from scoresheet.correction.ending import STRAY_CELLS, Ending
from scoresheet.correction.posteriors import posteriors_of
from scoresheet.evidence import Evidence
from scoresheet.games.record import Alternative, CellRef, GameRecord, Move, Unplaced, without_dialect

MOST_ALTERNATIVES = 4
SHEET_IS_FULL = "the moves run to the end of the sheet: a page may be missing"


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

    def __init__(
        self, path: BestPath, arrangement: Arrangement, pages: Sequence[Evidence], earlier: EarlierReadings
    ) -> None:
        self.path, self.arrangement, self.pages, self.earlier = path, arrangement, pages, earlier
        self.search, self.constraints = path.lattice.search, path.lattice.constraints
        self.models = [steps.model for steps in path.lattice.steps]
        self.departures, self.ending = Departures(path), Ending(path)
        self.doubts = self.departures.doubts(stops_at_hidden=self.ending.hidden_cell() is not None)
        self.going_on = share_going_on(path)

    def record(self) -> GameRecord:
        posteriors = move_posteriors(self.path)
        rivals = [[move for move, _ in posterior.rivals] for posterior in posteriors]
        names = self.search.names(self.path.move.tolist(), rivals)
        tags = dict(self.search.tags([played for played, *_ in names]))
        written = self.ending.results()
        over = "Result" in tags
        unfinished = list(self._unfinished(over, bool(written)))
        if not unfinished:  # or else the end is asked about anyway
            posteriors[-1] = replace(posteriors[-1], gap=max(posteriors[-1].gap, self.going_on))
        each = zip(names, posteriors, confidence.confidences(self.path, posteriors).tolist(), strict=True)
        moves = [self._move(n, *one) for n, one in enumerate(each)]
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

    def _move(self, n: int, names: Sequence[str], posterior: MovePosterior, sure: float) -> Move:
        held = self.departures.held(n)
        move = Move(
            ply=n + 1,
            move=names[0],
            confidence=sure,
            draw_offer=any(self.search.offers_draw(one.readings[cell]) for one, cell in held),
            cells=tuple(dict.fromkeys(one.cells[cell] for one, cell in held)),
        )
        if move.ply in self.constraints.fixes:
            return replace(move, confidence=1.0)
        is_answered = bool(self.constraints.fixes)
        sure = min(sure, self.earlier.ceiling(move, is_answered, lambda: self._by_ink(n)))
        flagged = sure < confidence.FLAG_BELOW or n in self.doubts
        return replace(
            move,
            confidence=round(sure, 4),
            flagged=flagged,
            alternatives=_alternatives(names, posterior, sure),
            note=self.doubts.get(n) or self._note(n, posterior.gap) or ("in doubt" if flagged else ""),
        )

    def _by_ink(self, n: int) -> float:
        return 0.0 if self.departures.overruled(n) else own_share(self.path, n)

    def _note(self, n: int, gap: float) -> str:
        """What sets a ply apart from the sheet."""
        held, differing = self.departures.held(n), self.departures.overruled(n)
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
            held, differing = self.departures.held(n), self.departures.overruled(n)
            if 0 < len(differing) < len(held) and move.flagged:
                said = ", ".join(
                    f"{self._source(one.cells[cell])} has {one.readings[cell]}" for one, cell in held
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

    def _unfinished(self, over: bool, has_result: bool) -> Iterator[str]:
        """The reasons to think that the game went on, or that part of it was not seen."""
        if hidden := self.departures.first_hidden():
            yield self._hidden(*hidden[1:])
        elif stop := None if over else self.ending.hidden_cell():
            yield self._hidden(*stop)
        if self.constraints.pins.last_ply is not None:
            return
        reasons = [*self._left_over(over)]
        reasons += (
            f"{self.pages[n].source} does not follow the other pages: one may be missing"
            for n in self.arrangement.loose
        )
        yield from reasons or (() if over or hidden else self._open_end(has_result))

    def _left_over(self, over: bool) -> Iterator[str]:
        left = [self.ending.moves_left(n) for n in range(len(self.models))]
        if max(left) > STRAY_CELLS * over:
            n = int(np.argmax(left))
            source = self._source(self.models[n].cells[self.ending.next_cell[n]])
            count = f"{left[n]} written moves are" if left[n] > 1 else "1 written move is"
            yield (
                f"{source}: the game cannot be followed from {self._place(len(self.path) + 1)}, "
                f"and {count} left over: check that move and those before it"
            )

    def _open_end(self, has_result: bool) -> Iterator[str]:
        """Why a game that has used all its legible cells may still go on."""
        if after := self.ending.unexplained_cell():
            model, cell = after
            if not model.copy.hidden[cell] and not self.ending.is_followed_by_result():
                yield (
                    f"{self._source(model.cells[cell])}: something is written at "
                    f"{self._place(len(self.path) + 1)}, after the last move: check whether it is a move"
                )
        elif self.going_on > 0.5:
            yield f"the game probably goes on at {self._place(len(self.path) + 1)}, which cannot be read"
        elif not has_result and self.ending.is_out_of_room():
            yield SHEET_IS_FULL

    def _hidden(self, model: CopyModel, cell: int) -> str:
        place = model.cells[cell]
        row = (self.pages[place.page].first_number or 1) + place.cell // 2
        return (
            f"{self._source(place)}: the sheet is covered, in glare or outside the picture at row {row}: "
            "take the photo again, or give the moves that are hidden"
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
            model.cells[cell]
            for model, cells in zip(self.models, self.path.cell, strict=True)
            for cell in cells
            if cell >= 0
        }
        for n, page in enumerate(self.pages):
            for cell, text in enumerate(posteriors_of(page).readings):
                if text and CellRef(n, cell) not in used:
                    yield Unplaced(CellRef(n, cell), text)
