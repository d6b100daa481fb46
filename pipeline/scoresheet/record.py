"""A game as it was read, with every doubt."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Alternative:
    """Another move that could have been played, and its probability."""

    move: str
    confidence: float


@dataclass(frozen=True)
class CellRef:
    """A cell, by the index of its page among those read and its index on that page in the order of play."""

    page: int
    cell: int


@dataclass(frozen=True)
class Move:
    """One ply. `move` is SAN for chess, a square for Othello and ICCS for xiangqi; `ply` counts from 1."""

    ply: int
    move: str
    confidence: float = 1.0
    flagged: bool = False
    draw_offer: bool = False
    alternatives: tuple[Alternative, ...] = ()
    note: str = ""
    """Why the move is flagged or differs from the sheet, in a few words."""
    cells: tuple[CellRef, ...] = ()
    """Where the move is written: at most one cell a copy, none if it was filled in."""


@dataclass(frozen=True)
class Unplaced:
    """The plain reading of a written cell that the game does not account for."""

    cell: CellRef
    text: str


@dataclass(frozen=True)
class GameRecord:
    """A legal game. `complete` is false when written moves could not be fitted or a page seems missing."""

    game: str
    language: str
    moves: tuple[Move, ...]
    tags: Mapping[str, str] = field(default_factory=dict)
    complete: bool = True
    warnings: tuple[str, ...] = ()
    unplaced: tuple[Unplaced, ...] = ()
    tag_guesses: Mapping[str, str] = field(default_factory=dict)
    """The best reading of each tag that was not read with confidence."""
    sources: tuple[str, ...] = ()
    """The name of each page read; `CellRef.page` indexes this."""
    copies: tuple[tuple[int, ...], ...] = ()
    """The pages of each player's copy, in the order of play."""
