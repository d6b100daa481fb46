"""`scoresheet tag`, `pairings` and `remove`."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from scoresheet.cli.archives import emit_edit, open_archive, table
from scoresheet.cli.console import counted, emit, say
from scoresheet.cli.options import ArchivePath, Event, Ids, Round, Section, parse_pairs
from scoresheet.errors import OptionError
from scoresheet.tags import one_line, tag_name

if TYPE_CHECKING:
    from scoresheet.archive.public import Archive


def tag(
    folder: ArchivePath,
    tags: Annotated[
        list[str],
        typer.Argument(metavar="NAME=VALUE...", help='Such as "Site=Town hall". No value makes it unknown.'),
    ],
    ids: Ids = None,
    round: Round = "",
    section: Section = "",
    board: Annotated[
        str, typer.Option(metavar="N", help="Only this board. One with no game takes a Result.")
    ] = "",
    event: Event = "",
) -> None:
    """Set tags on an archive's games: on all of them, or on those chosen."""
    from scoresheet.archive.boards import paired_board
    from scoresheet.archive.editing.sources import type_in
    from scoresheet.archive.editing.tags import tag_games
    from scoresheet.archive.index import conclusion_of
    from scoresheet.archive.listing import Choice, find_games
    from scoresheet.archive.store.games import get_entry

    typed = {tag_name(name): value for name, value in parse_pairs("", "Event=Open", tags).items()}
    with (archive := open_archive(folder)).open() as db:
        choice = Choice("", event, round, section, board, ids=ids or ())
        rows = find_games(db, choice, boards=True)
        # A list with no round may be of any.
        rows = rows or [
            one for one in find_games(db, replace(choice, round=""), boards=True) if not (one.id or one.round)
        ]
        if (
            board
            and "Result" in typed
            and len({one.pairing or (one.event, one.round, one.section) for one in rows}) > 1
        ):
            raise OptionError(
                f"{len(rows)} boards have the number {board}", remedy="give --round, --section or --event too"
            )
        games = [one.id for one in rows if one.id]
        if board and not (games or ids) and typed.keys() == {"Result"} and typed["Result"].strip("* "):
            if not rows:
                raise OptionError(f"no pairings have board {board}", remedy="add its round's pairings first")
            logged = archive.edit(type_in, paired_board(db, rows[0].pairing or 0), "", typed["Result"])
            games = [logged.game] if logged and logged.game else []
            emit(f"Game {games[0]} has only a result.\n")
        elif games:
            archive.edit(tag_games, games, typed)
            emit(f"Tagged {counted(len(games), 'game')}.\n")
        else:
            raise OptionError("no game fits", source=folder, remedy="`scoresheet list` shows what it holds")
        if len(games) == 1 and (game := get_entry(db, games[0])).status != "empty":
            if "Result" in typed:
                emit(one_line(f"{game.title}: {game.result}") + "\n")
            if game.dispute:
                is_unsigned = bool(conclusion_of(db, game.id).finding("against_position"))
                say(f"warning: {game.dispute}" + "; give it again if the players signed it" * is_unsigned)


def pairings(
    folder: ArchivePath,
    number: Annotated[
        int | None, typer.Argument(metavar="LIST", min=1, help="The list to rename or move.")
    ] = None,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="Its new event.")] = None,
    round: Annotated[str | None, typer.Option(metavar="N", help="Its new round.")] = None,
    section: Annotated[str | None, typer.Option(metavar="NAME", help="Its new section.")] = None,
) -> None:
    """Show an archive's lists of pairings, or give one another event, round or section."""
    from scoresheet.archive.editing.lists import move_list, round_lists
    from scoresheet.archive.store.event import load_event

    given = {"event": event, "round": round, "section": section}
    heading = {name: value for name, value in given.items() if value is not None}
    if bool(number) != bool(heading):
        raise OptionError("give a list's number, and its new --event, --round or --section")
    if number:
        return emit_edit(open_archive(folder).edit(move_list, number, **heading))
    with open_archive(folder).open(reading=True) as db:
        lists = round_lists(load_event(db))
    rows = (
        (str(id), one.event, one.round, one.section, str(1 + len(more)), one.white.name)
        for id, (one, *more) in lists.items()
    )
    emit(table([("List", "Event", "Round", "Section", "Boards", "First player"), *rows]))


def remove(
    folder: ArchivePath,
    id: Annotated[
        int | None,
        typer.Option("--id", metavar="N", min=1, help="This game of `list`. It can be undone."),
    ] = None,
    page: Annotated[
        str | None,
        typer.Option(metavar="NAME", help='One page, such as "scan.pdf page 3". It can be undone.'),
    ] = None,
    pairings: Annotated[
        int | None, typer.Option(metavar="LIST", min=1, help="This list of `pairings`. It can be undone.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Erase all of a player, by name or ID, for good.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Erase without asking.")] = False,
) -> None:
    """Remove a game, a page or a list of pairings from an archive, or erase a player."""
    from scoresheet.archive.editing.lists import remove_list
    from scoresheet.archive.editing.sources import remove_game, remove_source, source_called

    if [id, page, pairings, player].count(None) != 3:
        raise OptionError("say what to remove", remedy="give one of --id, --page, --pairings and --player")
    archive = open_archive(folder)
    if player is not None:
        return _erase(archive, player, yes)
    if page is not None:
        logged = archive.edit(lambda edit: remove_source(edit, source_called(edit.db, page)))
    else:
        logged = archive.edit(remove_game if id else remove_list, id or pairings or 0)
    emit_edit(logged, "; `scoresheet undo` brings it back")


def _erase(archive: Archive, player: str, yes: bool) -> None:
    from scoresheet.archive.erasure import plan_erasure

    with archive.snapshot() as db:
        lines = list(map(str, plan_erasure(db, player).lines()))
    emit(one_line(f"Erasing {player} cannot be undone. This will go:") + "\n")
    emit("".join(f"  {one_line(line)}\n" for line in lines))
    if not yes:
        say("Type yes to erase it all.")
        if sys.stdin is None or sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise OptionError("nothing was erased", remedy="answer yes, or give --yes")
    archive.erase(player)
    emit("Erased.\n")
