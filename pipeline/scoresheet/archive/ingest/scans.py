"""Reading an archive's pages: the task that a worker runs, and keeping what it finds."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from scoresheet.archive.listing import known
from scoresheet.archive.store import cache, edits
from scoresheet.archive.store.boards import pairings_for
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.fingerprints import fingerprints_of, store_fingerprints
from scoresheet.archive.store.pages import State, StoredPage, get_page
from scoresheet.errors import ArchiveError, NoGridError, ScoresheetError
from scoresheet.games import get_game
from scoresheet.pairings import Pairing, player_names
from scoresheet.reading.page import PageReading
from scoresheet.reading.scanner import scan_page
from scoresheet.reading.tags import find_pairing
from scoresheet.scanning.files import load_page
from scoresheet.scanning.page import Page
from scoresheet.scanning.trouble import is_blank

_FEWEST_CELLS = 2
"""A form without our code is unused with fewer written cells: one may be a speck or a stamp."""


@dataclass(frozen=True)
class ScanTask:
    """One page to read. A worker that cannot open the original is given its `picture`."""

    page: StoredPage
    pairings: Mapping[int, Pairing]
    reader: str
    picture: Page | None = None


@dataclass(frozen=True)
class Scan:
    """What a page turned out to be. Most fields are columns of the `pages` table."""

    state: State
    problem: str = ""
    sheet: bytes = b""
    kind: str | None = None
    code: str | None = None
    pairing: int | None = None
    starts: bool = True
    marks: frozenset[tuple[int, int]] = field(default_factory=frozenset)


def scan_task(archive: Archive, page: StoredPage) -> ScanTask:
    """Everything that reading the page needs from the database."""
    pairings = pairings_for(archive, page.options.game or "chess", page.options.tags)
    return ScanTask(page, pairings, cache.reader_version())


def load_picture(page: StoredPage) -> Page:
    """The page from its original, under the name that its owner knows."""
    return load_page(page.original, page.number, page.name.removesuffix(f" page {page.number + 1}"))


def scan(task: ScanTask) -> Scan:
    """Whatever goes wrong with the page is a result, not an error: it must not stop the other pages."""
    if task.reader != cache.reader_version():
        raise ScoresheetError(
            "a worker has another version of scoresheet", remedy="install the same one everywhere"
        )
    name = task.page.name
    try:
        picture = task.picture or load_picture(task.page)
        try:
            return describe_sheet(_read(picture, task), task)
        except NoGridError as error:
            if is_blank(picture.grey):
                return Scan("blank", f"{name}: is blank")
            remedy = error.remedy and "photograph the whole sheet, or mark the grid's corners in review"
            return Scan("unreadable", str(error.reworded(remedy=remedy)))
    except ScoresheetError as error:
        return Scan("unreadable", str(error))
    except Exception as error:
        return Scan("unreadable", f"{name}: could not be read ({type(error).__name__}: {error})")


def describe_sheet(sheet: PageReading, task: ScanTask) -> Scan:
    """What grouping needs to know of a sheet."""
    game, readings = get_game(sheet.game), sheet.evidence.readings
    if sum(map(bool, readings)) < (1 if sheet.identity else _FEWEST_CELLS):
        return Scan("blank", f"{task.page.name}: has no moves written on it", sheet.to_bytes())
    tags = {**sheet.header.tags, **task.page.options.tags}
    return Scan(
        "read",
        sheet=sheet.to_bytes(),
        kind=game.name,
        code=_code(sheet),
        pairing=find_pairing(game, task.pairings, tags, sheet.header.guesses),
        starts=sheet.starts_game(),
        marks=fingerprints_of(readings),
    )


def store_scan(archive: Archive, page: StoredPage, found: Scan) -> None:
    """Keep a result, unless the page's corners were changed while it was being read."""
    if found.sheet:
        cache.store_cached(archive, page, found.sheet)
    with archive.transaction():
        current = get_page(archive, page.id)
        if current.corners != page.corners:
            return
        archive.write(
            "UPDATE pages SET (state, problem, kind, code, pairing, starts) = (?,?,?,?,?,?) WHERE id = ?",
            *(found.state, found.problem, found.kind, found.code, found.pairing, found.starts, page.id),
        )
        store_fingerprints(archive, page.id, found.marks)
        others = archive.row("SELECT 1 FROM pages WHERE game = ? AND id != ?", current.game, page.id)
        if found.state != "read" and others and not current.placed:
            # A game's only page stays, or the game and its corrections would drop out of sight.
            archive.write("UPDATE pages SET game = NULL, grouped = 0 WHERE id = ?", page.id)
        if current.game is not None:
            edits.unsettle(archive, [current.game])


def sheet_bytes(archive: Archive, page: StoredPage) -> bytes:
    """A page's sheet from the cache, or else read again from its original."""
    return cache.load_cached(archive, page) or _read_again(archive, page)


def load_sheet(archive: Archive, page: StoredPage) -> PageReading:
    """As `sheet_bytes`, which may be in a format of another build of the same version."""
    if cached := cache.load_cached(archive, page):
        with suppress(Exception):
            return PageReading.from_bytes(cached)
    return PageReading.from_bytes(_read_again(archive, page))


class LostPageError(ArchiveError):
    """A page that was once read can no longer be."""


def _read_again(archive: Archive, page: StoredPage) -> bytes:
    found = scan(scan_task(archive, page))
    if not found.sheet:
        raise LostPageError(found.problem, remedy="run `scoresheet check`, or mark its corners in review")
    cache.store_cached(archive, page, found.sheet)
    return found.sheet


def _read(picture: Page, task: ScanTask) -> PageReading:
    corners = json.loads(task.page.corners) if task.page.corners else None
    players = player_names(list(task.pairings.values()))
    return scan_page(picture, game=task.page.options.game, corners=corners, players=players)


def _code(sheet: PageReading) -> str | None:
    """The same for all pages of one printed game. None for a sheet printed for no particular game."""
    if sheet.identity is None:
        return None
    tags = sheet.identity.tags
    names = [known(tags, side) for side in get_game(sheet.game).sides]
    if not all(names) and not (known(tags, "Round") and known(tags, "Board")):
        return None
    return json.dumps(
        [sheet.game, *names, *(known(tags, tag) for tag in ("Event", "Date", "Round", "Board"))]
    )
