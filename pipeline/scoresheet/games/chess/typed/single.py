"""One typed move in a known position, as `--fix` and the review page take it."""

import re

import chess

from scoresheet.errors import MoveError
from scoresheet.games.chess.descriptive.spelling import DIALECTS, ENGLISH, SPANISH
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.typed.fitting import Pattern, fitting_moves
from scoresheet.games.chess.typed.legality import legal_line
from scoresheet.games.chess.typed.patterns import caseless_patterns, patterns
from scoresheet.games.chess.typed.tokens import chess_tokens
from scoresheet.games.movetext.tokens import visible
from scoresheet.games.movetext.tree import TypedMove


def matching_moves(board: chess.Board, text: str, language: str | None = None) -> list[chess.Move]:
    """The legal moves that the text can mean: none, one, or several if it is ambiguous."""
    found = _best_patterns(board, _typed(text).text, language)
    return list(dict.fromkeys(move for pattern in found for move in fitting_moves(board, pattern)))


def parse_single_move(board: chess.Board, text: str, language: str | None = None) -> str:
    """The SAN of the one legal move that the text means. Raises MoveError."""
    typed = _typed(text)
    try:
        (step,) = legal_line(board, [typed], {typed.text: _best_patterns(board, typed.text, language)})
    except MoveError as error:
        raise MoveError(error.cause, board.ply() + 1) from None
    return board.san(step.move)


def _typed(text: str) -> TypedMove:
    tokens = [token for line in chess_tokens(visible(text)) for token in line]
    moves = [token.text for token in tokens if token.kind in ("move", "word", "null")]
    if len(moves) != 1:
        return TypedMove(text.strip())
    return TypedMove(moves[0], check="".join(token.text for token in tokens if token.kind == "check"))


def _best_patterns(board: chess.Board, text: str, language: str | None) -> tuple[Pattern, ...]:
    """English first, because candidates are shown in SAN and typed back; then the sheet's own notation."""
    languages = dict.fromkeys(["en", language if language in LANGUAGES else "en"])
    tiers = [read(text, each) for read in (patterns, caseless_patterns) for each in languages]
    # A capital that names a piece is believed: an illegal Bxc4 must not become the pawn's bxc4.
    if text[:1].isupper() and any(tiers[: len(languages)]):
        del tiers[len(languages) :]
    # Dutch Pf3 is a knight's move, whatever English makes of the P.
    tiers.sort(key=lambda tier: any(pattern.cost for pattern in tier))
    described = [patterns(text, each) for each in (language, ENGLISH, SPANISH) if each in DIALECTS]
    if language in DIALECTS and not (patterns(text, "en") and re.search("[a-h]", text)):
        tiers = [*described, *tiers]
    elif not any(tiers):
        tiers = described
    legal = (tier for tier in tiers if any(fitting_moves(board, pattern) for pattern in tier))
    return next(legal, None) or next(filter(None, tiers), ())
