"""Othello behind the Game protocol."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from scoresheet.errors import MoveError, OptionError
from scoresheet.games.draft import Draft, Ply, quoted, records
from scoresheet.games.othello import board, ggf, transcript
from scoresheet.games.othello.rules import NAMES, SQUARES, START, Position, normalizing, replay, turns
from scoresheet.games.othello.score import final_score, parse_score
from scoresheet.games.pgn import write_pgn
from scoresheet.games.protocol import BoardView, Game, Repair
from scoresheet.games.record import GameRecord, Move
from scoresheet.tags import export_tags

if TYPE_CHECKING:
    from scoresheet.games.search import Search

_TRANSCRIPTS: dict[str, Callable[[Sequence[str]], str]] = {
    "compact": "".join,
    "spaced": " ".join,
    "hyphenated": "-".join,
    "numbered": lambda moves: " ".join(f"{number}. {move}" for number, move in enumerate(moves, 1)),
    "capitals": lambda moves: "".join(
        move.upper() if black else move for move, black in zip(moves, turns(moves), strict=True)
    ),
}


class Othello(Game):
    """A move is a square. Passes are not moves, so a ply's number is the one written in a diagram."""

    name = "othello"
    sides = ("Black", "White")
    languages = ("en",)
    formats = ("pgn", *_TRANSCRIPTS, "ggf")
    has_diagram = True

    @cached_property
    def search(self) -> Search:
        from scoresheet.games.othello.search import SEARCH

        return SEARCH

    def parse(
        self, text: str, *, language: str | None = None, repair: Repair | None = None
    ) -> Iterator[GameRecord]:
        if ggf.is_ggf(text):
            drafts: Iterator[Draft] = (
                Draft(list(map(Ply, moves)), tags) for tags, moves in ggf.read_ggf(text)
            )
        else:
            drafts = transcript.drafts(text)
        return records(drafts, lambda draft: _record(draft, repair))

    def write(self, record: GameRecord, format: str | None = None, *, plain: bool = False) -> str:
        moves = [move.move for move in record.moves]
        if format in _TRANSCRIPTS:
            return _TRANSCRIPTS[format](moves) + "\n"
        tags = self.export_tags(record)
        return ggf.write_ggf(tags, moves) if format == "ggf" else write_pgn(record, tags, plain=plain)

    def export_tags(self, record: GameRecord) -> dict[str, str]:
        """The result is a disc count: the board's, or for an unfinished game the one that was written."""
        given = dict(record.tags)
        written = parse_score(given.get("Result", ""))
        if written:
            given["Result"] = written
        return export_tags(given, self.sides, self.result([move.move for move in record.moves]) or written)

    def normalize(self, record: GameRecord) -> GameRecord:
        if not record.moves:
            return record
        turned = dict(
            zip(NAMES, (NAMES[square] for square in normalizing(SQUARES[record.moves[0].move])), strict=True)
        )

        def turn(move: Move) -> Move:
            others = tuple(replace(other, move=turned[other.move]) for other in move.alternatives)
            return replace(move, move=turned[move.move], alternatives=others)

        return replace(record, moves=tuple(map(turn, record.moves)))

    def legal_moves(self, moves: Sequence[str]) -> list[str]:
        return [NAMES[square] for square in replay(moves).moves()]

    def parse_move(self, moves: Sequence[str], text: str, language: str | None = None) -> str:
        return NAMES[_one_move(replay(moves), text, len(moves) + 1)]

    def spell(self, moves: Sequence[str], language: str | None = None) -> list[str]:
        return list(moves)

    def result(self, moves: Sequence[str]) -> str | None:
        return final_score(moves)

    def board(self, moves: Sequence[str]) -> BoardView:
        return board.view(moves)

    def move_number(self, ply: int) -> int:
        return ply

    def label(self, ply: int) -> str:
        return str(ply)

    def ply(self, label: str) -> int:
        number = label.strip().rstrip(".")
        if not (number.isdecimal() and len(number) < 3 and int(number) > 0):
            raise OptionError(
                f"{label!r} names no move", remedy="give its number, from 1 to 60, not counting passes"
            )
        return int(number)


def _one_move(position: Position, text: str, number: int) -> int:
    square = transcript.square_named(text)
    if square is None:
        fault = "is not a square"
    elif position.is_legal(square):
        return square
    elif position.is_over():
        fault = "is illegal: the game is over"
    elif (position.mover | position.other) >> square & 1:
        fault = "is illegal: the square is taken"
    else:
        fault = f"is illegal: it turns no disc for {'Black' if position.black_to_move else 'White'}"
    raise MoveError(f"move {number}, {quoted(text)}, {fault}", number)


def _legal_moves(plies: Sequence[Ply]) -> Iterator[Move]:
    position = START
    for number, ply in enumerate(plies, 1):
        square = _one_move(position, ply.text, number)
        move = Move(number, NAMES[square])
        yield ply.annotate(move) if ply.comments else move
        position = position.play(square)


def _record(draft: Draft, repair: Repair | None) -> GameRecord:
    try:
        record = GameRecord("othello", "en", tuple(_legal_moves(draft.plies)))
    except MoveError as error:
        if repair is None:
            raise MoveError(error, error.ply, remedy="correct it, or use --repair") from None
        mended = repair([ply.text for ply in draft.plies], None)
        record = draft.mended(mended, lambda moves, text: text.lower() == moves[-1])
    count = final_score([move.move for move in record.moves])
    return draft.finish(record, [count, parse_score(draft.tags.get("Result", ""))])


GAME = Othello()
