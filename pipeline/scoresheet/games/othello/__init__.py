"""Othello."""

from scoresheet.games.othello.game import GAME

__all__ = ["GAME"]
