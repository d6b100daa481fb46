"""A person's word on all of a game's questions at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scoresheet.archive.boards import paired_board
from scoresheet.archive.editing.commit import check_seen, commit
from scoresheet.archive.editing.moves import Given, correct
from scoresheet.archive.editing.tags import tag_games
from scoresheet.archive.index import conclusion_of
from scoresheet.archive.searches import Searches
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Edit
from scoresheet.archive.store.games import get_entry
from scoresheet.event.board import with_sides
from scoresheet.games import get_game


@dataclass(frozen=True)
class Accepted:
    revision: int
    """The game as the person saw it."""
    plies: Sequence[int] = ()
    """These moves are right as they were shown."""
    end: int | None = None
    """The game ends before this ply."""
    pairing: int | None = None
    """It was played on this board."""
    tags: Mapping[str, str] = field(default_factory=dict)


def accept(db: Database, searches: Searches, game: int, accepted: Accepted) -> None:
    """One edit. Raises ChangedError if the game is no longer as it was seen."""

    def act(edit: Edit) -> None:
        check_seen(db, game, accepted.revision)
        if tags := {**_naming(db, accepted.pairing, entry.kind), **accepted.tags}:
            tag_games(edit, [game], tags)

    with db.transaction(writing=False):
        check_seen(db, game, accepted.revision)
        entry = get_entry(db, game)
        shown = enumerate(conclusion_of(db, game).line.moves[: accepted.end - 1 if accepted.end else None], 1)
    answers: list[Given] = [("move", ply, move) for ply, move in shown if ply in accepted.plies]
    if accepted.end:
        answers.append(("end", accepted.end, ""))
    if answers:
        correct(db, searches, game, answers, entry.digest, act)
    else:
        commit(db, act, lambda: searches)


def _naming(db: Database, pairing: int | None, kind: str) -> dict[str, str]:
    """The tags that put a game on a board. Its result is left to be compared with the sheets."""
    if pairing is None:
        return {}
    sides = get_game(kind).sides
    tags = with_sides(paired_board(db, pairing).tags, sides)
    return {name: tags[name] for name in (*sides, "Round", "Board", "Section") if name in tags}
