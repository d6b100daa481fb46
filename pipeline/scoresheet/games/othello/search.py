"""Othello as the corrector searches it. A move's code, label and form are all its square."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.move_prior import log_prior
from scoresheet.games.othello import batch
from scoresheet.games.othello.rules import NAMES, SQUARES, START, parse_score
from scoresheet.games.script import Script, ScriptSearch, any_of, either_case
from scoresheet.games.search import Ints, Moves, Positions
from scoresheet.games.slips import STRAY_MARK, coordinate

_FILES, _ROWS = "abcdefgh", "12345678"

_SCRIPT = Script(
    {file: either_case(coordinate(_FILES, index)) for index, file in enumerate(_FILES)}
    | {row: coordinate(_ROWS, index) for index, row in enumerate(_ROWS)}
    | {"file": any_of(_FILES + _FILES.upper()), "row": any_of(_ROWS)},
    lambda square: [(NAMES[square], 1.0)],
    [("file", "row")],
)


class OthelloSearch(ScriptSearch):
    name = "othello"
    languages: Mapping[str, float] = {"en": 0.0}
    form_count = len(NAMES)
    sides_alternate = False
    marks: Mapping[str, float] = dict.fromkeys("-().,!?", STRAY_MARK)
    scripts: Mapping[str, Script] = {"en": _SCRIPT}

    def start(self) -> Positions:
        return batch.start()

    def moves(self, positions: Positions) -> Moves:
        position, squares, features = batch.moves(np.asarray(positions, np.uint64))
        return Moves(position, squares, squares, squares, log_prior(self.weights, features, position))

    def play(self, positions: Positions, moves: Ints) -> Positions:
        return batch.play(np.asarray(positions, np.uint64), moves)

    def passed(self, positions: Positions) -> NDArray[np.bool_]:
        return positions[:, 2].astype(np.bool_)

    def keys(self, positions: Positions) -> Ints:
        rows = np.ascontiguousarray(positions).view("V24").ravel()
        return np.unique(rows, return_inverse=True)[1]

    def names(self, line: Sequence[int], others: Sequence[Sequence[int]]) -> list[list[str]]:
        position, names = START, []
        for move, rivals in zip(line, others, strict=True):
            squares = map(int, (move, *rivals))
            names.append([NAMES[square] if position.is_legal(square) else "" for square in squares])
            position = position.play(int(move))
        return names

    def named(self, positions: Positions, moves: Moves, text: str, language: str) -> NDArray[np.bool_]:
        return np.equal(moves.move, SQUARES.get(text.strip().lower(), -1))

    def written_result(self, text: str, plies: int) -> str | None:
        return parse_score(text)

    def offers_draw(self, text: str) -> bool:
        return False


SEARCH = OthelloSearch()
