"""The ready games that a hard sheet may learn from. Nothing is stored: their pages come from the cache."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from pathlib import Path

from scoresheet.archive.store.cache import load_cached
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, entries
from scoresheet.archive.store.keys import fold
from scoresheet.archive.store.pages import pages_of_game
from scoresheet.archive.store.records import is_outdated, load_conclusion
from scoresheet.files.places import DATABASE
from scoresheet.games import game_of
from scoresheet.reading.checked import CheckedPage
from scoresheet.reading.page import PageReading

MOST_GAMES = 12
"""Whose hands are compared with the hard sheet's: its players' games first, and then the latest."""


@dataclass(frozen=True)
class CheckedGames:
    """An archive's ready games, or those `among` them. A worker on another machine finds none."""

    folder: Path
    among: Collection[int] | None = None

    def pages(self, besides: int, kind: str, players: Sequence[str]) -> list[CheckedPage]:
        """Those of the games that are likeliest to help with a game between these players."""
        if self.among == frozenset() or not (self.folder / DATABASE).is_file():
            return []
        names = set(map(fold, filter(None, players)))

        def shares_player(entry: Entry) -> bool:
            return not names.isdisjoint(map(fold, (entry.first, entry.second)))

        with Archive(self.folder) as archive, archive.transaction(writing=False):
            ready = entries(archive, status="ready", kind=kind)
            ready = [
                one for one in ready if one.id != besides and (self.among is None or one.id in self.among)
            ]
            chosen = nlargest(MOST_GAMES, ready, key=lambda entry: (shares_player(entry), entry.id))
            return [page for entry in chosen for page in _pages(archive, entry.id, shares_player(entry))]


def ready_now(archive: Archive) -> CheckedGames:
    """For a batch, whose games must not depend on which of them is read first."""
    return CheckedGames(archive.folder, frozenset(entry.id for entry in entries(archive, status="ready")))


def _pages(archive: Archive, game: int, shares_player: bool) -> Iterator[CheckedPage]:
    if is_outdated(archive, game) or not (conclusion := load_conclusion(archive, game)):
        return
    record = conclusion.record
    moves = [move.move for move in record.moves]
    for page in pages_of_game(archive, game):
        if page.id in conclusion.pages and (cached := load_cached(archive, page)):
            index = conclusion.pages.index(page.id)
            plies = {
                cell.cell: move.ply for move in record.moves for cell in move.cells if cell.page == index
            }
            yield CheckedPage(game_of(record), PageReading.from_bytes(cached), moves, plies, shares_player)
