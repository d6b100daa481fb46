"""Putting a game's doubts to a person, one at a time."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from scoresheet.correction import Correction
from scoresheet.errors import MoveError
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord, Move

Ask = Callable[[GameRecord, Move, str | None], str | None]


def settle_doubts(
    correction: Correction, record: GameRecord, pinned: Mapping[int, str], language: str | None, ask: Ask
) -> GameRecord:
    """Search again after each answer, until no doubt is left or `ask` returns None."""
    game, complaint = get_game(record.game), None
    while doubt := next((move for move in record.moves if move.flagged and move.ply not in pinned), None):
        if (answer := ask(record, doubt, complaint)) is None:
            break
        before = [move.move for move in record.moves[: doubt.ply - 1]]
        try:
            move = game.parse_move(before, answer, None if answer in game.legal_moves(before) else language)
            answered = {**pinned, doubt.ply: move}
            record, pinned, complaint = correction.search(answered), answered, None
        except MoveError as error:
            complaint = str(error)
    return record
