"""What every game provides. Moves are always the canonical text of `Move.move`, from the game's start."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, Protocol

from scoresheet.errors import OptionError
from scoresheet.findings import Finding
from scoresheet.games.record import GameRecord

if TYPE_CHECKING:
    from scoresheet.games.search import Search


class Repair(Protocol):
    def __call__(
        self, plies: Sequence[str], language: str | None, start: Mapping[str, str] = ..., /
    ) -> GameRecord:
        """From the typed text of each ply and the tags of the start, the likeliest legal game, with flags."""


@dataclass(frozen=True)
class BoardMove:
    """A legal move as clicks. `origin` is None where a piece is placed; promotions share their squares."""

    move: str
    origin: str | None
    target: str


@dataclass(frozen=True)
class BoardSet:
    """What a page needs to draw `Game.positions` by itself. Each picture is an `<svg>` element."""

    boards: tuple[str, ...]
    """The empty board, and then the same from the other side, if a game is looked at from there."""
    squares: Mapping[str, tuple[float, float, float, float]]
    """Each square's left, top, width and height, as fractions of the picture."""
    pieces: Mapping[str, str]
    """The picture that fills a square, by the piece's letter."""


class Game(Protocol):
    """Rules, spellings and file formats. Subclass it to inherit the methods that have a body."""

    name: str
    sides: tuple[str, str]
    """The players' tag names, first mover first."""
    languages: tuple[str, ...]
    """The codes that `--language` takes, the default first."""
    formats: tuple[str, ...]
    """The names that `--to` takes, the default first."""
    reader: str = "latin"
    """The handwriting model that reads its moves."""
    has_diagram: bool = False
    """Whether players may number the squares of a board instead of listing their moves."""
    spaced_language: str | None = None
    """A notation with a gap in the middle of each move, so that one column of it can look like two."""
    any_start: bool = False
    """Whether a sheet's game may start from a set-up position."""
    start_tags: Mapping[str, str] = MappingProxyType({})
    """The tags that name the first position, unless it is the usual one."""
    plies_before: int = 0
    """How many plies the numbering counts before the first position."""

    def starting_from(self, tags: Mapping[str, str]) -> Game:
        """The same game, played from the position that the FEN and Variant tags set up. Raises InputError."""
        return self

    def is_set_up(self, tags: Mapping[str, str]) -> bool:
        """Whether the tags name another first position than the usual one."""
        return bool(self.starting_from(tags).start_tags)

    @cached_property
    def search(self) -> Search:
        """The side of the game that the corrector uses: its `search.SEARCH`, loaded on first use."""
        search: Search = import_module(f"{__package__}.{self.name}.search").SEARCH
        return search

    def parse(self, text: str, language: str | None, repair: Repair | None) -> list[GameRecord]:
        """Each game of typed text, if it holds any.

        A move that is illegal or undecidable raises MoveError with its number and text, unless `repair`
        is given: then that game's typed plies go through it. The caller adds the file's name.
        """

    def write(self, record: GameRecord, format: str | None = None, *, plain: bool = False) -> str:
        """The game as text that ends in a newline. `plain` leaves out draw offers and doubts."""

    def legal_moves(self, moves: Sequence[str]) -> list[str]:
        """Every move that can follow `moves`."""
        return [one.move for one in self.board_moves(moves)]

    def is_spelled_in(self, text: str, language: str) -> bool:
        """Whether a text has the shape of a move in that language, legal or not."""
        return True

    def parse_move(self, moves: Sequence[str], text: str, language: str | None = None) -> str:
        """The canonical form of one typed move after `moves`. Raises MoveError, quoting `text`."""

    def spell(self, moves: Sequence[str], language: str | None = None) -> list[str]:
        """Each move as a careful player writes it on a sheet."""

    def result(self, moves: Sequence[str]) -> str | None:
        """The result that the final position decides, or None while play could go on."""

    def draw_claims(self, moves: Sequence[str]) -> dict[int, str]:
        """Each ply after which a player may claim a draw, and the rule's name."""
        return {}

    def breaches(self, moves: Sequence[str], result: str | None) -> list[Finding]:
        """Warnings of play or a result that goes against a rule which ends a game by itself."""
        return []

    def board_moves(self, moves: Sequence[str]) -> list[BoardMove]:
        """Every move that can follow `moves`, with its squares."""

    def fen(self, moves: Sequence[str]) -> str:
        """The position after `moves`. Empty in a game whose programs take none."""
        return ""

    def positions(self, moves: Sequence[str]) -> Iterator[dict[str, str]]:
        """The letter of the piece on each square that has one: at the start, and after each move."""

    def board_set(self) -> BoardSet:
        """The board and pieces."""

    def export_tags(self, record: GameRecord) -> dict[str, str]:
        """The tags as they are written out: the roster first, unknowns marked, the result settled."""

    def normalize(self, record: GameRecord) -> GameRecord:
        """The game turned to its conventional start, where the board has symmetries. Raises OptionError."""
        raise OptionError(f"--normalize does not apply to {self.name}", remedy="leave it out")

    def for_checking(self, record: GameRecord) -> GameRecord:
        """The game with its moves and alternatives spelled so that a person can find them on its sheet."""
        return record

    def move_number(self, ply: int) -> int:
        return (self.plies_before + ply + 1) // 2

    def label(self, ply: int) -> str:
        """A ply as `--fix` names it: the move number and the side's initial, such as `23w`."""
        return f"{self.move_number(ply)}{self.sides[(self.plies_before + ply + 1) % 2][0].lower()}"

    def ply(self, label: str) -> int:
        """The inverse of `label`. Raises OptionError."""
        initials = [side[0].lower() for side in self.sides]
        text = label.strip().lower()
        number, side = text[:-1].rstrip(". "), text[-1:]
        if not (number.isdecimal() and len(number) < 6 and int(number) > 0 and side in initials):
            raise OptionError(
                f"{label!r} names no move", remedy=f"write it like 23{initials[0]} or 23{initials[1]}"
            )
        if (ply := 2 * int(number) - 1 + initials.index(side) - self.plies_before) < 1:
            raise OptionError(f"{label!r} names no move", remedy=f"this game starts at {self.label(1)}")
        return ply
