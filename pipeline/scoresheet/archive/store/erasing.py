"""Deleting for good. Nothing else ever deletes a source, an original or a line of the log."""

import json
import shutil
import zlib
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from scoresheet.archive.store import cache
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import spend
from scoresheet.archive.store.originals import original_path
from scoresheet.archive.store.sources import StoredSource
from scoresheet.event.board import Board
from scoresheet.files.records import from_json, to_json

Redact = Callable[[str], str]
"""A text without the name that is being erased."""

_TEXTS = {
    "archive": ("title",),
    "files": ("name",),
    "sources": ("name", "typed", "tags"),
    "scans": ("code", "scan"),
    "edits": ("description",),
    "changes": ("before", "after"),
    "refusals": ("line",),
}
_LOGGED_BOARDS = """SELECT rowid, json_extract(before, '$.board'), json_extract(after, '$.board')
    FROM changes WHERE subject = 'boards'"""
_LISTED = "IN (SELECT value FROM json_each(?))"


def sources_taken_from(db: Database, games: Collection[int]) -> set[int]:
    """Those that a person has set aside from these games."""
    query = f"""SELECT source FROM changes JOIN sources ON source = id
        WHERE subject = 'sources' AND game IS NULL AND json_extract(before, '$.game') {_LISTED}"""
    return set(db.column(query, json.dumps(list(games))))


def logged_boards(db: Database) -> list[Board]:
    """Every version of every board that the log has."""
    rows = db.rows(_LOGGED_BOARDS)
    return [from_json(Board, text) for text in {text for row in rows for text in row[1:] if text}]


def backups(db: Database) -> list[str]:
    """The names of the database's copies."""
    return sorted(path.name for path in db.folder.glob("backups/*"))


def give_own_file(db: Database, source: StoredSource, digest: str) -> None:
    """Make a source all of another original."""
    db.update("sources", source.id, file=digest, number=0, picture=None, outline=None)
    spend(db, [source.file])


def delete_files(db: Database, files: Iterable[str], kept: Iterable[StoredSource]) -> None:
    """These originals, every backup, and all of the cache that is not of the `kept` sources."""
    with db.guarded():
        for folder in ("backups", "incoming"):
            if (db.folder / folder).exists():
                shutil.rmtree(db.folder / folder)
        cache.keep_only(db, kept)
        for digest in files:
            original_path(db, digest).unlink(missing_ok=True)


def delete_sources(db: Database, sources: Collection[int]) -> None:
    """With all that was read or said of them. Their games stay as empty rows, which the log may name."""
    ids = json.dumps(list(sources))
    for table in ("decisions", "scans", "fingerprints", "changes"):
        db.write(f"DELETE FROM {table} WHERE source {_LISTED}", ids)
    db.write(f"DELETE FROM lines WHERE EXISTS (SELECT 1 FROM json_each(sources) WHERE value {_LISTED})", ids)
    db.write(f"DELETE FROM sources WHERE id {_LISTED}", ids)
    files = db.column("SELECT hash FROM files WHERE NOT EXISTS (SELECT 1 FROM sources WHERE file = hash)")
    spend(db, files)
    db.write(f"DELETE FROM files WHERE hash {_LISTED}", json.dumps(files))


def delete_player(
    db: Database, boards: Iterable[Board], is_on: Callable[[Board], bool], names: Collection[str]
) -> None:
    """`boards` are theirs, as they are left. An edit of many boards or games stays for the others."""
    for board in boards:
        db.update("boards", board.id, board=to_json(board))
    gone = [
        (id,)
        for id, *texts in db.rows(_LOGGED_BOARDS)
        if any(is_on(from_json(Board, text)) for text in texts if text)
    ]
    db.write_many("DELETE FROM changes WHERE rowid = ?", gone)
    listed = json.dumps(list(names))
    spend(db, db.column(f"SELECT list FROM players WHERE name {_LISTED}", listed))
    db.write(f"DELETE FROM players WHERE name {_LISTED}", listed)
    db.write(
        f"DELETE FROM changes WHERE subject = 'players' AND json_extract(key, '$.name') {_LISTED}", listed
    )
    db.write("DELETE FROM edits WHERE id NOT IN (SELECT edit FROM changes)")


def logged_players(db: Database) -> list[str]:
    """Every name that a list of players has had."""
    return db.column("SELECT DISTINCT json_extract(key, '$.name') FROM changes WHERE subject = 'players'")


def redact_all(db: Database, redact: Redact) -> None:
    """In every text that is left: a comment, a guess, a file's name or a line of the log."""
    for table, column in ((table, column) for table, columns in _TEXTS.items() for column in columns):
        for id, text in db.rows(f"SELECT rowid, {column} FROM {table} WHERE {column} != ''"):
            if (new := redacted(text, redact)) != text:
                db.write(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE rowid = ?", new, id)
    for board in (from_json(Board, text) for text in db.column("SELECT board FROM boards")):
        # Not its players, as one may be a namesake.
        details = {name: redact(value) for name, value in board.details.items()}
        if (
            left := replace(board, event=redact(board.event), section=redact(board.section), details=details)
        ) != board:
            db.update("boards", board.id, board=to_json(left))
    for column in ("value", "players"):
        texts = db.column(f"SELECT DISTINCT {column} FROM decisions")
        changed = [(new, text) for text in texts if (new := redacted(text, redact)) != text]
        db.write_many(f"UPDATE decisions SET {column} = ? WHERE {column} = ?", changed)
    for digest in db.column("SELECT digest FROM lines"):
        text = zlib.decompress(db.column("SELECT line FROM lines WHERE digest = ?", digest)[0]).decode()
        if (new := redacted(text, redact)) != text:
            db.write("UPDATE lines SET line = ? WHERE digest = ?", zlib.compress(new.encode()), digest)


def rename_lines(db: Database, digests: Mapping[str, str]) -> None:
    """For games whose decisions have been redacted."""
    renamed = [(new, old) for old, new in digests.items() if new != old]
    db.write_many("UPDATE OR REPLACE lines SET digest = ? WHERE digest = ?", renamed)


def redacted(text: str, redact: Redact) -> str:
    """Plain text, or each text in JSON."""

    def within(value: object) -> object:
        if isinstance(value, dict):
            return {key: within(one) for key, one in value.items()}
        if isinstance(value, list):
            return list(map(within, value))
        return redacted(value, redact) if isinstance(value, str) else value

    if text.startswith(("{", "[")):
        with suppress(json.JSONDecodeError):
            return (
                text if (new := within(old := json.loads(text))) == old else json.dumps(new, sort_keys=True)
            )
    return redact(text)
