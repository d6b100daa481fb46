"""Checking the options whose meaning depends on the game, before any page is read."""

from collections.abc import Callable

from scoresheet.errors import OptionError
from scoresheet.games import GAME_NAMES, get_game
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord


def check_early(game: str | None, check: Callable[[Game], object]) -> None:
    """Run a check that raises OptionError for the game named.

    With none named, a sheet's code may yet name any, so only what suits no game is refused.
    """
    refusals = []
    for name in GAME_NAMES if game is None else [game]:
        try:
            check(get_game(name))
        except OptionError as error:
            refusals.append(error)
        else:
            return
    raise refusals[0]


def check_normalize(game: Game, normalize: bool) -> None:
    """Raises OptionError if a game that cannot be turned is asked to be."""
    if normalize:
        game.normalize(GameRecord(game.name, game.languages[0], ()))
