"""Which pages are copies of one game: by our code, or else by the moves and the pairings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from scoresheet.archive.ingest.scans import LostPageError, load_sheet
from scoresheet.archive.store import edits
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.fingerprints import fingerprints_of, similar_pages
from scoresheet.archive.store.pages import StoredPage, find_pages, get_page
from scoresheet.correction import affinity, same_ink
from scoresheet.evidence import Evidence

# Log-odds that two pages show one game.
_LIKELY = 12.0
"""Enough for a page's best match. On real sheets, copies score 21 or more and different games under 3."""
_SURE = 60.0
"""Enough for a further match, or against what the headers say: more than two games share by their opening."""
_PAIRED = -10.0
"""Enough when both headers fit the same pairing: only clearly different moves keep such pages apart."""

_OTHER_LENGTH = 6.0
"""The most that a match loses by its length, so that a short game prefers its copy to a longer twin."""

_SHORTLIST = 5
"""Pages compared in full: the other copy, a rescan or carbon of each, and two to spare."""
_KEPT_PAGES = 16


class Grouper:
    """Puts pages that have been read into games. It never moves a page that a person has placed."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._evidence = lru_cache(_KEPT_PAGES)(
            lambda id: load_sheet(archive, get_page(archive, id)).evidence
        )

    def place(self, id: int) -> None:
        """Put a page in one game with its other copies, whether or not they are in a game yet."""
        page = get_page(self._archive, id)
        partners = [] if page.placed else self._partners(page)
        with self._archive.transaction():
            unite(self._archive, [id, *partners])
            self._archive.write("UPDATE pages SET grouped = 1 WHERE id = ?", id)

    def _partners(self, page: StoredPage) -> list[int]:
        coded = self._others(page, "code = ?", page.code)
        paired = self._others(page, "pairing = ?", page.pairing)
        try:
            evidence: Evidence = self._evidence(page.id)
        except LostPageError:
            return [other.id for other in coded]
        similar = similar_pages(self._archive, page.id, fingerprints_of(evidence.readings), _SHORTLIST)
        candidates = [
            *paired[:_SHORTLIST],
            *(other for id in similar for other in self._others(page, "id = ?", id)),
        ]
        # Two codes settle the matter between them.
        unsettled = {other.id: other for other in candidates if not (page.code and other.code)}
        return [other.id for other in coded] + self._by_moves(page, evidence, list(unsettled.values()))

    def _by_moves(self, page: StoredPage, evidence: Evidence, others: Sequence[StoredPage]) -> list[int]:
        sure, likely = [], []
        for other in others:
            try:
                theirs = self._evidence(other.id)
            except LostPageError:
                continue
            same_board = page.pairing is not None and page.pairing == other.pairing
            odds = affinity(evidence, theirs)
            cells = [sum(map(bool, each.readings)) for each in (evidence, theirs)]
            unequal = min(abs(cells[0] - cells[1]), _OTHER_LENGTH)
            # A few cells can look like the same ink by chance, but a rescan is as long as its original too.
            rescan = unequal < _OTHER_LENGTH / 2 and same_ink(evidence, theirs)
            if odds >= _SURE or rescan or (same_board and page.starts != other.starts):
                sure.append(other.id)
            bar = _PAIRED if same_board else _SURE if headers_differ(page, other) else _LIKELY
            if odds >= bar and not rescan:
                likely.append((odds + same_board * _LIKELY - unequal, other.id))
        return [*sure, *(id for _, id in sorted(likely)[-1:])]

    def _others(self, page: StoredPage, condition: str, value: object) -> list[StoredPage]:
        found = find_pages(self._archive, condition, value)
        usable = (other for other in found if other.state == "read" and other.kind == page.kind)
        free = (
            other for other in usable if other.id != page.id and not (other.placed and other.game is None)
        )
        return [other for other in free if not self._has_other_code(other.game, page.code)]

    def _has_other_code(self, game: int | None, code: str | None) -> bool:
        return self._archive.row("SELECT 1 FROM pages WHERE game = ? AND code != ?", game, code) is not None


def headers_differ(a: StoredPage, b: StoredPage) -> bool:
    """Whether the pairings, or the rounds that the pages were ingested as, say that they are two games."""
    said = [(a.pairing, b.pairing), (a.options.tags.get("Round"), b.options.tags.get("Round"))]
    return any(ours and theirs and ours != theirs for ours, theirs in said)


def unite(archive: Archive, ids: Sequence[int]) -> bool:
    """Make one game of the first page's and the others', in a transaction. Returns whether any page moved.

    A game that a person has worked on takes pages in, and is never taken into another.
    """
    first, *others = (get_page(archive, id) for id in dict.fromkeys(ids))
    if first.placed and first.game is None:
        return False
    moved = first.game is None
    game = first.game or next((other.game for other in others if other.game), None)
    game = game or new_game(archive, first.kind or "chess")
    archive.write("UPDATE pages SET game = ? WHERE id = ?", game, first.id)
    for other in (get_page(archive, other.id) for other in others):
        if other.game == game or (other.placed and other.game is None):
            continue
        if other.game is None:
            archive.write("UPDATE pages SET game = ? WHERE id = ?", game, other.id)
        elif kept := _merge(archive, game, other.game):
            game = kept
        else:
            continue
        moved = True
    if moved:
        edits.unsettle(archive, [game])
    return moved


def new_game(archive: Archive, kind: str) -> int:
    """A game with no pages yet."""
    return archive.write("INSERT INTO games (kind, status) VALUES (?, 'empty')", kind)


def _merge(archive: Archive, a: int, b: int) -> int | None:
    """Returns the game that is left, or None if they have to stay apart."""
    codes = archive.column("SELECT DISTINCT code FROM pages WHERE game IN (?, ?) AND code IS NOT NULL", a, b)
    kept, emptied = sorted((a, b), key=lambda game: (not _is_edited(archive, game), game))
    if len(codes) > 1 or _is_edited(archive, emptied):
        return None
    archive.write("UPDATE pages SET game = ? WHERE game = ?", kept, emptied)
    edits.unsettle(archive, [emptied])
    return kept


def _is_edited(archive: Archive, game: int) -> bool:
    placed = archive.row("SELECT 1 FROM pages WHERE game = ? AND placed", game)
    return bool(placed or edits.decisions(archive, game))
