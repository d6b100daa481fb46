"""Where an archive stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scoresheet.archive.boards import missing_boards, offered_boards
from scoresheet.archive.listing import find_games
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import doubled_games, open_faults
from scoresheet.archive.store.pages import pages_in_state
from scoresheet.archive.store.records import draw_breaches


@dataclass(frozen=True)
class Summary:
    """Counts of games and pages, and a line for each thing that an arbiter has to look into."""

    ready: int
    to_review: int
    results: int
    """Boards that have only a result."""
    doubts: int
    blank: int
    faults: Sequence[str]
    """Pictures that may hide moves."""
    unreadable: Sequence[str]
    missing: Sequence[str]
    offered: Sequence[str]
    """Games that fit no one pairing, each with its likely board."""
    doubled: Sequence[str]
    """Games that are matched with the same pairing as another."""
    disputes: Sequence[str]
    breaches: Sequence[str]
    without_result: Sequence[str]


def summarise(archive: Archive) -> Summary:
    """Of the whole archive, as a late sheet changes an earlier batch's games too."""
    with archive.transaction(writing=False):
        games = find_games(archive)
        statuses = Counter(game.status for game in games)
        doubled, offered, breaches = doubled_games(archive), offered_boards(archive), draw_breaches(archive)
        return Summary(
            ready=statuses["ready"],
            to_review=statuses["review"],
            results=statuses["result"],
            doubts=sum(game.doubts for game in games if game.status == "review"),
            blank=len(pages_in_state(archive, "blank")),
            faults=open_faults(archive),
            unreadable=[page.problem for page in pages_in_state(archive, "unreadable")]
            + [f"{game.title}: {game.problem}" for game in games if game.status == "unreadable"],
            missing=missing_boards(archive),
            offered=[f"game {id} is probably {board.name}" for id, board in sorted(offered.items())],
            doubled=[game.title for game in games if game.id in doubled],
            disputes=[f"{game.title}: {game.dispute}" for game in games if game.dispute],
            breaches=[f"{game.title}: {line}" for game in games for line in breaches.get(game.id, ())],
            without_result=[game.title for game in games if game.result == "*" and game.plies],
        )
