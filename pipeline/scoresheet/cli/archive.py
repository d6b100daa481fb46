"""`scoresheet list`, `check`, `log`, `undo` and `redo`."""

import json
from typing import Annotated, Literal

import typer

from scoresheet.cli.archives import emit_edit, open_archive, table
from scoresheet.cli.console import counted, emit, say
from scoresheet.cli.options import ArchivePath, Event, Kind, Player, Round, Section, parse_kind
from scoresheet.errors import ArchiveError
from scoresheet.games import get_game
from scoresheet.tags import one_line


def list_games(
    folder: ArchivePath,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WORD...", help="Words to find in the names, the event or the files' names, or `board 3`."
        ),
    ] = None,
    event: Event = "",
    round: Round = "",
    section: Section = "",
    player: Player = "",
    status: Annotated[
        Literal["ready", "review", "result", "unreadable", "pending"] | None,
        typer.Option(
            metavar="STATUS", help="ready, review, result (no moves), unreadable or pending (being read)."
        ),
    ] = None,
    game: Kind = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List or search an archive's games."""
    from scoresheet.archive.listing import Choice, find_games

    choice = Choice(
        " ".join(words or []), event, round, section, player=player, status=status, kind=parse_kind(game)
    )
    with open_archive(folder).open(reading=True) as db:
        games = find_games(db, choice)
    if as_json:
        emit(json.dumps({"format": 1, "games": [game.shown() for game in games]}, ensure_ascii=False) + "\n")
    elif games:
        rules = {kind: get_game(kind) for kind in {game.kind for game in games}}
        rows = [
            (
                *(str(game.id), game.event, game.round, f"{game.section} {game.board}".strip()),
                *(f"{game.first or '?'} - {game.second or '?'}", game.result),
                str(rules[game.kind].move_number(game.plies)),
                f"review ({game.doubts})" if game.status == "review" else game.status,
            )
            for game in games
        ]
        emit(table([("Game", "Event", "Round", "Board", "Players", "Result", "Moves", "Status"), *rows]))
    say(counted(len(games), "game"))


def check(folder: ArchivePath) -> None:
    """Verify an archive's database and the hash of every original."""
    from scoresheet.archive.store import originals

    with open_archive(folder).open(reading=True) as db:
        files, faults = originals.check(db)
        unknown = originals.unknown_originals(db)
    if unknown:
        say(
            f"warning: the database does not name {counted(len(unknown), 'original')}, such as {unknown[0]}. "
            "Unless an ingest is running or was cut short, it is an older copy that lacks later work"
        )
    for fault in faults:
        say(fault)
    if faults:
        remedy = "ingest the same files again to restore them, or use a backup"
        raise ArchiveError(counted(len(faults), "fault"), source=folder, remedy=remedy)
    emit(f"The database and {counted(files, 'original')} are sound.\n")


def log(folder: ArchivePath) -> None:
    """List the corrections that were made in an archive."""
    from scoresheet.archive.store import edits

    with open_archive(folder).open(reading=True) as db:
        rows = [
            (str(edit.id), edit.time, str(edit.game or ""), edit.description + " [undone]" * edit.undone)
            for edit in edits.log(db)
        ]
    emit(table([("Edit", "Time", "Game", "Correction"), *rows]))


def undo(
    folder: ArchivePath,
    edit: Annotated[
        int | None,
        typer.Argument(metavar="EDIT", min=1, max=2**62, help="Its number in `log`. The last if not given."),
    ] = None,
) -> None:
    """Take back an edit."""
    from scoresheet.archive.editing import commit
    from scoresheet.archive.store.edits import get_logged

    logged = (archive := open_archive(folder)).edit(commit.undo, edit, None)
    with archive.open() as db:
        undone = get_logged(db, logged.undoes or 0 if logged else 0)
    emit(one_line(f"Undid {undone.id}: {undone.description}") + "\n")


def redo(folder: ArchivePath) -> None:
    """Make the correction that was last taken back again."""
    from scoresheet.archive.editing import commit

    emit_edit(open_archive(folder).edit(commit.redo, None))
