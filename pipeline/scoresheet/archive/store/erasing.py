"""Deleting for good. Nothing else ever deletes a page, an original or a line of the log."""

import json
import shutil
from collections.abc import Callable, Collection, Iterable, Sequence

from scoresheet.archive.store import cache
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.fits import forget_fits
from scoresheet.archive.store.games import Entry, mark_pending
from scoresheet.archive.store.originals import original_path
from scoresheet.archive.store.pages import StoredPage
from scoresheet.archive.store.records import judge_rivals

Mentions = Callable[[str], bool]
"""Whether a text has the name that is being erased."""

_OF_PAGE = ("decisions", "edited_pages", "fingerprints", "typed_games")
_LISTED = ("event", "round", "section", "board", "first", "second", "dispute", "problem", "place", "seat")


def all_games(archive: Archive) -> list[Entry]:
    """Also those that have lost their pages, and still have their names."""
    return [Entry(*row) for row in archive.rows(f"SELECT {', '.join(Entry._fields)} FROM games ORDER BY id")]


def pages_taken_from(archive: Archive, games: Collection[int]) -> set[int]:
    """Those that a person has removed from these games, or set aside."""
    changes = (change for text in archive.column("SELECT changes FROM edits") for change in json.loads(text))
    taken = {one["id"] for one in changes if one["key"] == "game" and one["before"] in games}
    return taken & set(archive.column("SELECT id FROM pages WHERE game IS NULL"))


def games_that_mention(archive: Archive, mentions: Mentions) -> list[int]:
    """Those with the name in a tag, a guess, a comment or a page's name."""
    rows = archive.rows("SELECT game, report FROM records JOIN games ON game = id WHERE status != 'empty'")
    return [game for game, report in rows if _is_in(json.loads(report), mentions)]


def edits_to_delete(archive: Archive, pages: Collection[int], mentions: Mentions) -> set[int]:
    """Those that change only these pages or that have the name, with their undoings."""
    gone: set[int] = set()
    for id, description, text, undoes in archive.rows(
        "SELECT id, description, changes, undoes FROM edits ORDER BY id"
    ):
        kept = [change for change in json.loads(text) if change["id"] not in pages]
        if not kept or undoes in gone or _is_in([description, kept], mentions):
            gone.add(id)
    return gone


def backups(archive: Archive) -> list[str]:
    """The names of the database's copies."""
    return sorted(path.name for path in archive.folder.glob("backups/*"))


def give_own_file(archive: Archive, page: StoredPage, digest: str) -> None:
    """Make a page the one picture of another original."""
    archive.update("pages", page.id, file=digest, number=0, picture=None, outline=None)


def delete_files(archive: Archive, files: Iterable[str], kept: Iterable[StoredPage]) -> None:
    """These originals, every backup, and all of the cache that is not of the `kept` pages."""
    with archive.guarded():
        for folder in ("backups", "incoming"):
            if (archive.folder / folder).exists():
                shutil.rmtree(archive.folder / folder)
        cache.keep_only(archive, kept)
        for digest in files:
            original_path(archive, digest).unlink(missing_ok=True)


def delete_rows(
    archive: Archive, games: Sequence[int], pages: set[int], pairings: Iterable[int], mentions: Mentions
) -> None:
    """In a transaction. The games stay as empty rows, as the log may name their numbers."""
    _delete_edits(archive, pages, mentions)
    forget_fits(archive, pages)
    ids = json.dumps(list(pages))
    for table in _OF_PAGE:
        archive.write(f"DELETE FROM {table} WHERE page IN (SELECT value FROM json_each(?))", ids)
    archive.write("DELETE FROM pages WHERE id IN (SELECT value FROM json_each(?))", ids)
    archive.write("DELETE FROM files WHERE hash NOT IN (SELECT file FROM pages)")
    mark_pending(archive, games)
    judge_rivals(archive, games)
    for game in [*games, *archive.column("SELECT id FROM games WHERE status = 'empty'")]:
        archive.write("DELETE FROM records WHERE game = ?", game)
        archive.update("games", game, **dict.fromkeys(_LISTED, ""), result="*", pairing=None, faults=None)
    for id in pairings:
        archive.write("UPDATE pages SET pairing = NULL WHERE pairing = ?", id)
        archive.write("UPDATE games SET pairing = NULL WHERE pairing = ?", id)
        archive.write("DELETE FROM pairings WHERE id = ?", id)
    for id, former in archive.rows("SELECT id, former FROM pairings WHERE former != '[]'"):
        kept = [tags for tags in json.loads(former) if not _is_in(tags, mentions)]
        archive.update("pairings", id, former=json.dumps(kept))
    lines = archive.column("SELECT line FROM refusals")
    archive.write_many("DELETE FROM refusals WHERE line = ?", [(line,) for line in filter(mentions, lines)])


def _delete_edits(archive: Archive, pages: set[int], mentions: Mentions) -> None:
    """An edit of many games stays for the others, and can still be undone."""
    for id in sorted(edits_to_delete(archive, pages, mentions), reverse=True):
        archive.write("DELETE FROM edited_pages WHERE edit = ?", id)
        archive.write("DELETE FROM edits WHERE id = ?", id)
    for id, text in archive.rows("SELECT id, changes FROM edits"):
        changes = json.loads(text)
        if changes != (kept := [change for change in changes if change["id"] not in pages]):
            archive.update("edits", id, changes=json.dumps(kept))


def _is_in(value: object, mentions: Mentions) -> bool:
    if isinstance(value, dict | list):
        return any(_is_in(one, mentions) for one in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and mentions(value)
