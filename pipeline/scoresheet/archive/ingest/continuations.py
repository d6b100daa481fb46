"""Second and later pages without our code: each joins the game whose position its moves go on from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from scoresheet.archive.ingest.grouping import headers_differ, unite
from scoresheet.archive.ingest.scans import LostPageError, load_reading
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Part, games_with_breaks, mark_tried, startless_games
from scoresheet.archive.store.pages import StoredPage, get_page
from scoresheet.archive.store.records import load_conclusion
from scoresheet.games import game_of
from scoresheet.games.protocol import Game

# Log-odds that a page goes on from a position.
_CONTINUES = 8.0
_BEYOND_DOUBT = 30.0
"""No further games are tried."""
_BACK_OF_SHEET = 6.0
"""Added for the next page of the same file, which is how a scanner gives the back of a sheet."""

_MOST_GLANCED = 300
"""Games that a page is held against, nearest in the stack first: more than the largest round has."""
_MOST_SEARCHED = 10
"""Of those, the likeliest are searched, at a tenth of a second each."""
_GLANCED_CELLS = 8


@dataclass(frozen=True)
class _Break:
    """The position at the foot of a full page."""

    head: Part
    game: Game
    pages: Sequence[StoredPage]
    moves: Sequence[str]
    playable: Sequence[set[str]]
    """The moves and squares within reach of the left column's player, and of the right's."""

    def is_front_of(self, page: StoredPage) -> bool:
        return any((own.file, own.number + 1) == (page.file, page.number) for own in self.pages)

    def allows(self, page: StoredPage) -> bool:
        other_code = any(page.code and own.code and page.code != own.code for own in self.pages)
        return not other_code and not all(headers_differ(page, own) for own in self.pages)

    def glance(self, readings: Sequence[str]) -> float:
        """Most of a page's first moves could already be played at its top; few of another game's could."""
        texts = enumerate(map(_letters, readings[:_GLANCED_CELLS]))
        return sum(
            ((text in self.playable[cell % 2]) + (f" {text[-2:]}" in self.playable[cell % 2])) / (4 + cell)
            for cell, text in texts
        )


def join_continuations(archive: Archive) -> bool:
    """Try each pair of parts once. Returns whether any page joined a game, which may then take another."""
    with archive.transaction(writing=False):
        tails, heads = startless_games(archive), games_with_breaks(archive)
    breaks_of = lru_cache(4 * _MOST_GLANCED)(lambda head: _breaks(archive, head))
    joined = []
    for tail in tails:
        fresh = [head for head in heads if head.kind == tail.kind and not (head.tried and tail.tried)]
        fresh.sort(key=lambda head: min(abs(tail.pages[0] - 1 - id) for id in head.pages))
        breaks = [each for head in fresh[:_MOST_GLANCED] if head != tail for each in breaks_of(head)]
        if head := _best_head(archive, tail, breaks):
            joined.append((head, tail))
    with archive.transaction():
        mark_tried(archive, (part.id for part in heads + tails))
        moved = [unite(archive, [head.pages[0], tail.pages[0]]) for head, tail in joined]
    return any(moved)


def _breaks(archive: Archive, head: Part) -> list[_Break]:
    conclusion = load_conclusion(archive, head.id)
    if conclusion is None:
        return []
    game = game_of(conclusion.record)
    moves, pages = (
        [move.move for move in conclusion.record.moves],
        [get_page(archive, id) for id in head.pages],
    )

    def playable(plies: int, column: int) -> set[str]:
        before = plies - (game.plies_before + plies + column) % 2
        legal = set(map(_letters, game.legal_moves(moves[:before])))
        return legal | {f" {move[-2:]}" for move in legal}

    return [
        _Break(head, game, pages, moves[:plies], [playable(plies, 0), playable(plies, 1)])
        for plies in conclusion.breaks
    ]


def _best_head(archive: Archive, tail: Part, breaks: Sequence[_Break]) -> Part | None:
    page = get_page(archive, tail.pages[0])
    if not (allowed := [each for each in breaks if each.allows(page)]):
        return None
    try:
        reading = load_reading(archive, page)
    except LostPageError:
        return None
    allowed.sort(key=lambda each: (not each.is_front_of(page), -each.glance(reading.evidence.readings)))
    best, best_odds = None, _CONTINUES
    for each in allowed[:_MOST_SEARCHED]:
        odds = reading.continues(each.game, each.moves) + _BACK_OF_SHEET * each.is_front_of(page)
        if odds > best_odds:
            best, best_odds = each.head, odds
        if best_odds > _BEYOND_DOUBT:
            break
    return best


def _letters(move: str) -> str:
    return "".join(filter(str.isalnum, move)).replace("x", "")
