"""A file of typed games or PGN as records."""

import re
from pathlib import Path

from scoresheet.errors import InputError, NoMovesError, ScoresheetError
from scoresheet.files.text import Decoder, read_bytes
from scoresheet.games.protocol import Game, Repair
from scoresheet.games.record import GameRecord

_SIGNS = {
    "xiangqi": rb'\[(Game|Variant) +"(Chinese ?Chess|Xiangqi)"|\[Format +"ICCS"|FORMAT\W+WXF|\[Red +"',
    "othello": rb'\[(Game|Variant) +"(Othello|Reversi)"|GM\[Othello|\[White .*\s*\[Result "(\d\d-\d|\d-\d\d)',
}
_HEAD_BYTES = 4096


def game_named_in(data: bytes) -> str:
    """The game that a file's first tags or headers show, or else chess."""
    head = data[:_HEAD_BYTES].replace(b"\0", b"")  # the signs are ASCII, also in UTF-16
    return next((name for name, sign in _SIGNS.items() if re.search(sign, head, re.IGNORECASE)), "chess")


def load_games(game: Game, path: Path, decoder: Decoder | None = None) -> list[GameRecord]:
    """Every game of a file: at least one, each of them legal. Every error names the file."""
    return decode_games(game, read_bytes(path), str(path), decoder or Decoder())


def decode_games(
    game: Game,
    data: bytes,
    source: str,
    decoder: Decoder,
    language: str | None = None,
    repair: Repair | None = None,
) -> list[GameRecord]:
    """`load_games` for a file's content. See `Game.parse` for `language` and `repair`."""
    if not data:
        raise InputError("is empty", source=source, remedy="give it the moves of a game")
    text = decoder.decode(data, source)
    try:
        records = game.parse(text, language, repair, decoder.guesses.get(source))
    except ScoresheetError as error:
        raise error.reworded(source=source) from None
    if not records:
        raise NoMovesError(f"holds no {game.name} moves", source=source, remedy="check the file and --game")
    return records
