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
from scoresheet.files.output import check_outputs
from scoresheet.games import check_format, get_game
from scoresheet.reading.options import check_early

if TYPE_CHECKING:
    from scoresheet.archive.export import Selection
    from scoresheet.archive.store.database import Archive

WATCH_SECONDS = 2.0
"""Between looks at the archive. Broadcast tools fetch a file about as often."""
_NOT_GAMES = (".csv", ".html", ".htm", ".pdf")
_KNOWN_SUFFIXES = ("", ".pgn", ".txt", *_NOT_GAMES)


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
    from scoresheet.archive.export import results_table, select_games
    from scoresheet.archive.store.database import Archive

    kind, suffix = parse_kind(game), output.suffix.lower() if output else ""
    check_early(kind, lambda rules: check_format(rules, to))
    check_outputs([output, table], backup=suffix == ".zip")
    if output and suffix == ".zip":
        return _save(folder, output, table, round, event, section, player, ids, game, to, watch)
    if watch and (output is None or "-" in (str(output), str(table))):
        raise OptionError("--watch keeps a file up to date", remedy="give -o FILE")
    if suffix not in _KNOWN_SUFFIXES and to is None:
        show_notes([f"{output}: gets PGN, as {suffix} is none of .pgn, .csv, .html, .pdf and .zip"])

    def select(archive: Archive, scans: bool = suffix == ".pdf") -> Selection:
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

    def write(archive: Archive, selection: Selection) -> None:
        if table is not None:
            emit(results_table(archive, select(archive, scans=False)), table)
        if output is not None or str(table) != "-":
            _write(archive, selection, output, check_format(get_game(selection.kind), to), plain)
        say("; ".join(filter(None, (selection.summary, _advice(selection)))))
        if watch and suffix not in _NOT_GAMES and (warning := selection.too_many_to_broadcast):
            say(f"warning: {warning}")

    with Archive(folder, reading=not watch) as live:
        if watch:
            return _watch(live, select, write, [output, table])
        with live.snapshot() as archive:
            if not (selection := select(archive)).games:
                # An empty file must not replace an earlier export.
                remedy = _advice(selection) or "`scoresheet list` shows what it holds"
                raise NoMovesError(selection.summary, source=folder, remedy=remedy)
            write(archive, selection)


def _save(folder: Path, output: Path, *choices: object) -> None:
    from scoresheet.archive.export.whole import check_whole, save_event
    from scoresheet.archive.store.database import Archive

    check_whole(*choices)
    with Archive(folder, reading=True) as archive:
        save_event(archive, output)
    say(f"{output} holds the whole event; unpack it to open it")


def _advice(selection: Selection) -> str:
    return "review them, or export with --all" if "review" in selection.left_out else ""


def _write(archive: Archive, selection: Selection, output: Path | None, format: str, plain: bool) -> None:
    from scoresheet.archive.export import exported

    suffix = output.suffix.lower() if output else ""
    if suffix not in (".csv", ".pdf") and all(game.status == "result" for game in selection.games):
        return  # An empty file must not replace an earlier export.
    content, missing = exported(archive, selection, suffix, format, plain=plain)
    for line in missing:
        say(f"warning: {line}; ingest that file again to restore it")
    if output and suffix == ".pdf":
        from scoresheet.archive.export.scans import save_scans

        show_notes(save_scans(output, content))
    else:
        emit(content.decode(), output)


def _watch(
    live: Archive,
    select: Callable[[Archive], Selection],
    write: Callable[[Archive, Selection], None],
    outputs: list[Path | None],
) -> None:
    """Write whenever the games change. A file that another program holds open is tried again."""
    say("watching for changes; Ctrl+C stops")
    written, failure = None, ""
    with suppress(KeyboardInterrupt):
        while True:
            try:
                if select(live).games not in (written, []):
                    check_outputs(outputs)
                    with live.snapshot() as archive:
                        if (selection := select(archive)).games:
                            write(archive, selection)
                            written, failure = selection.games, ""
            except OutputError as error:
                if failure != (failure := str(error)):
                    say(f"warning: {failure}")
            sleep(WATCH_SECONDS)
