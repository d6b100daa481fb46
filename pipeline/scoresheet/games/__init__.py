"""The games: rules, spellings, move priors and file formats. Imports no stage."""

from collections.abc import Mapping
from importlib import import_module

from scoresheet.errors import OptionError
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord
from scoresheet.tags.results import parse_count
from scoresheet.tags.typed import not_a_result

GAME_NAMES = ("chess", "othello", "xiangqi")
START_TAGS = ("FEN", "Variant")
"""The tags that say where a game starts."""


def get_game(name: str) -> Game:
    """The game of that name. Its package is imported only now."""
    game: Game = import_module(f"{__name__}.{_choose('game', name, GAME_NAMES)}.game").GAME
    return game


def game_of(record: GameRecord) -> Game:
    """A record's game, from the position that the record starts in."""
    return get_game(record.game).starting_from(record.tags)


def check_start(game: Game, tags: Mapping[str, str]) -> Game:
    """`game` from the position that a sheet's tags set up. Raises OptionError and InputError."""
    if tags.get("FEN") and not game.any_start:
        raise OptionError(
            f"a sheet of {game.name} cannot start from a set-up position", remedy="leave out FEN"
        )
    bound = game.starting_from(tags)
    if "Variant" in bound.start_tags and not tags.get("FEN"):
        raise OptionError(
            "Chess960 needs its position", remedy="give the FEN tag too: a FEN, a back rank or a number"
        )
    return bound


def check_result(game: Game, tags: Mapping[str, str]) -> Game:
    """`game`, if the Result can be its own: 2-0 is none in a game that is not scored by counting."""
    result = tags.get("Result") or "*"
    alone = GameRecord(game.name, game.languages[0], (), {"Result": result})
    if parse_count(result) and game.export_tags(alone)["Result"] == "*":
        raise not_a_result(result)
    return game


def check_language(game: Game, language: str | None) -> str | None:
    """A language code as `game` spells it, or None for none. Raises OptionError with the choices."""
    return None if language is None else _choose(f"{game.name} language", language, game.languages)


def check_format(game: Game, format: str | None) -> str:
    """An output format as `game` spells it, or its default. Raises OptionError with the choices."""
    return game.formats[0] if format is None else _choose(f"{game.name} format", format, game.formats)


def _choose(kind: str, given: str, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if choice.lower() == given.strip().lower():
            return choice
    raise OptionError(f"{given!r} is not a known {kind}", remedy=f"choose from {', '.join(choices)}")
