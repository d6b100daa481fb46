"""Xiangqi as the corrector searches it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from scoresheet.games.move_prior import log_prior
from scoresheet.games.pgn import DRAW_OFFER_SIGN
from scoresheet.games.script import ScriptSearch
from scoresheet.games.search import Ints, Moves, Positions
from scoresheet.games.slips import STRAY_MARK
from scoresheet.games.xiangqi import batch
from scoresheet.games.xiangqi.handwriting import SCRIPTS
from scoresheet.games.xiangqi.movetext import written_result
from scoresheet.games.xiangqi.rules import START, iccs
from scoresheet.games.xiangqi.spelling import meanings


class XiangqiSearch(ScriptSearch):
    name = "xiangqi"
    languages: Mapping[str, float] = {
        language: math.log(share)
        for language, share in {"wxf": 0.4, "chinese": 0.4, "iccs": 0.15, "iccs10": 0.05}.items()
    }
    form_count = batch.FORM_COUNT
    marks: Mapping[str, float] = dict.fromkeys("()!?", STRAY_MARK) | dict.fromkeys(".,", 0.05)
    scripts = SCRIPTS

    def start(self) -> Positions:
        return batch.from_position(START)

    def moves(self, positions: Positions) -> Moves:
        position, codes, forms, features = batch.moves(np.asarray(positions, np.int8))
        return Moves(position, codes, codes, forms, log_prior(self.weights, features, position))

    def play(self, positions: Positions, moves: Ints) -> Positions:
        return batch.play(np.asarray(positions, np.int8), moves)

    def keys(self, positions: Positions) -> Ints:
        boards = np.ascontiguousarray(positions[:, :90]).view("V90").ravel()
        return np.unique(boards, return_inverse=True)[1]

    def names(self, line: Sequence[int], others: Sequence[Sequence[int]]) -> list[list[str]]:
        position, names = START, []
        for move, rivals in zip(line, others, strict=True):
            steps = [divmod(int(code), 90) for code in (move, *rivals)]
            names.append([iccs(step) if position.is_legal(step) else "" for step in steps])
            position = position.play(steps[0])
        return names

    def named(self, positions: Positions, moves: Moves, text: str, language: str) -> NDArray[np.bool_]:
        # Coordinates are those of the report, whatever the sheet's are: a fix is often copied from it.
        meant = [
            (row * 90 + origin) * 90 + target
            for row, board in enumerate(np.asarray(positions, np.int8))
            for origin, target in meanings(batch.to_position(board), text)
        ]
        return np.isin(moves.position * 8100 + moves.move, meant)

    def written_result(self, text: str, plies: int) -> str | None:
        result = written_result(text)
        return None if result == "*" else result

    def offers_draw(self, text: str) -> bool:
        return DRAW_OFFER_SIGN in text


SEARCH = XiangqiSearch()
