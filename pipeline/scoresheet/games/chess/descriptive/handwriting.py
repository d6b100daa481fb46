"""The table of descriptive spellings laid out place by place for the corrector, with players' slips."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import chess
from chess import KING, KNIGHT, PAWN, QUEEN, ROOK

from scoresheet.evidence import fold
from scoresheet.games.chess.descriptive import spelling
from scoresheet.games.chess.descriptive.spelling import DIALECTS, FILES, MEN, SQUARE, Dialect, wing_of
from scoresheet.games.chess.forms import facts_of
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.spelling import CHECKS, EN_PASSANT, STYLE_POWER, MoveFacts
from scoresheet.games.script import Script, Way, any_of
from scoresheet.games.search import Choice
from scoresheet.games.slips import CHESS, WRONG_CASTLING, WRONG_PIECE, coordinate

WRONG_WING = 0.01
WING_BY_START = 0.1
"""The chance that the queen's rook or knight is by now the one nearer to the king's side."""
UNNAMED_RIVAL = 0.03
"""How much rarer a bare letter becomes when two such pieces can reach the square. One in four stays bare."""
RAREST = 0.002
"""Ways to write a move that have a smaller share are left to the allowance for stray writing."""
UNDERRATED = 3.0
"""The reader has seen few descriptive moves, and gives an unclear one too small a chance of being one,
by about this factor. On real algebraic sheets, descriptive notation still trails by 2 nats a cell."""
AS_ALGEBRAIC = 0.045
"""The chance that the reader gives an algebraic letter, which it expects, for any letter of this notation.
It is just too rare to be taught to a reader that adapts."""

_ALGEBRAIC_LETTERS = sorted({*fold("".join(one.files + "".join(one.pieces) for one in LANGUAGES.values()))})
_Names = tuple[str, ...]


@cache
def script(code: str) -> Script:
    """How a dialect is written by hand."""
    layout = _Layout(DIALECTS[code])
    return Script(layout.choices, layout.ways, layout.any_move, UNDERRATED)


def _style(share: float) -> float:
    return float(share**STYLE_POWER)


def _optional(choice: Choice, share: float) -> dict[str, float]:
    """A choice that is written in a share of the cases."""
    most = max(share, 1 - share)
    written = {char: chance * _style(share / most) for char, chance in choice.items()}
    return written | {"": _style((1 - share) / most)}


class _Layout:
    """A dialect's choices by name, and the names that make up each way to write a move."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self.letters = dialect, dict(enumerate(dialect.pieces, PAWN))
        self.choices = self._pieces() | self._squares() | self._signs()
        self._man = cache(self._man_uncached)
        second = ("t?",) * (len(self.letters[KNIGHT]) > 1)
        file = self._ordered(("wing?",), ("any file", *second))
        man = self._ordered(("wing?",), ("file?", *second), ("any man", *second))
        where = ("(?", *self._ordered(("wing?",), ("file?", *second), ("rank?",)), ")?")
        rank = ("any rank" if dialect.spanish else "any rank, or none",)
        self.any_move = [
            [*man, *where, "-?", *self._ordered(file, rank), "man?", "check?", "h?"],
            [*man, *where, "x", *man, *where, "man?", "e?", "p?", "check?", "h?"],
            ["O", "-?", "O", "-?", "O?"],
            [*"Castles", "wing?", "file?"],
        ]

    def _pieces(self) -> dict[str, Choice]:
        initials = [letters[0] for letters in self.dialect.pieces]
        misread = dict.fromkeys(_ALGEBRAIC_LETTERS, AS_ALGEBRAIC)
        choices: dict[str, Choice] = {
            f"piece {piece}": misread | dict.fromkeys(initials, WRONG_PIECE) | {letters[0]: 1.0}
            for piece, letters in self.letters.items()
        }
        queen, king = self.letters[QUEEN], self.letters[KING]
        for wing, own, other in ((QUEEN, queen, king), (KING, king, queen)):
            choices[f"wing {wing}"] = _optional({own: 1.0, other: WRONG_WING}, spelling.WING_NAMED)
            choices[f"plainly {wing}"] = {own: 1.0, other: WRONG_WING}
            choices[f"likely {wing}"] = {own: 1.0, other: WING_BY_START}
        men, files = "".join(initials), "".join(initials[1:])
        return choices | {
            "either wing": any_of(queen + king),
            "any man": misread | any_of(men),
            "any file": misread | any_of(files),
            "man?": _optional(any_of(files), 0.01),
            "file?": _optional(any_of(files), 0.02),
            "wing?": _optional(any_of(queen + king), spelling.WING_NAMED),
        }

    def _squares(self) -> dict[str, Choice]:
        choices: dict[str, Choice] = {f"rank {n}": coordinate("12345678", n, CHESS) for n in range(8)}
        first = {
            text[:1]: _style(share / spelling.FIRST_RANK["1"]) for text, share in spelling.FIRST_RANK.items()
        }
        return choices | {
            "first rank": {**choices["rank 0"], **first},
            "any rank": any_of("12345678"),
            "any rank, or none": any_of("12345678") | {"": first[""] / 4},
            "rank?": _optional(any_of("12345678"), 0.02),
        }

    def _signs(self) -> dict[str, Choice]:
        checks = {"+": 1.0, "#": 1.0, "j" if self.dialect.spanish else "c": 1.0, "x": 0.1, "t": 0.3}
        return {
            **{char: {char: 1.0} for char in "OCastle"},
            **{f"{char}?": any_of(char, optional=True) for char in "-Ohtqp)"},
            "t": dict.fromkeys(["", *"+14"], AS_ALGEBRAIC) | {"t": 1.0},
            "x": {"x": 1.0, ":": 0.3, "+": 0.1},
            "(": any_of("(/") | {"": 0.1},
            "(?": _optional(any_of("(/"), 0.02),
            "e?": _optional({self.dialect.en_passant[0]: 1.0}, 1 - EN_PASSANT[""]),
            "check": _optional(checks, 1 - CHECKS[""]),
            "check?": {**checks, "": 1.0},
        }

    def _ordered(self, *parts: _Names) -> _Names:
        return tuple(name for part in parts[:: -1 if self.dialect.spanish else 1] for name in part)

    def _letter(self, piece: int) -> _Names:
        return (f"piece {piece}", *self.letters[piece][1:])

    def _places(self, shape: str, piece: int, square: int, wing: str = "") -> _Names:
        file = chess.square_file(square)
        side = () if FILES[file] in (QUEEN, KING) else (f"wing {wing_of(file)}",)
        fields = {
            "P": self._letter(piece) if piece else (),
            "w": (wing,),
            "f": self._ordered(side, self._letter(FILES[file])),
            "r": (f"rank {chess.square_rank(square)}",),
            "(": ("(",),
            ")": (")?",),
        }
        return tuple(name for field in self.dialect.ordered(shape) for name in fields[field])

    def _man_uncached(
        self, piece: int, square: int, wing: str, rivalled: bool = False
    ) -> list[tuple[_Names, float]]:
        shares = {**MEN[piece], **({"P": MEN[piece]["P"] * UNNAMED_RIVAL} if rivalled else {})}
        most = max(shares.values())
        return [(self._places(shape, piece, square, wing), share / most) for shape, share in shares.items()]

    def ways(self, form: int) -> list[Way]:
        move = facts_of(form)
        end: _Names = ("check", "h?") if move.check else ()
        if move.castles:
            return [((*names, *end), chance) for names, chance in self._castling(move.target > move.origin)]
        if move.promotion:
            end = (*self._letter(move.promotion), *end)
        if move.en_passant:
            end = ("e?", "p?", *end)
        movers = self._man(move.piece, move.origin, _wing_of_mover(move), bool(move.disambiguation))
        square = self._places(SQUARE, 0, move.target)
        if move.captured:
            wing = f"likely {wing_of(chess.square_file(move.target))}"
            joint, targets = (
                "x",
                [*self._man(move.captured, move.target, wing), (square, spelling.TAKEN_BY_SQUARE)],
            )
        else:
            first = move.target < 8 and not self.dialect.spanish
            joint, targets = "-?", [((*square[:-1], "first rank", "q?") if first else square, 1.0)]
        return [
            ((*mover, joint, *target, *end), _style(one * other))
            for (mover, one), (target, other) in product(movers, targets)
            if one * other >= RAREST
        ]

    def _castling(self, short: bool) -> Iterator[Way]:
        yield ("O", "-?", "O"), 1.0 if short else WRONG_CASTLING
        yield ("O", "-?", "O", "-?", "O"), WRONG_CASTLING if short else 1.0
        yield tuple("Castles"), 1.0
        yield (*"Castles", f"plainly {KING if short else QUEEN}", *self._letter(ROOK)), 1.0


def _wing_of_mover(move: MoveFacts) -> str:
    """Of two pieces that can reach a square, the queen's nearly always comes from her side of it."""
    origin, target = chess.square_file(move.origin), chess.square_file(move.target)
    if not move.disambiguation or origin == target:
        return "either wing"
    return f"{'plainly' if move.origin < 8 else 'likely'} {QUEEN if origin < target else KING}"
