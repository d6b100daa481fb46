"""`scoresheet convert`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scoresheet.cli import options
from scoresheet.cli.console import check_game_outputs, emit_games, say
from scoresheet.games import check_format, game_of
from scoresheet.games.pgn import doubt
from scoresheet.reading.options import check_early


def convert(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", readable=False, help="Typed moves or PGN; - for standard input.")
    ],
    output: options.Output = None,
    report: options.Report = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="chess, othello or xiangqi, if the tags show none.")
    ] = None,
    language: options.Language = None,
    to: options.Format = None,
    normalize: options.Normalize = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Mend and flag illegal or undecidable moves.")
    ] = False,
    plain: options.Plain = False,
    encoding: options.Encoding = None,
) -> None:
    """Turn typed games or loose PGN, in any usual notation, into clean PGN."""
    from scoresheet.reading import typed

    check_early(game, lambda rules: check_format(rules, to))
    check_game_outputs(output, report, [file])
    source = sys.stdin.buffer if str(file) == "-" else file
    records = typed.convert(
        source, game=game, language=language, repair=repair, encoding=encoding, normalize=normalize
    )
    emit_games(records, output, report, format=to, plain=plain)
    for number, record in enumerate(records, 1):
        where = f"game {number}: " if len(records) > 1 else ""
        for warning in record.warnings:
            say(f"warning: {where}{warning}")
        for move in record.moves:
            if move.flagged:
                say(f"warning: {where}{game_of(record).label(move.ply)} {move.move} is {doubt(move)}")
