"""A typed game of Othello or xiangqi before the rules have seen it, and its way to a record."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scoresheet.errors import ScoresheetError
from scoresheet.games.record import GameRecord, Move
from scoresheet.tags import parse_date, tag_name

TAG_PATTERN = r'\[ *[A-Za-z]\w*[ \t]*(?:"(?:[^"\\\n]|\\.){0,999}"|["“”].{0,999}?["“”]) *\]'
NAGS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
_QUOTED_CHARS = 40


@dataclass
class Ply:
    """A move's text, and what was written about it."""

    text: str
    draw_offer: bool = False
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    comments_before: list[str] = field(default_factory=list)
    variations: list[list[Ply]] = field(default_factory=list)

    def annotate(self, move: Move) -> Move:
        """The move with these remarks. Variations need the rules, so they are left to the caller."""
        remarks = {"comments": tuple(self.comments), "comments_before": tuple(self.comments_before)}
        return replace(move, draw_offer=self.draw_offer, nags=tuple(self.nags), **remarks)  # type: ignore[arg-type]


@dataclass
class Draft:
    """`result` is the one after the moves, and `skipped` holds the words that were taken for prose."""

    plies: list[Ply] = field(default_factory=list)
    tags: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    result: str | None = None
    skipped: list[str] = field(default_factory=list)

    def add_tag(self, text: str) -> None:
        """Take a tag that `TAG_PATTERN` matched."""
        name, value = re.split('["“”＂]', text.rstrip(" ]］")[:-1], maxsplit=1)
        self.tags[tag_name(name)] = re.sub(r'\\(["\\])', r"\1", value)

    def finish(self, record: GameRecord, results: Sequence[str | None]) -> GameRecord:
        """The record with this draft's tags, and the first real one of `results` and its own."""
        tags, warnings = dict(self.tags), list(record.warnings)
        stated = list(dict.fromkeys(result for result in (*results, self.result) if result and result != "*"))
        if stated:
            tags["Result"] = stated[0]
        if len(stated) > 1:
            warnings.append(f"the result is taken as {stated[0]}, though the text also says {stated[1]}")
        date, whole = parse_date(tags.get("Date", ""))
        if not whole:
            warnings.append(
                f"the date {tags['Date']!r} is unclear and becomes {date}; write it as yyyy.mm.dd"
            )
        if self.skipped:
            warnings.append(f"left out, as it is no move: {quoted(' '.join(self.skipped))}")
        return replace(record, tags=tags, comments=tuple(self.comments), warnings=tuple(warnings))

    def mended(self, record: GameRecord, as_typed: Callable[[Sequence[str], str], bool]) -> GameRecord:
        """The corrector's record of these plies, with their remarks, and a flag on each move that it changed.

        `as_typed` says whether a text names just the last move of a game.
        """
        names, moves = [move.move for move in record.moves], []
        for move in record.moves:
            ply = self.plies[move.cells[0].cell] if move.cells else Ply("")
            if not as_typed(names[: move.ply], ply.text):
                move = replace(
                    move, flagged=True, note=f"typed as {quoted(ply.text)}" if ply.text else "not typed"
                )
            moves.append(replace(ply.annotate(move), cells=()))
        used = {cell.cell for move in record.moves for cell in move.cells}
        warnings = list(record.warnings)
        if unused := [ply.text for index, ply in enumerate(self.plies) if index not in used]:
            warnings.append(f"left out, as it fits nowhere: {quoted(' '.join(unused))}")
        if any(ply.variations for ply in self.plies):
            warnings.append("the variations of a mended game are left out")
        return replace(record, moves=tuple(moves), warnings=tuple(warnings))


def quoted(text: str) -> str:
    """As much of a user's text as a one-line message has room for."""
    return text if len(text) <= _QUOTED_CHARS else text[:_QUOTED_CHARS] + "..."


def records(drafts: Iterable[Draft], resolve: Callable[[Draft], GameRecord]) -> Iterator[GameRecord]:
    """The record of each draft that has moves or tags. An error says which game, from the second on."""
    for number, draft in enumerate((draft for draft in drafts if draft.plies or draft.tags), 1):
        if not draft.plies and draft.skipped:
            # Tags followed by nothing but unknown words: the moves are in a wrong encoding or another game's.
            draft = replace(draft, plies=[Ply(word) for word in draft.skipped], skipped=[])
        try:
            yield resolve(draft)
        except ScoresheetError as error:
            error.cause = f"game {number}, {error.cause}" if number > 1 else error.cause
            raise
