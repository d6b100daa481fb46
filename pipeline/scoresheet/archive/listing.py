"""Finding games and boards in the archive."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoresheet.archive.store.database import Database
from scoresheet.archive.store.games import Entry, entries, get_entry
from scoresheet.archive.store.sources import source_names
from scoresheet.games import get_game
from scoresheet.tags import folded, sort_key, unpadded
from scoresheet.tags.dates import parse_date
from scoresheet.tags.results import FORFEITS, read_result

if TYPE_CHECKING:
    from scoresheet.event.board import Board
    from scoresheet.event.people import People
    from scoresheet.event.players import Player

_NUMBERED = re.compile(r"(?<!\S)(board|round|game)\s*(\d+(?:\.\d+)?)(?![^\s,])", re.IGNORECASE)
_FIELDS = {"board": "board", "round": "round", "game": "id"}


@dataclass(frozen=True)
class Choice:
    """What is empty chooses all. Case, accents and the order of words do not matter."""

    words: str = ""
    """In the event, section, opening, players or files; a date or result; or `board 3`, `game 14`."""
    event: str = ""
    round: str = ""
    section: str = ""
    board: str = ""
    player: str = ""
    """A name, a part of one, or an ID."""
    ids: Collection[int] = ()
    status: str | None = None
    kind: str | None = None


def find_games(db: Database, choice: Choice, *, boards: bool = False) -> list[Entry]:
    """By event, round, section and board. With `boards`, also those with no game: `missing` or `forfeit`.

    Raises OptionError for an id that no game has.
    """
    games = entries(db, round=unpadded(choice.round)) if choice.round and not boards else entries(db)
    games += _without_game(db, games) if boards else []
    games = narrowed(db, games, choice)
    # One game's Event must not take it out of the order of boards.
    several = len({game.listed_event for game in games} - {""}) > 1
    events = {event: sort_key(event) * several for event in {game.listed_event for game in games}}
    return sorted(games, key=lambda game: (events[game.listed_event], game.place, game.id))


def narrowed(db: Database, games: list[Entry], choice: Choice) -> list[Entry]:
    ids, files = {get_entry(db, id).id for id in choice.ids}, source_names(db) if choice.words else {}
    equal = {
        "round": unpadded(choice.round),
        "board": unpadded(choice.board),
        "status": choice.status,
        "kind": choice.kind,
    }
    for name, value in (pair for pair in equal.items() if pair[1]):
        games = [game for game in games if getattr(game, name) == value]
    if ids:
        games = [game for game in games if game.id in ids]
    if choice.event:
        games = [game for game in games if _holds(f"{game.event} {game.listed_event}", choice.event)]
    if choice.section:
        games = [game for game in games if folded(game.section) == folded(choice.section.strip())]
    if choice.player:
        games = _of_player(people_of(db), games, choice.player)
    if choice.words:
        games = [game for game in games if _fits(game, choice.words, files.get(game.id, ""))]
    return games


def people_of(db: Database, more: Iterable[Player] = ()) -> People:
    """Everyone who is paired, listed or named in a game."""
    from scoresheet.archive.store.event import load_event
    from scoresheet.event.people import People
    from scoresheet.event.players import Player

    event, named = load_event(db), (player for game in entries(db) for player in players_of(game))
    paired = (player for board in event.boards.values() for player in board.players)
    return People(paired, [*named, *map(Player, event.listed), *more])


def players_of(game: Entry) -> list[Player]:
    from scoresheet.event.players import Player

    return list(map(Player, (game.first, game.second), json.loads(game.ids or "[{}, {}]")))


def _of_player(people: People, games: Sequence[Entry], text: str) -> list[Entry]:
    meant = set(map(id, people.called(text) or people.partly_called(text)))
    return [game for game in games if any(id(people.who_is(player)) in meant for player in players_of(game))]


def _without_game(db: Database, games: Sequence[Entry]) -> list[Entry]:
    from scoresheet.archive.store.event import load_event

    taken = {game.pairing for game in games}
    return [board_entry(board) for board in load_event(db).paired if board.id not in taken]


def board_entry(board: Board) -> Entry:
    """As it is listed while it has no game."""
    first, second = board.seated(get_game(board.kind).sides)
    return Entry(
        *(0, board.kind, "forfeit" if board.is_forfeit else "missing", board.event, board.round),
        *(board.section, board.number, first.name, second.name, board.result.text if board.result else "*"),
        pairing=board.id,
        listed_event=board.event,
        place=sort_key(board.round, board.section, board.number),
        ids=json.dumps([first.ids, second.ids]),
    )


def with_forfeit(game: Entry) -> Entry:
    """Among boards, a forfeit that a person gave is listed like one in the pairings."""
    return game._replace(status="forfeit") if game.status == "result" and game.result in FORFEITS else game


def _fits(game: Entry, words: str, files: str) -> bool:
    if any(
        str(getattr(game, _FIELDS[folded(word)])) != unpadded(number)
        for word, number in _NUMBERED.findall(words)
    ):
        return False
    said = [game.event, game.section, game.first, game.second, game.opening, files]
    # Or any figure would find most games.
    rest = (word for word in _NUMBERED.sub("", words).split() if not _is_result_or_date(word, game))
    return _holds(" ".join(said), " ".join(rest))


def _is_result_or_date(word: str, game: Entry) -> bool:
    """A date may be a year, or a year and its month."""
    date = re.sub("[-/]", ".", word)
    if re.match(r"\d{4}", date) and game.date.startswith(date):
        return True
    return game.date == parse_date(word)[0] != "" or game.result == read_result(word) != "*"


def _holds(text: str, words: str) -> bool:
    return all(word in folded(text) for word in folded(words).replace(",", " ").split())
