"""Which pages are copies of one game: by our code, or else by the moves and the pairings."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from scoresheet.archive.ingest.scans import LostPageError, load_reading
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.decisions import has_corrections
from scoresheet.archive.store.fingerprints import fingerprints_of, similar_pages
from scoresheet.archive.store.games import mark_pending, new_game
from scoresheet.archive.store.pages import (
    StoredPage,
    get_page,
    mark_grouped,
    pages_of_game,
    pages_with_code,
    pages_with_pairing,
    put_in_game,
)
from scoresheet.archive.store.records import judge_rivals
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
            lambda id: load_reading(archive, get_page(archive, id)).evidence
        )

    def place(self, id: int) -> None:
        """Put a page in one game with its other copies, whether or not they are in a game yet."""
        page = get_page(self._archive, id)
        partners = [] if page.placed else self._partners(page)
        with self._archive.transaction():
            unite(self._archive, [id, *partners])
            mark_grouped(self._archive, id)

    def _partners(self, page: StoredPage) -> list[int]:
        coded = self._free(page, pages_with_code(self._archive, page.code))
        paired = self._free(page, pages_with_pairing(self._archive, page.pairing))
        try:
            evidence: Evidence = self._evidence(page.id)
        except LostPageError:
            return [other.id for other in coded]
        similar = similar_pages(self._archive, page.id, fingerprints_of(evidence.readings), _SHORTLIST)
        candidates = paired[:_SHORTLIST] + self._free(page, (get_page(self._archive, id) for id in similar))
        # Between two coded pages, the codes decide.
        undecided = {other.id: other for other in candidates if not (page.code and other.code)}
        return [other.id for other in coded] + self._by_moves(page, evidence, list(undecided.values()))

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

    def _free(self, page: StoredPage, others: Iterable[StoredPage]) -> list[StoredPage]:
        """Those of the others that this page may be put with."""
        usable = (other for other in others if other.state == "read" and other.kind == page.kind)
        free = (other for other in usable if other.id != page.id and not _is_set_aside(other))
        return [
            other for other in free if not (page.code and _codes(self._archive, other.game) - {page.code})
        ]


def headers_differ(a: StoredPage, b: StoredPage) -> bool:
    """Whether the pairings, or the rounds that the pages were ingested as, say that they are two games."""
    said = [(a.pairing, b.pairing), (a.options.tags.get("Round"), b.options.tags.get("Round"))]
    return any(ours and theirs and ours != theirs for ours, theirs in said)


def unite(archive: Archive, ids: Sequence[int]) -> bool:
    """Make one game of the first page's and the others', in a transaction. Returns whether any page moved.

    A game that a person has worked on takes pages in, and is never taken into another.
    """
    first, *others = (get_page(archive, id) for id in dict.fromkeys(ids))
    if _is_set_aside(first):
        return False
    moved = first.game is None
    game = first.game or next((other.game for other in others if other.game), None)
    game = game or new_game(archive, first.kind or "chess")
    put_in_game(archive, first.id, game)
    for other in (get_page(archive, other.id) for other in others):
        if other.game == game or _is_set_aside(other):
            continue
        if other.game is None:
            put_in_game(archive, other.id, game)
        elif kept := _merge(archive, game, other.game):
            game = kept
        else:
            continue
        moved = True
    if moved:
        mark_pending(archive, [game])
    return moved


def _merge(archive: Archive, a: int, b: int) -> int | None:
    """Returns the game that is left, or None if they have to stay apart."""
    kept, emptied = sorted((a, b), key=lambda game: (not _is_edited(archive, game), game))
    if len(_codes(archive, a) | _codes(archive, b)) > 1 or _is_edited(archive, emptied):
        return None
    for page in pages_of_game(archive, emptied):
        put_in_game(archive, page.id, kept)
    mark_pending(archive, [emptied])
    judge_rivals(archive, [emptied])
    return kept


def _codes(archive: Archive, game: int | None) -> set[str]:
    return {page.code for page in pages_of_game(archive, game) if page.code}


def _is_edited(archive: Archive, game: int) -> bool:
    return any(page.placed or has_corrections(archive, page.id) for page in pages_of_game(archive, game))


def _is_set_aside(page: StoredPage) -> bool:
    return bool(page.placed) and page.game is None
