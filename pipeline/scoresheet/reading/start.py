"""The position that a game's pages are read from."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from scoresheet.errors import ScoresheetError
from scoresheet.games import START_TAGS, check_start
from scoresheet.games.protocol import Game
from scoresheet.reading.page import PageReading


def from_start(game: Game, pages: Iterable[PageReading], given: Mapping[str, str]) -> Game:
    """A person's FEN tag counts first, then a code, then `game`'s own start. Raises ScoresheetError."""
    codes = (page.identity.tags for page in pages if page.identity)
    stated = next((tags for tags in (given, *codes) if tags.get("FEN")), given)
    return check_start(game, stated) if any(map(stated.get, START_TAGS)) else game


def batch_start(game: Game, tags: Mapping[str, str]) -> Game:
    """A batch may hold sheets of a game that cannot start as its tags say. Those start as usual."""
    with suppress(ScoresheetError):
        return check_start(game, tags)
    return game
