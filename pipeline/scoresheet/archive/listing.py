"""Finding games in the archive."""

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, entries
from scoresheet.archive.store.keys import fold, unpadded


def find_games(
    archive: Archive,
    words: str = "",
    *,
    event: str = "",
    round: str = "",
    player: str = "",
    status: str | None = None,
    kind: str | None = None,
) -> list[Entry]:
    """The games that fit everything given, in event, round and board order.

    `words` may be anywhere in the event or the names. Case, accents and word order do not matter.
    """
    games = entries(archive, unpadded(round), status, kind)
    if event:
        games = [game for game in games if _holds(game.event, event)]
    if player:
        games = [game for game in games if _holds(game.first, player) or _holds(game.second, player)]
    if words:
        games = [game for game in games if _holds(f"{game.event} {game.first} {game.second}", words)]
    return games


def _holds(text: str, words: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in fold(words).replace(",", " ").split())
