"""A person's word on a game, tied to its sources.

Ply numbers move when a ply is inserted, and cell numbers when another grid is found. A place stays.
"""

from typing import Literal, NamedTuple

Kind = Literal["move", "insert", "delete", "end", "played", "comment", "reread", "tag", "pairing", "confirm"]
"""What a decision says.

move, insert  the ply at its place is `value`. An inserted one is on no sheet
delete        the cell at its place holds no move of the game
end, played   the ply at its place is the last. After `played` came the illegal move `value`
comment       `value` is a comment on the ply at its place
reread        a longer search's moves were taken for those with the digest `value`
tag           the tag `name` is `value`
pairing       the same, as the pairings had it: it finds the game's board, and then follows that board
confirm       the finding of the kind `name`, on the subject `value`, is groundless
"""
GIVES_MOVE: tuple[Kind, ...] = ("move", "insert")
ENDS: tuple[Kind, ...] = ("end", "played")
SEARCHED: tuple[Kind, ...] = (*GIVES_MOVE, "delete", *ENDS)
PLACED: tuple[Kind, ...] = (*SEARCHED, "comment")
NOWHERE = -1
"""The x and y of the place before a source's first cell."""


class Place(NamedTuple):
    """A cell of a source, or so many plies `after` it. For a deletion, `after` counts cells.

    On a scan, x and y are pixels. A typed game's cells lie in a row, so x is their index and y is 0.
    """

    source: int
    x: int = NOWHERE
    y: int = NOWHERE
    after: int = 0

    def on(self, plies: int) -> "Place":
        return self._replace(after=self.after + plies)


class Decision(NamedTuple):
    """Each copy of a game has its own. A later one replaces it if only its value, ply or players differ."""

    source: int
    kind: Kind
    value: str = ""
    name: str = ""
    x: int = NOWHERE
    y: int = NOWHERE
    after: int = 0
    ply: int = 0
    """The number that its ply had at the time. It is only a hint."""
    players: str = ""
    """For a result, the two names as they then were, a line each."""

    @classmethod
    def at(cls, place: Place, kind: Kind, value: str = "", ply: int = 0) -> "Decision":
        return cls(place.source, kind, value, "", place.x, place.y, place.after, ply)

    @property
    def place(self) -> Place:
        return Place(self.source, self.x, self.y, self.after)
