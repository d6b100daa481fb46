"""The position that a game's pages are read from."""

from collections.abc import Iterable, Mapping

from scoresheet.games import check_start
from scoresheet.games.protocol import Game
from scoresheet.reading.page import PageReading


def from_start(game: Game, pages: Iterable[PageReading], given: Mapping[str, str]) -> Game:
    """A person's FEN tag counts first, then that of the sheet's code. Raises OptionError and InputError."""
    codes = (page.identity.tags for page in pages if page.identity)
    return check_start(game, next((tags for tags in (given, *codes) if tags.get("FEN")), given))
