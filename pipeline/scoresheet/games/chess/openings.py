"""The ECO code and name of a game's opening."""

from collections.abc import Sequence

import chess
import numpy as np

from scoresheet.games.chess import batch, prior

LONGEST_NAMED_LINE = 40
"""In plies."""


def opening_tags(moves: Sequence[str]) -> dict[str, str]:
    """ECO and Opening for the last named position that a game in SAN passes through, by any move order."""
    board, rows = chess.Board(), [batch.start()]
    for san in moves[:LONGEST_NAMED_LINE]:
        rows.append(batch.play(rows[-1], np.array([batch.code(board.push_san(san))])))
    tables = prior.tables()
    found = prior.look_up(tables["opening_positions"], batch.keys(np.concatenate(rows)))
    if found.max() < 0:
        return {}
    code, name = tables["opening_names"].tobytes().decode().split("\n")[found[found >= 0][-1]].split("\t")
    return {"ECO": code, "Opening": name}
