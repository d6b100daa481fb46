"""`scoresheet print`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from scoresheet.cli import options
from scoresheet.cli.console import counted, emit, say, show_notes, write_out
from scoresheet.errors import OptionError
from scoresheet.files.text import Decoder


def _option(panel: str, help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


def print_command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Write the sheets here; - for a pipe.")
    ] = Path("scoresheet.pdf"),
    game: Annotated[str | None, typer.Option(metavar="NAME", help="chess, othello or xiangqi.")] = None,
    pairings: Annotated[
        list[Path] | None,
        _option(
            "Games",
            "Head a sheet for each player: PGN, TRF, CSV, XLSX or HTML. May be repeated.",
            metavar="FILE",
        ),
    ] = None,
    round: Annotated[
        int | None, _option("Games", "The round; the file's last if not given.", metavar="N")
    ] = None,
    boards: Annotated[
        str | None, _option("Games", "Only these boards, like 1-10,14.", metavar="LIST")
    ] = None,
    from_pgn: Annotated[Path | None, _option("Games", "Write out its games.", metavar="FILE")] = None,
    tag: options.Tags = None,
    paper: Annotated[str, _option("Paper", "a4 (the default), letter or a5.", metavar="SIZE")] = "a4",
    two_up: Annotated[
        bool, _option("Paper", "Two half-size sheets a page, with cut marks.", "--two-up")
    ] = False,
    duplex: Annotated[
        bool, _option("Paper", "A continuation page on each sheet's back.", "--duplex")
    ] = False,
    copies: Annotated[
        int | None, _option("Paper", "Sheets a game; with pairings, one for each player.", metavar="N")
    ] = None,
    pages: Annotated[
        int | None, _option("Paper", "Pages a sheet, continuation included.", metavar="N")
    ] = None,
    template: Annotated[
        str | None,
        _option(
            "Design", "chess-children, chess-club, othello-diagram, or a TOML file.", metavar="NAME|FILE"
        ),
    ] = None,
    language: Annotated[
        str, _option("Design", "The labels and piece letters: en, de...", metavar="CODE")
    ] = "en",
    logo: Annotated[Path | None, _option("Design", "A picture for the header.", metavar="FILE")] = None,
    clock: Annotated[
        bool, _option("Design", "Add a column for the time after each move.", "--clock")
    ] = False,
    font: Annotated[
        list[Path] | None,
        _option("Design", "A font for a script that the built-in ones lack.", metavar="FILE"),
    ] = None,
    show_template: Annotated[
        bool, _option("Design", "Show the template's TOML, to copy and change.", "--show-template")
    ] = False,
    encoding: options.Encoding = None,
) -> None:
    """Print scoresheets: blank, headed from a round's pairings, or with a finished game."""
    from scoresheet.forms.template import template_text
    from scoresheet.printing import print_sheets

    tags = options.parse_tags(tag)
    if show_template:
        decoder = Decoder(encoding)
        emit(template_text(template or game or "chess", decoder))
        return show_notes(decoder.notes)
    piped = str(output) == "-"
    if piped and sys.stdout.isatty():
        raise OptionError("a PDF cannot be shown in a terminal", remedy="give -o FILE.pdf")
    printout = print_sheets(
        None if piped else output,
        game=game,
        template=template,
        paper=paper,
        pairings=pairings,
        round=round,
        boards=boards,
        from_pgn=from_pgn,
        tags=tags,
        copies=copies,
        pages=pages,
        duplex=duplex,
        two_up=two_up,
        clock=clock,
        language=language,
        logo=logo,
        fonts=font or (),
        encoding=encoding,
    )
    if piped:
        write_out(printout.pdf)
    show_notes(printout.warnings)
    advice = f"; print on both sides, turning on the {'short' if two_up else 'long'} edge" if duplex else ""
    say(f"{output}: {counted(printout.sheets, 'sheet')} on {counted(printout.pages, 'page')}{advice}")
