"""What a person means by a typed move. `Re8` is a rook's move in English, and a king's on a Spanish sheet."""

from collections.abc import Sequence

from scoresheet.errors import MoveError
from scoresheet.games.protocol import Game


def meanings(game: Game, before: Sequence[str], text: str, language: str) -> dict[str, str]:
    """Each legal move that the text can be, with words that tell it from the others. There may be none."""
    try:
        standard = game.parse_move(before, text, language)
    except MoveError:
        return {}
    moves = {one.move: one for one in game.board(before).moves}
    # Two readings of one text differ in the piece, and never in the square.
    for move, other in moves.items():
        if (
            move != standard
            and other.target == moves[standard].target
            and _is_spelling(text, move, game, before, language)
        ):
            return {
                move: f"{move}, from {other.origin}, as on this sheet",
                standard: f"{standard}, from {moves[standard].origin}",
            }
    return {standard: standard}


def _is_spelling(text: str, move: str, game: Game, before: Sequence[str], language: str) -> bool:
    """Whether the text is how the sheet's language spells a move, apart from case and signs."""

    def letters(written: str) -> str:
        return "".join(filter(str.isalnum, written.casefold())).replace("x", "")

    spelled = game.spell([*before, move], language)[-1]
    return spelled != game.spell([*before, move])[-1] and letters(spelled) == letters(text)
