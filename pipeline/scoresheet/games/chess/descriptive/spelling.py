"""The one table of descriptive spellings: typed moves, handwriting and `--to descriptive` all go by it.

A move is a man, a hyphen and a square (N-KB3), or a man, a capture sign and a man (QRxBP). A file is named
after the piece that starts on it, and ranks count from the mover's side. Shares are estimates.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

DESCRIPTIVE = "descriptive"

# In these shapes P is the man's letter, w the wing that it started on, and f and r its file and rank.
_WHERE = {"P(fr)": 0.016, "P(r)": 0.008, "P(f)": 0.001}
_PAIRED = {"P": 0.9, "wP": 0.08, **_WHERE}
MEN: Mapping[int, Mapping[str, float]] = {
    PAWN: {"P": 0.88, "fP": 0.1, **_WHERE},
    KNIGHT: _PAIRED,
    BISHOP: _PAIRED,
    ROOK: _PAIRED,
    QUEEN: {"P": 0.999, "P(r)": 0.0004, "P(fr)": 0.0003, "P(f)": 0.0001},
    KING: {"P": 1.0},
}
SQUARE = "fr"
TAKEN_BY_SQUARE = 0.005
"""The share of captures that name the square and not the man: QxB7."""

FILES = (ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK)
WING_NAMED = 0.2
"""The share of rook, knight and bishop files that are given with their wing: KB3."""
FIRST_RANK = {"1": 0.8, "": 0.15, "sq": 0.05}
"""In English, as the square moved to."""
PROMOTIONS = ("({})", "={}", "/{}", "{}", "(={})")


@dataclass(frozen=True)
class Dialect:
    """`pieces` holds the letters of the pawn, knight, bishop, rook, queen and king."""

    pieces: tuple[str, ...]
    en_passant: str
    check: str
    mate: str
    spanish: bool = False
    """Spanish puts the parts of each name the other way round, and needs no hyphen: C3AR for N-KB3."""

    def ordered(self, shape: str) -> str:
        return re.sub(r"\w+", lambda name: name[0][::-1], shape) if self.spanish else shape

    def spelled(self, shape: str, **fields: str) -> str:
        return "".join(fields.get(field, field) for field in self.ordered(shape))


ENGLISH, OLD_ENGLISH, SPANISH = DESCRIPTIVE, f"{DESCRIPTIVE}:kt", f"{DESCRIPTIVE}:es"
DIALECTS = {
    ENGLISH: Dialect(("P", "N", "B", "R", "Q", "K"), "e.p.", "ch", " mate"),
    OLD_ENGLISH: Dialect(("P", "Kt", "B", "R", "Q", "K"), "e.p.", "ch", " mate"),
    SPANISH: Dialect(("P", "C", "A", "T", "D", "R"), "a.p.", "+", " mate", spanish=True),
}
STRAY_CAPTURES = {"en": ENGLISH, "es": SPANISH}
"""The languages whose algebraic games may have a descriptive capture, such as QxKP, and its dialect."""


class Name(NamedTuple):
    """A man or, with no piece, a square. `squares` are those that it may stand on, as White sees them."""

    text: str
    share: float
    piece: int
    squares: int
    wing: int = 0
    """QUEEN or KING, for a piece that is named by where it started."""


def wing_of(file: int) -> int:
    return QUEEN if file < 4 else KING


@cache
def names(code: str) -> list[Name]:
    """Every name of a man or a square in a dialect."""
    dialect = DIALECTS[code]
    letters = dict(enumerate(dialect.pieces, PAWN))
    values = {
        "w": [Name(letters[wing], 1.0, 0, chess.BB_ALL, wing) for wing in (QUEEN, KING)],
        "f": list(_files(dialect)),
        "r": [Name(str(rank + 1), 1.0, 0, squares) for rank, squares in enumerate(chess.BB_RANKS)],
    }
    found = []
    for piece, shapes in {0: {SQUARE: 1.0}, **MEN}.items():
        for shape, share in shapes.items():
            fields = [field for field in values if field in shape]
            for parts in product(*(values[field] for field in fields)):
                texts = {field: part.text for field, part in zip(fields, parts, strict=True)}
                text = dialect.spelled(shape, P=letters.get(piece, ""), **texts)
                name = Name(text, share, piece, chess.BB_ALL)
                for part in parts:
                    name = Name(text, name.share * part.share, piece, name.squares & part.squares, part.wing)
                found.append(name)
    return found


def _files(dialect: Dialect) -> Iterator[Name]:
    for file, piece in enumerate(FILES):
        letter, squares = dialect.pieces[piece - 1], chess.BB_FILES[file]
        if piece in (QUEEN, KING):
            yield Name(letter, 1.0, 0, squares)
            continue
        yield Name(
            dialect.spelled("wP", w=dialect.pieces[wing_of(file) - 1], P=letter), WING_NAMED, 0, squares
        )
        if wing_of(file) == QUEEN:
            yield Name(letter, 1 - WING_NAMED, 0, squares | chess.BB_FILES[7 - file])
