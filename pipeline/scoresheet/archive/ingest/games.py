"""A game's pages and decisions to its record: the task that a worker, or the review page, runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from scoresheet.archive.store import edits
from scoresheet.archive.store.boards import pairings_for
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.decisions import Decisions, search_decided
from scoresheet.archive.store.pages import StoredPage, find_pages
from scoresheet.archive.store.records import Settled, load_record
from scoresheet.correction import Correction
from scoresheet.errors import ScoresheetError
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord
from scoresheet.pairings import Pairing, match_pairing
from scoresheet.reading.images import PageReading, tag_record
from scoresheet.reading.results import FINAL_POSITION, dispute, outcome

_SPARE_CELLS = 2
"""A page counts as full with one row left, as a player may start the next page early."""


@dataclass(frozen=True)
class GameTask:
    """One revision of a game, with all that settling it needs from the database."""

    game: int
    revision: int
    kind: str
    pages: Sequence[StoredPage]
    """Those that have been read."""
    decided: Decisions
    earlier: Sequence[str]
    """The moves that it had before."""
    pairings: Mapping[int, Pairing]
    problem: str = ""
    """Why it cannot be settled."""
    sheets: Sequence[bytes] = ()

    @property
    def page_ids(self) -> tuple[int, ...]:
        """In the order of the record's page indexes."""
        return tuple(page.id for page in self.pages)

    @property
    def language(self) -> str | None:
        """The first that any page was ingested with, if this game has it."""
        given = (page.options.language for page in self.pages)
        return next((code for code in given if code in get_game(self.kind).languages), None)


def game_task(archive: Archive, game: int) -> GameTask:
    """Without the sheets, which the caller may already hold."""
    with archive.transaction(writing=False):
        ((revision, kind),) = archive.rows("SELECT revision, kind FROM games WHERE id = ?", game)
        pages = find_pages(archive, "game = ?", game)
        read = [page for page in pages if page.state == "read"]
        decided = Decisions.from_stored(edits.decisions(archive, game))
        before = load_record(archive, game)
        earlier = [move.move for move in before.record.moves] if before else []
        # A coded sheet may be from another round than its batch.
        tags = {} if any(page.code for page in read) else _given_tags(read)
        pairings = pairings_for(archive, kind, {**tags, **decided.tags})
        problem = "" if read else "; ".join(page.problem for page in pages) or "has no pages"
    return GameTask(game, revision, kind, read, decided, earlier, pairings, problem)


def settle(task: GameTask) -> Settled:
    """Whatever goes wrong with the game is a result, not an error: it must not stop the other games."""
    try:
        sheets = [PageReading.from_bytes(sheet) for sheet in task.sheets]
        return settle_with(task, sheets, lambda: correction_of(task, sheets))
    except Exception as error:
        return failed(task, f"could not be read ({type(error).__name__}: {error})")


def settle_with(
    task: GameTask, sheets: Sequence[PageReading], correction: Callable[[], Correction]
) -> Settled:
    """As `settle`, for a caller that keeps the sheets and the search."""
    if task.problem:
        return failed(task, task.problem)
    try:
        record, kept = search_decided(correction(), task.page_ids, task.decided, task.earlier)
    except ScoresheetError as error:
        return failed(task, str(error), sheets)
    return conclude(task, sheets, _with_lost_fix(record, task.decided, kept))


def correction_of(task: GameTask, sheets: Sequence[PageReading]) -> Correction:
    """The search over these sheets, which can be run again and again."""
    return Correction(get_game(task.kind), [sheet.evidence for sheet in sheets], language=task.language)


def failed(task: GameTask, problem: str, sheets: Sequence[PageReading] = ()) -> Settled:
    """A game without moves, which keeps its tags so that it can be found."""
    empty = GameRecord(task.kind, get_game(task.kind).languages[0], (), complete=False)
    return replace(conclude(task, sheets, empty), problem=problem)


def conclude(task: GameTask, sheets: Sequence[PageReading], searched: GameRecord) -> Settled:
    """Add the tags: a person's come first, then the pairing's, the code's, the batch's and the header's."""
    coded = {name for sheet in sheets if sheet.identity for name in sheet.identity.tags}
    given = {name: value for name, value in _given_tags(task.pages).items() if name not in coded}
    record = tag_record(searched, sheets, tags={**given, **task.decided.tags})
    pairing = match_pairing(list(task.pairings.values()), record.tags, record.tag_guesses)
    results = _results(searched, sheets, pairing)
    # The witnesses come in the order of their weight.
    result = {"Result": next(iter(results.values()))} if results else {}
    tags = {**record.tags, **(pairing.tags if pairing else {}), **result, **task.decided.tags}
    return Settled(
        replace(record, tags=tags),
        task.page_ids,
        results,
        dispute="" if "Result" in task.decided.tags else dispute(results),
        pairing=next((id for id, other in task.pairings.items() if other is pairing), None),
        breaks=_breaks(searched, sheets),
    )


def _given_tags(pages: Sequence[StoredPage]) -> dict[str, str]:
    """The first batch's tags stand: a late copy may come in the next round's stack."""
    return {name: value for page in reversed(pages) for name, value in page.options.tags.items()}


def _results(record: GameRecord, sheets: Sequence[PageReading], pairing: Pairing | None) -> dict[str, str]:
    decided = get_game(record.game).result([move.move for move in record.moves])
    claims = {FINAL_POSITION: decided, "the pairings": pairing.result if pairing else None}
    claims |= {sheet.evidence.source: sheet.header.tags.get("Result") for sheet in sheets}
    if not decided:
        claims["a note after the last move"] = record.tags.get("Result")
    return {witness: result for witness, result in claims.items() if result and outcome(result)}


def _breaks(record: GameRecord, sheets: Sequence[PageReading]) -> tuple[int, ...]:
    last = {cell.page: (move.ply, cell.cell) for move in record.moves for cell in move.cells}
    ends = [
        (*last[pages[-1]], len(sheets[pages[-1]].grid.cells)) for pages in record.copies if pages[-1] in last
    ]
    return tuple(sorted({ply for ply, cell, cells in ends if cells - 1 - cell <= _SPARE_CELLS}))


def _with_lost_fix(record: GameRecord, decided: Decisions, kept: Decisions) -> GameRecord:
    """A fix that no longer fits stays in the archive, and becomes a doubt."""
    lost = min(decided.moves.keys() - kept.moves.keys(), default=None)
    if lost is None:
        return record
    note = f"the fix {get_game(record.game).label(lost)}={decided.moves[lost]} no longer fits"
    doubted = min(lost, len(record.moves))
    moves = (replace(move, flagged=True, note=note) if move.ply == doubted else move for move in record.moves)
    return replace(record, moves=tuple(moves))
