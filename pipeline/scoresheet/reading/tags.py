"""Settling a game's tags from its pages' headers, the pairings and the user."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scoresheet.errors import DifferentGamesError
from scoresheet.games import get_game
from scoresheet.games.record import GameRecord
from scoresheet.reading.page import PageReading
from scoresheet.tags import parse_result, tag_name

if TYPE_CHECKING:
    from scoresheet.pairings import Pairing


def check_one_game(sheets: Sequence[PageReading]) -> None:
    """Refuse pages whose own codes name different games."""
    coded = [(sheet, sheet.identity.tags) for sheet in sheets if sheet.identity]
    for sheet, tags in coded[1:]:
        first, first_tags = coded[0]
        named = ("Round", "Board", *get_game(sheet.game).sides)
        differing = [tag for tag in named if tag in tags and tags[tag] != first_tags.get(tag, tags[tag])]
        if differing or sheet.game != first.game:
            names = f"{first.evidence.source} and {sheet.evidence.source}"
            raise DifferentGamesError(
                f"{names} were printed for different games", remedy="read them one game at a time"
            )


def tag_record(
    record: GameRecord,
    sheets: Sequence[PageReading],
    *,
    tags: Mapping[str, str] | None = None,
    pairings: Sequence[Pairing] = (),
) -> GameRecord:
    """The record with its tags: the user's first, then the pairing's, the codes' and the handwritten ones.

    A handwritten tag that the pages disagree on is left unknown, with a warning.
    """
    game = get_game(record.game)
    given = {tag_name(name): value for name, value in (tags or {}).items()}
    coded = {name: value for sheet in sheets if sheet.identity for name, value in sheet.identity.tags.items()}
    guesses = {name: value for sheet in reversed(sheets) for name, value in sheet.header.guesses.items()}
    warnings = [*record.warnings, *(warning for sheet in sheets for warning in sheet.header.warnings)]
    written: dict[str, str] = {}
    sources = [record.tags, *(sheet.header.tags for sheet in sheets)]
    for name in dict.fromkeys(name for source in sources for name in source):
        values = list(dict.fromkeys(source[name] for source in sources if source.get(name, "*") != "*"))
        if len(values) == 1:
            written[name] = values[0]
        elif values and name not in given and name not in coded:
            guesses[name] = values[0]
            warnings.append(f"{name} is read as both {' and '.join(values)}; set it with --tag {name}=...")
    settled = written | coded
    if pairings:
        from scoresheet.pairings import match_pairing

        if pairing := match_pairing(pairings, settled | given, guesses):
            if pairing.result and settled.setdefault("Result", pairing.result) != pairing.result:
                warnings.append(f"the sheet says {settled['Result']} but the pairings say {pairing.result}")
            settled |= pairing.tags
        else:
            warnings.append("no one pairing fits this sheet; name it with --tag Board=N or a player's tag")
    settled |= given
    decided, claimed = (
        game.result([move.move for move in record.moves]),
        parse_result(settled.get("Result", "*")),
    )
    if decided and parse_result(decided) and claimed not in (None, "*", decided):
        warnings.append(f"the result is given as {claimed}, but the final position makes it {decided}")
    guesses = {
        name: value for name, value in {**record.tag_guesses, **guesses}.items() if name not in settled
    }
    return replace(record, tags=settled, tag_guesses=guesses, warnings=tuple(dict.fromkeys(warnings)))
