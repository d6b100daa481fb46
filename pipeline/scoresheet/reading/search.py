"""A game's moves from its pages. Those that leave it unclear get a second look, once."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scoresheet.correction import NO_PINS, Correction, Pins, move_chances
from scoresheet.correction.effort import BRIEF_SEARCH, FULL_SEARCH, Effort
from scoresheet.errors import NoMovesError
from scoresheet.evidence import Evidence
from scoresheet.games.protocol import Game
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.page import PageReading
from scoresheet.recognition.reader import Reader, Readers
from scoresheet.recognition.second_look import look_again

CLEAR_SHARE = 0.03
"""A game with no larger share of its moves in doubt, beyond a few, is not read again."""
FEW_DOUBTS = 2
"""Slips of the pen leave so many, however well a sheet is read."""

progress = logging.getLogger("scoresheet.progress")


@dataclass(frozen=True, eq=False)
class Attempt:
    """One reading of the pages, and the game found in it. That is None if nothing reads as a game."""

    correction: Correction
    record: GameRecord | None


class MoveSearch:
    """One game's pages, ready to be searched again and again as a person settles doubts."""

    def __init__(
        self, game: Game, pages: Sequence[PageReading], language: str | None = None, readers: Readers = Reader
    ) -> None:
        self._game, self._pages, self._language, self._readers = game, pages, language, readers

    def search(self, fixes: Mapping[int, str] | None = None, pins: Pins = NO_PINS) -> GameRecord:
        """The best game with these plies fixed. Raises MoveError, NoMovesError and DifferentGamesError."""
        last, earlier = self._unaided
        if not fixes and pins == NO_PINS and last.record:
            return last.record
        return last.correction.search(fixes, pins, earlier)

    def attempts(self) -> Iterator[Attempt]:
        """With no person's help: the first look, and the second if it is needed."""
        has_pictures = any(page.picture for page in self._pages)
        evidence = [page.evidence for page in self._pages]
        yield (first := self._attempt(evidence, BRIEF_SEARCH if has_pictures else FULL_SEARCH))
        if has_pictures and self._doubtful_share(first.record) > CLEAR_SHARE:
            progress.info("Looking again at the hard writing")
            yield self._attempt(list(map(self._looked_again, self._pages)), FULL_SEARCH, first.record)

    @cached_property
    def _unaided(self) -> tuple[Attempt, list[GameRecord]]:
        """The last attempt, and the games of all."""
        attempts = list(self.attempts())
        return attempts[-1], [one.record for one in attempts if one.record]

    def _attempt(
        self, pages: Sequence[Evidence], effort: Effort, before: GameRecord | None = None
    ) -> Attempt:
        correction = Correction(self._game, pages, self._language, effort)
        try:
            return Attempt(correction, correction.search(earlier=[before] if before else []))
        except NoMovesError:
            return Attempt(correction, None)

    def _looked_again(self, page: PageReading) -> Evidence:
        if page.picture is None or not page.evidence.written_cells:
            return page.evidence
        reader, legibility = self._readers(self._game.reader), move_chances(self._game, page.evidence)
        return look_again(page.evidence, page.picture, reader, legibility)

    def _doubtful_share(self, record: GameRecord | None) -> float:
        """Of the moves, and the cells left over where the game breaks off. No reading mends hidden rows."""
        if record is None:
            return 1.0

        def is_before_hidden(cell: CellRef) -> bool:
            return all(cell.cell < hidden for hidden in self._pages[cell.page].evidence.hidden)

        moves = [move for move in record.moves if not move.cells or any(map(is_before_hidden, move.cells))]
        left = sum(is_before_hidden(one.cell) for one in record.unplaced) / len(record.copies)
        left *= not record.complete
        return (sum(move.flagged for move in moves) + left - FEW_DOUBTS) / max(len(moves) + left, 1)
