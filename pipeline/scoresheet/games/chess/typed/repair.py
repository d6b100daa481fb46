"""`--repair`: the corrector mends the main line, and all that was written about each move follows it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import chess

from scoresheet.errors import MoveError, NoMovesError
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.spelling import FIGURINES
from scoresheet.games.chess.typed.annotations import Annotator
from scoresheet.games.chess.typed.detection import detect, likeliest_language, read_in, readings, texts_of
from scoresheet.games.chess.typed.legality import Readings
from scoresheet.games.chess.typed.patterns import fitting_moves
from scoresheet.games.chess.typed.tree import TypedMove
from scoresheet.games.protocol import Repair
from scoresheet.games.record import GameRecord, Move


def repaired(
    start: chess.Board, typed: Sequence[TypedMove], language: str | None, repair: Repair, fault: MoveError
) -> GameRecord:
    """The likeliest legal game. Whatever is not plainly what was typed is flagged or warned of."""
    bare = [replace(move, variations=[]) for move in typed]
    with suppress(MoveError):
        reading = read_in(start, typed, language or detect(start, bare).language, lenient=True)
        return GameRecord("chess", reading.language, tuple(reading.moves), warnings=tuple(reading.warnings))
    if start.epd() != chess.Board().epd() or start.chess960:
        raise MoveError(fault, fault.ply, remedy="correct it, as --repair needs the usual start")
    language = language or likeliest_language(start, bare)
    annotator = Annotator(readings(texts_of(typed), language), lenient=True)
    try:
        record = repair([_as_written(move, annotator.readings, language) for move in typed], language)
    except NoMovesError:
        raise MoveError(fault, fault.ply, remedy="correct it, as too little is legal to repair") from None
    places = [move.cells[0].cell if move.cells else None for move in record.moves]
    sources = [TypedMove("", 0) if place is None else typed[place] for place in places]
    moves = annotator.annotate(start, _flag_changes(record.moves, sources, annotator.readings), sources)
    warnings = (f"repaired, because {fault}", *record.warnings, *annotator.warnings)
    return replace(record, language=language, moves=_note_left_out(moves, typed, places), warnings=warnings)


def _as_written(move: TypedMove, found: Readings, language: str) -> str:
    """The move as a hand could write it, since the corrector knows no figurines and no words."""
    if castles := next((pattern.castles for pattern in found[move.text] if pattern.castles), ""):
        return "0-0-0" if castles == "Q" else "0-0"
    letters = ("", *LANGUAGES[language].pieces[1:])
    figurines = {
        ord(figurine): letter for row in FIGURINES for figurine, letter in zip(row, letters, strict=True)
    }
    sign = move.check if move.check in ("+", "#") else ""
    return move.text.translate(figurines) + sign


def _flag_changes(moves: Sequence[Move], typed: Sequence[TypedMove], found: Readings) -> list[Move]:
    """However sure the corrector is, a move that differs from its text, or is one of several, is flagged."""
    board, checked = chess.Board(), []
    for move, each in zip(moves, typed, strict=True):
        fits = {fit for pattern in found.get(each.text, ()) for fit in fitting_moves(board, pattern)}
        if fits != {board.push_san(move.move)}:
            move = replace(move, flagged=True, note=f"typed as {each.text}" if each.text else "not typed")
        checked.append(replace(move, cells=()))
    return checked


def _note_left_out(
    moves: list[Move], typed: Sequence[TypedMove], places: Sequence[int | None]
) -> tuple[Move, ...]:
    """Flag the move before any typed ones that the game has no place for, and keep their comments on it."""
    indexes = {place: index for index, place in enumerate(places)}
    left_out: dict[int, list[TypedMove]] = {}
    index = 0
    for place, each in enumerate(typed):
        index = indexes.get(place, index)
        if moves and each.text and place not in indexes:
            left_out.setdefault(index, []).append(each)
    for index, extras in left_out.items():
        move = moves[index]
        note = f"left out after it: {' '.join(each.text + each.check for each in extras)}"
        kept = [text for each in extras for text in (*each.comments, *(v.text for v in each.variations))]
        note = f"{move.note}; {note}" if move.note else note
        moves[index] = replace(move, flagged=True, note=note, comments=(*move.comments, *kept))
    return tuple(moves)
