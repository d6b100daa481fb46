"""A game's moves from its pages, with as much work as its writing needs.

    first look -> clear? -> second look -> clear? -> learn the hand and search again, up to ROUNDS times
    an answer that corrects the game -> still hard? -> learn from it and search again, up to LESSONS times

What is learnt follows from the pages and the answers alone, in whatever order those were given.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from scoresheet.correction import NO_PINS, Correction, Pins, Transcript
from scoresheet.correction.effort import BRIEF_SEARCH, FULL_SEARCH, Effort
from scoresheet.correction.pins import Constraints
from scoresheet.errors import MoveError, NoMovesError
from scoresheet.games.protocol import Game
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.checked import CheckedPages, examples_for
from scoresheet.reading.page import PageReading
from scoresheet.reading.rereading import Rereading, look_again
from scoresheet.recognition.reader import Reader, Readers

ROUNDS, LESSONS = 2, 3
CLEAR_SHARE = 0.03
"""A game with no larger share of its moves in doubt, beyond a few, is not read again."""
FEW_DOUBTS = 2
"""Slips of the pen leave so many, however well a sheet is read."""
HARD_SHARE = 0.1
"""With more than this share in doubt after an answer, it is worth the seconds that it takes to learn."""
KNOWN_ABOVE = 0.8
"""The confidence from which a move's cell is learnt from."""

progress = logging.getLogger("scoresheet.progress")


@dataclass(frozen=True, eq=False)
class Round:
    """One reading of the pages, and the game found in it. That is None if nothing reads as a game."""

    correction: Correction
    record: GameRecord | None
    rereading: Rereading | None = None


class MoveSearch:
    """One game's pages, ready to be searched again and again as a person settles doubts."""

    def __init__(
        self,
        game: Game,
        pages: Sequence[PageReading],
        language: str | None = None,
        readers: Readers = Reader,
        checked: CheckedPages = tuple,
    ) -> None:
        self._game, self._pages, self._language, self._readers = game, pages, language, readers
        self._checked = checked
        self._corrected: list[tuple[Constraints, Round]] = []
        """The round after each answer that corrected a hard game, kept for the next search."""

    def search(self, fixes: Mapping[int, str] | None = None, pins: Pins = NO_PINS) -> GameRecord:
        """The best game with these plies fixed. Raises MoveError, NoMovesError and DifferentGamesError."""
        last, earlier = self._unaided
        if not fixes and pins == NO_PINS and last.record:
            return last.record
        return self._taught(Constraints(fixes or {}, pins)).correction.search(fixes, pins, earlier)

    def rounds(self) -> Iterator[Round]:
        """Each reading that is made with no person's help, from the first look on."""
        evidence, pictures = [page.evidence for page in self._pages], [page.picture for page in self._pages]
        effort = BRIEF_SEARCH if any(pictures) else FULL_SEARCH
        yield (now := _searched(Correction(self._game, evidence, self._language, effort), ()))
        earlier: list[GameRecord] = []
        for number in range(ROUNDS + 1 if any(pictures) else 0):
            if self._doubtful_share(now) <= CLEAR_SHARE or (number and now.record is None):
                return
            if (
                number > 1
                and self._doubtful_share(now) <= HARD_SHARE
                and _moves(now.record) == _moves(earlier[-1])
            ):
                return  # learning has changed no move, so there is nothing new to learn from
            earlier += filter(None, [now.record])
            if number:
                progress.info("Learning the hand, round %d of %d", number, ROUNDS)
                rereading = _learnt(self._primed(now) if number == 1 else now)
            else:
                progress.info("Looking again at the hard writing")
                rereading = look_again(self._game, evidence, pictures, self._readers(self._game.reader))
            effort = BRIEF_SEARCH if number < ROUNDS else FULL_SEARCH
            yield (
                now := replace(_searched(self._correction(rereading, effort), earlier), rereading=rereading)
            )

    @cached_property
    def _unaided(self) -> tuple[Round, list[GameRecord]]:
        """The last round, and the games of all."""
        records: list[GameRecord] = []
        for last in self.rounds():
            records += filter(None, [last.record])
        return last, records

    def _primed(self, now: Round) -> Round:
        assert now.rereading and now.record
        if not (checked := self._checked()):
            return now
        examples = partial(examples_for, checked=checked, reader=self._readers(self._game.reader))
        return replace(now, rereading=now.rereading.primed(now.record.copies, _known(now), examples))

    def _taught(self, settled: Constraints) -> Round:
        """The reading after learning from the first answers that correct it, in the order of play."""
        (now, earlier), corrected = self._unaided, list[tuple[Constraints, Round]]()
        for ply, move in sorted(settled.fixes.items()):
            if now.rereading is None or self._doubtful_share(now) <= HARD_SHARE or len(corrected) == LESSONS:
                break
            if now.record and move in (one.move for one in now.record.moves[ply - 1 : ply]):
                continue
            known = settled.until(ply)
            kept = (one for constraints, one in self._corrected if constraints == known)
            now = next(kept, None) or self._lesson(now, known, earlier)
            corrected.append((known, now))
        self._corrected = corrected
        return now

    def _lesson(self, before: Round, known: Constraints, earlier: Sequence[GameRecord]) -> Round:
        now = replace(before, record=before.correction.search(known.fixes, known.pins, earlier))
        if self._doubtful_share(now) <= HARD_SHARE:
            return now
        progress.info("Learning the hand from the answers")
        correction = self._correction(rereading := _learnt(now), FULL_SEARCH)
        try:
            return Round(correction, correction.search(known.fixes, known.pins, earlier), rereading)
        except MoveError:  # the new search has lost the line that the person saw
            return now

    def _doubtful_share(self, now: Round) -> float:
        """Of the moves, and the cells left over where the game breaks off. No reading mends hidden rows."""
        if now.record is None:
            return 1.0

        def is_before_hidden(cell: CellRef) -> bool:
            return all(cell.cell < hidden for hidden in self._pages[cell.page].evidence.hidden)

        moves = [
            move for move in now.record.moves if not move.cells or any(map(is_before_hidden, move.cells))
        ]
        left = sum(is_before_hidden(one.cell) for one in now.record.unplaced) / len(now.record.copies)
        left *= not now.record.complete
        return (sum(move.flagged for move in moves) + left - FEW_DOUBTS) / max(len(moves) + left, 1)

    def _correction(self, rereading: Rereading, effort: Effort) -> Correction:
        return Correction(self._game, rereading.pages, self._language, effort)


def _searched(correction: Correction, earlier: Sequence[GameRecord]) -> Round:
    try:
        return Round(correction, correction.search(earlier=earlier))
    except NoMovesError:
        return Round(correction, None)


def _moves(record: GameRecord | None) -> list[str]:
    return [move.move for move in record.moves] if record else []


def _known(now: Round) -> list[Transcript]:
    """The round's game must be the one that its correction found last."""
    assert now.record
    return now.correction.transcripts(
        [move.ply for move in now.record.moves if move.confidence >= KNOWN_ABOVE]
    )


def _learnt(before: Round) -> Rereading:
    assert before.rereading and before.record
    return before.rereading.adapted(before.record.copies, _known(before))
