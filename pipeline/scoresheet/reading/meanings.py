"""What a person means by a typed move. `Re8` is a rook's move in English, and a king's in Spanish."""

from collections.abc import Sequence
from contextlib import suppress

from scoresheet.errors import MoveError
from scoresheet.games.protocol import BoardMove, Game


def meanings(game: Game, before: Sequence[str], text: str, languages: Sequence[str]) -> list[BoardMove]:
    """Each legal move that the text can be in these languages or the standard notation. Raises MoveError."""
    moves, standard = {one.move: one for one in game.board_moves(before)}, list[str]()
    for language in languages:
        with suppress(MoveError):
            standard.append(game.parse_move(before, text, language))
    target = moves[standard[0] if standard else game.parse_move(before, text, languages[0])].target
    # Two readings of one text differ in the piece, and never in the square.
    spelled = [
        move
        for language in languages
        for move in moves
        if moves[move].target == target and _is_spelling(text, move, game, before, language)
    ]
    return [moves[move] for move in dict.fromkeys([*spelled, *standard])]


def _is_spelling(text: str, move: str, game: Game, before: Sequence[str], language: str) -> bool:
    """Whether the text is how a language spells a move, apart from case and signs."""

    def letters(written: str) -> str:
        return "".join(filter(str.isalnum, written.casefold())).replace("x", "")

    spelled = game.spell([*before, move], language)[-1]
    return spelled != game.spell([*before, move])[-1] and letters(spelled) == letters(text)
