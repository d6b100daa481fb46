"""The `pages` table: each page of each original, what it turned out to be, and its game."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Literal

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.originals import original_path
from scoresheet.errors import OptionError

State = Literal["new", "read", "blank", "unreadable", "typed"]
"""A `typed` page has no picture: it is a game of a PGN file, or one that was typed in."""


@dataclass(frozen=True)
class Options:
    """What was said about a batch of pages when it was ingested."""

    game: str | None = None
    language: str | None = None
    tags: Mapping[str, str] = field(default_factory=dict)

    @property
    def stored(self) -> str:
        """As the table has them."""
        return json.dumps(asdict(self))


@dataclass(frozen=True)
class Findings:
    """The columns that reading a page fills."""

    state: State
    problem: str = ""
    kind: str | None = None
    code: str | None = None
    pairing: int | None = None
    starts: bool = True


@dataclass(frozen=True, kw_only=True)
class StoredPage(Findings):
    """A row of the table, whose columns the migrations explain, and the path of its original."""

    id: int
    file: str
    number: int
    name: str
    options: Options
    corners: str | None
    picture: int | None
    outline: str | None
    game: int | None
    placed: int
    """0 unless a person put it in its game, or in none. It is higher the later the page came to the game."""
    grouped: bool
    fault_accepted: bool
    removed: bool
    original: Path


_COLUMNS = ", ".join(column.name for column in fields(StoredPage) if column.name != "original")


def add_pages(archive: Archive, file: str, names: Mapping[int, str], options: Options) -> None:
    """The pages of an original, by their index in it, which wait to be read."""
    archive.write_many(
        "INSERT OR IGNORE INTO pages (file, number, name, options) VALUES (?, ?, ?, ?)",
        [(file, number, name, options.stored) for number, name in names.items()],
    )


def split_page(archive: Archive, page: StoredPage, sheets: Mapping[str, str]) -> list[StoredPage]:
    """Make a page of each sheet in its picture, given by name and outline. The first takes its place."""
    (name, outline), *others = sheets.items()
    archive.update("pages", page.id, name=name, picture=page.number, outline=outline)
    ids = [page.id] + [
        archive.write(
            "INSERT INTO pages (file, number, name, options, picture, outline)"
            " SELECT file, (SELECT max(number) + 1 FROM pages WHERE file = ?), ?, options, picture, ?"
            " FROM pages WHERE id = ?",
            page.file,
            name,
            outline,
            page.id,
        )
        for name, outline in others
    ]
    return [get_page(archive, id) for id in ids]


def get_page(archive: Archive, page: int) -> StoredPage:
    """Raises OptionError if there is none with that id."""
    if found := _select(archive, "id = ?", page):
        return found[0]
    raise OptionError(f"there is no page {page}")


def pages_of_game(archive: Archive, game: int | None) -> list[StoredPage]:
    """Oldest first, as in all these lists. None has no pages."""
    return _select(archive, "game = ?", game)


def pages_of_file(archive: Archive, file: str) -> list[StoredPage]:
    """Of the original with this hash."""
    return _select(archive, "file = ?", file)


def pages_with_code(archive: Archive, code: str | None) -> list[StoredPage]:
    """Those that were printed for one game."""
    return _select(archive, "code = ?", code)


def pages_with_pairing(archive: Archive, pairing: int | None) -> list[StoredPage]:
    """Those whose header fits a pairing."""
    return _select(archive, "pairing = ?", pairing)


def pages_in_state(archive: Archive, state: State) -> list[StoredPage]:
    """Whether or not they are in a game."""
    return _select(archive, "state = ? AND NOT removed", state)


def loose_pages(archive: Archive) -> list[StoredPage]:
    """Those that are in no game, and do not wait to be put in one."""
    return _select(
        archive,
        """game IS NULL AND NOT removed
           AND (state IN ('blank', 'unreadable') OR state IN ('read', 'typed') AND placed)""",
    )


def all_pages(archive: Archive) -> list[StoredPage]:
    """Removed ones too."""
    return _select(archive, "1")


def removed_pages(archive: Archive) -> list[StoredPage]:
    """Those that a person has removed. Undoing that edit brings them back."""
    return _select(archive, "removed")


def new_pages(archive: Archive) -> list[int]:
    """The ids of those that wait to be read."""
    return archive.column("SELECT id FROM pages WHERE state = 'new' AND NOT removed ORDER BY id")


def ungrouped_pages(archive: Archive) -> list[int]:
    """The ids of those whose other copies have yet to be looked for."""
    return archive.column(
        "SELECT id FROM pages WHERE state = 'read' AND NOT (grouped OR removed) ORDER BY id"
    )


def batch_options(archive: Archive) -> list[Options]:
    """Each set of options that pages were ingested with."""
    return [
        Options(**json.loads(text))
        for text in archive.column("SELECT DISTINCT options FROM pages WHERE NOT removed")
    ]


def page_names(archive: Archive) -> dict[int, str]:
    """By game, the names of its pages, one to a line."""
    query = "SELECT game, group_concat(name, char(10)) FROM pages WHERE game IS NOT NULL GROUP BY game"
    return {row[0]: row[1] for row in archive.rows(query)}


def store_findings(archive: Archive, page: int, findings: Findings) -> None:
    """Note what reading a page found."""
    archive.update("pages", page, **asdict(findings))


def mark_new(archive: Archive, pages: Iterable[StoredPage]) -> None:
    """Have these pages read again, if they are scans."""
    scans = [(page.id,) for page in pages if page.state != "typed" and not page.removed]
    archive.write_many("UPDATE pages SET state = 'new' WHERE id = ?", scans)


def mark_grouped(archive: Archive, page: int) -> None:
    """Note that a page's other copies have been looked for."""
    archive.update("pages", page, grouped=True)


def mark_removed(archive: Archive, page: int) -> None:
    """For a new page. A person's removal goes through `edits`, to be logged."""
    archive.update("pages", page, removed=True)


def put_in_game(archive: Archive, page: int, game: int) -> None:
    """For the program's own grouping. A person's goes through `edits`, to be logged."""
    archive.update("pages", page, game=game)


def take_out_of_game(archive: Archive, page: int) -> None:
    """It is grouped afresh if it is ever read again."""
    archive.update("pages", page, game=None, grouped=False)


def _select(archive: Archive, condition: str, *values: object) -> list[StoredPage]:
    return [
        StoredPage(
            **{**row, "options": Options(**json.loads(row["options"]))},
            original=original_path(archive, row["file"]),
        )
        for row in archive.rows(f"SELECT {_COLUMNS} FROM pages WHERE {condition} ORDER BY id", *values)
    ]
