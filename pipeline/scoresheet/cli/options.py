"""The options that several commands take, each declared and parsed once."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from scoresheet.errors import OptionError
from scoresheet.games import get_game

ArchivePath = Annotated[Path, typer.Argument(metavar="ARCHIVE", readable=False, help="The archive's folder.")]
Event = Annotated[str, typer.Option(metavar="WORDS", help="Only events with these words in their name.")]
Round = Annotated[str, typer.Option(metavar="N", help="Only this round.")]
Section = Annotated[str, typer.Option(metavar="NAME", help="Only this section.")]
Player = Annotated[str, typer.Option(metavar="NAME", help="Only this player's games.")]
Ids = Annotated[
    list[int] | None, typer.Option("--id", metavar="N", help="Only this game of `list`. May be repeated.")
]
Kind = Annotated[str | None, typer.Option(metavar="NAME", help="Only chess, othello or xiangqi.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the games here; - for a pipe.")
]
Report = Annotated[Path | None, typer.Option("--json", metavar="FILE", help="Write a JSON report here.")]
Format = Annotated[
    str | None,
    typer.Option(
        metavar="FORMAT",
        help="The output format, pgn by default. Chess: san, uci, fide, descriptive, descriptive-es. "
        "Othello: compact, spaced, hyphenated, numbered, capitals, ggf. "
        "Xiangqi: iccs, wxf, chinese, traditional.",
    ),
]
Plain = Annotated[bool, typer.Option("--plain", help="Leave out draw offers and doubts.")]
Normalize = Annotated[bool, typer.Option("--normalize", help="Turn each Othello game to start at f5.")]
SheetsGame = Annotated[
    str | None, typer.Option(metavar="NAME", help="chess, othello or xiangqi, for sheets without our code.")
]
Language = Annotated[
    str | None,
    typer.Option(
        metavar="CODE", help="The piece letters' language, such as de, or descriptive. Detected if not given."
    ),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The text files' encoding. Detected if not given.")
]
Players = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        readable=False,
        help="Match written names against this list: a name a line, or a table.",
    ),
]
Pairings = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", readable=False, help="Name the games: PGN, TRF, CSV, XLSX or HTML. May be repeated."
    ),
]
Tags = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=VALUE", help='Set a PGN tag, such as "Event=Club Open", Result or FEN. May be repeated.'
    ),
]


def parse_kind(game: str | None) -> str | None:
    """The name of the game that `--game` chooses, if it is given."""
    return get_game(game).name if game else None


def parse_tags(given: Sequence[str] | None) -> dict[str, str]:
    """The names and values of `--tag`."""
    return parse_pairs("--tag", "Event=Open", given)


def parse_pairs(option: str, example: str, given: Sequence[str] | None) -> dict[str, str]:
    """The names and values of an option that is written NAME=VALUE. Raises OptionError."""
    pairs = {}
    for each in given or ():
        name, equals, value = each.partition("=")
        if not (equals and name.strip()):
            like = f"{option} {example}".strip()
            raise OptionError(f"{option} {each!r} is not NAME=VALUE".strip(), remedy=f"write it like {like}")
        pairs[name.strip()] = value.strip()
    return pairs
