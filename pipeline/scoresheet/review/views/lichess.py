"""The address of a chess game on Lichess's analysis board. It holds moves or a position, and no names."""

from urllib.parse import quote

from scoresheet.games import game_of
from scoresheet.games.record import GameRecord

_ANALYSIS = "https://lichess.org/analysis"


def analysis_address(record: GameRecord, plies: int, fen: str) -> str | None:
    """The game after so many plies. Of a set-up game only that position, `fen`, can be given."""
    if record.game != "chess":
        return None
    if start := game_of(record).start_tags:
        variant = "chess960" if "Variant" in start else "standard"
        return f"{_ANALYSIS}/{variant}/{quote(fen.replace(' ', '_'))}"
    # Lichess takes a plus sign for a space.
    moves = "_".join(quote(move.move.rstrip("+#")) for move in record.moves)
    return f"{_ANALYSIS}/pgn/{moves}#{min(plies, len(record.moves))}" if moves else None
