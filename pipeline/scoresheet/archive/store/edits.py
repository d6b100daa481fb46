"""Corrections. Each is stored with its line in the log in one transaction, and each can be undone."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

from scoresheet.archive.store.database import Archive, now
from scoresheet.errors import OptionError

Value = str | int | None
_PAGE_COLUMNS = {"game": "game", "placed": "placed", "corners": "corners"}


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


def decisions(archive: Archive, game: int) -> dict[str, str]:
    """What people have decided about a game."""
    return {row[0]: row[1] for row in archive.rows("SELECT key, value FROM decisions WHERE game = ?", game)}


def decision_changes(game: int, before: Mapping[str, str], after: Mapping[str, str]) -> list[Change]:
    """The changes that lead from one set of decisions to another."""
    keys = sorted(key for key in {*before, *after} if before.get(key) != after.get(key))
    return [Change("game", game, key, before.get(key), after.get(key)) for key in keys]


def page_changes(archive: Archive, page: int, **values: Value) -> list[Change]:
    """The changes that give a page another `game`, `placed` or `corners`."""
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
        unsettle(archive, (game for game in touched if isinstance(game, int)))
        archive.write(
            "INSERT INTO edits (time, game, description, changes, undoes) VALUES (?, ?, ?, ?, ?)",
            *(now(), game, description, json.dumps([asdict(change) for change in changes]), undoes),
        )


def unsettle(archive: Archive, games: Iterable[int]) -> None:
    """Note that these games' records no longer follow from their pages and decisions."""
    archive.write_many(
        """UPDATE games SET revision = revision + 1, joined = 0,
           status = iif(EXISTS (SELECT 1 FROM pages WHERE game = games.id), 'pending', 'empty')
           WHERE id = ?""",
        [(game,) for game in games],
    )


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


_EDITS = "SELECT *, EXISTS (SELECT 1 FROM edits AS later WHERE later.undoes = edits.id) AS undone FROM edits"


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
        found = archive.column("SELECT value FROM decisions WHERE game = ? AND key = ?", id, key)
    else:
        found = archive.column(f"SELECT {_PAGE_COLUMNS[key]} FROM pages WHERE id = ?", id)
    return found[0] if found else None


def _store(archive: Archive, change: Change) -> set[Value]:
    """Returns the games touched."""
    if change.subject == "game":
        archive.write("DELETE FROM decisions WHERE game = ? AND key = ?", change.id, change.key)
        if change.after is not None:
            archive.write("INSERT INTO decisions VALUES (?, ?, ?)", change.id, change.key, change.after)
        return {change.id}
    was_in = _value(archive, "page", change.id, "game")
    archive.write(f"UPDATE pages SET {_PAGE_COLUMNS[change.key]} = ? WHERE id = ?", change.after, change.id)
    if change.key == "corners":
        archive.write("UPDATE pages SET state = 'new', problem = '', grouped = 0 WHERE id = ?", change.id)
    return {was_in, _value(archive, "page", change.id, "game")}
