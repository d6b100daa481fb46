"""`--repair`: the corrector mends the main line, and all that was written about each move follows it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import chess

from scoresheet.errors import MoveError, NoMovesError
from scoresheet.games.chess.descriptive.spelling import ENGLISH
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.rules import replay, start_tags
from scoresheet.games.chess.spelling import FIGURINES
from scoresheet.games.chess.typed.annotations import Annotator
from scoresheet.games.chess.typed.detection import (
    detect,
    likeliest_language,
    patterns_by_text,
    read_in,
    texts_of,
)
from scoresheet.games.chess.typed.fitting import fitting_moves
from scoresheet.games.chess.typed.legality import PatternsByText
from scoresheet.games.movetext.records import mended, typed_as
from scoresheet.games.movetext.tree import TypedMove
from scoresheet.games.protocol import Repair
from scoresheet.games.record import GameRecord, without_dialect


def repaired(
    start: chess.Board, typed: Sequence[TypedMove], language: str | None, repair: Repair, fault: MoveError
) -> GameRecord:
    """The likeliest legal game. Whatever is not plainly what was typed is flagged or warned of."""
    bare = [replace(move, variations=[]) for move in typed]
    with suppress(MoveError):
        return read_in(start, typed, language or detect(start, bare).language, lenient=True).record()
    language = language or likeliest_language(start, bare)
    annotator = Annotator(patterns_by_text(texts_of(typed), language), lenient=True)
    # As on a sheet, White's cell stays empty where Black moves first.
    gap = [TypedMove("")] * (start.turn == chess.BLACK)
    cells = [""] * len(gap) + [_as_written(move, annotator.by_text, language) for move in typed]
    typed = [*gap, *typed]
    try:
        record = repair(cells, language, start_tags(start))
    except NoMovesError:
        raise fault.reworded(remedy="correct it, as too little is legal to repair") from None

    def means(moves: Sequence[str], text: str) -> list[str]:
        board, found = replay(moves, start.copy()), annotator.by_text.get(text, ())
        return list({board.san(move) for pattern in found for move in fitting_moves(board, pattern)})

    sources, record = typed_as(record, typed), mended(record, typed, fault, means)
    moves = tuple(annotator.with_variations(start, list(record.moves), sources))
    return replace(
        record,
        language=without_dialect(language),
        moves=moves,
        warnings=(*record.warnings, *annotator.warnings),
    )


def _as_written(move: TypedMove, found: PatternsByText, language: str) -> str:
    """The move as a hand could write it, since the corrector knows no figurines and no words."""
    if castles := next((pattern.castles for pattern in found[move.text] if pattern.castles), ""):
        return "Castles" if castles == "KQ" and language == ENGLISH else "0-0-0" if castles == "Q" else "0-0"
    if language not in LANGUAGES:
        return move.text + "+" * bool(move.check)
    letters = ("", *LANGUAGES[language].pieces[1:])
    figurines = {
        ord(figurine): letter for row in FIGURINES for figurine, letter in zip(row, letters, strict=True)
    }
    sign = move.check if move.check in ("+", "#") else ""
    return move.text.translate(figurines) + sign
