"""The side of a game that the corrector searches: its rules, move prior and spellings, a batch at a time."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.record import without_dialect

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

Positions = NDArray[np.generic]
"""One position a row, in whatever form suits the game. All rows of a batch are at the same ply."""

Choice = Mapping[str, float]
"""What a writer may put at one place of a move: single characters, or "" for nothing, with their chances."""

NOTHING: Choice = {"": 1.0}


@dataclass(frozen=True, eq=False)
class Moves:
    """Every legal move of a batch of positions, one an entry, in the order of their positions."""

    position: Ints
    """The row of the position that the move is played in."""
    move: Ints
    """The game's own code for the move, as `play` and `names` take it."""
    label: Ints
    """Equal for moves that have the same name, in whichever position."""
    form: Ints
    """Equal for moves that are spelled alike in every language; below `Search.form_count`."""
    log_prior: Floats
    """The log of the chance that a player makes this move in its position."""


@dataclass(frozen=True, eq=False)
class Spellings:
    """Ways to write a batch of forms, one a row. A form may have several."""

    owner: Ints
    """The index, in the batch, of the form that the row spells."""
    places: Ints
    """Rows × places: indexes into the language's choices, from left to right."""
    weight: Floats
    """The chance that the form is written this way. The reader has already learnt how rare a style is,
    so a mere matter of style should weigh near 1: only slips carry their full cost."""


class Search(Protocol):
    """All that the corrector knows of a game. Subclass it to inherit the methods that have a body."""

    name: str
    """The game's name, as in `GameRecord.game`."""
    languages: Mapping[str, float]
    """The log of how common each language is, for those that can be told apart on a sheet."""
    unfamiliar: Collection[str] = ()
    """Those that the reader may force into the letters of another, so that only a search can tell them."""
    form_count: int
    """One more than the highest form."""
    sides_alternate: bool = True
    """Whether odd plies belong in the left column; not so in a game with unwritten passes."""
    plies_before: int = 0
    """How many plies the numbering counts before `start`. If it is odd, play opens in the right column."""
    marks: Mapping[str, float]
    """Characters that may stand anywhere in a move and mean little, and the chance of each."""

    def candidates(self, language: str | None) -> Mapping[str, float]:
        """The `languages` that a sheet may be in: all, or else the one given and its dialects."""
        if language is None:
            return self.languages
        return {
            code: 0.0 for code in (language, *self.languages) if language in (code, without_dialect(code))
        }

    def start(self) -> Positions:
        """The first position, as a batch of one."""

    def moves(self, positions: Positions) -> Moves:
        """The legal moves. A position where the game is over has none."""

    def play(self, positions: Positions, moves: Ints) -> Positions:
        """The position after each row's move."""

    def passed(self, positions: Positions) -> NDArray[np.bool_]:
        """Where the other side has just passed: a writer may leave a cell for that, or not."""
        return np.zeros(len(positions), np.bool_)

    def in_whole_rows(self, plies: int) -> int:
        """So many plies, less a last one in the left column."""
        return max(plies - (self.plies_before + plies) % 2 * self.sides_alternate, 0)

    def keys(self, positions: Positions) -> Ints:
        """Numbers that are equal for the same position within this batch."""

    def choices(self, language: str) -> Sequence[Choice]:
        """What `Spellings.places` indexes. The first is NOTHING; `spell` may append to it."""

    def spell(self, forms: Ints, language: str) -> Spellings:
        """How players write these forms, their slips included."""

    def any_move(self, language: str) -> Spellings:
        """Patterns, as a rule with chances of 1, that between them match each well-formed move about once."""

    def names(self, line: Sequence[int], others: Sequence[Sequence[int]]) -> list[list[str]]:
        """For each ply of a game, the name of its move and then of `others[ply]`; "" where illegal."""

    def named(self, positions: Positions, moves: Moves, text: str, language: str) -> NDArray[np.bool_]:
        """Which of the moves a person means by typing this text."""

    def written_result(self, text: str, plies: int) -> str | None:
        """The result that these words state, written after a game of so many plies."""

    def offers_draw(self, text: str) -> bool:
        """Whether the reading of a move's cell carries a draw offer."""

    def tags(self, moves: Sequence[str]) -> Mapping[str, str]:
        """The tags that the moves themselves decide: the opening, and a result on the board."""
