"""Typed text to records."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scoresheet.errors import MoveError
from scoresheet.games.chess.draws import breaches
from scoresheet.games.chess.rules import decided_result, replay, starting_board
from scoresheet.games.chess.typed.detection import descriptive_dialect, detect, read_in
from scoresheet.games.chess.typed.numbering import in_order
from scoresheet.games.chess.typed.prose import ChessReader
from scoresheet.games.chess.typed.repair import repaired
from scoresheet.games.movetext.records import finished, records
from scoresheet.games.movetext.tree import TypedGame, TypedMove
from scoresheet.games.protocol import Repair
from scoresheet.games.record import GameRecord
from scoresheet.tags.results import parse_result

_SIGNAL_REMEDY = "an electronic board signals the result so; remove it, or use --repair"


def parse_games(text: str, language: str | None, repair: Repair | None) -> list[GameRecord]:
    """See `Game.parse`. Each game's language is detected on its own."""
    return list(records(ChessReader(text).games(), lambda typed: _record(typed, language, repair)))


def _is_result_signal(rest: Sequence[TypedMove], fault: MoveError) -> bool:
    """Whether a game is legal but for its last king moves to the centre, where an arbiter puts the kings."""
    centre = all(re.fullmatch(r"K([a-h][1-8])?[-x]?[de][45]", move.text) for move in rest)
    return fault.ply > 1 and 0 < len(rest) <= 2 and centre


def _record(typed: TypedGame, language: str | None, repair: Repair | None) -> GameRecord:
    start = starting_board(typed.tags)
    moves, warnings = in_order(typed.main.moves, start.ply())
    typed.warnings += warnings
    if start.castling_rights != start.clean_castling_rights():
        typed.warnings.append(
            "the FEN tag has castling rights that its position cannot have; they are left out"
        )
    language = descriptive_dialect(moves, language) or language
    try:
        record = (read_in(start, moves, language) if language else detect(start, moves)).record()
    except MoveError as error:
        signal = _is_result_signal(moves[error.ply - 1 :], error)
        if repair is None:
            raise (error.reworded(remedy=_SIGNAL_REMEDY) if signal else error) from None
        if signal:
            left_out = " ".join(move.text for move in moves[error.ply - 1 :])
            typed.warnings.append(f"left out, as an electronic board's signal of the result: {left_out}")
            typed.main.moves = moves[: error.ply - 1]
            return _record(typed, language, repair)
        record = repaired(start, moves, language, repair, error)
    white_to_move = start.turn != bool(len(moves) % 2)
    end = replay([move.move for move in record.moves], start)
    record = finished(
        record, typed, decided_result(end), parse_result(typed.tags.get("Result", "")), white_to_move
    )
    return replace(record, warnings=(*record.warnings, *map(str, breaches(end, record.tags.get("Result")))))
