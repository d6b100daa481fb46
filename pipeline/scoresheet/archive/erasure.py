"""Erasing a player for good: first what would go, for a person to confirm, and then the deed."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from scoresheet.archive.ingest.scans import load_picture
from scoresheet.archive.store import cache, erasing, originals
from scoresheet.archive.store.database import Archive
from scoresheet.archive.store.games import Entry, get_entry
from scoresheet.archive.store.keys import fold, name_key
from scoresheet.archive.store.pages import StoredPage, all_pages
from scoresheet.archive.store.pairings import StoredPairing, stored_pairings
from scoresheet.archive.store.players import delete_players, known_players, listed_players
from scoresheet.errors import InputError, LimitError, OptionError
from scoresheet.games import get_game

_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class Erasure:
    """All that the archive has of one player."""

    name: str
    spellings: frozenset[tuple[str, ...]]
    """The name, and what the pairings had before it was corrected, by `name_key`."""
    games: Sequence[Entry]
    """Removed ones too."""
    pages: Sequence[StoredPage]
    pairings: Sequence[StoredPairing]
    listed: Sequence[str]
    """On the lists of players."""
    edits: int
    backups: Sequence[str]
    sharing: Sequence[StoredPage]
    """Other games' pages that are in one file with the player's."""
    mentioning: Sequence[Entry]
    """Other games that have the name somewhere, perhaps as a guess at their header."""

    def lines(self) -> Iterator[str]:
        """What will go and what will not, for the confirmation."""
        yield from (f"Game: {game.title}" for game in self.games if game.status != "empty")
        yield from (
            f"Scan or PGN, with the opponent's copy: {name}"
            for name in dict.fromkeys(page.name for page in self.pages)
        )
        yield from (f"Pairing: {one.title}" for one in self.pairings)
        yield from (f"On the list of players: {name}" for name in self.listed)
        yield f"Lines of the log: {self.edits}"
        yield from (f"Backup, with all else in it: {name}" for name in self.backups)
        yield "What was read from those scans, and the database's free pages"
        if self.sharing:
            yield f"Kept as grey pictures of their own, as their files go: {len(self.sharing)} other pages"
        for game in self.mentioning:
            yield f"Not erased, though the name is in it: {game.title}. If it is theirs, set its player first"
        yield "Not erased: sheets with no name set, exports, and your own files outside the archive"


def plan_erasure(archive: Archive, name: str) -> Erasure:
    """Changes nothing. The name is whole, in any case and order. Raises OptionError if nobody has it."""
    with archive.transaction(writing=False):
        key, everything = name_key(name), erasing.all_games(archive)
        pairings = [one for one in stored_pairings(archive) if key in map(name_key, (one.first, one.second))]
        spellings = frozenset({key, *(old for one in pairings for old in _former_names(one, key))})
        games = [one for one in everything if spellings & {name_key(one.first), name_key(one.second)}]
        listed = [one for one in listed_players(archive) if name_key(one) in spellings]
        if not key or not (games or pairings or listed):
            raise _unknown(archive, name, everything)
        ids, pages = {game.id for game in games}, all_pages(archive)
        loose, paired = erasing.pages_taken_from(archive, ids), {one.id for one in pairings}
        mentions = partial(_mentions, spellings)
        own = {
            page.id: page
            for page in pages
            if page.game in ids
            or page.id in loose
            or (not page.game and (page.pairing in paired or mentions(page.name)))
        }
        files = {page.file for page in own.values()}
        others = [page for page in pages if page.file in files and page.id not in own]
        # The back of a sheet can show its front.
        own |= {page.id: page for page in others if page.state == "blank"}
        return Erasure(
            name,
            spellings,
            games,
            list(own.values()),
            pairings,
            listed,
            len(erasing.edits_to_delete(archive, own, mentions)),
            erasing.backups(archive),
            [page for page in others if page.id not in own and page.state != "typed"],
            [get_entry(archive, id) for id in erasing.games_that_mention(archive, mentions) if id not in ids],
        )


def erase_player(archive: Archive, name: str) -> Erasure:
    """Erase all that `plan_erasure` lists, and return that. It cannot be undone.

    It waits for any reading in progress. The names go last, so a run that is cut short can be repeated.
    """
    with archive.ingest_lock():
        plan = plan_erasure(archive, name)
        gone = {page.id for page in plan.pages}
        for page in plan.sharing:
            try:
                _part_from_file(archive, page)
            except (InputError, LimitError):  # Its picture cannot be had, so nothing of it is lost.
                gone |= set() if page.game else {page.id}
        kept = [page for page in all_pages(archive) if page.id not in gone]
        files = {page.file for page in plan.pages} - {page.file for page in kept if page.state == "typed"}
        erasing.delete_files(archive, files, kept)
        with archive.shredding():
            games, pairings = [game.id for game in plan.games], [one.id for one in plan.pairings]
            erasing.delete_rows(archive, games, gone, pairings, partial(_mentions, plan.spellings))
            delete_players(archive, plan.listed)
    return plan


def _part_from_file(archive: Archive, page: StoredPage) -> None:
    """The new original has exactly the pixels that were read, so every answer keeps its place."""
    file, label = io.BytesIO(), PngInfo()
    label.add_text("Title", f"page {page.id}")  # Two pages with the same pixels are still two originals.
    Image.fromarray(load_picture(page).grey).save(file, "PNG", pnginfo=label)
    with originals.copied(archive, [file.getvalue()]) as copy:
        originals.keep(archive, copy)
    if reading := cache.load_cached(archive, page):
        cache.store_cached(archive, replace(page, file=copy.hash, number=0, outline=None), reading)
    with archive.transaction():
        originals.add_file(archive, copy.hash, page.name)
        erasing.give_own_file(archive, page, copy.hash)


def _former_names(one: StoredPairing, key: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """A version in which neither name is there had both respelled, and kept its colours."""
    now = [name_key(one.first), name_key(one.second)]
    own = now.index(key)
    for tags in one.pairing.former:
        old = [name_key(tags.get(side, "")) for side in get_game(one.kind).sides]
        if key not in old:
            yield from filter(None, [old[1 - own] if old[own] == now[1 - own] else old[own]])


def _mentions(spellings: frozenset[tuple[str, ...]], text: str) -> bool:
    """Whether a name's words stand side by side in a text, in any order."""
    words = re.findall(r"[^\W_]+", fold(text))
    return any(
        tuple(sorted(words[start : start + len(key)])) == key
        for key in spellings
        for start in range(len(words))
    )


def _unknown(archive: Archive, name: str, games: Sequence[Entry]) -> OptionError:
    names = {*known_players(archive), *(player for game in games for player in (game.first, game.second))}
    near = sorted(one for one in names if set(name_key(one)) & set(name_key(name)))[:_MOST_SUGGESTED]
    remedy = (
        f"give the whole name: {' or '.join(map(repr, near))}"
        if near
        else "`scoresheet list` shows the names"
    )
    return OptionError(f"no player is called {name!r}", source=archive.folder, remedy=remedy)
