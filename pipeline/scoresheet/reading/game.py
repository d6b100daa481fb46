"""One game's pages to its moves and tags: the one path of `read`, `ingest` and the review page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoresheet.correction import Pins
from scoresheet.correction.arrangement import is_full
from scoresheet.errors import MoveError, NoMovesError
from scoresheet.games.protocol import Game
from scoresheet.games.record import CellRef, GameRecord
from scoresheet.reading.conclusion import Conclusion, Context
from scoresheet.reading.decisions import Decisions
from scoresheet.reading.page import PageReading
from scoresheet.reading.search import MoveSearch
from scoresheet.reading.tags import tag_game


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
        not_moves = frozenset(
            CellRef(self._ids.index(page), cell) for page, cell in decided.not_moves if page in self.pages
        )
        try:
            return self._moves.search(decided.moves, Pins(decided.unwritten, not_moves, decided.last_ply))
        except NoMovesError as error:
            for page in self.pages.values():
                if fault := (any(page.evidence.readings) and page.grid_fault) or page.picture_fault:
                    raise NoMovesError(f"no game can be read: {fault}", source=page.source) from error
            raise

    def search_leniently(self, decided: Decisions, earlier: Sequence[str]) -> tuple[GameRecord, Decisions]:
        """As `search`, and the decisions that were kept: a fix that no longer fits goes, with all later.

        `earlier` are the moves that the game had when the person decided.
        """
        lead_up: dict[int, str] = {}
        while True:
            try:
                return self.search(replace(decided, moves={**lead_up, **decided.moves})), decided
            except MoveError as error:
                if not decided.moves:
                    raise
                ply = min(error.ply or max(decided.moves), max(decided.moves))
                # The beam may have lost the line that the person saw, so that line is tried before giving up.
                seen = dict(enumerate(earlier[: ply - 1], 1))
                if len(seen) > len(lead_up):
                    lead_up = seen
                else:
                    failed = min(at for at in decided.moves if at >= ply)
                    decided, lead_up = decided.before(failed), {}

    def search_again(self, decided: Decisions, earlier: Sequence[str]) -> GameRecord:
        """As `search_leniently`, for when the pages have changed: the first fix that is lost is a doubt."""
        record, kept = self.search_leniently(decided, earlier)
        lost = min(decided.moves.keys() - kept.moves.keys(), default=None)
        if lost is None:
            return record
        note = f"the fix {self.game.label(lost)}={decided.moves[lost]} no longer fits"
        ply = min(lost, len(record.moves))
        moves = (replace(move, flagged=True, note=note) if move.ply == ply else move for move in record.moves)
        return replace(record, moves=tuple(moves))

    def conclude(self, searched: GameRecord, decided: Decisions, context: Context) -> Conclusion:
        """The game that was found, with its faults, completeness, tags, pairing and result."""
        faults = {
            id: f"{page.source}: {page.grid_fault}" for id, page in self.pages.items() if page.grid_fault
        }
        # A page that was lost may have held the end of the game.
        ended = decided.last_ply is not None or self.game.result([move.move for move in searched.moves])
        record = replace(
            searched,
            complete=searched.complete and bool(ended or not context.lost_pages),
            warnings=(*searched.warnings, *context.lost_pages, *faults.values()),
        )
        return replace(
            tag_game(record, self.pages, decided.tags, context),
            breaks=self._breaks(searched),
            faults=tuple(fault for id, fault in faults.items() if id not in context.accepted_faults),
        )

    def give_up(self, problem: str, decided: Decisions, context: Context) -> Conclusion:
        """A game without moves, which keeps its tags so that it can be found."""
        empty = GameRecord(self.game.name, self.game.languages[0], (), self.game.start_tags, complete=False)
        return replace(tag_game(empty, self.pages, decided.tags, context), problem=problem)

    def _breaks(self, record: GameRecord) -> tuple[int, ...]:
        last_plies = {cell.page: move.ply for move in record.moves for cell in move.cells}
        last_pages = {pages[-1] for pages in record.copies} & last_plies.keys()
        return tuple(
            sorted({last_plies[n] for n in last_pages if is_full(self.pages[self._ids[n]].evidence)})
        )
