"""A game's moves from its pages, with as much work as its writing needs.

    first look -> clear? -> second look -> clear? -> learn the hand, search again (up to ROUNDS times)

The result is a function of the pages and the answers alone, whatever was searched before.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scoresheet.correction import NO_PINS, Correction, Pins
from scoresheet.errors import NoMovesError
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord
from scoresheet.reading.page import PageReading
from scoresheet.reading.rereading import Rereading, look_again
from scoresheet.recognition.reader import Reader, Readers

ROUNDS = 2
CLEAR_SHARE = 0.04
"""A complete game with no larger share of its moves in doubt is not read again."""
KNOWN_ABOVE = 0.8
"""The confidence from which a move's cell is learnt from."""

progress = logging.getLogger("scoresheet.progress")


@dataclass(frozen=True, eq=False)
class Round:
    """One reading of the pages, and the game found in it. That is None if nothing reads as a game."""

    correction: Correction
    record: GameRecord | None
    rereading: Rereading | None = None

    @property
    def is_clear(self) -> bool:
        if self.record is None or not self.record.complete:
            return False
        return sum(move.flagged for move in self.record.moves) <= CLEAR_SHARE * len(self.record.moves)


class MoveSearch:
    """One game's pages, ready to be searched again and again as a person settles doubts."""

    def __init__(
        self, game: Game, pages: Sequence[PageReading], language: str | None = None, readers: Readers = Reader
    ) -> None:
        self._game, self._pages, self._language, self._readers = game, pages, language, readers

    def search(self, fixes: Mapping[int, str] | None = None, pins: Pins = NO_PINS) -> GameRecord:
        """The best game with these plies fixed. Raises MoveError, NoMovesError and DifferentGamesError."""
        last = self._unaided
        if not fixes and pins == NO_PINS and last.record:
            return last.record
        return last.correction.search(fixes, pins)

    @cached_property
    def _unaided(self) -> Round:
        *_, last = self.rounds()
        return last

    def rounds(self) -> Iterator[Round]:
        """Each reading that is made with no person's help, from the first look on."""
        evidence, pictures = [page.evidence for page in self._pages], [page.picture for page in self._pages]
        yield (now := _searched(Correction(self._game, evidence, self._language)))
        if now.is_clear or not any(pictures):
            return
        progress.info("Looking again at the hard writing")
        yield (
            now := self._read(look_again(self._game, evidence, pictures, self._readers(self._game.reader)))
        )
        for number in range(1, ROUNDS + 1):
            if now.is_clear or now.record is None:
                return
            progress.info("Learning the hand, round %d of %d", number, ROUNDS)
            yield (now := self._read(_learnt(now, now.record)))

    def _read(self, rereading: Rereading) -> Round:
        return _searched(Correction(self._game, rereading.pages, self._language), rereading)


def _searched(correction: Correction, rereading: Rereading | None = None) -> Round:
    try:
        return Round(correction, correction.search(), rereading)
    except NoMovesError:
        return Round(correction, None, rereading)


def _learnt(before: Round, record: GameRecord) -> Rereading:
    """`record` is the game that the round's correction found last."""
    assert before.rereading is not None
    known = [move.ply for move in record.moves if move.confidence >= KNOWN_ABOVE]
    return before.rereading.adapted(record.copies, before.correction.transcripts(known))
