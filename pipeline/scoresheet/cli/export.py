"""`scoresheet export`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING, Annotated

import typer

from scoresheet.cli import options
from scoresheet.cli.console import emit, say, show_notes
from scoresheet.cli.options import ArchivePath, Event, Kind, Round, parse_kind
from scoresheet.errors import NoMovesError, OptionError, OutputError
from scoresheet.files.output import check_outputs, write_atomically
from scoresheet.games import check_format, get_game
from scoresheet.reading.options import check_early

if TYPE_CHECKING:
    from scoresheet.archive.export import Selection
    from scoresheet.archive.store.database import Archive

WATCH_SECONDS = 2.0
"""Between looks at the archive. Broadcast tools fetch a file about as often."""
_KNOWN_SUFFIXES = ("", ".pgn", ".txt", ".csv", ".html", ".htm", ".pdf")


def export(
    folder: ArchivePath,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the games here. A .csv file gets the results, .html a web page, and .pdf the scans.",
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
    """Write an archive's games in round and board order: as PGN, results, a web page or their scans."""
    from scoresheet.archive.export import results_table, select_games
    from scoresheet.archive.store.database import DATABASE, Archive

    kind, suffix = parse_kind(game), output.suffix.lower() if output else ""
    check_early(kind, lambda rules: check_format(rules, to))
    check_outputs([output, table], [folder / DATABASE])
    if watch and (output is None or "-" in (str(output), str(table))):
        raise OptionError("--watch keeps a file up to date", remedy="give -o FILE")
    if suffix not in _KNOWN_SUFFIXES and to is None:
        show_notes([f"{output}: gets PGN, as {suffix} is none of the formats .pgn, .csv, .html and .pdf"])

    def select(scans: bool = suffix == ".pdf") -> Selection:
        return select_games(
            archive,
            event=event,
            round=round,
            section=section,
            player=player,
            ids=ids or (),
            kind=kind,
            doubtful=everything,
            scans=scans,
            results=suffix == ".csv" or table is not None,
        )

    def write(selection: Selection) -> None:
        if table is not None:
            emit(results_table(archive, select(scans=False)), table)
        if output is not None or str(table) != "-":
            _write(archive, selection, output, check_format(get_game(selection.kind), to), plain)
        say("; ".join(filter(None, (selection.summary, _advice(selection)))))

    with Archive(folder, reading=not watch) as archive:
        if watch:
            return _watch(archive, select, write)
        with archive.transaction(writing=False):
            if not (selection := select()).games:
                # An empty file must not replace an earlier export.
                remedy = _advice(selection) or "`scoresheet list` shows what it holds"
                raise NoMovesError(selection.summary, source=folder, remedy=remedy)
            write(selection)


def _advice(selection: Selection) -> str:
    return "review them, or export with --all" if "review" in selection.left_out else ""


def _write(archive: Archive, selection: Selection, output: Path | None, format: str, plain: bool) -> None:
    from scoresheet.archive.export import exported

    suffix = output.suffix.lower() if output else ""
    if suffix not in (".csv", ".pdf") and all(game.status == "result" for game in selection.games):
        return  # An empty file must not replace an earlier export.
    content = exported(archive, selection, suffix, format, plain=plain)
    if output and suffix == ".pdf":
        write_atomically(output, content)
    else:
        emit(content.decode(), output)


def _watch(archive: Archive, select: Callable[[], Selection], write: Callable[[Selection], None]) -> None:
    """Write whenever the games change. A file that another program holds open is tried again."""
    say("watching for changes; Ctrl+C stops")
    written, failure = None, ""
    with suppress(KeyboardInterrupt):
        while True:
            try:
                with archive.transaction(writing=False):
                    if (selection := select()).games and selection.games != written:
                        write(selection)
                        written, failure = selection.games, ""
            except OutputError as error:
                if failure != (failure := str(error)):
                    say(f"warning: {failure}")
            sleep(WATCH_SECONDS)
