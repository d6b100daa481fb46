"""Format 7 lists a round's games section by section."""

import sqlite3

from scoresheet.archive.store.keys import sort_key


def convert(connection: sqlite3.Connection) -> None:
    """Work out each game's place in the list again."""
    games = connection.execute("SELECT id, event, round, section, board FROM games").fetchall()
    connection.executemany(
        "UPDATE games SET place = ? WHERE id = ?", [(sort_key(*where), id) for id, *where in games]
    )
