"""Searching an archive's games: the task that a worker, or the editor, runs."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from scoresheet.archive.boards import of_kind, possible_pairings
from scoresheet.archive.ingest.scans import LostPageError
from scoresheet.archive.store.cache import reader_version
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.decisions import Decided, load_decisions
from scoresheet.archive.store.encoding import basis_of
from scoresheet.archive.store.fits import load_fit, store_fit
from scoresheet.archive.store.games import get_entry
from scoresheet.archive.store.pages import StoredPage, pages_of_game
from scoresheet.archive.store.records import store_conclusion
from scoresheet.archive.store.typed import typed_pages
from scoresheet.errors import (
    DifferentGamesError,
    MissingProgramError,
    MoveError,
    NoMovesError,
    ScoresheetError,
)
from scoresheet.games import game_of, get_game
from scoresheet.games.protocol import Game
from scoresheet.reading.conclusion import Conclusion, Context
from scoresheet.reading.decisions import Decisions
from scoresheet.reading.fitting import Fit, fit_verdicts, on_new_cells
from scoresheet.reading.game import GameReading
from scoresheet.reading.move_list import Compared, compare
from scoresheet.reading.page import PageReading
from scoresheet.reading.remarks import with_remarks
from scoresheet.reading.results import FINAL_POSITION
from scoresheet.reading.start import batch_start, from_start
from scoresheet.reading.tags import typed_tags
from scoresheet.reading.verdicts import Verdict

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Outcome:
    """A game's conclusion, and the fit that it came from unless no game could be read."""

    conclusion: Conclusion
    fit: Fit | None = None


@dataclass(frozen=True)
class GameTask:
    """One revision of a game, with all that searching it needs from the database."""

    game: int
    revision: int
    kind: str
    pages: Sequence[StoredPage]
    """Those that have been read."""
    decided: Decided
    context: Context
    problem: str = ""
    """Why it cannot be searched."""
    found: Fit | None = None
    """What was last found for the same pages and verdicts."""
    outdated: bool = False
    """Whether that was with another version's reading of the pages."""
    lost: bool = False
    """Whether a page has been left out, as it can no longer be read."""
    readings: Mapping[int, bytes] = field(default_factory=dict)
    """By page, for a worker."""

    @property
    def is_typed(self) -> bool:
        """Whether its moves come as text, so that any sheets are only compared with them."""
        typed = self.context.typed
        has_moves = self.decided.move_list or any(page.record.moves for page in typed)
        return bool(typed) and bool(has_moves or not self.pages)

    @property
    def rules(self) -> Game:
        """From the position that a reviewer, or else its PGN or batch, sets up. Codes are left to `open`."""
        if self.is_typed and "FEN" not in self.decided.tags:
            return game_of(self.context.typed[-1].record)
        tags = self.decided.tags if "FEN" in self.decided.tags else self.context.batch_tags
        return batch_start(get_game(self.kind), tags)

    def basis(self, verdicts: Sequence[Verdict]) -> str:
        """Under which the fit of these verdicts is stored."""
        return basis_of({page.id: page.corners for page in self.pages}, verdicts, self.rules.start_tags)

    def load(self, load: Callable[[StoredPage], Loaded]) -> tuple[Self, dict[int, Loaded]]:
        """Each page's reading, and the task without the pages that can no longer be read."""
        loaded, errors = {}, []
        for page in self.pages:
            try:
                loaded[page.id] = load(page)
            except LostPageError as error:
                errors.append(str(error))
        if not errors:
            return self, loaded
        return replace(
            self,
            pages=[page for page in self.pages if page.id in loaded],
            context=replace(self.context, lost_originals=errors),
            problem="" if loaded or self.context.typed else errors[0],
            lost=True,
        ), loaded

    def open(self, readings: Mapping[int, PageReading]) -> GameReading:
        """The language is the first that any page was ingested with, if this game has it."""
        game = from_start(self.rules, readings.values(), self.decided.tags)
        given = (page.options.language for page in self.pages)
        language = next((code for code in given if code in game.languages), None)
        return GameReading(game, readings, language)

    def fit(self, reading: GameReading) -> Fit:
        """The moves. A game that had no doubt left keeps them under a new model. Raises ScoresheetError."""
        found = self.found and self.found.on_pages(tuple(reading.pages))
        if found and not self.outdated:
            return found
        if found and found.is_settled:
            return on_new_cells(reading, found)
        return fit_verdicts(reading, self.decided.verdicts)

    def run(self, reading: GameReading) -> Outcome:
        """Search the game. That none can be read is an outcome too."""
        if self.problem:
            return self.give_up(self.problem)
        try:
            if self.is_typed:
                return self._conclude_typed(reading, *self.compare(reading))
            return self.conclude(reading, self.fit(reading))
        except MissingProgramError:
            raise
        except ScoresheetError as error:
            return Outcome(reading.give_up(str(error), Decisions(tags=self.decided.tags), self.context))

    def conclude(self, reading: GameReading, fit: Fit) -> Outcome:
        """All that follows from the moves."""
        context = self.context
        if self.lost and not self.found:
            # The page that is lost may have held the rest of the game.
            context = replace(context, lost_pages=[*context.lost_pages, *context.lost_originals])
        decided = Decisions(last_ply=fit.last_ply, tags=self.decided.tags)
        waiting = dict.fromkeys(one.describe(reading.game) for one in fit.waiting)
        conclusion = reading.conclude(fit.record, decided, context)
        conclusion = replace(conclusion, fixed=fit.fixed, waiting=tuple(waiting))
        return Outcome(self._with_remarks(reading, conclusion, fit.last_ply is not None), fit)

    def compare(self, reading: GameReading) -> tuple[Compared, Fit | None]:
        """A typed game's moves, and the game on its sheets if one can be read there."""
        fit = None
        if reading.pages:
            with suppress(NoMovesError, MoveError, DifferentGamesError):
                fit = self.fit(reading)
        return compare(
            reading.game, self.context.typed, self.decided.move_list, fit.record if fit else None
        ), fit

    def _conclude_typed(self, reading: GameReading, compared: Compared, fit: Fit | None) -> Outcome:
        record, listed, tags = compared.record, compared.listed, self.decided.tags
        if reading.pages and not fit:
            record = replace(
                record, warnings=(*record.warnings, "its sheets cannot be read, and are not compared")
            )
        result = {**self.context.typed[-1].record.tags, **tags}.get("Result", "*")
        if not listed.plies and result == "*":
            record = replace(record, complete=False, warnings=("it has no moves yet", *record.warnings))
        decided = Decisions(last_ply=len(listed.plies) if listed.ended else None, tags=tags)
        found = reading.conclude(record, decided, replace(self.context, lost_pages=()))
        plies = dict(enumerate(listed.plies[: len(record.moves)], 1))
        # The pairings' result must not make a game ready while its moves are being played in.
        is_over = listed.ended or "Result" in tags or FINAL_POSITION in found.results
        found = replace(
            found,
            open_ended=found.open_ended or (compared.has_grown and not is_over),
            fixed=[number for number, ply in plies.items() if ply.checked],
            comments=[(number, ply.comment) for number, ply in plies.items() if ply.comment],
            illegal=[(len(plies) + 1, ply.move) for ply in listed.plies[len(plies) :][:1] if plies],
        )
        return Outcome(self._with_remarks(reading, found, listed.ended), fit)

    def _with_remarks(self, reading: GameReading, found: Conclusion, ended: bool) -> Conclusion:
        return with_remarks(found, reading.game, reading.pages, self.decided.remarks, ended)

    def give_up(self, problem: str) -> Outcome:
        """When not even the pages can be had."""
        return Outcome(self.open({}).give_up(problem, Decisions(tags=self.decided.tags), self.context))


def game_task(archive: Archive, game: int) -> GameTask:
    """Without the pages' readings, which the caller may already hold."""
    with archive.transaction(writing=False):
        entry, pages = get_entry(archive, game), pages_of_game(archive, game)
        read = [page for page in pages if page.state == "read"]
        decided, typed = load_decisions(archive, pages), typed_pages(archive, pages)
        # The first batch's tags stand: a late copy may come in the next round's stack.
        latest_first = sorted(
            (page for page in pages if page.state in ("read", "typed")),
            key=lambda page: (page.placed, page.id),
            reverse=True,
        )
        batch_tags = {name: value for page in latest_first for name, value in page.options.tags.items()}
        # A coded sheet may be from another round than its batch.
        tags = {} if any(page.code for page in read) else batch_tags
        tags = tags | {name: value for name, value in typed_tags(typed).items() if name == "Round"}
        pairings = of_kind(possible_pairings(archive, {**tags, **decided.tags}), entry.kind, pages)
    accepted = frozenset(page.id for page in pages if page.fault_accepted)
    lost = [page.problem for page in pages if page.state == "unreadable" and page.id not in accepted]
    batches = {page.id: page.options.tags for page in read if not page.code}
    context = Context(pairings, batch_tags, lost, accepted, batches, decided.page_tags, typed=typed)
    problem = "" if read or typed else "; ".join(page.problem for page in pages) or "has no pages"
    task = GameTask(game, entry.revision, entry.kind, read, decided, context, problem)
    found, reader = load_fit(archive, task.basis(decided.verdicts))
    return replace(task, found=found, outdated=reader != reader_version())


def store_outcome(archive: Archive, task: GameTask, outcome: Outcome) -> None:
    """Keep what a task came to."""
    with archive.transaction():
        if outcome.fit and not task.lost and (task.outdated or outcome.fit != task.found):
            store_fit(archive, task.basis(task.decided.verdicts), reader_version(), outcome.fit)
        store_conclusion(archive, task.game, task.revision, outcome.conclusion)


def search_game(task: GameTask) -> Outcome:
    """Whatever goes wrong with the game is a result, not an error: it must not stop the other games."""
    try:
        return task.run(task.open({id: PageReading.from_bytes(data) for id, data in task.readings.items()}))
    except MissingProgramError:
        raise
    except Exception as error:
        return task.give_up(f"could not be read ({type(error).__name__}: {error})")
