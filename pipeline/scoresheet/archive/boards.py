"""Which pairings a game could be, and which pairings still have no game."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import game_rounds, get_entry
from scoresheet.archive.store.keys import describe, fold, known, round_and_board, sort_key
from scoresheet.archive.store.pages import StoredPage, batch_options, pages_of_game
from scoresheet.archive.store.pairings import StoredPairing, stored_pairings, unmatched_pairings
from scoresheet.games import get_game
from scoresheet.pairings import Pairing
from scoresheet.reading.tags import for_game

PairingsByKind = Mapping[str, Mapping[int, Pairing]]
"""For chess, Othello or xiangqi, its pairings by id."""


class Board(NamedTuple):
    """A pairing's line in a list."""

    name: str
    tags: Mapping[str, str]


def possible_pairings(archive: Archive, tags: Mapping[str, str]) -> PairingsByKind:
    """Those that a game with these tags could be. An unlisted event rules none out."""
    stored, event = stored_pairings(archive, round_and_board(tags)[0]), fold(known(tags, "Event"))
    kinds_with_event = {one.kind for one in stored if event and fold(one.event) == event}
    found: dict[str, dict[int, Pairing]] = defaultdict(dict)
    for one in stored:
        if one.kind not in kinds_with_event or fold(one.event) == event:
            found[one.kind][one.id] = one.pairing
    return dict(found)


def of_kind(pairings: PairingsByKind, kind: str, pages: Sequence[StoredPage]) -> Mapping[int, Pairing]:
    """Those of the pages' own game, or else those of the game that they were ingested as.

    Our sheets need no `--game`, and then their pairings were stored as chess.
    """
    kinds = [kind, *(page.options.game or "chess" for page in pages)]
    return next((pairings[kind] for kind in kinds if kind in pairings), {})


def open_boards(archive: Archive, game: int) -> list[Board]:
    """The pairings without a game that this game could be given, in order."""
    kind = get_entry(archive, game).kind
    own = of_kind(possible_pairings(archive, {}), kind, pages_of_game(archive, game))
    unmatched = (one for one in _unmatched(archive) if one.id in own)
    return [Board(_name(one), for_game(get_game(kind), one.pairing).tags) for one in unmatched]


def missing_boards(archive: Archive) -> list[str]:
    """The games that were played and have no sheet, in the rounds of which any sheet has come."""
    batches = {(batch.tags.get("Event", ""), batch.tags.get("Round")) for batch in batch_options(archive)}
    begun = {*game_rounds(archive), *batches, ("", "")}
    return [_name(one) for one in _unmatched(archive) if begun & {("", one.round), (one.event, one.round)}]


def _unmatched(archive: Archive) -> list[StoredPairing]:
    return sorted(unmatched_pairings(archive), key=lambda one: sort_key(one.event, one.round, one.board))


def _name(one: StoredPairing) -> str:
    return describe(one.round, one.board, one.first, one.second)
