"""`scoresheet read`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

import scoresheet
from scoresheet.cli import doubts, options
from scoresheet.cli.console import check_game_outputs, emit_games, showing_progress
from scoresheet.errors import OptionError
from scoresheet.games import check_format, get_game
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord, Move
from scoresheet.reading.options import check_early, check_normalize


def _corners(text: str | None) -> list[tuple[float, float]] | None:
    if text is None:
        return None
    numbers = re.split(r"[\s,;()]+", text.strip(" ()"))
    if len(numbers) != 8 or not all(re.fullmatch(r"-?\d+(\.\d+)?", number) for number in numbers):
        raise OptionError(
            f"--corners {text!r}", remedy='give four points, like "90,410 1500,400 1520,1900 80,1910"'
        )
    return [(float(x), float(y)) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def read(
    images: Annotated[
        list[Path],
        typer.Argument(metavar="IMAGE...", readable=False, help="One game's pages and copies, in any order."),
    ],
    output: options.Output = None,
    report: options.Report = None,
    game: options.SheetsGame = None,
    language: options.Language = None,
    fix: Annotated[
        list[str] | None,
        typer.Option(metavar="23w=Nf3", help="Pin a move; 41b=end ends the game. May be repeated."),
    ] = None,
    tag: options.Tags = None,
    interactive: Annotated[bool, typer.Option("--interactive", "-i", help="Ask about each doubt.")] = False,
    pairings: options.Pairings = None,
    round: Annotated[int | None, typer.Option(metavar="N", min=1, help="The game's round.")] = None,
    players: options.Players = None,
    template: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="The form's layout, if its grid is not found: see `print --show-template`.",
        ),
    ] = None,
    corners: Annotated[
        str | None,
        typer.Option(
            metavar='"X,Y X,Y X,Y X,Y"',
            help="One page's grid, clockwise from its top left, in pixels or a PDF's points.",
        ),
    ] = None,
    engine: Annotated[
        str, typer.Option(metavar="NAME", help="handwriting, or tesseract for typed sheets.")
    ] = "handwriting",
    to: options.Format = None,
    plain: options.Plain = False,
    normalize: options.Normalize = False,
    debug: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Draw each page's cells into this folder: green is sure, red in doubt, blue in no move.",
        ),
    ] = None,
    encoding: options.Encoding = None,
) -> None:
    """Read a handwritten game from scans or photos."""

    def check_output(rules: Game) -> None:
        check_format(rules, to)
        check_normalize(rules, normalize)

    def ask(record: GameRecord, move: Move, complaint: str | None) -> str | None:
        check_output(get_game(record.game))  # Now that the game is known, and before an answer can be lost.
        return doubts.ask(record, move, complaint)

    fixes, tags = options.parse_pairs("--fix", "23w=Nf3", fix), options.parse_tags(tag)
    points = _corners(corners)
    check_early(game, check_output)
    check_game_outputs(
        output, report, [*images, *(pairings or ()), players, Path(template) if template else None]
    )
    with showing_progress():
        record = scoresheet.read(
            images,
            game=game,
            language=language,
            fixes=fixes,
            tags=tags,
            pairings=pairings,
            round=round,
            players=players,
            template=template,
            corners=points,
            engine=engine,
            debug=debug,
            ask=ask if interactive else None,
            encoding=encoding,
        )
    # Doubts are shown unturned, as --fix takes them.
    written = get_game(record.game).normalize(record) if normalize else record
    emit_games([written], output, report, format=to, plain=plain)
    # On a terminal the game has just been shown, with its doubts as comments.
    doubts.show(record, whole_game=output is not None or plain or not sys.stdout.isatty())
