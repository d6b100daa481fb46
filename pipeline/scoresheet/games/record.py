"""A game as it was read, with every doubt.

The rest of `games` builds on this. Only `text` and `to_dict` need the rules, and fetch them when called.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scoresheet.errors import InputError
from scoresheet.files.records import adapter
from scoresheet.findings import Finding, found

NULL_MOVE = "--"
"""A pass in a variation, to show a threat."""
REPORT_FORMAT = 1
"""The version of the JSON report. It rises when a key changes its meaning or goes, not when one is added."""

_USUAL_KEYS = ("confidence", "flagged", "draw_offer", "alternatives")

Corners = tuple[tuple[float, float], ...]
"""The x and y of a cell's four corners in its picture, clockwise from the writer's top left."""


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
    nags: tuple[int, ...] = ()
    """PGN's numeric annotation glyphs: 1 for `!`, 2 for `?` and so on."""
    comments: tuple[str, ...] = ()
    """The author's comments after the move."""
    comments_before: tuple[str, ...] = ()
    """The author's comments before the first move of a variation."""
    variations: tuple[tuple[Move, ...], ...] = ()
    """The author's lines that replace this move."""
    reason: Finding | None = None
    """What the note says, as a kind with parameters."""

    def noted(self, kind: str, **parameters: Any) -> Move:
        """With a finding as its reason and its note."""
        reason = found(kind, **parameters)
        return replace(self, reason=reason, note=str(reason))

    def doubted(self, kind: str, **parameters: Any) -> Move:
        """The same, and flagged."""
        return replace(self.noted(kind, **parameters), flagged=True)

    def settled(self) -> Move:
        """As a person has given it."""
        return replace(self, confidence=1.0, flagged=False, alternatives=(), note="", reason=None)

    @property
    def candidates(self) -> list[Alternative]:
        """The move, and then its alternatives."""
        return [Alternative(self.move, self.confidence), *self.alternatives]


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
    comments: tuple[str, ...] = ()
    """The author's comments before the first move."""
    cell_corners: tuple[tuple[Corners, ...], ...] = field(default=(), repr=False)
    """From `read`: where each cell of each page is, as `cell_corners[ref.page][ref.cell]`."""
    doubts: tuple[str, ...] = ()
    """From `read`: every reason why the game is not ready, besides its flagged moves."""
    findings: tuple[Finding, ...] = ()
    """From `read`: the flagged moves and the doubts, each as a kind with parameters."""

    def text(self, format: str | None = None, *, plain: bool = False) -> str:
        """The game in one of its formats, by default its usual one. `plain` omits draw offers and doubts."""
        from scoresheet.games import check_format, get_game

        game = get_game(self.game)
        return game.write(self, check_format(game, format), plain=plain)

    def pgn(self, *, plain: bool = False) -> str:
        """The game in PGN export format."""
        return self.text("pgn", plain=plain)

    def to_dict(self) -> dict[str, Any]:
        """The JSON report. `tags` are as written out, and `given_tags` as this record holds them."""
        from scoresheet.games import get_game

        report: dict[str, Any] = adapter(GameRecord).dump_python(self, mode="json")
        return (
            {"format": REPORT_FORMAT}
            | report
            | {
                "tags": get_game(self.game).export_tags(self),
                "given_tags": report["tags"],
                "moves": _in_short(report["moves"]),
                "unplaced": [{**each["cell"], "text": each["text"]} for each in report["unplaced"]],
            }
        )

    @classmethod
    def from_dict(cls, report: Mapping[str, Any]) -> GameRecord:
        """The exact inverse of `to_dict`. Raises InputError for a report of another version."""
        if report.get("format") != REPORT_FORMAT:
            raise InputError(
                f"report format {report.get('format')!r} is unknown", remedy="upgrade scoresheet"
            )
        unplaced = [{"cell": each, "text": each["text"]} for each in report.get("unplaced", ())]
        own = {**report, "tags": report.get("given_tags", report["tags"]), "unplaced": unplaced}
        record: GameRecord = adapter(GameRecord).validate_python(own)
        return record


def without_dialect(language: str) -> str:
    """The language that users name. Within a game's code, a dialect may follow it after a colon."""
    return language.partition(":")[0]


def games_file(records: Iterable[GameRecord], format: str | None = None, *, plain: bool = False) -> str:
    """The text of a file of games. An empty line follows each game with tags, so that files can be joined."""
    texts = [record.text(format, plain=plain) for record in records]
    return "\n".join(texts) + "\n" * any(text.startswith("[") for text in texts)


def _in_short(moves: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A move's occasional keys appear only where they have a value."""
    for move in moves:
        move["variations"] = list(map(_in_short, move["variations"]))
    return [{key: value for key, value in move.items() if value or key in _USUAL_KEYS} for move in moves]
