"""A game as it was typed, before any move is checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field


@dataclass
class TypedMove:
    """One ply's text, and all that was written about it. `text` is empty for a ply that was left out."""

    text: str
    line: int = 0
    number: int | None = None
    """The move number written before it."""
    black: bool = False
    """Whether dots stand for White's move before it."""
    check: str = ""
    """The check or mate sign."""
    draw_offer: bool = False
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Variation] = field(default_factory=list)


@dataclass
class Variation:
    """A line of play. `comments` come before its first move, and `text` is all of it as typed."""

    moves: list[TypedMove] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    text: str = ""


@dataclass
class TypedGame:
    """`result` is the one in the movetext, and `ending` says it in words, such as `White resigns`."""

    main: Variation = field(default_factory=Variation)
    tags: dict[str, str] = field(default_factory=dict)
    result: str | None = None
    ending: str = ""
    odd_result: str = ""
    """A result in the movetext that PGN has no form for, such as `0-1/2`."""
    warnings: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    """The words that were left out as no moves."""
    line: int = 0
    """Where its first tag is."""


def all_moves(moves: Sequence[TypedMove]) -> Iterator[TypedMove]:
    """The moves of a line and of all its variations."""
    for move in moves:
        yield move
        for variation in move.variations:
            yield from all_moves(variation.moves)
