"""`scoresheet list`, `check`, `log`, `undo` and `redo`."""

import json
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from scoresheet.cli.console import counted, emit, say
from scoresheet.cli.options import ArchivePath, Event, Kind, Player, Round, Section, parse_kind
from scoresheet.errors import ArchiveError
from scoresheet.games import get_game
from scoresheet.tags import one_line


class Status(StrEnum):
    """What `--status` takes."""

    ready = "ready"
    review = "review"
    result = "result"
    unreadable = "unreadable"
    pending = "pending"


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
    status: Annotated[Status | None, typer.Option(help="Only games with this status.")] = None,
    game: Kind = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List or search an archive's games."""
    from scoresheet.archive.listing import find_games
    from scoresheet.archive.store.database import Archive

    kind = parse_kind(game)
    with Archive(folder, reading=True) as archive:
        games = find_games(
            archive,
            " ".join(words or []),
            event=event,
            round=round,
            section=section,
            player=player,
            status=status,
            kind=kind,
        )
    if as_json:
        emit(
            json.dumps({"format": 1, "games": [game._asdict() for game in games]}, ensure_ascii=False) + "\n"
        )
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
        emit(_table([("Game", "Event", "Round", "Board", "Players", "Result", "Moves", "Status"), *rows]))
    say(counted(len(games), "game"))


def check(folder: ArchivePath) -> None:
    """Verify an archive's database and the hash of every original."""
    from scoresheet.archive.store import originals
    from scoresheet.archive.store.database import Archive

    with Archive(folder, reading=True) as archive:
        files, faults = originals.check(archive)
        unknown = originals.unknown_originals(archive)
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
    from scoresheet.archive.store.database import Archive

    with Archive(folder, reading=True) as archive:
        rows = [
            (str(edit.id), edit.time, str(edit.game or ""), edit.description + " [undone]" * edit.undone)
            for edit in edits.log(archive)
        ]
    emit(_table([("Edit", "Time", "Game", "Correction"), *rows]))


def undo(
    folder: ArchivePath,
    edit: Annotated[
        int | None,
        typer.Argument(metavar="EDIT", min=1, max=2**62, help="Its number in `log`. The last if not given."),
    ] = None,
) -> None:
    """Take back a correction."""
    from scoresheet.archive.editing.editor import GameEditor
    from scoresheet.archive.store.database import Archive

    with Archive(folder) as archive:
        undone = GameEditor().undo(archive, edit=edit)
    emit(one_line(f"Undid {undone.id}: {undone.description}") + "\n")


def redo(folder: ArchivePath) -> None:
    """Make the correction that was last taken back again."""
    from scoresheet.archive.editing.editor import GameEditor
    from scoresheet.archive.store import edits
    from scoresheet.archive.store.database import Archive

    with Archive(folder) as archive:
        GameEditor().redo(archive)
        emit(one_line(edits.log(archive)[-1].description) + "\n")


def _table(rows: Sequence[Sequence[str]]) -> str:
    """Plain columns: a styled table takes seconds over thousands of rows."""
    cells = [[text if text.isprintable() else one_line(text) for text in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True))
        for row in cells
    )
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF") - bool(unicodedata.combining(char)) for char in text
    )
