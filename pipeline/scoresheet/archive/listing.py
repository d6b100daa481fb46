"""Finding games in the archive."""

import re
from collections.abc import Collection
from pathlib import PureWindowsPath

from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, entries, get_entry, player_names
from scoresheet.archive.store.keys import fold, name_key
from scoresheet.archive.store.pages import page_names
from scoresheet.tags import unpadded

_NUMBERED = re.compile(r"(?<!\S)(board|round|game)\s*(\d+(?:\.\d+)?)(?![^\s,])", re.IGNORECASE)
_FIELDS = {"board": "board", "round": "round", "game": "id"}


def find_games(
    archive: Archive,
    words: str = "",
    *,
    event: str = "",
    round: str = "",
    section: str = "",
    board: str = "",
    player: str = "",
    ids: Collection[int] = (),
    status: str | None = None,
    kind: str | None = None,
) -> list[Entry]:
    """The games that fit everything given, by event, round, section and board.

    `words` may be anywhere in the event, the section, the players' names or the files' names, and may include
    `board 3`, `round 2` or `game 14`. Case, accents and word order do not matter.
    Raises OptionError for an id that no game has.
    """
    games = entries(archive, unpadded(round), status, kind)
    if chosen := {get_entry(archive, id).id for id in ids}:
        games = [game for game in games if game.id in chosen]
    if board:
        games = [game for game in games if game.board == unpadded(board)]
    if event:
        games = [game for game in games if _holds(game.event, event)]
    if section:
        games = [game for game in games if fold(game.section) == fold(section.strip())]
    if player:
        names = _players_called(player, player_names(archive))
        games = [game for game in games if game.first in names or game.second in names]
    if words:
        files = page_names(archive)
        games = [game for game in games if fits(game, words, files.get(game.id, ""))]
    return games


def fits(game: Entry, words: str, files: str = "") -> bool:
    """Whether a search finds it. `files` has its pages' names, one to a line."""
    for word, number in _NUMBERED.findall(words):
        if str(getattr(game, _FIELDS[fold(word)])) != unpadded(number):
            return False
    # The folders are left out, as every file of a stack has the same.
    names = (PureWindowsPath(name).name for name in files.splitlines())
    text = " ".join([game.event, game.section, game.first, game.second, *names])
    return _holds(text, _NUMBERED.sub("", words))


def _players_called(words: str, names: Collection[str]) -> set[str]:
    """Parts of words count only if nobody has the whole ones: `Li, Wei` is not also Oliver Weiss."""
    whole = set(name_key(words))
    found = {name for name in names if whole and whole <= set(name_key(name))}
    return found or {name for name in names if _holds(name, words)}


def _holds(text: str, words: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in fold(words).replace(",", " ").split())
