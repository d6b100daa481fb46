"""How players write xiangqi moves by hand in each notation, with the chances of variants and slips.

A matter of style weighs near 1 and a slip far less. The weights are guesses: there are no real xiangqi
sheets to count them on.
"""

from functools import partial

from scoresheet.games.script import Script, Way, any_of, either_case, mixed
from scoresheet.games.search import Choice
from scoresheet.games.slips import SLIP, coordinate
from scoresheet.games.xiangqi.batch import MoveFacts, facts_of
from scoresheet.games.xiangqi.rules import BLACK, RED
from scoresheet.games.xiangqi.spelling import (
    CHARACTERS,
    DIRECTION_CHARACTERS,
    NUMERALS,
    PLACE_CHARACTERS,
    WXF_LETTERS,
)

_DIGITS, _FILES = "123456789", "abcdefghi"
_OTHER_SIDE = 0.2
"""The weight of Chinese pieces and numbers written as the other side's are."""
_OPPOSITE = {"+": "-", "-": "+"}


def _origins(move: MoveFacts) -> list[tuple[tuple[str, str], float]]:
    """The first two places of a WXF or Chinese move. A name ends in 1 for Red and 0 for Black."""
    wording, side = move.wording, int(move.piece in RED)
    piece, file, place = move.piece, f"number {wording.file} {side}", f"place {wording.place}"
    if not wording.nth_on_file:
        return [((piece, file), 1.0)]
    # Writers often give the file alone, above all where only one of the pieces could make the move.
    origins = [((piece, file), 1.0 if wording.kind in "AB" else 0.5)]
    if wording.place:
        origins += [((place, piece), 1.0), ((piece, place), 0.7)]
    if move.crowded:
        origins += [((f"nth {wording.nth_on_file}", file), 0.7), ((f"nth {wording.nth_doubled}", piece), 0.7)]
        origins += [((place, file), 0.7)] if wording.place else []
    return origins


def _relative(number: int) -> list[Way]:
    move = facts_of(number)
    travel = (f"direction {move.wording.direction}", f"number {move.wording.amount} {int(move.piece in RED)}")
    return [((*origin, *travel), chance) for origin, chance in _origins(move)]


def _signs(name: str, signs: dict[str, Choice]) -> dict[str, Choice]:
    """Forward and back, and front and rear, are each sometimes written for the other."""
    return {
        f"{name} {sign}": mixed((choice, 1.0), (signs[_OPPOSITE[sign]], SLIP))
        if sign in _OPPOSITE
        else choice
        for sign, choice in signs.items()
    }


def _wxf() -> Script:
    signs: dict[str, Choice] = {
        "+": {"+": 1.0},
        "-": {"-": 1.0},
        "=": {"=": 1.0, ".": 1.0, ",": 0.3, "": 0.03},
    }
    choices = _signs("direction", signs) | _signs("place", signs)
    for piece in RED + BLACK:
        letters = sorted({piece.lower(), WXF_LETTERS[piece.upper()].lower()})
        choices[piece] = either_case(dict.fromkeys(letters, 1.0))
    for index, digit in enumerate(_DIGITS):
        choices |= {f"number {digit} {side}": coordinate(_DIGITS, index) for side in (0, 1)}
        choices[f"nth {digit}"] = {digit: 1.0}
    pieces = "".join(sorted({*RED, *WXF_LETTERS.values()}))
    choices |= {"piece": any_of(pieces + pieces.lower()), "place": any_of("+-")}
    choices |= {"number": any_of(_DIGITS), "direction": any_of("+-=.")}
    origins = [("piece", "number"), ("place", "piece"), ("piece", "place")]
    return Script(choices, _relative, [(*origin, "direction", "number") for origin in origins])


def _chinese() -> Script:
    """The reader has one class for all the variants of a character: the simplified one."""
    choices: dict[str, Choice] = {}
    for name, characters in (("direction", DIRECTION_CHARACTERS), ("place", PLACE_CHARACTERS)):
        choices |= _signs(name, {sign: {char: 1.0} for sign, char in characters.items()})
        choices[name] = any_of("".join(characters.values()))
    for piece, char in CHARACTERS.items():
        choices[piece] = {CHARACTERS[piece.swapcase()]: _OTHER_SIDE, char: 1.0}
    for index, digit in enumerate(_DIGITS):
        for side, (own, other) in enumerate([(_DIGITS, NUMERALS), (NUMERALS, _DIGITS)]):
            usual, unusual = coordinate(own, index), coordinate(other, index)
            choices[f"number {digit} {side}"] = mixed((usual, 1.0), (unusual, _OTHER_SIDE))
        choices[f"nth {digit}"] = {NUMERALS[index]: 1.0, digit: _OTHER_SIDE}
    choices |= {"piece": any_of("".join(CHARACTERS.values())), "number": any_of(NUMERALS + _DIGITS)}
    origins = [("piece", "number"), ("place", "piece")]
    return Script(choices, _relative, [(*origin, "direction", "number") for origin in origins])


def _coordinates(first_rank: int, number: int) -> list[Way]:
    origin, target = ([_FILES[point % 9], *str(point // 9 + first_rank)] for point in facts_of(number).step)
    return [((*origin, "hyphen", *target), 1.0)]


def _iccs(first_rank: int) -> Script:
    ranks = "0" + _DIGITS
    choices: dict[str, Choice] = {file: either_case(coordinate(_FILES, i)) for i, file in enumerate(_FILES)}
    choices |= {rank: coordinate(ranks, index) for index, rank in enumerate(ranks)}
    choices["0"] = mixed((choices["0"], 1.0), (any_of("Oo"), 1.0))
    choices |= {"hyphen": {"": 1.0, "-": 1.0, "x": 0.2}, "any hyphen": any_of("-x", optional=True)}
    choices |= {
        "file": any_of(_FILES + _FILES.upper()),
        "rank": any_of(_DIGITS if first_rank else ranks + "Oo"),
    }
    choices["tens"] = any_of("0Oo", optional=True)
    point = ("file", "rank", "tens") if first_rank else ("file", "rank")
    return Script(choices, partial(_coordinates, first_rank), [(*point, "any hyphen", *point)])


SCRIPTS = {"wxf": _wxf(), "iccs": _iccs(0), "iccs10": _iccs(1), "chinese": _chinese()}
SCRIPTS["zh"] = SCRIPTS["traditional"] = SCRIPTS["chinese"]
