"""`scoresheet read`."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from scoresheet.cli import doubts
from scoresheet.cli.console import emit_games
from scoresheet.errors import OptionError
from scoresheet.files.output import check_outputs
from scoresheet.games import get_game


def _pairs(option: str, example: str, given: list[str] | None) -> dict[str, str]:
    pairs = {}
    for each in given or ():
        name, equals, value = each.partition("=")
        if not (equals and name.strip()):
            raise OptionError(f"{option} {each!r}", remedy=f"write it like {option} {example}")
        pairs[name.strip()] = value.strip()
    return pairs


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
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the game here.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option("--json", metavar="FILE", help="Write a JSON report here.")
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="chess, othello or xiangqi. Default: the sheet's code, or chess."),
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The piece letters' language. Detected if not given.")
    ] = None,
    fix: Annotated[
        list[str] | None, typer.Option(metavar="23w=Nf3", help="Pin a move. May be repeated.")
    ] = None,
    tag: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set a tag. May be repeated.")
    ] = None,
    interactive: Annotated[bool, typer.Option("--interactive", "-i", help="Ask about each doubt.")] = False,
    pairings: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Fill the tags from these pairings.")
    ] = None,
    round: Annotated[int | None, typer.Option(metavar="N", min=1, help="The game's round.")] = None,
    players: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Match written names against this list."),
    ] = None,
    template: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="The form's layout, if its grid is not found.")
    ] = None,
    corners: Annotated[
        str | None,
        typer.Option(
            metavar='"X,Y X,Y X,Y X,Y"', help="The grid's corners in pixels, clockwise from its top left."
        ),
    ] = None,
    engine: Annotated[
        str, typer.Option(metavar="NAME", help="handwriting, or tesseract for typed sheets.")
    ] = "handwriting",
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="The output format, as for convert.")
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Leave out draw offers and doubts.")] = False,
    normalize: Annotated[
        bool, typer.Option("--normalize", help="Turn an Othello game to start at f5.")
    ] = False,
    debug: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw each page's grid and readings into this folder.")
    ] = None,
) -> None:
    """Read a handwritten game from scans or photos."""
    fixes, tags, points = (
        _pairs("--fix", "23w=Nf3", fix),
        _pairs("--tag", "White=NAME", tag),
        _corners(corners),
    )
    check_outputs([output, report], [*images, pairings, players, Path(template) if template else None])
    from scoresheet.reading import images as reading

    record = reading.read(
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
        ask=doubts.ask if interactive else None,
    )
    # Doubts are shown unturned, as --fix takes them.
    written = get_game(record.game).normalize(record) if normalize else record
    emit_games([written], output, report, format=to, plain=plain)
    # On a terminal the game has just been shown, with its doubts as comments.
    doubts.show(record, whole_game=output is not None or plain or not sys.stdout.isatty())
