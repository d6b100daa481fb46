"""Giving a stack's games their boards, from the files' names or their order."""

from collections.abc import Mapping, Sequence
from typing import Literal

from scoresheet.archive.boards import clues_of
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Edit
from scoresheet.archive.store.event import load_event
from scoresheet.archive.store.games import decisions_on, entries, get_entry
from scoresheet.archive.store.names import without_count
from scoresheet.archive.store.originals import file_name
from scoresheet.archive.store.refusals import refusals
from scoresheet.archive.store.sources import StoredSource, sources_in_state, sources_of_files, sources_of_game
from scoresheet.event.board import Board
from scoresheet.event.players import Player
from scoresheet.event.stacks import games_in_order, place_in_name, stack_order
from scoresheet.reading.decisions import Decision
from scoresheet.tags import folded
from scoresheet.tags.results import FORFEITS

Filing = Literal["names", "order"]
Places = dict[int, Mapping[str, str]]
"""By game, the tags that say where it was played."""


def set_boards(
    edit: Edit, files: Sequence[str], filing: Filing, batch: Mapping[str, str], paths: Mapping[str, str]
) -> list[str]:
    """For the games of these originals, once searched. Returns a line for each game that is left without.

    `batch` has the stack's Event, Round and Section, and `paths` the files' names with their folders, by
    hash, where those are still known.
    """

    def as_given(page: StoredSource) -> str:
        stored = file_name(db, page.file)
        return paths.get(page.file, without_count(stored)) + page.name.removeprefix(stored)

    db, edit.description = edit.db, f"boards from the stack's {filing}"
    pages, games = sources_of_files(db, files), dict[int, list[StoredSource]]()
    for page in (pages[index] for index in stack_order(list(map(as_given, pages)))):
        if page.game and page.state == "read" and not page.removed:
            games.setdefault(page.game, []).append(page)
    places, notes = _by_name(db, games) if filing == "names" else _by_order(db, [*games], batch)
    for game, place in places.items():
        own, entry = sources_of_game(db, game), get_entry(db, game)
        known = {"Round": entry.round, "Section": entry.section, "Board": entry.board}
        # A printed code knows its board better than a file's name does.
        if not any(source.code for source in own) and not place.items() <= known.items():
            gone = [
                one
                for one in decisions_on(db, [one.id for one in own])
                if one.kind == "pairing" and one.name in place
            ]
            edit.decide(
                gone, [Decision(source.id, "tag", place[name], name) for source in own for name in place]
            )
    return notes


def _by_name(db: Database, games: Mapping[int, Sequence[StoredSource]]) -> tuple[Places, list[str]]:
    places: Places = {}
    notes = []
    for game, pages in games.items():
        names = list(dict.fromkeys(file_name(db, page.file) for page in pages))
        said = {pair for name in names for pair in place_in_name(without_count(name)).items()}
        if len(dict(said)) < len(said):
            notes.append(f"{' and '.join(names)} show one game, but name different boards")
        elif said:
            places[game] = dict(sorted(said))
        elif not get_entry(db, game).board:
            notes.append(f"{names[0]}: its name has no board, as in R2B7.jpg")
    return places, notes


def _by_order(db: Database, games: Sequence[int], batch: Mapping[str, str]) -> tuple[Places, list[str]]:
    boards = _free_boards(db, games, batch)
    if len({board.round for board in boards}) > 1:
        return {}, ["the pairings are of several rounds; give this stack again with --round"]
    is_whole = len(games) == len(boards) and all(board.id for board in boards)
    has_gap = not is_whole and bool(refusals(db) or sources_in_state(db, "unreadable"))
    count = games_in_order([clues_of(get_entry(db, game)) for game in games], boards, has_gap)
    places: Places = {
        game: {tag: board.tags[tag] for tag in ("Round", "Board", "Section") if tag in board.tags}
        for game, board in zip(games[:count], boards, strict=False)
    }
    if count < len(games):
        cause = (
            "a file that could not be read may be a game"
            if has_gap
            else "the headers do not follow the boards"
        )
        if len(games) > len(boards):
            cause = f"there are {len(games)} games for {len(boards)} boards"
        return places, [
            f"from {sources_of_game(db, games[count])[0].name} on, the order is not used: {cause}"
        ]
    if 0 < count < len(boards):
        return places, [
            f"the stack ends at board {boards[count - 1].number}: check that no earlier sheet is missing"
        ]
    return places, []


def _free_boards(db: Database, games: Sequence[int], batch: Mapping[str, str]) -> list[Board]:
    """In order, the round's boards that were played and that no game outside the stack is on."""

    def is_of_stack(event: str, round: str, section: str) -> bool:
        said = zip((event, round, section), ("Event", "Round", "Section"), strict=True)
        return all(folded(own) in ("", folded(batch.get(tag, own))) for own, tag in said)

    others = [game for game in entries(db) if game.id not in games and game.plies]
    paired = [
        one for one in load_event(db).paired if one.number and is_of_stack(one.event, one.round, one.section)
    ]
    if not paired:
        own = (game for game in others if game.round == batch.get("Round", ""))
        taken = {game.board for game in own if is_of_stack(game.event, game.round, game.section)}
        free = [str(number) for number in range(1, len(games) + len(taken) + 1) if str(number) not in taken]
        return [Board(0, 0, "", Player(), Player(), number=number) for number in free[: len(games)]]
    forfeited = (game for game in entries(db, status="result") if game.result in FORFEITS)
    seated = {game.pairing for game in (*others, *forfeited)}
    return sorted(
        (one for one in paired if not one.is_forfeit and one.id not in seated), key=lambda one: one.list
    )
