"""Typed xiangqi to records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scoresheet.errors import InputError, MoveError
from scoresheet.games.draft import Draft, Ply, quoted, records
from scoresheet.games.protocol import Repair
from scoresheet.games.record import GameRecord, Move
from scoresheet.games.xiangqi.movetext import drafts
from scoresheet.games.xiangqi.result import written_result
from scoresheet.games.xiangqi.rules import START, Position, Step, decided_result, from_fen, iccs, replay
from scoresheet.games.xiangqi.spelling import meanings, notation_of, plain_form, spell


def starting_position(tags: Mapping[str, str]) -> Position:
    try:
        return from_fen(tags["FEN"]) if tags.get("FEN") else START
    except ValueError as error:
        raise InputError(f"the FEN tag is not a xiangqi position: {error}") from None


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


def _line(position: Position, plies: Sequence[Ply], plies_before: int, first_rank: int) -> tuple[Move, ...]:
    moves = []
    for index, ply in enumerate(plies, plies_before):
        step = one_move(position, ply.text, index, first_rank)
        move = Move(index + 1, iccs(step))
        if ply != Ply(ply.text):
            lines = tuple(_line(position, line, index, first_rank) for line in ply.variations if line)
            move = replace(ply.annotate(move), variations=lines)
        moves.append(move)
        position = position.play(step)
    return tuple(moves)


def _legal_record(draft: Draft, start: Position, languages: Sequence[str]) -> GameRecord:
    """The game in the first language in which it is legal; else the error of the one that gets furthest."""
    errors = []
    for language in languages:
        try:
            moves = _line(start, draft.plies, int(not start.red_to_move), int(language == "iccs10"))
        except MoveError as error:
            errors.append(error)
            continue
        if not start.red_to_move:
            moves = tuple(replace(move, ply=move.ply - 1) for move in moves)
        return GameRecord("xiangqi", language, moves)
    raise max(errors, key=lambda error: error.ply)


def _repaired(draft: Draft, languages: Sequence[str], repair: Repair) -> GameRecord:
    record = repair(
        [plain_form(ply.text) for ply in draft.plies], languages[0] if len(languages) == 1 else None
    )
    first_rank = int(record.language == "iccs10")

    def as_typed(moves: Sequence[str], text: str) -> bool:
        return [iccs(step) for step in meanings(replay(moves[:-1]), text, first_rank)] == [moves[-1]]

    return draft.mended(record, as_typed)


def _record(draft: Draft, language: str | None, repair: Repair | None) -> GameRecord:
    start = starting_position(draft.tags)
    notations = Counter(filter(None, (notation_of(ply.text) for ply in draft.plies[:10])))
    notation = max(notations, key=notations.__getitem__, default="iccs")
    languages = [language] if language else ["iccs", "iccs10"] if notation == "iccs" else [notation]
    try:
        record = _legal_record(draft, start, languages)
    except MoveError as error:
        # The corrector knows only the usual start.
        if repair is None or start != START:
            remedy = "correct it, or use --repair" if start == START else "correct it"
            raise MoveError(error, error.ply, remedy=remedy) from None
        record = _repaired(draft, languages, repair)
    end = replay((move.move for move in record.moves), start)
    return draft.finish(record, [decided_result(end), written_result(draft.tags.get("Result", ""))])


def parse_games(text: str, language: str | None, repair: Repair | None) -> Iterator[GameRecord]:
    """See `Game.parse`. Notations may be mixed, even within a game."""
    return records(drafts(text), lambda draft: _record(draft, language, repair))
