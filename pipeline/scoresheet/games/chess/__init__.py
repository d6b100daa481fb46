"""Chess."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scoresheet.games.protocol import Game


def __getattr__(name: str) -> Game:
    # The table of languages is wanted in places that should not wait for python-chess to load.
    if name != "GAME":
        raise AttributeError(name)
    from scoresheet.games.chess.game import GAME

    return GAME
