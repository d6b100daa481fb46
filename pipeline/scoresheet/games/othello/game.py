"""Othello behind the Game protocol."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from scoresheet.errors import MoveError, OptionError
from scoresheet.games.movetext.records import annotated, finished, mended, records
from scoresheet.games.movetext.tokens import quoted
from scoresheet.games.movetext.tree import TypedGame, TypedMove
from scoresheet.games.othello import board, ggf, rules
from scoresheet.games.othello.rules import NAMES, SQUARES, START, Position, final_score, parse_score, replay
from scoresheet.games.othello.transcript import TranscriptReader, square_named
from scoresheet.games.pgn import write_pgn
from scoresheet.games.protocol import BoardMove, BoardSet, Game, Repair
from scoresheet.games.record import GameRecord, Move
from scoresheet.tags import export_tags

_TRANSCRIPTS: dict[str, Callable[[Sequence[str]], str]] = {
    "compact": "".join,
    "spaced": " ".join,
    "hyphenated": "-".join,
    "numbered": lambda moves: " ".join(f"{number}. {move}" for number, move in enumerate(moves, 1)),
    "capitals": lambda moves: "".join(
        move.upper() if black else move for move, black in zip(moves, rules.turns(moves), strict=True)
    ),
}


class Othello(Game):
    """A move is a square. Passes are not moves, so a ply's number is the one written in a diagram."""

    name = "othello"
    sides = ("Black", "White")
    languages = ("en",)
    formats = ("pgn", *_TRANSCRIPTS, "ggf")
    has_diagram = True

    def parse(self, text: str, language: str | None, repair: Repair | None) -> list[GameRecord]:
        games = ggf.read_ggf(text) if ggf.is_ggf(text) else TranscriptReader(text).games()
        return list(records(games, lambda typed: _record(typed, repair)))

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
        symmetry = rules.normalizing(SQUARES[record.moves[0].move])
        turned = {name: NAMES[symmetry[square]] for name, square in SQUARES.items()}

        def turn(move: Move) -> Move:
            others = tuple(replace(other, move=turned[other.move]) for other in move.alternatives)
            return replace(move, move=turned[move.move], alternatives=others)

        return replace(record, moves=tuple(map(turn, record.moves)))

    def parse_move(self, moves: Sequence[str], text: str, language: str | None = None) -> str:
        return NAMES[_one_move(replay(moves), text, len(moves) + 1)]

    def spell(self, moves: Sequence[str], language: str | None = None) -> list[str]:
        return list(moves)

    def result(self, moves: Sequence[str]) -> str | None:
        return final_score(moves)

    def board_moves(self, moves: Sequence[str]) -> list[BoardMove]:
        return [BoardMove(NAMES[square], None, NAMES[square]) for square in replay(moves).moves()]

    def positions(self, moves: Sequence[str]) -> Iterator[dict[str, str]]:
        for position in accumulate((SQUARES[move] for move in moves), Position.play, initial=START):
            discs = {"B": position.black, "W": position.white}
            yield {NAMES[square]: side for side in discs for square in rules.squares_of(discs[side])}

    def board_set(self) -> BoardSet:
        return board.board_set()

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
    square = square_named(text)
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


def _legal_moves(typed: Sequence[TypedMove]) -> Iterator[Move]:
    position = START
    for number, each in enumerate(typed, 1):
        square = _one_move(position, each.text, number)
        yield annotated(Move(number, NAMES[square]), each)
        position = position.play(square)


def _record(typed: TypedGame, repair: Repair | None) -> GameRecord:
    moves = typed.main.moves
    try:
        record = GameRecord("othello", "en", tuple(_legal_moves(moves)))
    except MoveError as error:
        if repair is None:
            raise
        record = mended(
            repair([move.text for move in moves], None), moves, error, lambda _, text: [text.lower()]
        )
    count = final_score([move.move for move in record.moves])
    return finished(record, typed, count, parse_score(typed.tags.get("Result", "")))


GAME = Othello()
