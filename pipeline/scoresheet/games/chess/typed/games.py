"""Typed text to records."""

from collections.abc import Iterator

from scoresheet.errors import MoveError
from scoresheet.games.chess.rules import decided_result, replay, starting_board
from scoresheet.games.chess.typed.detection import descriptive_dialect, detect, in_other_letters, read_in
from scoresheet.games.chess.typed.numbering import in_order
from scoresheet.games.chess.typed.prose import ChessReader
from scoresheet.games.chess.typed.repair import repaired
from scoresheet.games.movetext.records import finished, records
from scoresheet.games.movetext.tree import TypedGame
from scoresheet.games.protocol import Repair
from scoresheet.games.record import GameRecord
from scoresheet.tags import parse_result


def parse_games(
    text: str, language: str | None, repair: Repair | None, code_page: str | None
) -> list[GameRecord]:
    """See `Game.parse`. Each game's language is detected on its own.

    Under a guessed code page, the letters are those that make every game legal, or else that get furthest.
    """
    reached: dict[str, tuple[int, int]] = {}
    for each in dict.fromkeys([text, *in_other_letters(text, code_page, language)] if code_page else []):
        legal: list[GameRecord] = []
        try:
            legal.extend(_records(each, language, None))
        except MoveError as error:
            reached[each] = len(legal), error.ply
        if legal and each not in reached:
            return legal
    return list(_records(max(reached, key=reached.__getitem__, default=text), language, repair))


def _records(text: str, language: str | None, repair: Repair | None) -> Iterator[GameRecord]:
    return records(ChessReader(text).games(), lambda typed: _record(typed, language, repair))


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
        if repair is None:
            raise
        record = repaired(start, moves, language, repair, error)
    white_to_move = start.turn != bool(len(moves) % 2)
    decided = decided_result(replay([move.move for move in record.moves], start))
    return finished(record, typed, decided, parse_result(typed.tags.get("Result", "")), white_to_move)
