"""The `boards`, `players` and `spent` tables."""

import hashlib
import json
from collections.abc import Iterable
from functools import lru_cache

from scoresheet.archive.store.database import Database
from scoresheet.event.board import Board
from scoresheet.event.matching import Event
from scoresheet.files.records import from_json


def load_event(db: Database) -> Event:
    query = """SELECT (SELECT coalesce(group_concat(board), '') FROM boards),
        (SELECT json_group_array(name) FROM players)"""
    return _event(*db.rows(query)[0])


@lru_cache(maxsize=2)
def _event(boards: str, players: str) -> Event:
    """Its indexes take longer to build than the text takes to compare."""
    return Event(from_json(list[Board], f"[{boards}]") if boards else (), json.loads(players))


def forget_events() -> None:
    """So that an erased name does not stay in memory."""
    _event.cache_clear()


def digest_of_names(names: Iterable[str]) -> str:
    """Empty for none. It is part of the archive's format."""
    listed = sorted(set(names))
    return hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:32] if listed else ""


def note_names(db: Database, event: Event) -> None:
    db.write("UPDATE archive SET names = ?", digest_of_names(event.names))


def is_spent(db: Database, digest: str) -> bool:
    return bool(db.row("SELECT 1 FROM spent WHERE digest = ?", digest))


def spend(db: Database, digests: Iterable[str]) -> None:
    db.write_many("INSERT OR IGNORE INTO spent (digest) VALUES (?)", [(digest,) for digest in digests])


def note_games_file(db: Database, digest: str) -> None:
    """It is marked apart, as a file of games may be taken again."""
    spend(db, [f"games {digest}"])


def was_given(db: Database, digest: str) -> bool:
    """Whether a file with this content has come as pairings, players or games."""
    return is_spent(db, digest) or is_spent(db, f"games {digest}")


def note_erasure(db: Database) -> None:
    db.write(
        "INSERT OR IGNORE INTO spent SELECT 'before ' || digest FROM spent WHERE digest NOT GLOB 'before *'"
    )


def predates_erasure(db: Database, digest: str) -> bool:
    """Whether it was spent before some player was erased."""
    return is_spent(db, f"before {digest}")


def load_title(db: Database) -> str:
    return str(db.column("SELECT title FROM archive")[0])


def store_title(db: Database, title: str) -> None:
    db.write("UPDATE archive SET title = ?", title)
