"""`scoresheet convert`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from scoresheet.cli.console import emit_games, say
from scoresheet.files.output import check_outputs
from scoresheet.games import check_format, get_game
from scoresheet.games.pgn import doubt


def convert(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", readable=False, help="Typed moves or PGN; - for standard input.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the games here.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option("--json", metavar="FILE", help="Write a JSON report here.")
    ] = None,
    game: Annotated[str, typer.Option(metavar="NAME", help="chess, othello or xiangqi.")] = "chess",
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The piece letters' language. Detected if not given.")
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="The output format, pgn by default. Chess: san, uci, fide. Othello: compact, spaced, "
            "hyphenated, numbered, capitals, ggf. Xiangqi: iccs, wxf, chinese, traditional.",
        ),
    ] = None,
    normalize: Annotated[
        bool, typer.Option("--normalize", help="Turn each Othello game to start at f5.")
    ] = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Mend and flag illegal or undecidable moves.")
    ] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Leave out draw offers and doubts.")] = False,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The file's encoding. Detected if not given.")
    ] = None,
) -> None:
    """Turn typed games or loose PGN, in any usual notation, into clean PGN."""
    from scoresheet.reading import typed

    rules = get_game(game)
    to = check_format(rules, to)
    check_outputs([output, report], [file])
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
                say(f"warning: {where}{rules.label(move.ply)} {move.move} is {doubt(move)}")
