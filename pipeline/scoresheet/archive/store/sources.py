"""The `sources` and `scans` tables."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from scoresheet.archive.store.database import Database
from scoresheet.archive.store.fingerprints import fingerprints_of, store_fingerprints
from scoresheet.archive.store.originals import original_path
from scoresheet.errors import OptionError
from scoresheet.files.records import from_json, to_json
from scoresheet.games.record import GameRecord
from scoresheet.reading.source import Scan, Source

_WAITING = """NOT removed AND (state = 'new' OR state = 'read' AND game IS NULL AND NOT placed)"""
_UNNAMED = """NOT removed AND state = 'read' AND names != (SELECT names FROM archive WHERE names != '')
    AND game IN (SELECT id FROM games WHERE pairing IS NULL AND (first = '' OR second = ''))
    AND coalesce(json_extract(scan, '$.guesses.White'), json_extract(scan, '$.guesses.Red'),
        json_extract(scan, '$.guesses.Black')) NOT NULL"""


@dataclass(frozen=True)
class Batch:
    """What was said of some sources when they were ingested."""

    asked: str = ""
    language: str = ""
    tags: Mapping[str, str] = field(default_factory=dict)

    @property
    def columns(self) -> dict[str, str]:
        return {"asked": self.asked, "language": self.language, "tags": json.dumps(self.tags, sort_keys=True)}


@dataclass(frozen=True, kw_only=True)
class StoredSource(Source):
    """With the other columns of its row, and the path of its original."""

    file: str
    number: int
    picture: int | None
    outline: str | None
    game: int | None
    removed: bool
    original: Path

    @property
    def batch(self) -> Batch:
        return Batch(self.asked, self.language, self.tags)


def add_pages(db: Database, file: str, names: Mapping[int, str], batch: Batch) -> None:
    """The pages of an original, by their index in it, which wait to be read."""
    for number, name in names.items():
        db.insert("sources", file=file, number=number, name=name, **batch.columns)


def add_typed(
    db: Database, file: str | None, name: str, record: GameRecord, batch: Batch, **more: int
) -> int:
    id = db.insert("sources", file=file, name=name, typed=to_json(record), **batch.columns, **more)
    store_fingerprints(db, id, fingerprints_of([move.move for move in record.moves]))
    return id


def split_page(db: Database, page: StoredSource, sheets: Mapping[str, str]) -> list[StoredSource]:
    """Make a page of each sheet in its picture, given by name and outline. The first takes its place."""
    (name, outline), *others = sheets.items()
    db.update("sources", page.id, name=name, picture=page.number, outline=outline)
    (last,) = db.column("SELECT max(number) FROM sources WHERE file = ?", page.file)
    shared = {"file": page.file, "picture": page.number, **page.batch.columns}
    ids = [
        db.insert("sources", number=number, name=name, outline=outline, **shared)
        for number, (name, outline) in enumerate(others, last + 1)
    ]
    return [get_source(db, id) for id in (page.id, *ids)]


def store_scan(db: Database, page: Source, names: str, scan: Scan) -> None:
    """For the page with its corners and game as they are given, read against the names with that digest."""
    query = """INSERT OR REPLACE INTO scans (source, corners, asked, names, state, code, scan)
        VALUES (?, ?, ?, ?, ?, ?, ?)"""
    db.write(query, page.id, page.corners, page.asked, names, scan.state, scan.code, to_json(scan))


def forget_failures(db: Database, file: str) -> None:
    """Have the pages of an original that could not be read tried again."""
    query = (
        "DELETE FROM scans WHERE state = 'unreadable' AND source IN (SELECT id FROM sources WHERE file = ?)"
    )
    db.write(query, file)


def get_source(db: Database, id: int) -> StoredSource:
    """Raises OptionError if there is none with that id."""
    if found := _select(db, "id = ?", id):
        return found[0]
    raise OptionError(f"there is no page {id}")


def sources_of_game(db: Database, game: int | None) -> list[StoredSource]:
    """Oldest first, as in all these lists. None has no sources."""
    return _select(db, "game = ? AND NOT removed", game)


def source_ids(db: Database, game: int) -> list[int]:
    return db.column("SELECT id FROM sources WHERE game = ? AND NOT removed", game)


def sources_of_files(db: Database, files: Iterable[str]) -> list[StoredSource]:
    return [source for file in dict.fromkeys(files) for source in _select(db, "file = ?", file)]


def sources_with_code(db: Database, code: str) -> list[StoredSource]:
    """Those that were printed for one game."""
    return (
        _select(db, "id IN (SELECT source FROM scans WHERE code = ?) AND NOT removed", code) if code else []
    )


def sources_in_state(db: Database, state: str) -> list[StoredSource]:
    """Whether or not they are in a game."""
    return _select(db, "state = ? AND NOT removed", state)


def loose_sources(db: Database) -> list[StoredSource]:
    """Those that are in no game, and do not wait to be put in one."""
    return _select(db, f"game IS NULL AND NOT removed AND NOT ({_WAITING})")


def all_sources(db: Database) -> list[StoredSource]:
    """Removed ones too."""
    return _select(db, "1")


def waiting_sources(db: Database) -> list[StoredSource]:
    """Those that have yet to be read, or to be put in a game."""
    return _select(db, _WAITING)


def unnamed_sources(db: Database) -> list[StoredSource]:
    """Pages with a written name that is not known, and was last read against other lists."""
    return _select(db, _UNNAMED)


def any_source_waits(db: Database) -> bool:
    return bool(db.row(f"SELECT 1 FROM scanned_sources WHERE {_WAITING} OR {_UNNAMED} LIMIT 1"))


def any_source_is_typed(db: Database) -> bool:
    return bool(db.row("SELECT 1 FROM sources WHERE typed IS NOT NULL LIMIT 1"))


def batch_rounds(db: Database) -> set[tuple[str, str]]:
    """Each event and round that sources were ingested as."""
    tags = map(json.loads, db.column("SELECT DISTINCT tags FROM sources WHERE NOT removed"))
    return {(one.get("Event", ""), one["Round"]) for one in tags if "Round" in one}


def source_names(db: Database) -> dict[int, str]:
    """By game, the names of its sources, one to a line."""
    query = """SELECT game, group_concat(name, char(10)) FROM sources
        WHERE game NOT NULL AND NOT removed GROUP BY game"""
    return {row[0]: row[1] for row in db.rows(query)}


def _select(db: Database, condition: str, *values: object) -> list[StoredSource]:
    plain = {one.name for one in fields(StoredSource)} - {"file", "tags", "scan", "typed", "original"}
    return [
        StoredSource(
            **{name: row[name] for name in plain},
            file=row["file"] or "",
            tags=json.loads(row["tags"]),
            scan=row["scan"] and from_json(Scan, row["scan"]),
            typed=row["typed"] and from_json(GameRecord, row["typed"]),
            original=original_path(db, row["file"] or "-"),
        )
        for row in db.rows(f"SELECT * FROM scanned_sources WHERE {condition} ORDER BY id", *values)
    ]
