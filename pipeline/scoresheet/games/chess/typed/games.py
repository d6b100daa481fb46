"""Typed text to records."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import chess

from scoresheet.errors import MoveError, ScoresheetError
from scoresheet.games.chess.position import decided_result, replay, starting_board
from scoresheet.games.chess.typed import tokens
from scoresheet.games.chess.typed.detection import detect, read_in
from scoresheet.games.chess.typed.movetext import typed_games
from scoresheet.games.chess.typed.numbering import in_order
from scoresheet.games.chess.typed.repair import repaired
from scoresheet.games.chess.typed.tree import TypedGame
from scoresheet.games.protocol import Repair
from scoresheet.games.record import GameRecord
from scoresheet.tags import DRAW, parse_date, parse_result


def parse_games(text: str, language: str | None, repair: Repair | None) -> Iterator[GameRecord]:
    """See `Game.parse`. Each game's language is detected on its own."""
    for number, typed in enumerate(typed_games(text), 1):
        try:
            yield _record(typed, language, repair)
        except ScoresheetError as error:
            error.cause = f"game {number}, {error.cause}" if number > 1 else error.cause
            raise


def _record(typed: TypedGame, language: str | None, repair: Repair | None) -> GameRecord:
    start = starting_board(typed.tags)
    moves, warnings = in_order(typed.main.moves, start.ply())
    try:
        reading = read_in(start, moves, language) if language else detect(start, moves)
        record = GameRecord("chess", reading.language, tuple(reading.moves), warnings=tuple(reading.warnings))
    except MoveError as error:
        if repair is None:
            raise MoveError(error, error.ply, remedy="correct it, or use --repair") from None
        record = repaired(start, moves, language, repair, error)
    end = replay([move.move for move in record.moves], start)
    tags = dict(typed.tags)
    if result := _result(typed, end, len(moves) - len(record.moves), warnings):
        tags["Result"] = result
    date, whole = parse_date(tags.get("Date", ""))
    if not whole:
        warnings.append(f"the date {tags['Date']!r} is unclear and becomes {date}; write it as yyyy.mm.dd")
    warnings = [*typed.warnings, *warnings, *record.warnings]
    return replace(record, tags=tags, comments=tuple(typed.main.comments), warnings=tuple(warnings))


def _result(typed: TypedGame, end: chess.Board, plies_lost: int, warnings: list[str]) -> str | None:
    """The position beats the tag, the tag beats the movetext, and any real result beats `*`."""
    claims = {
        "the final position": decided_result(end),
        "the Result tag": parse_result(typed.tags.get("Result", "")),
        "the movetext": typed.result,
    }
    real = [(source, result) for source, result in claims.items() if result not in (None, "*")]
    if not real:
        return _result_in_words(typed.ending, white_to_move=end.turn != bool(plies_lost % 2))
    source, result = real[0]
    if other := next((claim for claim in real if claim[1] != result), None):
        warnings.append(f"{other[0]} says {other[1]}, but {source} says {result}, which was taken")
    return result


def _result_in_words(ending: str, white_to_move: bool) -> str | None:
    def says(words: str) -> bool:
        return bool(re.search(rf"\b(?:{words})(?!\w)", ending, re.I))

    if says(tokens.DRAWS):
        return DRAW
    if not ending or (says(tokens.WINS) and not says(f"{tokens.WHITE}|{tokens.BLACK}")):
        return None
    about_white = says(tokens.WHITE) or (white_to_move and not says(tokens.BLACK))
    return "1-0" if about_white == says(tokens.WINS) else "0-1"
