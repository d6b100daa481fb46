"""Chess as the corrector searches it."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

import chess
import numpy as np
from numpy.typing import NDArray

from scoresheet.games.chess import batch, handwriting, prior
from scoresheet.games.chess.batch import Rows
from scoresheet.games.chess.descriptive.handwriting import script
from scoresheet.games.chess.descriptive.spelling import DIALECTS
from scoresheet.games.chess.forms import FORM_COUNT, forms_and_labels
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.moves import LegalMoves
from scoresheet.games.chess.openings import opening_tags
from scoresheet.games.chess.rules import decided_result, replay, start_tags
from scoresheet.games.results import handwritten_result
from scoresheet.games.search import Choice, Ints, Moves, Positions, Search, Spellings

OTHER_LANGUAGE = -2.5
"""The log odds of any one set of piece letters against the English."""
DESCRIPTIVE_DIALECT = -5.0
"""The same for each dialect of descriptive notation."""

_DRAW_OFFER = re.compile(r"\([=R-]\)?|[=-]\)")


class ChessSearch(Search):
    name = "chess"
    form_count = FORM_COUNT
    unfamiliar = tuple(DIALECTS)
    marks = handwriting.MARKS

    def __init__(self, start: chess.Board) -> None:
        self._start, self.plies_before = start, start.ply()
        # Languages with the same letters cannot be told apart: the first listed stands for all.
        first = {(one.pieces[1:], one.files): code for code, one in reversed(LANGUAGES.items())}
        self.languages = {
            code: OTHER_LANGUAGE * (code != "en") for code in LANGUAGES if code in first.values()
        } | dict.fromkeys(DIALECTS, DESCRIPTIVE_DIALECT)

    def start(self) -> Positions:
        return batch.start(self._start)

    def moves(self, positions: Positions) -> Moves:
        legal = LegalMoves(cast(Rows, positions))
        forms, labels = forms_and_labels(legal)
        return Moves(legal.position, legal.code, labels, forms, prior.log_prior(legal))

    def play(self, positions: Positions, moves: Ints) -> Positions:
        return batch.play(cast(Rows, positions), moves)

    def keys(self, positions: Positions) -> Ints:
        return batch.keys(cast(Rows, positions))

    def choices(self, language: str) -> Sequence[Choice]:
        return script(language).choices if language in DIALECTS else handwriting.choices(language)

    def spell(self, forms: Ints, language: str) -> Spellings:
        return script(language).spell(forms) if language in DIALECTS else handwriting.spell(forms, language)

    def any_move(self, language: str) -> Spellings:
        return script(language).any_move if language in DIALECTS else handwriting.ANY_MOVE

    def names(self, line: Sequence[int], others: Sequence[Sequence[int]]) -> list[list[str]]:
        board, names = self._start.copy(), []
        for code, rivals in zip(line, others, strict=True):
            moves = [batch.decode(one) for one in (code, *rivals)]
            names.append([board.san(move) if board.is_legal(move) else "" for move in moves])
            board.push(moves[0])
        return names

    def named(self, positions: Positions, moves: Moves, text: str, language: str) -> NDArray[np.bool_]:
        from scoresheet.games.chess.typed.single import matching_moves

        # Positions that offer the same forms of move answer alike, so few of them need a board.
        meant = np.zeros(len(moves.move), bool)
        _, sample, form = np.unique(moves.form, return_index=True, return_inverse=True)
        for at in np.unique(moves.position[sample]).tolist():
            board = batch.board_of(cast(Rows, positions)[at])
            matches = matching_moves(board, text, language)
            meant |= (moves.position == at) & np.isin(moves.move, [batch.code(move) for move in matches])
        return meant[sample][form]

    def written_result(self, text: str, plies: int) -> str | None:
        return handwritten_result(text, first_to_move=(self.plies_before + plies) % 2 == 0)

    def offers_draw(self, text: str) -> bool:
        return bool(_DRAW_OFFER.search(text)) and "8(" not in text.replace("(=", "") and "1(R" not in text

    def tags(self, moves: Sequence[str]) -> Mapping[str, str]:
        result = decided_result(replay(moves, self._start.copy()))
        return (start_tags(self._start) or opening_tags(moves)) | ({"Result": result} if result else {})
