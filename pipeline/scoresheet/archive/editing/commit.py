"""Making an edit. It is whole or absent: its changes, its line in the log, and the games that follow."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from scoresheet.archive.refresh import refresh
from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Edit, Logged
from scoresheet.archive.store.games import all_games, get_entry, load_facts
from scoresheet.errors import OptionError
from scoresheet.reading.facts import Facts

if TYPE_CHECKING:
    from scoresheet.archive.searches import Searches


class ChangedError(OptionError):
    """The game is no longer as the reviewer saw it."""

    def __init__(self) -> None:
        super().__init__("This game has just been changed elsewhere. Look at it again.")


def check_seen(db: Database, game: int, revision: int | None) -> None:
    """Raises ChangedError unless the game is at that revision, if one is given."""
    if revision not in (None, get_entry(db, game).revision):
        raise ChangedError


class _UnsearchedError(Exception):
    def __init__(self, games: Mapping[int, Facts]) -> None:
        self.games = games


def commit(
    db: Database, act: Callable[[Edit], object], searches: Callable[[], Searches] | None = None
) -> Logged | None:
    """None if the act changes nothing.

    If it leaves a game without moves, it is rolled back, the game is searched while the archive is free, and
    the act is made again. Without `searches`, such a game is left to wait.
    """
    while True:
        try:
            with db.transaction():
                act(edit := Edit(db))
                if not (edit.changes or edit.undoes):
                    return None
                unsearched = {game: load_facts(db, game) for game in refresh(db, edit.games, edit)}
                if searches and (ready := {game: facts for game, facts in unsearched.items() if facts.pages}):
                    raise _UnsearchedError(ready)
                return edit.log()
        except _UnsearchedError as error:
            from scoresheet.archive.ingest.games import keep_search

            assert searches is not None
            for game, facts in error.games.items():
                with searches().turn(game):
                    before = load_facts(db, game) if game in all_games(db) else Facts(facts.kind, ())
                    keep_search(db, facts, searches().after(db, before, facts), {})


def undo(edit: Edit, id: int | None, game: int | None) -> Logged:
    """Reverse the edit with that id, or else the last that still stands, of one game or of any."""
    if id is None and not (id := max((one.id for one in edits.log(edit.db, game) if one.stands), default=0)):
        raise OptionError("there is nothing to undo")
    if (logged := edits.get_logged(edit.db, id)).undone:
        raise OptionError(f"edit {id} is already undone")
    if game and logged not in edits.log(edit.db, game):
        raise OptionError(f"edit {id} is not of that game")
    edit.undo(logged)
    return logged


def redo(edit: Edit, game: int | None) -> Logged:
    """Reverse the last undoing, of one game or of any."""
    if (undoing := edits.to_redo(edits.log(edit.db, game))) is None:
        raise OptionError("there is nothing to redo")
    return undo(edit, undoing.id, game)
