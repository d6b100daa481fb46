"""Whether a game is ready, and if not, why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from scoresheet.reading.conclusion import Conclusion

About = Literal[
    "move", "break", "picture", "answers", "copies", "tag", "pairing", "board", "result", "ending"
]
CONFIRMATIONS: Mapping[About, str] = {
    "picture": "no move is hidden",
    "answers": "go on without them",
    "copies": "the sheets are of one game",
    "pairing": "it is not in the pairings",
    "board": "the board had another game too",
    "ending": "the game ends here",
}
"""What a person may say to close a doubt of each kind. The other kinds need a move or a tag."""
END_QUESTION = "does the game end here?"
ANY_SUBJECT = "*"
"""Confirms every doubt of its kind, for a game that was ready before such doubts were raised."""


@dataclass(frozen=True)
class Doubt:
    """One question for a person. One about the whole game is at the ply after the last."""

    about: About
    ply: int
    reason: str
    subject: str = ""
    """What exactly is in doubt. A person's word that all is well holds only while this stays the same."""


def open_doubts(conclusion: Conclusion) -> list[Doubt]:
    """Every reason why a game is not ready, in the order in which to ask. It is ready if there is none."""
    flagged = (move for move in conclusion.record.moves if move.flagged)
    doubts = [Doubt("move", move.ply, move.note or "the writing is unclear") for move in flagged]
    return doubts + [
        doubt
        for doubt in _unmet_conditions(conclusion)
        if not {(doubt.about, doubt.subject), (doubt.about, ANY_SUBJECT)} & conclusion.confirmed
    ]


def _unmet_conditions(game: Conclusion) -> Iterator[Doubt]:
    record, end = game.record, len(game.record.moves) + 1
    if not record.complete:
        # The search puts its reasons before its other warnings.
        yield Doubt("break", end, game.problem or next(iter(record.warnings), "the game breaks off here"))
    if game.problem:
        return
    for fault in game.faults:
        yield Doubt("picture", end, fault)
    if game.waiting:
        answers = ", ".join(game.waiting)
        yield Doubt(
            "answers", end, f"these answers are kept, but do not fit the game now: {answers}", answers
        )
    if game.difference:
        pages = " ".join(map(str, sorted(game.pages)))
        yield Doubt("copies", end, f"these sheets may be of two games: {game.difference}", pages)
    for name, values in game.tag_conflicts.items():
        yield Doubt("tag", end, f"{name} is given as both {' and '.join(map(repr, values))}", name)
    if game.unpaired:
        yield Doubt("pairing", end, "no one pairing fits this game", "none")
    if game.rivals:
        yield Doubt("board", end, f"this board also has {' and '.join(game.rivals)}", game.seat)
    if game.dispute:
        yield Doubt("result", end, f"the results disagree: {game.dispute}")
    if game.open_ended and record.complete:
        reason = "the moves stop" + " with no result" * (not game.results)
        yield Doubt("ending", end, f"{reason}: {END_QUESTION}", str(end - 1))
