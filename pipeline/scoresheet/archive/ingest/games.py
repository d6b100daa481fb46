"""Searching an archive's games: the task that a worker, or the editor, runs."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoresheet.archive.boards import of_kind, possible_pairings
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.decisions import load_decisions
from scoresheet.archive.store.games import get_entry
from scoresheet.archive.store.pages import StoredPage, pages_of_game
from scoresheet.archive.store.records import load_conclusion
from scoresheet.errors import MissingProgramError, ScoresheetError
from scoresheet.games import get_game
from scoresheet.reading.conclusion import Conclusion, Context
from scoresheet.reading.decisions import Decisions
from scoresheet.reading.game import GameReading
from scoresheet.reading.page import PageReading


@dataclass(frozen=True)
class GameTask:
    """One revision of a game, with all that searching it needs from the database."""

    game: int
    revision: int
    kind: str
    pages: Sequence[StoredPage]
    """Those that have been read."""
    decided: Decisions
    earlier: Sequence[str]
    """The moves that it had before."""
    context: Context
    problem: str = ""
    """Why it cannot be searched."""
    readings: Sequence[bytes] = ()
    """Of its pages, for a worker."""

    def open(self, readings: Sequence[PageReading]) -> GameReading:
        """The language is the first that any page was ingested with, if this game has it."""
        game = get_game(self.kind)
        given = (page.options.language for page in self.pages)
        pages = {page.id: reading for page, reading in zip(self.pages, readings, strict=False)}
        return GameReading(game, pages, next((code for code in given if code in game.languages), None))

    def conclude(self, reading: GameReading) -> Conclusion:
        """Search the game. That none can be read is a conclusion too."""
        if self.problem:
            return self.give_up(self.problem)
        try:
            record = reading.search_again(self.decided, self.earlier)
        except MissingProgramError:
            raise
        except ScoresheetError as error:
            return reading.give_up(str(error), self.decided, self.context)
        return reading.conclude(record, self.decided, self.context)

    def give_up(self, problem: str) -> Conclusion:
        """The conclusion when not even the pages can be had."""
        return self.open([]).give_up(problem, self.decided, self.context)


def game_task(archive: Archive, game: int) -> GameTask:
    """Without the pages' readings, which the caller may already hold."""
    with archive.transaction(writing=False):
        entry, pages = get_entry(archive, game), pages_of_game(archive, game)
        read = [page for page in pages if page.state == "read"]
        decided, before = load_decisions(archive, game), load_conclusion(archive, game)
        # The first batch's tags stand: a late copy may come in the next round's stack.
        batch_tags = {name: value for page in reversed(read) for name, value in page.options.tags.items()}
        # A coded sheet may be from another round than its batch.
        tags = {} if any(page.code for page in read) else batch_tags
        pairings = of_kind(possible_pairings(archive, {**tags, **decided.tags}), entry.kind, pages)
    accepted = frozenset(page.id for page in pages if page.fault_accepted)
    lost = [page.problem for page in pages if page.state == "unreadable" and page.id not in accepted]
    context = Context(pairings, batch_tags, lost, accepted)
    earlier = [move.move for move in before.record.moves] if before else []
    problem = "" if read else "; ".join(page.problem for page in pages) or "has no pages"
    return GameTask(game, entry.revision, entry.kind, read, decided, earlier, context, problem)


def search_game(task: GameTask) -> Conclusion:
    """Whatever goes wrong with the game is a result, not an error: it must not stop the other games."""
    try:
        return task.conclude(task.open([PageReading.from_bytes(data) for data in task.readings]))
    except MissingProgramError:
        raise
    except Exception as error:
        return task.give_up(f"could not be read ({type(error).__name__}: {error})")
