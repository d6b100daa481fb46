"""An index of what is written on each page, so that finding a copy takes as long in any size of archive."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from scoresheet.archive.store.database import Archive
from scoresheet.evidence import comparable

_STRETCH_CELLS = 8
"""A mark's place is known this roughly. Two stretches are looked up, so copies may be four cells apart."""
_PAGES_A_MARK = 24
"""Only the latest pages with a mark are counted: one that more pages share is an opening, and says little."""
_FEWEST_VOTES = 1.5
"""A mark gives one vote, shared among the pages that have it."""


def fingerprints_of(readings: Sequence[str]) -> frozenset[tuple[int, int]]:
    """Each cell, with a hash of its and a neighbour's last letters: a square is alike in most languages."""
    ends = ["".join(filter(str.isalnum, comparable(text)))[-2:] for text in readings]
    return frozenset(
        (cell, zlib.crc32(f"{ends[cell]} {gap} {ends[cell + gap]}".encode()))
        for gap in (1, 2)
        for cell in range(len(ends) - gap)
        if ends[cell] and ends[cell + gap]
    )


def store_fingerprints(archive: Archive, page: int, marks: Iterable[tuple[int, int]]) -> None:
    """Marks from an earlier reading of the page stay: they only ever suggest a comparison."""
    rows = [(_key(cell // _STRETCH_CELLS, mark), page) for cell, mark in marks]
    archive.write_many("INSERT OR IGNORE INTO marks VALUES (?, ?)", rows)


def similar_pages(archive: Archive, page: int, marks: Iterable[tuple[int, int]], most: int) -> list[int]:
    """The other pages that share the most of these marks, best first."""
    votes: dict[int, float] = defaultdict(float)
    query = "SELECT page FROM marks WHERE mark = ? AND page != ? ORDER BY page DESC LIMIT ?"
    for cell, mark in marks:
        stretches = {
            (cell + shift) // _STRETCH_CELLS for shift in (-_STRETCH_CELLS // 2, _STRETCH_CELLS // 2)
        }
        sharing = {
            other
            for near in stretches
            for other in archive.column(query, _key(near, mark), page, _PAGES_A_MARK)
        }
        for other in sharing:
            votes[other] += 1 / len(sharing)
    return [
        other for other in sorted(votes, key=lambda other: -votes[other]) if votes[other] >= _FEWEST_VOTES
    ][:most]


def _key(stretch: int, mark: int) -> int:
    return stretch << 32 | mark
