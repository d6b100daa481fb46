"""Xiangqi."""

from scoresheet.games.xiangqi.game import GAME

__all__ = ["GAME"]
