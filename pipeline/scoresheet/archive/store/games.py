"""The `games` and `lines` tables, and a game's facts."""

import json
import zlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from scoresheet.archive.store.database import Database
from scoresheet.archive.store.sources import sources_of_game
from scoresheet.errors import OptionError
from scoresheet.files.records import from_json, to_json
from scoresheet.reading.decisions import Decision
from scoresheet.reading.facts import Facts
from scoresheet.reading.line import Line
from scoresheet.tags import describe


class Entry(NamedTuple):
    """A row of `games`, whose columns the migrations explain. A board that has no game has one with id 0."""

    id: int
    kind: str
    status: str = "empty"
    event: str = ""
    round: str = ""
    section: str = ""
    board: str = ""
    first: str = ""
    second: str = ""
    result: str = "*"
    plies: int = 0
    doubts: int = 0
    dispute: str = ""
    problem: str = ""
    revision: int = 0
    pairing: int | None = None
    listed_event: str = ""
    place: str = ""
    ids: str = ""
    clues: str = ""
    findings: str = ""
    seat: str = ""
    rivals: str = "[]"
    starts: bool = True
    breaks: bool = False
    wanted: str = ""
    digest: str = ""
    date: str = ""
    opening: str = ""

    @property
    def name(self) -> str:
        """Its board and players, as far as they are known."""
        return describe(self.round, self.section, self.board, self.first, self.second)

    @property
    def title(self) -> str:
        """With the number by which a command chooses it."""
        return (f"game {self.id}" + f" ({self.name})" * bool(self.name)) if self.id else self.name

    @property
    def waits(self) -> bool:
        """Whether it has yet to be searched with all its sources."""
        return self.digest != self.wanted

    def shown(self) -> dict[str, Any]:
        """The columns that mean something outside the archive."""
        return dict(zip(self._fields[: self._fields.index("pairing")], self, strict=False))


_MOST_ID = 2**63 - 1
"""The largest integer that SQLite takes."""


def new_game(db: Database, kind: str) -> int:
    """A game with no sources yet."""
    return db.insert("games", kind=kind)


def get_entry(db: Database, game: int) -> Entry:
    """Raises OptionError if there is no game with that id."""
    if abs(game) <= _MOST_ID and (found := _select(db, "id = ?", game)):
        return found[0]
    raise OptionError(f"there is no game {game}")


def store_entry(db: Database, entry: Entry) -> None:
    db.update("games", **entry._asdict())


def entries(db: Database, **columns: object) -> list[Entry]:
    """The games that have sources, and these values."""
    return _select(
        db, " AND ".join(["status != 'empty'", *(f"{name} IS ?" for name in columns)]), *columns.values()
    )


def all_games(db: Database) -> list[int]:
    return db.column("SELECT id FROM games")


def unsearched_games(db: Database) -> list[Entry]:
    return _select(db, "digest != wanted")


def games_in_seat(db: Database, seat: str, most: int = -1) -> list[int]:
    return db.column("SELECT id FROM games WHERE seat = ? ORDER BY id LIMIT ?", seat, most) if seat else []


def load_facts(db: Database, game: int) -> Facts:
    with db.transaction(writing=False):
        kind, sources = get_entry(db, game).kind, sources_of_game(db, game)
        return Facts(kind, sources, decisions_on(db, [source.id for source in sources]))


def decisions_on(db: Database, sources: Iterable[int]) -> frozenset[Decision]:
    query = f"""SELECT {", ".join(Decision._fields)} FROM decisions
        WHERE source IN (SELECT value FROM json_each(?))"""
    return frozenset(Decision(*row) for row in db.rows(query, json.dumps(list(sources))))


def load_line(db: Database, digest: str) -> Line | None:
    row = db.row("SELECT line FROM lines WHERE digest = ?", digest)
    return from_json(Line, zlib.decompress(row[0])) if row else None


def store_line(db: Database, digest: str, facts: Facts, line: Line) -> None:
    """Under one of these facts' digests."""
    sources = json.dumps([source.id for source in facts.sources])
    query = "INSERT OR REPLACE INTO lines (digest, sources, line) VALUES (?, ?, ?)"
    db.write(query, digest, sources, zlib.compress(to_json(line).encode()))


def forget_lines(db: Database, digests: Collection[str]) -> None:
    db.write_many("DELETE FROM lines WHERE digest = ?", [(digest,) for digest in digests])


def put_in_game(db: Database, sources: Mapping[int, int | None]) -> None:
    """For the program's own grouping. A person's goes through an edit, to be logged."""
    db.write_many("UPDATE sources SET game = ? WHERE id = ?", [(game, id) for id, game in sources.items()])


def _select(db: Database, condition: str, *values: object) -> list[Entry]:
    query = f"SELECT {', '.join(Entry._fields)} FROM games WHERE {condition} ORDER BY id"
    return [Entry(*row) for row in db.rows(query, *values)]
