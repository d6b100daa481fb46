"""A xiangqi result, in figures or in words."""

from __future__ import annotations

import re

from scoresheet.tags import DRAW, RESULT_PATTERN, parse_result

_RED, _BLACK = "(?:[红紅]方?先?|先|red )", "(?:黑方?|black )"
_WINS, _LOSES = "(?:[胜勝]|wins)", "(?:[负負]|[认認][输輸]|resigns)"
_WORDS = {
    "1-0": rf"(?:{_RED}{_WINS}|{_BLACK}{_LOSES})|2\s*[-:：]\s*0",
    "0-1": rf"(?:{_RED}{_LOSES}|{_BLACK}{_WINS})|0\s*[-:：]\s*2",
    DRAW: r"(?:[红紅]?先)?和[棋局]?|1\s*[-:：]\s*1",
}
"""Many events give two points for a win and one for a draw."""
PATTERN = "|".join([RESULT_PATTERN, *_WORDS.values()])


def written_result(text: str) -> str | None:
    """`1-0`, `0-1`, `1/2-1/2` or `*`; None if the text is no result."""
    worded = (result for result, words in _WORDS.items() if re.fullmatch(words, text.strip().lower()))
    return next(worded, None) or parse_result(text)
