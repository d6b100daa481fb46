"""The table of spellings laid out place by place for the corrector, with the slips that players make."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from scoresheet.evidence import fold
from scoresheet.games.chess import spelling
from scoresheet.games.chess.descriptive.spelling import DIALECTS, FILES, STRAY_CAPTURES, wing_of
from scoresheet.games.chess.forms import EN_PASSANT, FORM_SHAPE, LONG_CASTLING, SHORT_CASTLING
from scoresheet.games.chess.languages import LANGUAGES
from scoresheet.games.chess.spelling import STYLE_POWER
from scoresheet.games.search import Choice, Ints, Spellings
from scoresheet.games.slips import CHESS, STRAY_MARK, WRONG_CASTLING, WRONG_PIECE, coordinate

MARKS = {"x": 0.03, "+": 0.03, "#": 0.01, ":": 0.3} | dict.fromkeys("-=/().,!?", STRAY_MARK)
"""What it costs to find these where the move has no use for them."""

STRAY_CAPTURE = 0.002**STYLE_POWER
"""The weight of a descriptive capture among algebraic moves."""
OLD_KNIGHT = 0.05
"""The weight of the K of Kt in one."""

_PLACES = 10


class _Place(NamedTuple):
    """A choice before a language gives it letters: what it names, and the weights of writing it or not."""

    role: str
    value: int = 0
    written: float = 1.0
    omitted: float = 0.0


_NUMBERS: dict[_Place, int] = {_Place("", 0, 0.0, 1.0): 0}


def _number(role: str, value: int = 0, written: float = 1.0, omitted: float = 0.0) -> int:
    if not written:
        return 0
    most = max(written, omitted)
    weights = (round((share / most) ** STYLE_POWER, 2) for share in (written, omitted))
    return _NUMBERS.setdefault(_Place(role, value, *weights), len(_NUMBERS))


def _style(
    shapes: Mapping[str, float], need: int, whole_origin: bool, has_target: bool
) -> tuple[float, Ints]:
    """Merge like shapes into one row of optional places: its weight, and each place's choice by its value."""
    kind = (whole_origin, has_target)
    alike = {shape: share for shape, share in shapes.items() if ("{f}{r}" in shape, "{F}" in shape) == kind}
    places, total = np.zeros((_PLACES, 8), np.int64), sum(alike.values())
    if not alike:
        return 0.0, places
    written = {
        field: sum(share for shape, share in alike.items() if f"{{{field}}}" in shape) / total
        for field in "PqfrxVFR"
    }
    kinds = dict(spelling.NEEDED_DISAMBIGUATION if need else spelling.SPARE_DISAMBIGUATION)
    kinds["rank" if need == 3 else "file"] += kinds.pop("needed", 0.0)
    written["f"] += written["q"] * (kinds["file"] + kinds["square"])
    written["r"] += written["q"] * (kinds["rank"] + kinds["square"])
    if has_target:
        written["x"] *= 1 - spelling.CAPTURE_SIGNS[""]
    roles = ("piece", "piece's second letter", "file", "rank", "capture", "piece", "file", "rank")
    for place, (role, field) in enumerate(zip(roles, "PPfrxVFR", strict=True)):
        for value in range(6 if role.startswith("piece") else 1 if role == "capture" else 8):
            if place != 1 or value == 5:
                places[place, value] = _number(role, value, written[field], max(0.0, 1 - written[field]))
    return total**STYLE_POWER, places


_STYLES = [
    _style(shapes, need, *kind)
    for shapes in spelling.SHAPES
    for need in range(4)
    for kind in ((False, True), (True, True), (False, False))
]
_STYLE_WEIGHTS = np.array([weight for weight, _ in _STYLES], np.float32).reshape(-1, 3)
_STYLE_PLACES = np.stack([places for _, places in _STYLES]).reshape(-1, 3, _PLACES, 8)
_ZERO, _HYPHEN = _number("zero"), _number("hyphen", 0, 1.0, spelling.KINGSIDE["00"] + spelling.KINGSIDE["OO"])
_MISCOUNTED = WRONG_CASTLING ** (1 / STYLE_POWER)
_CASTLING = np.zeros((2, _PLACES - 1), np.int64)
_CASTLING[:, [0, 2, 4]] = _ZERO, _HYPHEN, _ZERO
_CASTLING[:, 6:8] = (
    (_number("hyphen", 0, 1.0, 1.0), _number("zero", 0, _MISCOUNTED, 1.0)),
    (_HYPHEN, _number("zero", 0, 1.0, _MISCOUNTED)),
)
_PROMOTED = np.array(
    [0] * 6 + [_number("piece", piece, 1.0, 0.02 * (piece == 4)) for piece in range(1, 5)] + [0] * 3
)
_PROMOTED[EN_PASSANT] = _number("e", 0, 1 - spelling.EN_PASSANT[""], spelling.EN_PASSANT[""])
_AFTER_E = _number("p", 0, 1 - spelling.EN_PASSANT[""], spelling.EN_PASSANT[""])
_CHECK = _number("check", 0, 1 - spelling.CHECKS[""], spelling.CHECKS[""])


def _by_file(role: str) -> Ints:
    return np.array([_number(role, file, 1.0, 1.0) for file in range(8)])


_FILE_NAME, _WING = _by_file("file's name"), _by_file("wing")
_MAN = np.array([_number("described piece", piece) for piece in range(6)])
_TAKES, _T, _EITHER_WING = _number("capture"), _number("t", 0, 1.0, 1.0), _number("either wing", 0, 1.0, 1.0)


def _stray_captures(piece: Ints, origin: Ints, victim: Ints, target: Ints, language: str) -> Ints:
    """Descriptive captures up to the check sign. Pieces count from 0, and squares are given by file."""
    mover = np.where(piece, _EITHER_WING, _FILE_NAME[origin])
    wing, file, takes = _WING[target], _FILE_NAME[target] * (victim == 0), np.full_like(piece, _TAKES)
    if DIALECTS[STRAY_CAPTURES[language]].spanish:
        return np.column_stack([_MAN[piece], mover, takes, _MAN[victim], file, wing, *[0 * piece] * 3])
    t = [_T * knight for knight in (piece == 1, np.isin(target, (1, 6)), victim == 1)]
    return np.column_stack([mover, _MAN[piece], t[0], takes, wing, file, t[1], _MAN[victim], t[2]])


def _any_move() -> Spellings:
    piece, file, rank, capture = (_number(role) for role in ("any piece", "any file", "any rank", "capture"))
    some = {
        role: _number(role, 0, 1.0, 1.0)
        for role in ("any piece", "any second letter", "any file", "any rank", "capture", "check", "hyphen")
    }
    origin = [some[role] for role in ("any piece", "any second letter", "any file", "any rank")]
    man, name = _number("any man"), _number("any man", 0, 1.0, 1.0)
    rows = [
        [*origin, some["capture"], file, rank, some["any piece"]],
        [*origin, capture, piece, file, rank],
        [some["any piece"], some["any file"], capture, piece],
        [file, some["capture"], file],
        [name, man, _T, capture, name, name, man, _T],
        [_ZERO, some["hyphen"], _ZERO, some["hyphen"], _number("zero", 0, 1.0, 1.0)],
    ]
    places = np.array([row + [0] * (8 - len(row)) + [some["check"]] for row in rows])
    return Spellings(np.zeros(len(rows), np.int64), places, np.ones(len(rows), np.float32))


ANY_MOVE = _any_move()


def spell(forms: Ints, language: str) -> Spellings:
    """The ways to write each form. But for stray captures, languages differ only in their letters."""
    _, kind, origin, target, victim, need, check = np.unravel_index(forms, FORM_SHAPE)
    piece = np.where(kind < 6, kind, 0)
    table = ((piece > 0) * 2 + (victim > 0)) * 4 + need
    castles = (kind == SHORT_CASTLING) | (kind == LONG_CASTLING)
    weights = np.where(castles[:, None], np.array([1, 0, 0], np.float32), _STYLE_WEIGHTS[table])
    owner, style = np.nonzero(weights)
    zero = np.zeros_like(kind)
    middle = [origin & 7, origin >> 3, zero, np.maximum(victim - 1, 0), target & 7, target >> 3]
    values = np.column_stack([piece, piece, *middle, zero, zero])
    places = _STYLE_PLACES.take(
        ((table[owner] * 3 + style)[:, None] * _PLACES + np.arange(_PLACES)) * 8 + values[owner]
    )
    places[:, -2] = _PROMOTED[kind][owner]
    places[:, -1] = np.where(check, _CHECK, _AFTER_E * (kind == EN_PASSANT))[owner]
    rows = np.flatnonzero(castles[owner])
    places[rows, :-1] = _CASTLING[kind[owner[rows]] - SHORT_CASTLING]
    some = np.flatnonzero(victim * (language in STRAY_CAPTURES))
    if not len(some):
        return Spellings(owner, places, weights[owner, style])
    strays = _stray_captures(piece[some], origin[some] & 7, victim[some] - 1, target[some] & 7, language)
    return Spellings(
        np.append(owner, some),
        np.vstack([places, np.column_stack([strays, check[some] * _CHECK])]),
        np.append(weights[owner, style], np.full(len(some), STRAY_CAPTURE, np.float32)),
    )


@cache
def choices(language: str) -> list[Choice]:
    """The letters of every place that `spell` and ANY_MOVE use."""
    return [_choice(place, _letters(place.role, place.value, language)) for place in _NUMBERS]


def _choice(place: _Place, letters: Choice) -> Choice:
    return {"": place.omitted} | {char: place.written * chance for char, chance in letters.items()}


@cache
def _letters(role: str, value: int, language: str) -> Choice:
    pieces = [fold(letters) for letters in LANGUAGES[language].pieces]
    alphabets = {"abcdefgh", fold(LANGUAGES[language].files)}
    match role:
        case "piece":
            return {letters[0]: WRONG_PIECE for letters in pieces[1:]} | {pieces[value][0]: 1.0}
        case "described piece":
            return {pieces[value][0]: 1.0} | ({"K": OLD_KNIGHT} if pieces[value] == "N" else {})
        case "file's name":
            return _letters("described piece", FILES[value] - 1, language)
        case "wing":
            return {pieces[wing_of(value) - 1][0]: 1.0}
        case "either wing":
            return {letters[0]: 1.0 for letters in pieces[-2:]}
        case "any man":
            return {letters[0]: 1.0 for letters in pieces}
        case "piece's second letter":
            return {pieces[value][1:]: 1.0}
        case "any second letter":
            return dict.fromkeys(pieces[5][1:], 1.0)
        case "any piece":
            return {letters[0]: 1.0 for letters in pieces[1:]} | {pieces[0][0]: 0.1}
        case "file":
            letters: defaultdict[str, float] = defaultdict(float)
            for alphabet in alphabets:
                for char, chance in coordinate(alphabet, value, CHESS).items():
                    letters[char] = max(letters[char], chance)
            return letters
        case "rank":
            return coordinate("12345678", value, CHESS)
        case "any file":
            return dict.fromkeys("".join(alphabets), 1.0)
        case "any rank":
            return dict.fromkeys("12345678", 1.0)
        case "capture":
            return {fold(sign): 1.0 for sign in spelling.CAPTURE_SIGNS if sign} | {"+": 0.1}
        case "check":
            return {"+": 1.0, "#": 1.0, "x": 0.1, "t": 0.3}
        case "zero":
            return {"O": 1.0}
        case "hyphen":
            return {"-": 1.0}
    return dict.fromkeys(role, 1.0)
