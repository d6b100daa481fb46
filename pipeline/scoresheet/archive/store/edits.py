"""The `edits` table: the log. A correction is stored with its line in one transaction, and can be undone."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

from scoresheet.archive.store.database import Archive, now
from scoresheet.archive.store.decisions import store_decision, stored_decisions
from scoresheet.archive.store.encoding import Stored
from scoresheet.archive.store.fits import forget_fits
from scoresheet.archive.store.games import mark_pending
from scoresheet.archive.store.pages import get_page, mark_new, pages_of_game, take_out_of_game
from scoresheet.archive.store.records import judge_rivals
from scoresheet.errors import OptionError

Value = str | int | None
_EDITS = """SELECT id, time, game, description, changes, undoes, takes_back,
    EXISTS (SELECT 1 FROM edits AS later WHERE later.undoes = edits.id) AS undone FROM edits"""
_OF_GAME = "id IN (SELECT edit FROM edited_pages JOIN pages ON page = pages.id WHERE pages.game = ?)"


@dataclass(frozen=True)
class Change:
    """One decision about a page, or one of its columns, before and after. None is no value."""

    subject: Literal["decision", "page"]
    id: int
    key: str
    before: Value
    after: Value


@dataclass(frozen=True)
class Edit:
    """A line of the log. One that `stands` can be undone. A `redoable` one is an undoing in force."""

    id: int
    time: str
    game: int | None
    description: str
    undone: bool
    stands: bool
    redoable: bool
    undoes: int | None


def decision_changes(archive: Archive, gone: Stored, made: Stored) -> list[Change]:
    """The changes that take some decisions away and make others."""
    changes = (
        Change("decision", page, key, _value(archive, "decision", page, key), made.get((page, key)))
        for page, key in sorted({*gone, *made})
    )
    return [change for change in changes if change.before != change.after]


def page_changes(archive: Archive, page: int, **values: Value) -> list[Change]:
    """To give a page another `game`, `placed`, `removed`, `options`, `corners` or `fault_accepted`."""
    changes = (Change("page", page, key, _value(archive, "page", page, key), values[key]) for key in values)
    return [change for change in changes if change.before != change.after]


def apply(archive: Archive, game: int | None, description: str, changes: Sequence[Change]) -> None:
    """Make and log the changes. The games that they touch are left pending, to be searched again."""
    if changes:
        _apply(archive, changes, game=game, description=description)


def undo(archive: Archive, *, edit: int | None = None, game: int | None = None) -> Edit:
    """Reverse an edit: the one named, or else the last that still stands, of one game or of any."""
    with archive.transaction():
        if edit is None and not (
            edit := max((one.id for one in log(archive, game) if one.stands), default=0)
        ):
            raise OptionError("there is nothing to undo")
        row = first = _row(archive, edit)
        if row["undone"]:
            raise OptionError(f"edit {edit} is already undone")
        while first["undoes"]:
            first = _row(archive, first["undoes"])
        changes = [Change(**change) for change in reversed(json.loads(row["changes"]))]
        _apply(
            archive,
            [replace(change, before=change.after, after=change.before) for change in changes],
            game=row["game"],
            description=f"{'Redo' if row['takes_back'] else 'Undo'} {first['id']} ({first['description']})",
            undoes=edit,
            takes_back=not row["takes_back"],
        )
    return _edit(_row(archive, edit))


def edit_to_redo(edits: Sequence[Edit]) -> Edit | None:
    """The last undoing in a log, unless a new correction has been made since."""
    last = next((edit for edit in reversed(edits) if edit.redoable or not edit.undoes), None)
    return last if last and last.redoable else None


def log(archive: Archive, game: int | None = None) -> list[Edit]:
    """The edits of all games, or of the pages that are now in one, oldest first."""
    if game is None:
        return list(map(_edit, archive.rows(f"{_EDITS} ORDER BY id")))
    return list(map(_edit, archive.rows(f"{_EDITS} WHERE {_OF_GAME} ORDER BY id", game)))


def last_edit(archive: Archive) -> Edit:
    """Of a log that has one."""
    return _edit(archive.rows(f"{_EDITS} ORDER BY id DESC LIMIT 1")[0])


def last_page_edits(archive: Archive) -> dict[int, int]:
    """For each page that has one, the last edit of it that still stands."""
    rows = archive.rows(
        f"""{_EDITS} WHERE changes LIKE '%"subject": "page"%' AND NOT takes_back AND NOT undone ORDER BY id"""
    )
    changes = ((change, row["id"]) for row in rows for change in json.loads(row["changes"]))
    return {change["id"]: edit for change, edit in changes if change["subject"] == "page"}


def _apply(archive: Archive, changes: Sequence[Change], **line: object) -> None:
    with archive.transaction():
        touched: set[int | None] = set()
        for change in changes:
            if _value(archive, change.subject, change.id, change.key) != change.before:
                raise OptionError(
                    "a later change is in the way", source=line["description"], remedy="undo that one first"
                )
            touched |= _store(archive, change)
        games = list(filter(None, touched))
        mark_pending(archive, games)
        judge_rivals(archive, games)
        edit = archive.insert("edits", time=now(), changes=json.dumps(list(map(asdict, changes))), **line)
        pages = {change.id for change in changes}
        pages |= {page.id for game in games for page in pages_of_game(archive, game)}
        archive.write_many(
            "INSERT INTO edited_pages (page, edit) VALUES (?, ?)", [(id, edit) for id in pages]
        )


def _row(archive: Archive, edit: int) -> sqlite3.Row:
    if row := archive.row(f"{_EDITS} WHERE id = ?", edit):
        return row
    raise OptionError(f"there is no edit {edit}", remedy="`scoresheet log` lists them")


def _edit(row: sqlite3.Row) -> Edit:
    undone, back = bool(row["undone"]), bool(row["takes_back"])
    line = {name: row[name] for name in ("id", "time", "game", "description", "undoes")}
    return Edit(**line, undone=undone, stands=not (undone or back), redoable=back and not undone)


def _value(archive: Archive, subject: str, id: int, key: str) -> Value:
    if subject == "decision":
        return stored_decisions(archive, id).get(key)
    page = get_page(archive, id)
    value: Value = page.options.stored if key == "options" else getattr(page, key)
    return value


def _store(archive: Archive, change: Change) -> set[int | None]:
    """Returns the games touched."""
    was = get_page(archive, change.id)
    if change.subject == "decision":
        store_decision(archive, change.id, change.key, change.after)
        return {was.game}
    archive.update("pages", change.id, **{change.key: change.after})
    if change.key == "corners":
        archive.update("pages", change.id, state="new", problem="", grouped=False)
    page = get_page(archive, change.id)
    if (page.options.game, page.options.language) != (was.options.game, was.options.language):
        forget_fits(archive, {page.id})
        mark_new(archive, [page])
        if (page.options.game or "chess") != (was.options.game or "chess"):
            take_out_of_game(archive, page.id)
    return {was.game, page.game}
