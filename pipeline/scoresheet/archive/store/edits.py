"""The log. An edit is one act of a person: its changes to the facts, in one transaction with their line."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scoresheet.archive.store.database import Database, now
from scoresheet.errors import ArchiveError, OptionError
from scoresheet.event.board import Board
from scoresheet.files.records import to_json
from scoresheet.reading.decisions import Decision

Row = Mapping[str, Any]
_SUBJECTS = ("sources", "decisions", "boards", "players")
_OF_A_DECISION = ("value", "ply", "players")
"""The columns that do not find it."""
_LOG = """SELECT id, time, game, description, undoes, takes_back,
    EXISTS (SELECT 1 FROM edits AS later WHERE later.undoes = edits.id) FROM edits"""
_OF_GAME = """game = ?1
    OR id IN (SELECT edit FROM changes JOIN sources ON source = sources.id WHERE sources.game = ?1)"""


@dataclass(frozen=True)
class Logged:
    """A line of the log."""

    id: int
    time: str
    game: int | None
    description: str
    undoes: int | None
    takes_back: bool
    undone: bool

    @property
    def stands(self) -> bool:
        """Whether it is a correction that is in force."""
        return not (self.undone or self.takes_back)


class Change(NamedTuple):
    """A row of `changes`."""

    subject: str
    key: Row
    before: Row | None
    after: Row | None


class Edit:
    """Makes each change at once, in the caller's transaction, and notes it for the log."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.description = ""
        self.game: int | None = None
        """The one that the log names."""
        self.undoes: Logged | None = None
        self.changes: list[tuple[int | None, str, Row, Row | None, Row | None]] = []
        self._games: set[int | None] = set()

    @property
    def sources(self) -> set[int]:
        return {source for source, *_ in self.changes if source}

    @property
    def games(self) -> set[int]:
        """Those that its sources were in, or are in now."""
        query = "SELECT game FROM sources WHERE id IN (SELECT value FROM json_each(?))"
        return {game for game in (*self._games, *self.db.column(query, json.dumps([*self.sources]))) if game}

    @property
    def changes_event(self) -> bool:
        return any(source is None for source, *_ in self.changes)

    def set_source(self, id: int, **columns: object) -> None:
        for name, value in columns.items():
            self._put("sources", {"id": id}, {name: value})

    def decide(self, gone: Collection[Decision], made: Collection[Decision]) -> None:
        """Take some decisions away, and make others. Each replaces any that differs only in its value."""
        rows: dict[Decision, Row | None] = {}
        for one in (*sorted(gone), *sorted(made)):
            said = {name: getattr(one, name) for name in _OF_A_DECISION}
            rows[one._replace(value="", ply=0, players="")] = said if one in made else None
        for key, row in rows.items():
            self._put(
                "decisions",
                {name: value for name, value in key._asdict().items() if name not in _OF_A_DECISION},
                row,
            )

    def set_board(self, id: int, board: Board | None) -> None:
        self._put("boards", {"id": id}, {"board": to_json(board)} if board else None)

    def add_player(self, list: str, name: str) -> None:
        self._put("players", {"list": list, "name": name}, {})

    def undo(self, logged: Logged) -> None:
        """Raises OptionError if a later edit has changed the same thing."""
        first = first_of(self.db, logged)
        self.description = f"{'Redo' if logged.takes_back else 'Undo'} {first.id} ({first.description})"
        self.game, self.undoes = logged.game, logged
        for subject, key, before, after in reversed(changes_of(self.db, logged.id)):
            if subject not in _SUBJECTS or not all(
                map(str.isidentifier, {**key, **(before or {}), **(after or {})})
            ):
                raise ArchiveError(f"edit {logged.id} is damaged", source=self.db.folder)
            if self._get(subject, key, before or after or {}) != after:
                raise OptionError(
                    "a later change is in the way", source=self.description, remedy="undo that one first"
                )
            self._put(subject, key, before)

    def log(self) -> Logged:
        undone = self.undoes
        line = {"undoes": undone and undone.id, "takes_back": bool(undone and not undone.takes_back)}
        id = self.db.insert("edits", time=now(), game=self.game, description=self.description, **line)
        self.db.write_many(
            "INSERT INTO changes (edit, source, subject, key, before, after) VALUES (?, ?, ?, ?, ?, ?)",
            [(id, source, subject, *map(json.dumps, rows)) for source, subject, *rows in self.changes],
        )
        return get_logged(self.db, id)

    def _get(self, table: str, key: Row, columns: Collection[str]) -> Row | None:
        row = self.db.row(f"SELECT * FROM {table} WHERE {_matching(key)}", *key.values())
        return {name: row[name] for name in columns} if row else None

    def _put(self, table: str, key: Row, after: Row | None) -> None:
        whole = {"decisions": _OF_A_DECISION, "boards": ("board",)}.get(table, after or ())
        if (before := self._get(table, key, whole)) == after:
            return
        if after is None:
            self.db.write(f"DELETE FROM {table} WHERE {_matching(key)}", *key.values())
        elif before is None:
            self.db.insert(table, **key, **after)
        else:
            assignments = ", ".join(f"{name} = ?" for name in after)
            self.db.write(
                f"UPDATE {table} SET {assignments} WHERE {_matching(key)}", *after.values(), *key.values()
            )
        self._games.add((before or {}).get("game"))
        self.changes.append(
            (key["id"] if table == "sources" else key.get("source"), table, key, before, after)
        )


def _matching(key: Row) -> str:
    return " AND ".join(f"{name} = ?" for name in key)


def get_logged(db: Database, id: int) -> Logged:
    if row := db.row(f"{_LOG} WHERE id = ?", id):
        return Logged(*row)
    raise OptionError(f"there is no edit {id}", remedy="`scoresheet log` lists them")


def first_of(db: Database, edit: Logged) -> Logged:
    """The one that it undoes or redoes, or else itself."""
    while edit.undoes:
        edit = get_logged(db, edit.undoes)
    return edit


def changes_of(db: Database, edit: int) -> list[Change]:
    query = "SELECT subject, key, before, after FROM changes WHERE edit = ? ORDER BY rowid"
    return [Change(subject, *map(json.loads, texts)) for subject, *texts in db.rows(query, edit)]


def log(db: Database, game: int | None = None) -> list[Logged]:
    """The edits of all games, or of one and the sources that are now in it, oldest first."""
    rows = db.rows(f"{_LOG} WHERE {_OF_GAME} ORDER BY id", game) if game else db.rows(f"{_LOG} ORDER BY id")
    return [Logged(*row) for row in rows]


def to_redo(edits: Sequence[Logged]) -> Logged | None:
    """The last undoing in a log, unless a new correction has been made since."""
    last = next(
        (one for one in reversed(edits) if not one.undoes or (one.takes_back and not one.undone)), None
    )
    return last if last and last.takes_back else None


def last_source_edits(db: Database) -> dict[int, int]:
    """For each source that has one, the last edit of its own row that still stands."""
    query = """SELECT source, max(edit) FROM changes JOIN edits ON edit = edits.id WHERE subject = 'sources'
        AND NOT takes_back AND edit NOT IN (SELECT undoes FROM edits WHERE undoes NOT NULL) GROUP BY source"""
    return {row[0]: row[1] for row in db.rows(query)}


def sources_of_edit(db: Database, id: int) -> set[int]:
    """Those whose own row it changed."""
    return set(db.column("SELECT source FROM changes WHERE edit = ? AND subject = 'sources'", id))
