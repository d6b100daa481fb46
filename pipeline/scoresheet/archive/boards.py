"""The boards that have no game yet, and the one that a game without a board probably is."""

import json
from collections import defaultdict

from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import Entry, entries
from scoresheet.errors import OptionError
from scoresheet.event.assignment import offer_boards
from scoresheet.event.board import Board, with_sides
from scoresheet.event.clues import Clues
from scoresheet.event.formats.pairing import Pairing
from scoresheet.games import get_game
from scoresheet.tags.results import FORFEITS


def open_boards(db: Database) -> list[Board]:
    """In order, those that were played and have no moves. A late sheet may be given one that has a result."""
    taken = {game.pairing for game in entries(db) if game.status != "result" or game.result in FORFEITS}
    return [board for board in load_event(db).paired if board.id not in taken and not board.is_forfeit]


def paired_board(db: Database, id: int) -> Board:
    """Raises OptionError."""
    if not (board := load_event(db).boards.get(id)) or board.state != "paired":
        raise OptionError("that board is no longer in the pairings")
    return board


def offered_boards(db: Database, round: str = "") -> dict[int, Board]:
    """By game, the board that one without any probably was played on, for a person to confirm.

    A round's games are weighed together, so confirming or tagging one can bring an offer for another.
    """
    event, unpaired = load_event(db), defaultdict(list)
    for game in entries(db, pairing=None) if event.paired else ():
        if game.status != "pending" and (not round or game.round in (round, "")):
            unpaired[game.round, game.event, game.kind].append(game)
    free, offered = {board.id for board in open_boards(db)} if unpaired else set(), dict[int, Board]()
    # The games of no known round come last, and choose among what is left.
    for (own, title, kind), games in sorted(unpaired.items(), reverse=True):
        boards = [
            one
            for one in event.pool([kind, "chess"], {"Round": own, "Event": title}).boards
            if one.id in free
        ]
        offered |= offer_boards({game.id: clues_of(game) for game in games}, boards)
        free -= {board.id for board in offered.values()}
    return offered


def clues_of(game: Entry) -> Clues:
    """What is known and guessed of a game. Of one that has its board, that is enough."""
    names = dict(zip(get_game(game.kind).sides, (game.first, game.second), strict=True))
    return Clues(*json.loads(game.clues)) if game.clues else Clues({"Board": game.board, **names}, {})


def pairings_to_print(db: Database, round: str, section: str, kind: str) -> list[Pairing]:
    """A round's games by section and board, forfeits aside. Raises OptionError if it has none."""
    chosen = [board for board in load_event(db).paired_in(round, section) if not board.is_forfeit]
    if not chosen:
        raise OptionError("that round has no pairings", remedy="add its pairings file first")
    return [Pairing(with_sides(board.tags, get_game(kind).sides)) for board in chosen]
