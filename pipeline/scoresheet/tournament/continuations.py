"""Second and later pages without our code: each joins the game whose position its moves go on from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from scoresheet.correction import continuation
from scoresheet.games import get_game
from scoresheet.tournament.archive import Archive
from scoresheet.tournament.grouping import headers_differ, unite
from scoresheet.tournament.pages import StoredPage, get_page
from scoresheet.tournament.records import load_record
from scoresheet.tournament.scans import LostPageError, load_sheet

# Log-odds that a page goes on from a position.
_CONTINUES = 8.0
_BEYOND_DOUBT = 30.0
"""No further games are tried."""
_BACK_OF_SHEET = 6.0
"""Added for the next page of the same file, which is how a scanner gives the back of a sheet."""

_MOST_TRIED = 100
"""Games tried for one page, nearest in the stack first: more than fill a sheet in the largest round."""

LOOSE_ENDS = """SELECT game FROM pages WHERE state = 'read' AND game IS NOT NULL GROUP BY game
    HAVING NOT max(starts) AND NOT max(placed)"""
"""The games none of whose pages begins a game."""


@dataclass(frozen=True)
class _Part:
    """A game that may be the start or the rest of another."""

    game: int
    kind: str
    pages: Sequence[int]
    tried: bool


def join_continuations(archive: Archive) -> bool:
    """Try each pair of parts once. Returns whether any page joined a game, which may then take another."""
    with archive.transaction(writing=False):
        tails = _parts(archive, f"id IN ({LOOSE_ENDS})")
        heads = _parts(archive, "breaks IS NOT NULL AND status IN ('ready', 'review')")
    joined = []
    for tail in tails:
        fresh = [head for head in heads if head.kind == tail.kind and not (head.tried and tail.tried)]
        if head := _best_head(archive, tail, [head for head in fresh if head.game != tail.game]):
            joined.append((head, tail))
    with archive.transaction():
        archive.write_many(
            "UPDATE games SET joined = 1 WHERE id = ?", [(part.game,) for part in heads + tails]
        )
        moved = [unite(archive, [head.pages[0], tail.pages[0]]) for head, tail in joined]
    return any(moved)


def _parts(archive: Archive, condition: str) -> list[_Part]:
    pages = "SELECT id FROM pages WHERE game = ? AND state = 'read' ORDER BY id"
    rows = archive.rows(f"SELECT id, kind, joined FROM games WHERE {condition}")
    parts = (_Part(id, kind, archive.column(pages, id), bool(joined)) for id, kind, joined in rows)
    return [part for part in parts if part.pages]


def _best_head(archive: Archive, tail: _Part, heads: list[_Part]) -> _Part | None:
    if not heads:
        return None
    page = get_page(archive, tail.pages[0])
    try:
        evidence = load_sheet(archive, page).evidence
    except LostPageError:
        return None
    heads.sort(key=lambda head: min(abs(page.id - 1 - id) for id in head.pages))
    best, best_odds = None, _CONTINUES
    for head in heads[:_MOST_TRIED]:
        settled, theirs = load_record(archive, head.game), [get_page(archive, id) for id in head.pages]
        if settled is None or all(_ruled_out(page, other) for other in theirs):
            continue
        moves = [move.move for move in settled.record.moves]
        bonus = _BACK_OF_SHEET * any(
            (other.file, other.number + 1) == (page.file, page.number) for other in theirs
        )
        for plies in settled.breaks:
            odds = bonus + continuation(get_game(tail.kind), moves[:plies], evidence)
            if odds > best_odds:
                best, best_odds = head, odds
        if best_odds > _BEYOND_DOUBT:
            break
    return best


def _ruled_out(page: StoredPage, other: StoredPage) -> bool:
    return headers_differ(page, other) or bool(page.code and other.code and page.code != other.code)
