"""The `edits` table: the log. A correction is stored with its line in one transaction, and can be undone."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

from scoresheet.archive.store.database import Archive, now
from scoresheet.archive.store.decisions import store_decision, stored_decisions
from scoresheet.archive.store.games import mark_pending
from scoresheet.archive.store.pages import get_page
from scoresheet.errors import OptionError

Value = str | int | None
_EDITS = """SELECT id, time, game, description, changes, undoes,
    EXISTS (SELECT 1 FROM edits AS later WHERE later.undoes = edits.id) AS undone FROM edits"""


@dataclass(frozen=True)
class Change:
    """One decision about a game, or one property of a page, before and after. None is no value."""

    subject: Literal["game", "page"]
    id: int
    key: str
    before: Value
    after: Value


@dataclass(frozen=True)
class Edit:
    """A line of the log. It `stands` unless it is undone or is itself an undoing."""

    id: int
    time: str
    game: int | None
    description: str
    undone: bool
    stands: bool


def decision_changes(game: int, before: Mapping[str, str], after: Mapping[str, str]) -> list[Change]:
    """The changes that lead from one set of decisions to another."""
    keys = sorted(key for key in {*before, *after} if before.get(key) != after.get(key))
    return [Change("game", game, key, before.get(key), after.get(key)) for key in keys]


def page_changes(archive: Archive, page: int, **values: Value) -> list[Change]:
    """The changes that give a page another `game`, `placed`, `corners` or `fault_accepted`."""
    changes = (Change("page", page, key, _value(archive, "page", page, key), values[key]) for key in values)
    return [change for change in changes if change.before != change.after]


def apply(
    archive: Archive, game: int | None, description: str, changes: Sequence[Change], undoes: int | None = None
) -> None:
    """Make and log the changes. The games that they touch are left pending, to be searched again."""
    if not changes:
        return
    with archive.transaction():
        touched: set[Value] = set()
        for change in changes:
            if _value(archive, change.subject, change.id, change.key) != change.before:
                raise OptionError(
                    "a later change is in the way", source=description, remedy="undo that one first"
                )
            touched |= _store(archive, change)
        mark_pending(archive, (game for game in touched if isinstance(game, int)))
        logged = json.dumps([asdict(change) for change in changes])
        archive.insert("edits", time=now(), game=game, description=description, changes=logged, undoes=undoes)


def undo(archive: Archive, *, edit: int | None = None, game: int | None = None) -> Edit:
    """Reverse an edit: the one named, or else the last that still stands, of one game or of any."""
    with archive.transaction():
        row = _edit_to_undo(archive, edit, game)
        changes = [Change(**change) for change in reversed(json.loads(row["changes"]))]
        changes = [replace(change, before=change.after, after=change.before) for change in changes]
        apply(archive, row["game"], f"Undo {row['id']} ({row['description']})", changes, undoes=row["id"])
    return replace(_edit(row), undone=True, stands=False)


def log(archive: Archive, game: int | None = None) -> list[Edit]:
    """The edits of one game or of all, oldest first."""
    rows = archive.rows(f"{_EDITS} WHERE ?1 IS NULL OR game = ?1 ORDER BY id", game)
    return [_edit(row) for row in rows]


def last_page_edits(archive: Archive) -> dict[int, int]:
    """For each page that has one, the last edit of it that still stands."""
    rows = archive.rows(
        f"""{_EDITS} WHERE changes LIKE '%"subject": "page"%' AND undoes IS NULL AND NOT undone ORDER BY id"""
    )
    changes = ((change, row["id"]) for row in rows for change in json.loads(row["changes"]))
    return {change["id"]: edit for change, edit in changes if change["subject"] == "page"}


def _edit(row: sqlite3.Row) -> Edit:
    undone = bool(row["undone"])
    return Edit(
        row["id"], row["time"], row["game"], row["description"], undone, not (undone or row["undoes"])
    )


def _edit_to_undo(archive: Archive, edit: int | None, game: int | None) -> sqlite3.Row:
    if edit is None:
        standing = "(?1 IS NULL OR game = ?1) AND undoes IS NULL AND NOT undone"
        if row := archive.row(f"{_EDITS} WHERE {standing} ORDER BY id DESC LIMIT 1", game):
            return row
        raise OptionError("there is nothing to undo")
    row = archive.row(f"{_EDITS} WHERE id = ?", edit)
    if row is None:
        raise OptionError(f"there is no edit {edit}", remedy="`scoresheet log` lists them")
    if row["undone"]:
        raise OptionError(f"edit {edit} is already undone")
    return row


def _value(archive: Archive, subject: str, id: int, key: str) -> Value:
    if subject == "game":
        return stored_decisions(archive, id).get(key)
    value: Value = getattr(get_page(archive, id), key)
    return value


def _store(archive: Archive, change: Change) -> set[Value]:
    """Returns the games touched."""
    if change.subject == "game":
        store_decision(archive, change.id, change.key, change.after)
        return {change.id}
    was_in = get_page(archive, change.id).game
    archive.update("pages", change.id, **{change.key: change.after})
    if change.key == "corners":
        archive.update("pages", change.id, state="new", problem="", grouped=False)
    return {was_in, get_page(archive, change.id).game}
