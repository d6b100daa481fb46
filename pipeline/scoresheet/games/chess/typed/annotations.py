"""A legal line and its typed moves to the record's moves, with their marks, comments and variations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import chess

from scoresheet.errors import MoveError
from scoresheet.games.chess.position import numbered
from scoresheet.games.chess.typed.legality import Readings, Step, legal_line
from scoresheet.games.chess.typed.tree import TypedMove, Variation
from scoresheet.games.record import Move


@dataclass
class Annotator:
    """Builds one game's moves in one language. If `lenient`, an illegal variation becomes a comment."""

    readings: Readings
    lenient: bool = False
    warnings: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    """Every step read so far, in any line."""

    def read(self, start: chess.Board, typed: Sequence[TypedMove]) -> list[Move]:
        """The main line. Raises MoveError."""
        return self._line(start, typed, 0, null_moves=False)

    def annotate(self, start: chess.Board, moves: Sequence[Move], typed: Sequence[TypedMove]) -> list[Move]:
        """Legal moves, each with what was written about the typed move in the same place."""
        moves = [
            replace(move, draw_offer=each.draw_offer, nags=tuple(each.nags), comments=tuple(each.comments))
            if each.draw_offer or each.nags or each.comments
            else move
            for move, each in zip(moves, typed, strict=True)
        ]
        if any(each.variations for each in typed):
            boards = [start.copy(stack=False)]
            for move in moves:
                boards.append(boards[-1].copy(stack=False))
                boards[-1].push_san(move.move)
            for index, each in enumerate(typed):
                for variation in each.variations:
                    self._attach(variation, index, moves, boards)
        return moves

    def _line(
        self, start: chess.Board, typed: Sequence[TypedMove], plies_before: int, null_moves: bool
    ) -> list[Move]:
        steps = legal_line(start, typed, self.readings, null_moves=null_moves)
        self.steps += steps
        board, moves = start.copy(stack=False), []
        for ply, (step, each) in enumerate(zip(steps, typed, strict=True), plies_before + 1):
            written = each.text + each.check
            if step.false_sign:
                self.warnings.append(f"line {each.line}: {numbered(board, written)} is not {step.false_sign}")
            note = f"{written} fits another move, which the rest rules out" if step.shared else ""
            moves.append(Move(ply, board.san_and_push(step.move), note=note))
        return self.annotate(start, moves, typed)

    def _attach(self, variation: Variation, index: int, moves: list[Move], boards: list[chess.Board]) -> None:
        """PGN puts a variation right after the move it replaces; people put it where its number says."""
        first, places = variation.moves[0], [index]
        if first.number is not None:
            places.append(2 * (first.number - 1) + first.black - boards[0].ply())
        failure = None
        for place in (place for place in dict.fromkeys(places) if 0 <= place <= len(moves)):
            try:
                line = self._line(boards[place], variation.moves, moves[0].ply - 1 + place, null_moves=True)
            except MoveError as error:
                failure = failure or error
                continue
            if place == len(moves):
                break
            line[0] = replace(line[0], comments_before=tuple(variation.comments))
            moves[place] = replace(moves[place], variations=(*moves[place].variations, tuple(line)))
            return
        else:
            fault = str(failure).removesuffix(", in a variation") + ", in a variation"
            if not self.lenient:
                raise MoveError(fault, moves[-1].ply + 1)
            self.warnings.append(f"{fault}, which is kept as a comment")
        moves[index] = replace(moves[index], comments=(*moves[index].comments, variation.text))
