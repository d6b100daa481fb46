"""A file of typed games or PGN as records."""

import re
from pathlib import Path

from scoresheet.errors import InputError, NoMovesError, ScoresheetError
from scoresheet.files.text import Decoder, read_bytes
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.protocol import Game, Repair
from scoresheet.games.record import GameRecord

_SIGNS = {
    "xiangqi": r'\[(Game|Variant) +"(Chinese ?Chess|Xiangqi)"|\[Format +"ICCS"|FORMAT\W+WXF|\[Red +"',
    "othello": r'\[(Game|Variant) +"(Othello|Reversi)"|GM\[Othello|\[White .*\s*\[Result "(\d\d-\d|\d-\d\d)',
}
_HEAD_CHARS = 4096


def game_named_in(text: str) -> str:
    """The game that a file's first tags or headers show, or else chess."""
    head = text[:_HEAD_CHARS]
    return next((name for name, sign in _SIGNS.items() if re.search(sign, head, re.IGNORECASE)), "chess")


def load_games(game: Game, path: Path, decoder: Decoder | None = None) -> list[GameRecord]:
    """Every game of a file: at least one, each of them legal. Every error names the file."""
    decoder = decoder or Decoder()
    return games_in(game, decoder.decode(read_bytes(path), str(path)), str(path), decoder)


def games_in(
    game: Game,
    text: str,
    source: str,
    decoder: Decoder,
    language: str | None = None,
    repair: Repair | None = None,
) -> list[GameRecord]:
    """`load_games` for the text that `decoder` gave. See `Game.parse` for `language` and `repair`."""
    if not text:
        raise InputError("is empty", source=source, remedy="give it the moves of a game")
    with decoder.doubting(source):
        try:
            records = game.parse(text, language, repair)
        except ScoresheetError as error:
            raise error.reworded(source=source) from None
        if not records:
            raise NoMovesError(
                f"holds no {game.name} moves", source=source, remedy="check the file and --game"
            )
    # A wrong guess can give other legal moves, with no letter to look wrong:
    # the byte of the Greek king in cp1253 is that of the Russian bishop in cp1251.
    for found in dict.fromkeys(LANGUAGES.get(record.language) for record in records):
        if found and source in decoder.guesses and not "".join(found.pieces).isascii():
            decoder.note(
                source, f"by that guess its moves are {found.name}; if they are not, give --encoding"
            )
    return records
