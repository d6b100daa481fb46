"""`scoresheet export`."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scoresheet.cli import options
from scoresheet.cli.archives import headed, open_archive
from scoresheet.cli.console import emit, say, show_notes
from scoresheet.cli.options import ArchivePath, Event, Kind, Round, parse_kind
from scoresheet.errors import NoMovesError, OptionError
from scoresheet.files.output import check_outputs
from scoresheet.games import check_format
from scoresheet.reading.options import check_early

if TYPE_CHECKING:
    from scoresheet.archive.export import Exported
    from scoresheet.archive.store.database import Database

_KNOWN_SUFFIXES = ("", ".pgn", ".txt", ".csv", ".html", ".htm", ".pdf")
_MOST_LINES = 10
"""Under one heading of the check before publishing."""


def export(
    folder: ArchivePath,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the games here. A .csv file gets the results, .html a web page, .pdf the scans, "
            "and .zip the whole event, as a backup.",
        ),
    ] = None,
    table: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write the results here too.")
    ] = None,
    round: Round = "",
    event: Event = "",
    section: options.Section = "",
    player: options.Player = "",
    ids: options.Ids = None,
    everything: Annotated[bool, typer.Option("--all", help="Include games with open doubts.")] = False,
    game: Kind = None,
    to: options.Format = None,
    plain: options.Plain = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep the file up to date, until Ctrl+C.")] = False,
) -> None:
    """Write an archive's games in round and board order: as PGN, results, a web page, scans or a backup."""
    from scoresheet.archive.checklist import by_heading, checklist
    from scoresheet.archive.export import NOT_GAMES, check_not_given, exported
    from scoresheet.archive.listing import Choice
    from scoresheet.archive.watching import keep_up_to_date

    kind, suffix = parse_kind(game), output.suffix.lower() if output else ""
    check_early(kind, lambda rules: check_format(rules, to))
    check_outputs([output, table], backup=suffix == ".zip")
    if output and suffix == ".zip":
        return _save(folder, output, table, round, event, section, player, ids, game, to, watch)
    if watch and (output is None or "-" in (str(output), str(table))):
        raise OptionError("--watch keeps a file up to date", remedy="give -o FILE")
    if suffix not in _KNOWN_SUFFIXES and to is None:
        show_notes([f"{output}: gets PGN, as {suffix} is none of .pgn, .csv, .html, .pdf and .zip"])

    choice = Choice("", event, round, section, player=player, ids=ids or (), kind=kind)
    files: dict[Path | None, str] = {table: ".csv"} if table else {}
    files |= {output: suffix} if output or str(table) != "-" else {}
    with open_archive(folder).open(reading=True) as db:
        check_not_given(db, files)
    filled = set[Path | None]()

    def write(db: Database) -> None:
        made = {
            path: exported(db, choice, ending, all=everything, to=to, plain=plain)
            for path, ending in files.items()
        }
        selection = list(made.values())[-1].selection
        advice = "review them, or export with --all" * ("review" in selection.left_out)
        if not (watch or any(one.content for one in made.values())):
            raise NoMovesError(
                selection.summary, source=folder, remedy=advice or "`scoresheet list` shows what it holds"
            )
        for path, one in made.items():
            # An empty file must not replace an earlier export. But a game that has been erased must go.
            if one.content or path in filled:
                _write(one, path)
                filled.add(path)
        say("; ".join(filter(None, (selection.summary, advice))))
        for heading, concerns in by_heading(checklist(db, choice)).items():
            for line in islice(
                headed(heading, [one.text for one in concerns], _MOST_LINES), 1 if watch else None
            ):
                say(line)
        if watch and suffix not in NOT_GAMES and (warning := selection.too_many_to_broadcast):
            say(f"warning: {warning}")

    if watch:
        say("watching for changes; Ctrl+C stops")
        with suppress(KeyboardInterrupt):
            keep_up_to_date(open_archive(folder), write, list(files), _warn)
        return None
    with open_archive(folder).snapshot() as db:
        write(db)


def _save(folder: Path, output: Path, *choices: object) -> None:
    from scoresheet.archive.export.whole import check_whole, save_event

    check_whole(*choices)
    with open_archive(folder).open(reading=True) as db:
        save_event(db, output)
    say(f"{output} holds the whole event; unpack it to open it")


def _write(made: Exported, path: Path | None) -> None:
    for line in made.faults:
        say(f"warning: {line}; ingest that file again to restore it")
    if path and str(path) != "-":
        show_notes(made.save(path))
    else:
        emit(made.content.decode())


def _warn(cause: str) -> None:
    if cause:
        say(f"warning: {cause}")
