"""`scoresheet export`."""

from pathlib import Path
from typing import Annotated

import typer

from scoresheet.cli import options
from scoresheet.cli.console import emit, say
from scoresheet.cli.options import ArchivePath, Event, Kind, Round, parse_kind
from scoresheet.errors import NoMovesError
from scoresheet.files.output import check_outputs
from scoresheet.games import check_format, get_game
from scoresheet.reading.options import check_early


def export(
    folder: ArchivePath,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write the games here; to a .csv file, the results."
        ),
    ] = None,
    table: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write the results here too.")
    ] = None,
    round: Round = "",
    event: Event = "",
    everything: Annotated[bool, typer.Option("--all", help="Include games with open doubts.")] = False,
    game: Kind = None,
    to: options.Format = None,
    plain: options.Plain = False,
) -> None:
    """Write an archive's games in round and board order, or their results as CSV."""
    from scoresheet.archive.export import games_text, results_table, select_games
    from scoresheet.archive.store.database import DATABASE, Archive

    kind = parse_kind(game)
    check_early(kind, lambda rules: check_format(rules, to))
    check_outputs([output, table], [folder / DATABASE])
    with Archive(folder) as archive, archive.transaction(writing=False):
        selection = select_games(archive, event=event, round=round, kind=kind, doubtful=everything)
        advice = "review them, or export with --all" if "review" in selection.left_out else ""
        if not selection.games:
            # An empty file must not replace an earlier export.
            remedy = advice or "`scoresheet list` shows what it holds"
            raise NoMovesError(selection.summary, source=folder, remedy=remedy)
        format = check_format(get_game(selection.kind), to)
        if table is not None:
            emit(results_table(archive, selection), table)
        if output is not None and output.suffix.lower() == ".csv":
            emit(results_table(archive, selection), output)
        elif output is not None or str(table) != "-":
            emit(games_text(archive, selection, format, plain=plain), output)
    say("; ".join(filter(None, (selection.summary, advice))))
