"""A round at a glance: every board by section, whether or not it has a game yet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, entries, game_rounds, pairings_of_games
from scoresheet.archive.store.keys import fold, sort_key
from scoresheet.archive.store.pairings import StoredPairing, pairing_rounds, stored_pairings
from scoresheet.tags import unpadded

State = Literal["ready", "review", "result", "missing", "pending"]
"""`result` is a result with no moves, or a forfeit. `pending` is still being read."""
_STATES: Mapping[str, State] = {"ready": "ready", "result": "result", "pending": "pending"}
"""By a game's status. Any other needs review."""


class BoardLine(NamedTuple):
    """A game, or a pairing that has none. What is unknown is empty, and an unknown result is `*`."""

    state: State
    event: str
    section: str
    board: str
    first: str
    second: str
    result: str
    """For a missing board, what the pairings say."""
    kind: str
    game: int | None
    pairing: int | None
    doubts: int = 0
    forfeit: bool = False


@dataclass(frozen=True)
class Overview:
    """One round. Two games on one board are both listed, and those with no board come last."""

    round: str
    sections: Mapping[str, Sequence[BoardLine]]
    """In order. The name is empty for the boards that are in no section."""
    counts: Mapping[State, int]


def rounds(archive: Archive) -> list[str]:
    """Those that have a game or a pairing, in order. The last is empty if some have no round."""
    return sorted({round for _, round in game_rounds(archive) | pairing_rounds(archive)}, key=sort_key)


def round_overview(archive: Archive, round: str) -> Overview:
    """Of one of `rounds`."""
    round = unpadded(round)
    with archive.transaction(writing=False):
        paired = pairings_of_games(archive)
        lines = [_played(one, paired.get(one.id)) for one in entries(archive, round) if one.round == round]
        taken = set(paired.values())
        waiting = (one for one in stored_pairings(archive, round) if one.round == round)
        lines += [_unplayed(one) for one in waiting if one.id not in taken]
    lines.sort(key=lambda line: sort_key(line.section, line.event, line.board))
    sections = [list(boards) for _, boards in groupby(lines, lambda line: fold(line.section))]
    counts = Counter(line.state for line in lines)
    return Overview(round, {boards[0].section: boards for boards in sections}, dict(counts))


def _played(game: Entry, pairing: int | None) -> BoardLine:
    return BoardLine(
        _STATES.get(game.status, "review"),
        *(game.event, game.section, game.board, game.first, game.second, game.result, game.kind),
        game=game.id,
        pairing=pairing,
        doubts=game.doubts,
    )


def _unplayed(one: StoredPairing) -> BoardLine:
    return BoardLine(
        "result" if one.pairing.forfeit else "missing",
        *(one.event, one.section, one.board, one.first, one.second, one.pairing.result or "*", one.kind),
        game=None,
        pairing=one.id,
        forfeit=one.pairing.forfeit,
    )
