"""Where an archive stands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scoresheet.archive.listing import find_games
from scoresheet.archive.store.boards import missing_boards
from scoresheet.archive.store.database import Archive


@dataclass(frozen=True)
class Summary:
    """Counts of games and pages, and a line for each thing that an arbiter has to look into."""

    ready: int
    to_review: int
    doubts: int
    blank: int
    unreadable: Sequence[str]
    missing: Sequence[str]
    doubled: Sequence[str]
    """Games that are matched with the same pairing as another."""
    disputes: Sequence[str]
    without_result: Sequence[str]


def summarise(archive: Archive) -> Summary:
    """Of the whole archive, as a late sheet changes an earlier batch's games too."""
    with archive.transaction(writing=False):
        games = find_games(archive)
        statuses = Counter(game.status for game in games)
        doubled = set(archive.column(_DOUBLED))
        return Summary(
            ready=statuses["ready"],
            to_review=statuses["review"],
            doubts=sum(game.doubts for game in games if game.status == "review"),
            blank=archive.column("SELECT count(*) FROM pages WHERE state = 'blank'")[0],
            unreadable=archive.column("SELECT problem FROM pages WHERE state = 'unreadable' ORDER BY id")
            + [f"{game.title}: {game.problem}" for game in games if game.status == "unreadable"],
            missing=[board.name for board in missing_boards(archive)],
            doubled=[game.title for game in games if game.id in doubled],
            disputes=[f"{game.title}: {game.dispute}" for game in games if game.dispute],
            without_result=[game.title for game in games if game.result == "*" and game.plies],
        )


_DOUBLED = """SELECT id FROM games WHERE status != 'empty' AND pairing IN
    (SELECT pairing FROM games WHERE status != 'empty' GROUP BY pairing HAVING count(*) > 1)"""
