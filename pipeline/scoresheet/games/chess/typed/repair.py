"""`--repair`: the corrector mends the main line, and all that was written about each move follows it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import chess

from scoresheet.errors import MoveError
from scoresheet.games.chess.typed.annotations import Annotator
from scoresheet.games.chess.typed.detection import detect, likeliest_language, read_in, readings, texts_of
from scoresheet.games.chess.typed.legality import Readings
from scoresheet.games.chess.typed.patterns import fitting_moves
from scoresheet.games.chess.typed.tree import TypedMove
from scoresheet.games.protocol import Repair
from scoresheet.record import GameRecord, Move


def repaired(
    start: chess.Board, typed: Sequence[TypedMove], language: str | None, repair: Repair, fault: MoveError
) -> GameRecord:
    """The likeliest legal game. Whatever is not plainly what was typed is flagged or warned of."""
    bare = [replace(move, variations=[]) for move in typed]
    with suppress(MoveError):
        reading = read_in(start, typed, language or detect(start, bare).language, lenient=True)
        return GameRecord("chess", reading.language, tuple(reading.moves), warnings=tuple(reading.warnings))
    if start.epd() != chess.Board().epd() or start.chess960:
        raise MoveError(f"{fault}; correct it, as --repair needs the usual start", fault.ply)
    language = language or likeliest_language(start, bare)
    annotator = Annotator(readings(texts_of(typed), language), lenient=True)
    record = repair([move.text + move.check for move in typed], language)
    places = [move.cells[0].cell if move.cells else None for move in record.moves]
    sources = [TypedMove("", 0) if place is None else typed[place] for place in places]
    moves = annotator.annotate(start, _flag_changes(record.moves, sources, annotator.readings), sources)
    warnings = [*record.warnings, *annotator.warnings]
    if left_out := [move for place, move in enumerate(typed) if move.text and place not in places]:
        texts = " ".join(move.text + move.check for move in left_out)
        warnings.append(f"line {left_out[0].line}: could not be fitted, and left out: {texts}")
        if moves:
            notes = [comment for move in left_out for comment in move.comments]
            moves[-1] = replace(moves[-1], comments=(*moves[-1].comments, f"left out: {texts}", *notes))
    return replace(record, language=language, moves=tuple(moves), warnings=tuple(warnings))


def _flag_changes(moves: Sequence[Move], typed: Sequence[TypedMove], found: Readings) -> list[Move]:
    """However sure the corrector is, a move that differs from its text, or is one of several, is flagged."""
    board, checked = chess.Board(), []
    for move, each in zip(moves, typed, strict=True):
        fits = {fit for pattern in found.get(each.text, ()) for fit in fitting_moves(board, pattern)}
        if fits != {board.push_san(move.move)}:
            move = replace(move, flagged=True, note=f"typed as {each.text}" if each.text else "not typed")
        checked.append(replace(move, cells=()))
    return checked
