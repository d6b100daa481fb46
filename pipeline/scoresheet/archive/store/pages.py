"""A page as the archive keeps it."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.originals import original_path
from scoresheet.errors import OptionError

State = Literal["new", "read", "blank", "unreadable"]


@dataclass(frozen=True)
class Options:
    """What was said about a batch of pages when it was ingested."""

    game: str | None = None
    language: str | None = None
    tags: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class StoredPage:
    """A row of the `pages` table, which schema.sql explains."""

    id: int
    file: str
    number: int
    name: str
    options: Options
    corners: str | None
    game: int | None
    placed: bool
    state: State
    problem: str
    kind: str | None
    code: str | None
    pairing: int | None
    starts: bool
    grouped: bool
    original: Path


def find_pages(archive: Archive, condition: str, *values: object) -> list[StoredPage]:
    """The pages that meet an SQL condition, oldest first."""
    rows = archive.rows(f"SELECT * FROM pages WHERE {condition} ORDER BY id", *values)
    return [_page(archive, row) for row in rows]


def get_page(archive: Archive, page: int) -> StoredPage:
    """Raises OptionError if there is none with that id."""
    if found := find_pages(archive, "id = ?", page):
        return found[0]
    raise OptionError(f"there is no page {page}")


def _page(archive: Archive, row: sqlite3.Row) -> StoredPage:
    options = Options(**json.loads(row["options"]))
    return StoredPage(**{**row, "options": options}, original=original_path(archive, row["file"]))
