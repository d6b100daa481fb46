"""A board of a round's list."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from scoresheet.event.formats.pairing import Numbering, Pairing
from scoresheet.event.players import ID_TAGS, Player
from scoresheet.event.result import Result
from scoresheet.tags import describe, known, round_and_board, sort_key

COLOURS = ("White", "Black")
"""A board names its sides so in every game."""
_OWN = {"Event", "Round", "Section", "Board", *(side + end for side in COLOURS for end in ("", *ID_TAGS))}


@dataclass(frozen=True)
class Board:
    """What is unknown is empty. The boards of one round and section, as a file gave them, are one `list`."""

    id: int
    list: int
    kind: str
    """Chess, Othello or xiangqi."""
    white: Player
    black: Player
    event: str = ""
    round: str = ""
    section: str = ""
    number: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    """Its other tags, such as Date and WhiteElo."""
    result: Result | None = None
    numbering: Numbering = Numbering.GIVEN
    earlier_numbers: tuple[str, ...] = ()
    """Its sheets may have been printed with these."""
    is_swapped: bool = False
    """A correction has given its players the other colours."""
    is_turned: bool = False
    """Its result was given with the other colours, and has stayed with its winner."""
    state: Literal["paired", "withdrawn", "erased"] = "paired"
    """An erased board has lost one player or both. It stays so that a later file does not bring them back."""

    @classmethod
    def of(cls, pairing: Pairing, kind: str) -> Board:
        """With no id, and in no list yet."""
        tags = with_sides(pairing.tags, COLOURS)
        round, number = round_and_board(tags)
        return cls(
            *(0, 0, kind, Player.of(tags, "White"), Player.of(tags, "Black")),
            *(known(tags, "Event"), round, known(tags, "Section"), number),
            details={name: value for name, value in tags.items() if name not in _OWN},
            result=Result.of(pairing.result) if pairing.result else None,
            numbering=pairing.numbering,
        )

    @property
    def players(self) -> tuple[Player, Player]:
        return self.white, self.black

    @property
    def is_forfeit(self) -> bool:
        return self.result is not None and not self.result.played

    @cached_property
    def tags(self) -> dict[str, str]:
        """A national ID is no tag of PGN's."""
        tags = {"Event": self.event, "Round": self.round, "Section": self.section, "Board": self.number}
        for side, player in zip(COLOURS, self.players, strict=True):
            tags |= {side: player.name, f"{side}FideId": player.ids.get("FideId", "")}
        return {name: value for name, value in {**self.details, **tags}.items() if value}

    def seated(self, sides: Sequence[str]) -> tuple[Player, Player]:
        """The player who moves first, and the other."""
        return (self.black, self.white) if sides[0] == "Black" else self.players

    @property
    def title(self) -> str:
        return describe(self.round, self.section, self.number, self.white.name, self.black.name)

    @cached_property
    def order(self) -> str:
        return sort_key(self.event, self.round, self.section, self.number)


def with_sides(tags: Mapping[str, str], sides: Sequence[str]) -> dict[str, str]:
    """With White as Red, or Red as White, as these sides have it."""
    own, other = ("Red", "White") if "Red" in sides else ("White", "Red")
    return {own + name[len(other) :] if name.startswith(other) else name: tags[name] for name in tags}


def swapped(tags: Mapping[str, str], sides: Sequence[str]) -> dict[str, str]:
    """With all that they say of each side said of the other."""
    other = dict(zip(sides, sides[::-1], strict=True))
    return {re.sub(f"^({'|'.join(sides)})", lambda side: other[side[0]], name): tags[name] for name in tags}
