"""Erasing a player for good: first what would go, for a person to confirm, and then the deed."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from scoresheet.archive.ingest.scans import load_picture
from scoresheet.archive.ingest.typed import keep_game
from scoresheet.archive.listing import Choice, find_games, people_of, players_of
from scoresheet.archive.refresh import rebuild
from scoresheet.archive.store import cache, erasing, originals
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.event import forget_events, load_event, note_erasure
from scoresheet.archive.store.games import Entry, all_games, decisions_on, load_facts
from scoresheet.archive.store.sources import StoredSource, all_sources
from scoresheet.errors import InputError, LimitError, OptionError
from scoresheet.event.board import Board
from scoresheet.event.matching import Event
from scoresheet.event.people import People
from scoresheet.event.players import Player, are_alike, words_of
from scoresheet.files.records import from_json, to_json
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord
from scoresheet.phrases import Phrase, phrase
from scoresheet.reading.facts import Facts
from scoresheet.reading.line import no_line
from scoresheet.reading.tags import tag_game

_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class Erasure:
    """All that the archive has of one person."""

    person: Player
    people: People
    games: Sequence[Entry]
    sources: Sequence[StoredSource]
    """Removed ones too."""
    boards: Sequence[Board]
    listed: Sequence[str]
    backups: Sequence[str]
    sharing: Sequence[StoredSource]
    """Other games' pages that are in one file with the player's."""
    doubtful: Sequence[StoredSource]
    """Other games' pages whose picture may have the name."""

    def is_person(self, player: Player) -> bool:
        return self.people.who_is(player) is self.person

    def lines(self) -> Iterator[Phrase]:
        """What will go and what will not, for the confirmation."""
        yield phrase("Player: {name}", name=" / ".join([str(self.person), *self.person.earlier]))
        yield from (phrase("Game: {name}", name=game.name or game.title) for game in self.games)
        for name in dict.fromkeys(source.name for source in self.sources):
            yield phrase("Scan or PGN, with the opponent's copy: {name}", name=name)
        yield from (phrase("Pairing: {name}", name=board.title) for board in self.boards)
        yield from (phrase("On the list of players: {name}", name=name) for name in self.listed)
        yield from (phrase("Backup, with all else in it: {name}", name=name) for name in self.backups)
        yield phrase(
            "Their lines of the log, their whole name in any other text, and the database's free pages"
        )
        if self.sharing:
            yield phrase(
                "Other pages that are kept as grey pictures, as their files go: {number}",
                number=len(self.sharing),
            )
        for page in self.doubtful:
            yield phrase(
                "Not erased, though it may have the name: {name}. If it is theirs, tag it first",
                name=page.name,
            )
        for other in (one for one in self.people.all if one is not self.person):
            if other.is_by_id(self.person) is None and are_alike(other.name, self.person.name):
                yield phrase(
                    "Not erased, though it may be the same person: {name}. If so, erase that name too",
                    name=str(other),
                )
        yield phrase(
            "Not erased: sheets with no name set, a surname alone, earlier exports, and your own files"
        )


def plan_erasure(db: Database, text: str) -> Erasure:
    """Changes nothing. `text` is a whole name or an ID. Raises OptionError unless it fits just one person."""
    with db.transaction(writing=False):
        event, everything = load_event(db), all_sources(db)
        loose = {one.id: _players_on(db, event, one) for one in everything if one.removed or not one.game}
        logged = [player for board in erasing.logged_boards(db) for player in board.players]
        more = (
            *logged,
            *map(Player, erasing.logged_players(db)),
            *(one for both in loose.values() for one in both),
        )
        people = people_of(db, more)
        if (person := people.one_called(text)) is None:
            raise _unknown(db, text, people)
        plan, redact = Erasure(person, people, *[()] * 7), people.redactor(person)
        games = [game for game in find_games(db, Choice()) if any(map(plan.is_person, players_of(game)))]
        ids = {game.id for game in games}
        ids |= {
            one.game
            for one in everything
            if one.game and one.removed and any(map(plan.is_person, loose[one.id]))
        } - {game.id for game in find_games(db, Choice())}
        aside = erasing.sources_taken_from(db, ids)
        own = {
            one.id: one
            for one in everything
            if one.game in ids
            or one.id in aside
            or (one.id in loose and (any(map(plan.is_person, loose[one.id])) or redact(one.name) != one.name))
        }
        files = {source.file for source in own.values()} - {""}
        others = [one for one in everything if one.file in files and one.id not in own]
        # The back of a sheet can show its front.
        own |= {page.id: page for page in others if page.state == "blank"}
        return replace(
            plan,
            games=games,
            sources=list(own.values()),
            boards=[board for board in event.boards.values() if any(map(plan.is_person, board.players))],
            listed=[
                name for name in {*event.listed, *erasing.logged_players(db)} if plan.is_person(Player(name))
            ],
            backups=erasing.backups(db),
            sharing=[page for page in others if page.id not in own and not page.typed],
            doubtful=[
                one
                for one in everything
                if one.id not in own
                and one.scan
                and erasing.redacted(said := to_json(one.scan), redact) != said
            ],
        )


def erase_player(db: Database, text: str) -> Erasure:
    """Erase all that `plan_erasure` lists, and return that. It cannot be undone.

    It waits for any reading in progress. The names go last, so a run that is cut short can be repeated.
    """
    with db.ingest_lock():
        plan = plan_erasure(db, text)
        gone, redact = {source.id for source in plan.sources}, plan.people.redactor(plan.person)
        for page in plan.sharing:
            try:
                _part_from_file(db, page)
            except (InputError, LimitError):  # Its picture cannot be had, so nothing of it is lost.
                gone |= set() if page.game else {page.id}
        for source in (one for one in all_sources(db) if one.file and one.id not in gone):
            if source.typed and (new := erasing.redacted(old := to_json(source.typed), redact)) != old:
                _give_file(db, source, keep_game(db, from_json(GameRecord, new)))
        kept = [source for source in all_sources(db) if source.id not in gone]
        erasing.delete_files(db, set(originals.file_names(db)) - {source.file for source in kept}, kept)
        with db.shredding():
            note_erasure(db)
            erasing.delete_sources(db, gone)
            left = (_without(plan, board) for board in plan.boards)
            erasing.delete_player(
                db, left, lambda board: any(map(plan.is_person, board.players)), plan.listed
            )
            before = [load_facts(db, game) for game in all_games(db)]
            erasing.redact_all(db, redact)
            for old_facts, facts in zip(
                before, (load_facts(db, game) for game in all_games(db)), strict=True
            ):
                erasing.rename_lines(
                    db, {old_facts.digest: facts.digest, old_facts.sheets_digest: facts.sheets_digest}
                )
            rebuild(db)
    forget_events()
    return plan


def _players_on(db: Database, event: Event, source: StoredSource) -> Sequence[Player]:
    """Of a source that is in no game. A sheet that nobody wrote on may be printed with names too."""
    if not source.kind:
        return []
    if source.scan and source.state == "blank":
        return [Player.of(source.scan.tags, side) for side in get_game(source.kind).sides]
    facts = Facts(source.kind, [source], decisions_on(db, [source.id]))
    return tag_game(facts, no_line(facts.rules, ""), event).players


def _without(plan: Erasure, board: Board) -> Board:
    white, black = (Player() if plan.is_person(player) else player for player in board.players)
    return replace(board, white=white, black=black, details={}, result=None, state="erased")


def _part_from_file(db: Database, page: StoredSource) -> None:
    """The new original has exactly the pixels that were read, so every answer keeps its place."""
    file, label = io.BytesIO(), PngInfo()
    label.add_text("Title", f"page {page.id}")  # Two pages with the same pixels are still two originals.
    Image.fromarray(load_picture(page).grey).save(file, "PNG", pnginfo=label)
    with originals.copied(db, [file.getvalue()]) as copy:
        originals.keep(db, copy)
    if reading := cache.load_cached(db, page):
        cache.store_cached(db, replace(page, file=copy.hash, number=0, outline=None), reading)
    _give_file(db, page, copy.hash)


def _give_file(db: Database, source: StoredSource, digest: str) -> None:
    with db.transaction():
        originals.add_file(db, digest, source.name)
        erasing.give_own_file(db, source, digest)


def _unknown(db: Database, text: str, people: People) -> OptionError:
    near = sorted(one.name for one in people.all if {*words_of(one.name)} & {*words_of(text)})[
        :_MOST_SUGGESTED
    ]
    remedy = (
        f"give the whole name: {' or '.join(map(repr, near))}"
        if near
        else "`scoresheet list` shows the names"
    )
    return OptionError(f"no player is called {text!r}", source=db.folder, remedy=remedy)
