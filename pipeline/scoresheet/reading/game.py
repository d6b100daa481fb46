"""One game's pages to its moves and tags: the one path of `read`, `ingest` and the review page."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from scoresheet.correction import Pins, same_ink
from scoresheet.correction.arrangement import is_full
from scoresheet.errors import NoMovesError
from scoresheet.games.protocol import Game
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.clocks import with_clocks
from scoresheet.reading.conclusion import Conclusion, Context
from scoresheet.reading.decisions import Decisions
from scoresheet.reading.page import PageReading
from scoresheet.reading.results import outcome
from scoresheet.reading.search import MoveSearch
from scoresheet.reading.tags import tag_game

_GUESSED_PLIES = 8


class GameReading:
    """A game's pages, by id and in any order, ready to be searched again and again as a person decides.

    `search` finds the moves, and `conclude` adds all that follows from them.
    """

    def __init__(self, game: Game, pages: Mapping[int, PageReading], language: str | None = None) -> None:
        self.game, self.pages, self.language = game, pages, language
        self._ids = tuple(pages)
        """In the order of a record's page indexes."""
        self._moves = MoveSearch(game, list(pages.values()), language)

    def search(self, decided: Decisions) -> GameRecord:
        """The best game under the decisions. Raises MoveError, NoMovesError and DifferentGamesError."""
        not_moves = frozenset(CellRef(self._ids.index(page), cell) for page, cell in decided.not_moves)
        cells = frozenset((ply, CellRef(self._ids.index(page), cell)) for ply, page, cell in decided.cells)
        pages = list(self.pages.values())
        try:
            record = self._moves.search(
                decided.moves, Pins(decided.unwritten, not_moves, decided.last_ply, cells)
            )
        except NoMovesError as error:
            for page in pages:
                if fault := (any(page.evidence.readings) and page.grid_fault) or page.picture_fault:
                    raise NoMovesError(f"no game can be read: {fault}", source=page.source) from error
            raise
        # From a bad picture, a few opening moves can come from the prior alone.
        is_guessed = not record.complete and all(move.flagged for move in record.moves)
        if is_guessed and len(record.moves) <= _GUESSED_PLIES and all(one.picture_fault for one in pages):
            raise NoMovesError(f"no game can be read: {pages[0].picture_fault}", source=pages[0].source)
        return record

    def conclude(self, searched: GameRecord, decided: Decisions, context: Context) -> Conclusion:
        """The game that was found, with its faults, completeness, tags, pairing and result."""
        faults = {id: f"{page.source}: {page.fault}" for id, page in self.pages.items() if page.fault}
        # A page that was lost may have held the end of the game.
        ended = decided.last_ply is not None or self.game.result([move.move for move in searched.moves])
        record = replace(
            searched,
            complete=searched.complete and bool(ended or not context.lost_pages),
            warnings=(*searched.warnings, *context.lost_pages, *context.lost_originals, *faults.values()),
        )
        # A live board's clock times are better than written ones.
        if not any(page.record.moves for page in context.typed):
            record = with_clocks(record, list(self.pages.values()))
        tagged = tag_game(record, self.pages, decided.tags, context)
        has_result = tagged.results or outcome(tagged.record.tags.get("Result", ""))
        return replace(
            tagged,
            open_ended=not (ended or has_result or self._copies_end_together(searched)),
            breaks=self._breaks(searched),
            faults=tuple(fault for id, fault in faults.items() if id not in context.accepted_faults),
        )

    def give_up(self, problem: str, decided: Decisions, context: Context) -> Conclusion:
        """A game without moves, which keeps its tags so that it can be found."""
        empty = GameRecord(self.game.name, self.game.languages[0], (), self.game.start_tags, complete=False)
        return replace(tag_game(empty, self.pages, decided.tags, context), problem=problem)

    def _copies_end_together(self, record: GameRecord) -> bool:
        """Whether both players wrote the last move. A carbon or a second scan is no second witness."""
        pages = [self.pages[self._ids[cell.page]] for move in record.moves[-1:] for cell in move.cells]
        return any(not same_ink(one.evidence, other.evidence) for one, other in combinations(pages, 2))

    def _breaks(self, record: GameRecord) -> tuple[int, ...]:
        last_plies = {cell.page: move.ply for move in record.moves for cell in move.cells}
        last_pages = {pages[-1] for pages in record.copies} & last_plies.keys()
        return tuple(
            sorted({last_plies[n] for n in last_pages if is_full(self.pages[self._ids[n]].evidence)})
        )
