"""Typed xiangqi to records."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoresheet.errors import InputError, MoveError
from scoresheet.games.movetext.records import annotated, finished, mended, records
from scoresheet.games.movetext.tokens import quoted
from scoresheet.games.movetext.tree import TypedGame, TypedMove, Variation
from scoresheet.games.protocol import Repair
from scoresheet.games.record import GameRecord, Move
from scoresheet.games.xiangqi.movetext import XiangqiReader, written_result
from scoresheet.games.xiangqi.rules import START, Position, Step, decided_result, from_fen, iccs, replay
from scoresheet.games.xiangqi.spelling import meanings, notation_of, plain_form, spell
from scoresheet.games.xiangqi.wxf_file import as_pgn


def starting_position(tags: Mapping[str, str]) -> Position:
    try:
        return from_fen(tags["FEN"]) if tags.get("FEN") else START
    except ValueError as error:
        raise InputError(f"the FEN tag is not a xiangqi position: {error}", remedy="correct it") from None


def one_move(position: Position, text: str, plies_before: int, first_rank: int = 0) -> Step:
    """The legal move that text means. Raises MoveError, with the move's number and text."""
    steps = meanings(position, text, first_rank)
    if len(steps) == 1:
        return steps[0]
    notation = notation_of(text)
    if steps:
        fault = "is ambiguous: " + " or ".join(spell(position.board, step, notation or "") for step in steps)
    else:
        fault = "is illegal" if notation else "is not a move in WXF, ICCS or Chinese notation"
    number = f"{plies_before // 2 + 1}{'.' if position.red_to_move else '...'}"
    raise MoveError(f"{number}{quoted(text)} {fault}", plies_before + 1)


def _line(position: Position, line: Variation, plies_before: int, first_rank: int) -> tuple[Move, ...]:
    moves = []
    for index, typed in enumerate(line.moves, plies_before):
        step = one_move(position, typed.text, index, first_rank)
        move = annotated(Move(index + 1, iccs(step)), typed)
        for variation in typed.variations:
            first, *rest = _line(position, variation, index, first_rank)
            first = replace(first, comments_before=tuple(variation.comments))
            move = replace(move, variations=(*move.variations, (first, *rest)))
        moves.append(move)
        position = position.play(step)
    return tuple(moves)


def _legal_record(line: Variation, start: Position, languages: Sequence[str]) -> GameRecord:
    """The game in the first language in which it is legal; else the error of the one that gets furthest."""
    errors = []
    for language in languages:
        try:
            moves = _line(start, line, int(not start.red_to_move), int(language == "iccs10"))
        except MoveError as error:
            errors.append(error)
            continue
        if not start.red_to_move:
            moves = tuple(replace(move, ply=move.ply - 1) for move in moves)
        return GameRecord("xiangqi", language, moves)
    raise max(errors, key=lambda error: error.ply)


def _repaired(
    typed: Sequence[TypedMove], language: str | None, repair: Repair, fault: MoveError
) -> GameRecord:
    record = repair([plain_form(move.text) for move in typed], language)
    first_rank = int(record.language == "iccs10")
    if any(move.variations for move in typed):
        record = replace(record, warnings=(*record.warnings, "the variations of a mended game are left out"))

    def means(moves: Sequence[str], text: str) -> list[str]:
        return [iccs(step) for step in meanings(replay(moves), text, first_rank)]

    return mended(record, typed, fault, means)


def _record(typed: TypedGame, language: str | None, repair: Repair | None) -> GameRecord:
    if "Red" not in typed.tags:  # programs that come from chess call the first player White
        typed.tags = {name.replace("White", "Red"): value for name, value in typed.tags.items()}
    start = starting_position(typed.tags)
    notations = Counter(filter(None, (notation_of(move.text) for move in typed.main.moves[:10])))
    notation = max(notations, key=notations.__getitem__, default="iccs")
    language = language or (None if notation == "iccs" else notation)
    try:
        record = _legal_record(typed.main, start, [language] if language else ["iccs", "iccs10"])
    except MoveError as error:
        if start != START:  # the corrector knows only the usual start
            raise error.reworded(remedy="correct it") from None
        if repair is None:
            raise
        record = _repaired(typed.main.moves, language, repair, error)
    end = replay((move.move for move in record.moves), start)
    return finished(record, typed, decided_result(end), written_result(typed.tags.get("Result", "")))


def parse_games(text: str, language: str | None, repair: Repair | None) -> list[GameRecord]:
    """See `Game.parse`. Notations may be mixed, even within a game."""
    return list(records(XiangqiReader(as_pgn(text)).games(), lambda typed: _record(typed, language, repair)))
