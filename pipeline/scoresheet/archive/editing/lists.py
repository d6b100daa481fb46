"""Giving an archive pairings and players, and removing, renaming or moving a round's list."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoresheet.archive.index import conclusion_of
from scoresheet.archive.ingest.lists import Listed
from scoresheet.archive.store.database import Database
from scoresheet.archive.store.edits import Edit
from scoresheet.archive.store.erasing import logged_boards
from scoresheet.archive.store.event import digest_of_names, is_spent, load_event, predates_erasure
from scoresheet.archive.store.games import entries
from scoresheet.errors import OptionError
from scoresheet.event.board import Board
from scoresheet.event.lists import Revision, revise
from scoresheet.event.matching import Event
from scoresheet.event.players import words_of
from scoresheet.reading.conclusion import conclude
from scoresheet.reading.decisions import Decision
from scoresheet.tags import describe, one_line, unpadded


def revision_by(db: Database, kind: str, listed: Listed, tags: Mapping[str, str]) -> Revision:
    """What pairings would change. `tags` are their batch's, but a file of several sections keeps those."""
    pairings = listed.pairings
    if listed.marks and all(predates_erasure(db, mark) for mark in listed.marks):
        # The archive once had all its players, so any that it does not know has been erased.
        boards = (*load_event(db).boards.values(), *logged_boards(db))
        known = {key for board in boards for player in board.players for key in player.keys}
        pairings = [
            one for one in pairings if all(player.keys & known for player in Board.of(one, kind).players)
        ]
    said = {name: value for name, value in tags.items() if name != "Result"}
    tagged = (
        replace(one, tags={**one.tags, **said, **({"Section": one.section} if one.section else {})})
        for one in pairings
    )
    revision = revise(load_event(db).boards.values(), kind, tagged)
    revision.erased += len(listed.pairings) - len(pairings)
    return revision


def give_pairings(edit: Edit, name: str, kind: str, listed: Listed, tags: Mapping[str, str]) -> Revision:
    revision = revision_by(edit.db, kind, listed, tags)
    edit.description = f"{name}: pairings, {revision}"
    for board in revision.boards:
        edit.set_board(board.id, board)
    return revision


def give_players(edit: Edit, name: str, players: Sequence[str]) -> None:
    """A list that an erased player was on is not taken again."""
    digest, new = digest_of_names(players), {*players} - {*load_event(edit.db).listed}
    edit.description = f"{name}: {len(players)} players"
    for player in players if new and not is_spent(edit.db, digest) else ():
        edit.add_player(digest, player)


def round_lists(event: Event) -> dict[int, list[Board]]:
    """By number, each list that has a board."""
    lists: dict[int, list[Board]] = {}
    for board in event.paired:
        lists.setdefault(board.list, []).append(board)
    return lists


def remove_list(edit: Edit, number: int) -> None:
    """Its games stay, without what it told of them."""
    boards = _boards_of(load_event(edit.db), number)
    edit.description = f"{_title(boards[0])} removed"
    for board in (board for board in boards if board.state != "erased"):
        edit.set_board(board.id, None)


def move_list(edit: Edit, number: int, /, **heading: str) -> None:
    """Give a list another `event`, `round` or `section`.

    The games that name its players go along. One that had only its board's number stays where it was.
    """
    event, heading = load_event(edit.db), {name: unpadded(one_line(value)) for name, value in heading.items()}
    if (round := heading.get("round")) and not round.isdecimal():
        raise OptionError(f"{round!r} is not a round", remedy="write its number")
    boards = _boards_of(event, number)
    moved = [replace(board, **heading) for board in boards]  # type: ignore[arg-type]
    players = {
        key for board in boards if board.state == "paired" for player in board.players for key in player.keys
    }
    numbers = {board.number for board in boards if board.state == "paired"} - {""}
    for other in (one for one in event.paired if one.list != number and _place(one) == _place(moved[0])):
        if any(players & player.keys for player in other.players):
            raise OptionError(f"{_title(other)} seat some of the same players", remedy="remove those first")
        if _place(other) != _place(boards[0]) and other.number in numbers:
            raise OptionError(f"{_title(other)} have the same boards", remedy="give another section")
    edit.description = f"{_title(boards[0])} became {_title(moved[0]).removeprefix('the pairings of ')}"
    tags = {name.title(): value for name, value in heading.items() if value != getattr(boards[0], name)}
    for game in (
        game for board in boards for game in entries(edit.db, pairing=board.id) if game.status != "pending"
    ):
        found = conclusion_of(edit.db, game.id, event)
        if "Round" not in tags or all(
            player.name for player in conclude(found.facts, found.line, Event()).players
        ):
            gone = [
                one
                for one in found.facts.decisions
                if one.kind == "tag" and one.name in tags.keys() - {"Event"}
            ]
            edit.decide(
                gone,
                [
                    Decision(one.id, "pairing", tags[name], name)
                    for one in found.facts.sources
                    for name in tags
                ],
            )
    for board in moved:
        edit.set_board(board.id, board)


def _boards_of(event: Event, number: int) -> list[Board]:
    if number not in round_lists(event):
        raise OptionError(f"there is no list {number}", remedy="`scoresheet pairings` shows them")
    return sorted(
        (board for board in event.boards.values() if board.list == number),
        key=lambda one: one.state != "paired",
    )


def _place(board: Board) -> tuple[object, ...]:
    return board.kind, board.event, board.round, words_of(board.section)


def _title(board: Board) -> str:
    where = ", ".join(filter(None, (board.event, describe(board.round, board.section, "", "", ""))))
    return f"the pairings of {where or 'no round'}"
