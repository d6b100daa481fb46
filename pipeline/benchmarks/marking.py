"""Mark a game that was read against the game that was played."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scoresheet.evidence import Evidence
from scoresheet.games.record import GameRecord


@dataclass(frozen=True)
class Case:
    """Pages and their game. `also` holds other right moves by ply; past a partial game nothing counts."""

    pages: Sequence[Evidence]
    moves: Sequence[str]
    complete: bool = True
    also: Mapping[int, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Marked:
    """Counts of plies; and for each move that was judged, its confidence and whether it is right."""

    plies: int
    wrong: int
    flagged: int
    silent: int
    confidences: list[float]
    right: list[bool]


def _bare(san: str) -> str:
    return re.sub(r"[x+#]", "", san)


def mark(case: Case, record: GameRecord | None) -> Marked:
    """Align by edit distance. A missing ply is silent unless a flag or an incomplete game points to it."""
    played = [
        {_bare(san) for san in (move, *case.also.get(ply, ()))} for ply, move in enumerate(case.moves, 1)
    ]
    moves = record.moves if record else ()
    read, flags = [_bare(move.move) for move in moves], [move.flagged for move in moves]
    cost = [list(range(len(read) + 1))]
    for accepted in played:
        row = [cost[-1][0] + 1]
        for j, san in enumerate(read):
            row.append(min(cost[-1][j + 1] + 1, row[j] + 1, cost[-1][j] + (san not in accepted)))
        cost.append(row)
    end = len(read) if case.complete else min(range(len(read) + 1), key=lambda j: (cost[-1][j], -j))
    i, j, silent, right = len(played), end, 0, [False] * end
    while i or j:
        if i and cost[i][j] == cost[i - 1][j] + 1:
            admitted = j == len(read) and not (record and record.complete)
            silent += not (admitted or any(flags[max(j - 1, 0) : j + 1]))
            i -= 1
        elif j and cost[i][j] == cost[i][j - 1] + 1:
            j -= 1
        else:
            i, j = i - 1, j - 1
            right[j] = read[j] in played[i]
    silent += sum(not (good or flag) for good, flag in zip(right, flags, strict=False))
    confidences = [move.confidence for move in moves[:end]]
    return Marked(len(played), min(cost[-1][end], len(played)), sum(flags[:end]), silent, confidences, right)


def rates(marked: Sequence[Marked]) -> tuple[float, float, float, float]:
    """Accuracy, and the shares of perfect games, flagged plies and silent errors."""
    plies = sum(one.plies for one in marked)
    return (
        1 - sum(one.wrong for one in marked) / plies,
        sum(not one.wrong for one in marked) / len(marked),
        sum(one.flagged for one in marked) / plies,
        sum(one.silent for one in marked) / plies,
    )
