"""Typed games to records."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from scoresheet.files.text import Decoder, read_bytes, read_stream
from scoresheet.games import check_language, get_game
from scoresheet.games.loading import game_named_in, games_in
from scoresheet.games.protocol import Game
from scoresheet.games.record import GameRecord
from scoresheet.reading.options import check_early


def convert(
    source: str | bytes | PathLike[str] | BinaryIO,
    *,
    game: str | None = None,
    language: str | None = None,
    repair: bool = False,
    encoding: str | None = None,
    normalize: bool = False,
) -> list[GameRecord]:
    """Every game in typed text or loose PGN: at least one, each of them legal.

    A `str` is the text itself; a file is given as a `Path`, as its bytes or open in binary mode.
    Without `game`, it is the one that the tags show, or else chess.
    An illegal or undecidable move raises MoveError, unless `repair` lets the corrector mend and flag it.
    `normalize` turns each Othello game to start at f5. The first game warns of text that is not Unicode.
    """
    check_early(game, lambda rules: check_language(rules, language))
    decoder = Decoder("utf-8" if isinstance(source, str) else encoding)
    name, data = _load(source)
    text = decoder.decode(data, name)
    rules = get_game(game or game_named_in(text))
    records = read_typed(rules, text, name, decoder, check_language(rules, language), repair=repair)
    return [rules.normalize(record) for record in records] if normalize else records


def read_typed(
    game: Game, text: str, name: str, decoder: Decoder, language: str | None = None, *, repair: bool
) -> list[GameRecord]:
    """`convert` for the text that `decoder` gave."""
    first, *others = games_in(game, text, name, decoder, language, partial(_repair, game) if repair else None)
    return [replace(first, warnings=(*decoder.notes, *first.warnings)), *others]


def _load(source: str | bytes | PathLike[str] | BinaryIO) -> tuple[str, bytes]:
    if isinstance(source, PathLike):
        return str(Path(source)), read_bytes(Path(source))
    if isinstance(source, str | bytes):
        source = BytesIO(source.encode("utf-8", "replace") if isinstance(source, str) else source)
    name = str(getattr(source, "name", "text")).replace("<stdin>", "standard input")
    return name, read_stream(source, name)


def _repair(
    game: Game, plies: Sequence[str], language: str | None, start: Mapping[str, str] | None = None
) -> GameRecord:
    from scoresheet.correction import correct
    from scoresheet.evidence import evidence_from_text

    record = correct(
        game.starting_from(start or {}), [evidence_from_text(plies, "the typed moves")], language=language
    )
    return replace(record, sources=(), copies=())
