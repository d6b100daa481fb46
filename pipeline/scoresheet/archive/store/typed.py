"""The `typed_games` table: the pages that are text, from a PGN file or typed in."""

import json
from collections.abc import Iterable

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.fingerprints import fingerprints_of, store_fingerprints
from scoresheet.archive.store.pages import Options, StoredPage
from scoresheet.games.record import GameRecord
from scoresheet.reading.conclusion import TypedPage


def add_typed_page(archive: Archive, file: str, name: str, record: GameRecord, options: Options) -> int:
    """A page in no game yet, whose original is the file with this hash. Returns its id."""
    (number,) = archive.column("SELECT coalesce(max(number) + 1, 0) FROM pages WHERE file = ?", file)
    columns = {"file": file, "number": number, "name": name, "options": options.stored}
    page = archive.insert("pages", **columns, state="typed", kind=record.game, grouped=True)
    archive.insert("typed_games", page=page, report=json.dumps(record.to_dict()))
    store_fingerprints(archive, page, fingerprints_of([move.move for move in record.moves]))
    return page


def typed_pages(archive: Archive, pages: Iterable[StoredPage]) -> list[TypedPage]:
    """Those of these pages that are typed, with their games."""
    return [
        TypedPage(page.id, page.name, GameRecord.from_dict(json.loads(report)))
        for page in pages
        if page.state == "typed"
        for report in archive.column("SELECT report FROM typed_games WHERE page = ?", page.id)
    ]


def uncompared_games(archive: Archive) -> list[int]:
    """Those that have been searched since they were last held against others. None if nothing is typed."""
    return archive.column(
        """SELECT id FROM games WHERE NOT compared AND status NOT IN ('pending', 'empty')
           AND EXISTS (SELECT 1 FROM typed_games) ORDER BY id"""
    )


def mark_compared(archive: Archive, game: int) -> None:
    """Until its pages or decisions next change."""
    archive.update("games", game, compared=True)
