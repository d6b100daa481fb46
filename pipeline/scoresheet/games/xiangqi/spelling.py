"""One move in WXF, ICCS and Chinese notation: how it is written, and what written text can mean."""

import re
import unicodedata
from functools import lru_cache

from scoresheet.games.xiangqi.rules import NAMES, POINTS, Position, Step, iccs
from scoresheet.games.xiangqi.wording import Wording, doubled_files, full_wording, moves_worded

NUMERALS = "一二三四五六七八九"
WIDE_DIGITS = "１２３４５６７８９"
WXF_LETTERS = dict(zip("KABNRCP", "GAEHRCS", strict=True))
CHARACTERS = dict(zip("KABNRCPkabnrcp", "帅仕相马车炮兵将士象马车炮卒", strict=True))
DIRECTION_CHARACTERS = {"+": "进", "-": "退", "=": "平"}
PLACE_CHARACTERS = {"+": "前", "=": "中", "-": "后"}
TO_TRADITIONAL = str.maketrans("帅将马车进后", "帥將馬車進後")
VARIANTS = {
    "帅": "帥",
    "将": "將",
    "马": "馬傌㐷碼码",
    "车": "車俥伡硨砗",
    "炮": "砲包礮",
    "进": "進上",
    "退": "下",
    "平": "横橫",
    "后": "後",
}
"""The other characters that mean the same as each simplified one."""

_CACHED_TEXTS = 8192
"""More than the different moves that any one notation can write."""
_TO_SIMPLIFIED = str.maketrans({variant: char for char, variants in VARIANTS.items() for variant in variants})
_TO_LATIN = str.maketrans(
    {char: piece.upper() for piece, char in CHARACTERS.items()}
    | {char: sign for signs in (DIRECTION_CHARACTERS, PLACE_CHARACTERS) for sign, char in signs.items()}
    | {char: str(number) for number, char in enumerate(NUMERALS, 1)}
    | dict.fromkeys("–—−‐‑", "-")
    | {".": "=", ",": "="}
)
_KINDS = {letter: kind for kind, wxf in WXF_LETTERS.items() for letter in (kind, wxf)}

_PIECE, _PLACE = f"(?P<kind>[{''.join(_KINDS)}])", "(?P<place>[-+=])"
_TRAVEL = "(?P<direction>[-+=])(?P<amount>[1-9])"
_WORDINGS = tuple(
    re.compile(origin + _TRAVEL)
    for origin in (
        _PIECE + "(?P<file>[1-9])?",  # C2=5, and 帅进一 where one piece alone can be meant
        _PLACE + _PIECE + "(?P<file>[1-9])?",  # +R+3, 前车进三, 前兵七平八
        _PIECE + _PLACE,  # R++3
        _PLACE + "(?P<file>[1-9])",  # +7=8, 前七平八
        "(?P<nth_on_file>[1-5])(?P<file>[1-9])",  # 27=8
        "(?P<nth_doubled>[1-5])[PS]",  # 二兵平八
        "[PS](?P<letter>[A-E])",  # Pb=8
    )
)
_COORDINATES = re.compile(f"[{''.join(_KINDS)}]??([A-I])(10|[0-9])[-X:×]?([A-I])(10|[0-9])")


def simplified(text: str) -> str:
    """Text with one character for each meaning, and digits, letters and signs of ordinary width."""
    return unicodedata.normalize("NFKC", text).translate(_TO_SIMPLIFIED)


def plain_form(text: str) -> str:
    """A move in the characters that the recognisers would read it in."""
    return "".join(simplified(text).split())


@lru_cache(_CACHED_TEXTS)
def _latin(text: str) -> str:
    return re.sub("(?<=[0-9])[+#]$", "", plain_form(text).translate(_TO_LATIN).upper())


def notation_of(text: str) -> str | None:
    """`iccs`, `wxf` or `chinese`; None for text that is not a move in any position."""
    latin = _latin(text)
    if _COORDINATES.fullmatch(latin):
        return "iccs"
    if _wording(latin) is None:
        return None
    return "chinese" if any("一" <= char <= "鿿" for char in text) else "wxf"


@lru_cache(_CACHED_TEXTS)
def _wording(latin: str) -> Wording | None:
    match = next(filter(None, (pattern.fullmatch(latin) for pattern in _WORDINGS)), None)
    if match is None:
        return None
    said = {field: value for field, value in match.groupdict().items() if value}
    return Wording(
        kind=_KINDS[said.get("kind", "P")],
        direction=said["direction"],
        amount=int(said["amount"]),
        file=int(said.get("file", 0)),
        place=said.get("place", ""),
        nth_on_file=int(said.get("nth_on_file", 0)),
        nth_doubled=int(said.get("nth_doubled", 0)) or " ABCDE".index(said.get("letter", " ")),
    )


def meanings(position: Position, text: str, first_rank: int = 0) -> list[Step]:
    """The legal moves that text could mean, with coordinates whose ranks count from `first_rank`."""
    latin = _latin(text)
    if match := _COORDINATES.fullmatch(latin):
        origin, target = (POINTS.get(f"{match[i].lower()}{int(match[i + 1]) - first_rank}") for i in (1, 3))
        if origin is None or target is None:
            return []
        return [(origin, target)] if position.is_legal((origin, target)) else []
    wording = _wording(latin)
    return moves_worded(position, wording) if wording else []


def _doubling(board: str, step: Step, wording: Wording) -> list[int]:
    """`doubled_files`, where the file alone does not name the piece.

    Two advisors or elephants on a file need no more words: only one can advance and only one retreat.
    """
    return doubled_files(board, board[step[0]]) if wording.nth_on_file and wording.kind not in "AB" else []


def wxf(board: str, step: Step) -> str:
    """C2=5; +R+3 for the front one of two; 27=8 for the second soldier on file 7 where that is not enough."""
    wording = full_wording(board, step)
    letter, doubling = WXF_LETTERS[wording.kind], _doubling(board, step, wording)
    if not doubling:
        origin = f"{letter}{wording.file}"
    elif doubling == [2]:
        origin = f"{wording.place}{letter}"
    else:
        origin = f"{wording.nth_on_file}{wording.file}"
    return f"{origin}{wording.direction}{wording.amount}"


def chinese(board: str, step: Step) -> str:
    """炮二平五 for Red and 马８进７ for Black; on a shared file 前, 中 and 后, or 一兵 to 五兵."""
    wording, piece = full_wording(board, step), board[step[0]]
    numbers = NUMERALS if piece.isupper() else WIDE_DIGITS
    doubling = _doubling(board, step, wording)
    if not doubling:
        origin = CHARACTERS[piece] + numbers[wording.file - 1]
    elif doubling in ([2], [3]):
        origin = PLACE_CHARACTERS[wording.place] + CHARACTERS[piece]
    else:
        origin = NUMERALS[wording.nth_doubled - 1] + CHARACTERS[piece]
    return origin + DIRECTION_CHARACTERS[wording.direction] + numbers[wording.amount - 1]


def spell(board: str, step: Step, notation: str) -> str:
    """A move in `wxf`, `iccs` (H2-E2), `iccs10` (h3e3), `traditional`, or else simplified Chinese."""
    if notation == "iccs10":
        return "".join(f"{NAMES[point][0]}{point // 9 + 1}" for point in step)
    if notation == "iccs":
        name = iccs(step).upper()
        return f"{name[:2]}-{name[2:]}"
    if notation == "wxf":
        return wxf(board, step)
    text = chinese(board, step)
    return text.translate(TO_TRADITIONAL) if notation == "traditional" else text
