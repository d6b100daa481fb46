"""Chess as the corrector searches it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import cast

import chess
import numpy as np
from numpy.typing import NDArray

from scoresheet.games.chess import positions, prior, slips
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.moves import LegalMoves
from scoresheet.games.chess.openings import opening_tags
from scoresheet.games.chess.position import decided_result, replay
from scoresheet.games.chess.positions import Rows
from scoresheet.games.search import Choice, Ints, Moves, Positions, Spellings
from scoresheet.tags import DRAW

OTHER_LANGUAGE = -2.5
"""The log odds of any one set of piece letters against the English."""

_RESULTS = {
    DRAW: re.compile(r"^[-1l27/:=.]{0,6}/2\W*$|draw|remis|tablas|nulle|patta|empate"),
    "1-0": re.compile(r"^\W*[1li][-:=.]+[0o]\W*$"),
    "0-1": re.compile(r"^\W*[0o][-:=.]+[1li]\W*$"),
}
_RESIGNS = re.compile(r"resi|esign|^res|aufg|aband|^rinde")
_DRAW_OFFER = re.compile(r"\([=R-]\)?|[=-]\)")


class ChessSearch:
    """Implements `games.search.Search`."""

    name = "chess"
    form_count = slips.FORM_COUNT
    sides_alternate = True
    marks = slips.MARKS

    def __init__(self) -> None:
        # Languages with the same letters cannot be told apart: the first listed stands for all.
        first = {(one.pieces[1:], one.files): code for code, one in reversed(LANGUAGES.items())}
        self.languages = {
            code: OTHER_LANGUAGE * (code != "en") for code in LANGUAGES if code in first.values()
        }

    def start(self) -> Positions:
        return positions.start()

    def moves(self, rows: Positions) -> Moves:
        legal = LegalMoves(cast(Rows, rows))
        forms, labels = slips.forms_and_labels(legal)
        return Moves(legal.position, legal.code, labels, forms, prior.log_prior(legal))

    def play(self, rows: Positions, moves: Ints) -> Positions:
        return positions.play(cast(Rows, rows), moves)

    def passed(self, rows: Positions) -> NDArray[np.bool_]:
        return np.zeros(len(rows), bool)

    def keys(self, rows: Positions) -> Ints:
        return positions.keys(cast(Rows, rows))

    def choices(self, language: str) -> Sequence[Choice]:
        return slips.choices(language)

    def spell(self, forms: Ints, language: str) -> Spellings:
        return slips.spell(forms)

    def any_move(self, language: str) -> Spellings:
        return slips.ANY_MOVE

    def names(self, line: Sequence[int], others: Sequence[Sequence[int]]) -> list[list[str]]:
        board, names = chess.Board(), []
        for code, rivals in zip(line, others, strict=True):
            moves = [positions.decode(one) for one in (code, *rivals)]
            names.append([board.san(move) if board.is_legal(move) else "" for move in moves])
            board.push(moves[0])
        return names

    def named(self, rows: Positions, moves: Moves, text: str, language: str) -> NDArray[np.bool_]:
        from scoresheet.games.chess.typed.single import matching_moves

        # Positions that offer the same forms of move answer alike, so few of them need a board.
        meant = np.zeros(len(moves.move), bool)
        _, sample, form = np.unique(moves.form, return_index=True, return_inverse=True)
        for at in np.unique(moves.position[sample]).tolist():
            board = positions.board_of(cast(Rows, rows)[at])
            matches = matching_moves(board, text, language)
            meant |= (moves.position == at) & np.isin(moves.move, [positions.code(move) for move in matches])
        return meant[sample][form]

    def written_result(self, text: str, plies: int) -> str | None:
        words = text.lower()
        if _RESIGNS.search(words):
            return "1-0" if plies % 2 else "0-1"
        return next((result for result, pattern in _RESULTS.items() if pattern.search(words)), None)

    def offers_draw(self, text: str) -> bool:
        return bool(_DRAW_OFFER.search(text)) and "8(" not in text.replace("(=", "") and "1(R" not in text

    def tags(self, moves: Sequence[str]) -> Mapping[str, str]:
        result = decided_result(replay(moves))
        return opening_tags(moves) | ({"Result": result} if result else {})


SEARCH = ChessSearch()
