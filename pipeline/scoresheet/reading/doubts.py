"""Whether a game is ready, and if not, why."""

from dataclasses import dataclass
from typing import Literal

from scoresheet.reading.conclusion import Conclusion


@dataclass(frozen=True)
class Doubt:
    """One question for a person. One about the whole game is at the ply after the last."""

    about: Literal["move", "end", "picture", "result"]
    ply: int
    reason: str


def open_doubts(conclusion: Conclusion) -> list[Doubt]:
    """Every reason why a game is not ready, in the order in which to ask. It is ready if there is none."""
    record = conclusion.record
    end = len(record.moves) + 1
    doubts = [
        Doubt("move", move.ply, move.note or "the writing is unclear")
        for move in record.moves
        if move.flagged
    ]
    if not record.complete:
        doubts.append(Doubt("end", end, conclusion.problem or "the game cannot be followed from here"))
    doubts += [Doubt("picture", end, fault) for fault in conclusion.faults]
    if conclusion.dispute:
        doubts.append(Doubt("result", end, f"the results disagree: {conclusion.dispute}"))
    return doubts
