"""GGF, the Generic Game Format of the Othello servers and programs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from scoresheet.errors import InputError
from scoresheet.games.movetext.tree import TypedGame, TypedMove, Variation
from scoresheet.games.othello.rules import START, parse_score, turns
from scoresheet.tags.dates import UNKNOWN_DATE

_TAGS = {"PC": "Site", "DT": "Date", "PB": "Black", "PW": "White", "RB": "BlackElo", "RW": "WhiteElo"}
_ENDINGS = {"r": "resignation", "t": "time forfeit", "s": "agreed score"}
_SQUARES = "".join("*" if START.black >> i & 1 else "O" if START.white >> i & 1 else "-" for i in range(64))
_BOARD = " ".join(["8", *re.findall(".{8}", _SQUARES), "*"])
_START = re.compile(r"\(;\s*GM\[")
_PROPERTY = re.compile(r"(?<![A-Z])([A-Z]{1,2})\[([^\][]*)\]")


def is_ggf(text: str) -> bool:
    return bool(_START.search(text))


def _date(text: str) -> str:
    """Servers write a date and time, or the seconds since 1970."""
    if re.fullmatch("[0-9]{9,10}", text):
        return f"{datetime.fromtimestamp(int(text), UTC):%Y.%m.%d}"
    return text.partition("_")[0]


def _result(text: str) -> dict[str, str]:
    """From Black's margin. One with a suffix was awarded, and the suffix says why."""
    margin = re.fullmatch(r"([-+]?\d\d?(?:\.\d*)?)(?::(\w))?", text)
    if not margin:
        return {}
    discs = float(margin[1])
    half, odd = divmod(discs, 2)
    tags = {"Termination": _ENDINGS[margin[2]]} if margin[2] in _ENDINGS else {}
    if odd or abs(half) > 32:  # as with a komi: it is no count, but it names the winner
        return tags | {"Result": "1-0" if discs > 0 else "0-1"}
    return tags | {"Result": f"{32 + half:.0f}-{32 - half:.0f}"}


def read_ggf(text: str) -> Iterator[TypedGame]:
    """Each game's tags and moves, without its passes."""
    for game in _START.split(text)[1:]:
        properties = _PROPERTY.findall(game)
        values = dict(properties)
        if "".join(values.get("BO", _BOARD).upper().split()) != _BOARD.replace(" ", ""):
            raise InputError(
                "a GGF game starts from another board than the usual one", remedy="leave that game out"
            )
        tags = {tag: values[key] for key, tag in _TAGS.items() if values.get(key)}
        if "Date" in tags:
            tags["Date"] = _date(tags["Date"])
        tags |= {tag: tags[tag].partition(".")[0] for tag in ("BlackElo", "WhiteElo") if tag in tags}
        tags |= _result(values.get("RE", ""))
        moves = (value.partition("/")[0].strip() for key, value in properties if key in ("B", "W"))
        yield TypedGame(
            Variation([TypedMove(move) for move in moves if move.lower() not in ("pa", "pass")]), tags
        )


def write_ggf(tags: Mapping[str, str], moves: Sequence[str]) -> str:
    """One line. The result is Black's margin, and a pass is written out."""
    known = {key: tags[tag] for key, tag in _TAGS.items() if tags.get(tag, "?") not in ("?", UNKNOWN_DATE)}
    margin = "?"
    if score := parse_score(tags["Result"]):
        black, white = map(int, score.split("-"))
        margin = f"{black - white:+.3f}"
    properties = [("GM", "Othello"), *known.items(), ("TY", "8"), ("RE", margin), ("BO", _BOARD)]
    previous = False
    for move, black_moves in zip(moves, turns(moves), strict=True):
        if black_moves == previous:
            properties.append(("W" if black_moves else "B", "PA"))
        properties.append(("B" if black_moves else "W", move.upper()))
        previous = black_moves
    # GGF has no escape for a bracket.
    text = "".join(f"{key}[{value.replace('[', '(').replace(']', ')')}]" for key, value in properties)
    return f"(;{text};)\n"
