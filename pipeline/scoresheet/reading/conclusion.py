"""What goes into a game's reading besides its pages and decisions, and what comes out of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scoresheet.games.record import GameRecord

if TYPE_CHECKING:
    from scoresheet.pairings import Pairing


@dataclass(frozen=True)
class Context:
    """What is known of a game that is not written on its pages."""

    pairings: Mapping[int, Pairing] = field(default_factory=dict)
    """By id, those that the game could be."""
    batch_tags: Mapping[str, str] = field(default_factory=dict)
    """Given for the whole stack of sheets that the game came in."""
    lost_pages: Sequence[str] = ()
    """For each page that has ink but no grid, why it could not be read."""
    accepted_faults: frozenset[int] = frozenset()
    """The ids of the pages whose fault a person has looked at and found harmless."""


@dataclass(frozen=True)
class Conclusion:
    """What follows from a game's pages, decisions and context."""

    record: GameRecord
    pages: tuple[int, ...]
    """The id of each page that the record's page indexes stand for."""
    results: Mapping[str, str] = field(default_factory=dict)
    """The result that each source claims."""
    dispute: str = ""
    """Who claims what, while the results disagree and no person has chosen."""
    problem: str = ""
    """Why no game could be read."""
    pairing: int | None = None
    breaks: tuple[int, ...] = ()
    """The plies at which a copy fills its last page, so that another page may follow."""
    faults: tuple[str, ...] = ()
    """What is wrong with each picture that may hide moves, unless a person has accepted it."""
