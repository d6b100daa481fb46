"""The clock times of a game's pages, as PGN's `[%clk]` comments on its moves."""

from collections.abc import Sequence
from dataclasses import replace

from scoresheet.games.record import GameRecord
from scoresheet.reading.page import PageReading

_COMMAND = "[%clk "
_WARNING = "the clock times are read from the handwriting, and only their order checks them"


def with_clocks(record: GameRecord, pages: Sequence[PageReading]) -> GameRecord:
    """A move gets a time if all its copies that have one agree."""
    moves = []
    for move in record.moves:
        comments = [comment for comment in move.comments if not comment.startswith(_COMMAND)]
        times = {pages[ref.page].clocks.get(ref.cell) for ref in move.cells} - {None}
        if len(times) == 1 and (minutes := times.pop()) is not None:
            comments.insert(0, f"{_COMMAND}{minutes // 60}:{minutes % 60:02}:00]")
        moves.append(replace(move, comments=tuple(comments)))
    warnings = [warning for warning in record.warnings if warning != _WARNING]
    if any(comment.startswith(_COMMAND) for move in moves for comment in move.comments):
        warnings.append(_WARNING)
    return replace(record, moves=tuple(moves), warnings=tuple(warnings))
