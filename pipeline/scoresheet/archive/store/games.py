"""The `games` table: each game's status, and the columns that list it."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.keys import describe
from scoresheet.errors import OptionError


class Entry(NamedTuple):
    """A game's line in a list. What is unknown is empty."""

    id: int
    kind: str
    status: str
    event: str
    round: str
    board: str
    first: str
    second: str
    result: str
    plies: int
    doubts: int
    dispute: str
    problem: str
    revision: int
    section: str

    @property
    def title(self) -> str:
        """The game as a person would name it."""
        name = describe(self.round, self.board, self.first, self.second, self.section)
        return f"game {self.id}" + (f" ({name})" if name else "")


class Part(NamedTuple):
    """A game that may be the start or the rest of another. `tried` is whether that has been looked into."""

    id: int
    kind: str
    tried: bool
    pages: tuple[int, ...]
    """Those that have been read."""


_MOST_ID = 2**63 - 1
"""The largest integer that SQLite takes."""
_ENTRIES = f"SELECT {', '.join(Entry._fields)} FROM games"


def new_game(archive: Archive, kind: str) -> int:
    """A game with no pages yet."""
    return archive.insert("games", kind=kind, status="empty")


def get_entry(archive: Archive, game: int) -> Entry:
    """Raises OptionError if there is no game with that id."""
    if abs(game) <= _MOST_ID and (row := archive.row(f"{_ENTRIES} WHERE id = ?", game)):
        return Entry(*row)
    raise OptionError(f"there is no game {game}")


def entries(
    archive: Archive, round: str = "", status: str | None = None, kind: str | None = None
) -> list[Entry]:
    """The games that have pages and fit all that is given, by event, round, section and board."""
    rows = archive.rows(
        f"""{_ENTRIES} WHERE status != 'empty' AND ?1 IN ('', round)
            AND coalesce(?2, status) = status AND coalesce(?3, kind) = kind ORDER BY place, id""",
        *(round, status, kind),
    )
    return [Entry(*row) for row in rows]


def player_names(archive: Archive) -> set[str]:
    """Of all who have a game, or had one that was removed."""
    return set(archive.column("SELECT first FROM games UNION SELECT second FROM games")) - {""}


def mark_pending(archive: Archive, games: Iterable[int]) -> None:
    """Note that these games' records no longer follow from their pages and decisions."""
    archive.write_many(
        """UPDATE games SET revision = revision + 1, joined = 0, compared = 0,
           status = iif(EXISTS (SELECT 1 FROM pages WHERE game = games.id), 'pending', 'empty')
           WHERE id = ?""",
        [(game,) for game in games],
    )


def pending_games(archive: Archive) -> list[int]:
    """Those that wait to be searched."""
    return archive.column("SELECT id FROM games WHERE status = 'pending'")


def revisions(archive: Archive) -> dict[int, int]:
    """Of every game, by id."""
    return {row["id"]: row["revision"] for row in archive.rows("SELECT id, revision FROM games")}


def startless_games(archive: Archive) -> list[Part]:
    """Those none of whose pages begins a game, or was placed by a person."""
    return _parts(archive, "NOT max(starts) AND NOT max(placed)")


def games_with_breaks(archive: Archive) -> list[Part]:
    """Those in which a copy fills its last page."""
    return _parts(archive, "breaks IS NOT NULL AND status IN ('ready', 'review')")


def mark_tried(archive: Archive, games: Iterable[int]) -> None:
    """Note that these games have been tried as, and for, continuations."""
    archive.write_many("UPDATE games SET joined = 1 WHERE id = ?", [(game,) for game in games])


def games_of_pairing(archive: Archive, pairing: int) -> list[int]:
    """Those that are matched with it."""
    return archive.column("SELECT id FROM games WHERE pairing = ?", pairing)


def pairings_of_games(archive: Archive) -> dict[int, int]:
    """By id, for the games that are matched with one."""
    query = "SELECT id, pairing FROM games WHERE pairing IS NOT NULL AND status != 'empty'"
    return {row["id"]: row["pairing"] for row in archive.rows(query)}


def unpaired_games(archive: Archive) -> list[Entry]:
    """Those that have pages and fit no pairing."""
    return [Entry(*row) for row in archive.rows(f"{_ENTRIES} WHERE pairing IS NULL AND status != 'empty'")]


def seat_of_game(archive: Archive, game: int) -> str:
    """What it has in common with any other game on its board."""
    return str(archive.column("SELECT seat FROM games WHERE id = ?", game)[0])


def games_in_seat(archive: Archive, seat: str, besides: int, most: int) -> list[Entry]:
    """The other games on a board."""
    query = f"{_ENTRIES} WHERE seat = ?1 AND ?1 != '' AND status != 'empty' AND id != ?2 ORDER BY id LIMIT ?3"
    return [Entry(*row) for row in archive.rows(query, seat, besides, most)]


def games_between(archive: Archive, game: Entry) -> list[Entry]:
    """The other games that have its two players, with the same colours."""
    query = f"{_ENTRIES} WHERE first = ? AND second = ? AND status != 'empty' AND id != ?"
    rows = archive.rows(query, game.first, game.second, game.id) if game.first and game.second else []
    return [Entry(*row) for row in rows]


def doubled_games(archive: Archive) -> set[int]:
    """Those that are on the same board as another."""
    query = """SELECT id FROM games WHERE status != 'empty' AND seat IN
        (SELECT seat FROM games WHERE status != 'empty' AND seat != '' GROUP BY seat HAVING count(*) > 1)"""
    return set(archive.column(query))


def open_faults(archive: Archive) -> list[str]:
    """What is wrong with each picture that keeps its game from being ready."""
    query = "SELECT faults FROM games WHERE status = 'review' AND faults IS NOT NULL ORDER BY place, id"
    return [fault for faults in archive.column(query) for fault in json.loads(faults)]


def count_by_status(archive: Archive) -> dict[str, int]:
    """How many games have each status."""
    rows = archive.rows("SELECT status, count(*) AS games FROM games GROUP BY status")
    return {row["status"]: row["games"] for row in rows}


def game_kinds(archive: Archive) -> list[str]:
    """Which of chess, Othello and xiangqi the archive holds."""
    return archive.column("SELECT DISTINCT kind FROM games WHERE status != 'empty' ORDER BY kind")


def game_rounds(archive: Archive) -> set[tuple[str, str]]:
    """Each event and round that has a game."""
    rows = archive.rows("SELECT DISTINCT event, round FROM games WHERE status != 'empty'")
    return {(row["event"], row["round"]) for row in rows}


def _parts(archive: Archive, condition: str) -> list[Part]:
    rows = archive.rows(
        f"""SELECT game, games.kind, joined, json_group_array(pages.id) FROM games
            JOIN pages ON game = games.id WHERE state = 'read' GROUP BY game HAVING {condition}"""
    )
    return [Part(id, kind, bool(tried), tuple(sorted(json.loads(pages)))) for id, kind, tried, pages in rows]
