"""A xiangqi result, in figures or in words."""

from __future__ import annotations

import re

from scoresheet.games.tags import DRAW, RESULT_PATTERN, parse_result

_WORDS = {
    "1-0": r"[红紅]方?先?[胜勝]|黑方?[负負]|先[胜勝]|2\s*[-:：]\s*0",
    "0-1": r"[红紅]方?先?[负負]|黑方?[胜勝]|先[负負]|0\s*[-:：]\s*2",
    DRAW: r"(?:[红紅]?先)?和[棋局]?|1\s*[-:：]\s*1",
}
"""Many events give two points for a win and one for a draw."""
PATTERN = "|".join([RESULT_PATTERN, *_WORDS.values()])


def written_result(text: str) -> str | None:
    """`1-0`, `0-1`, `1/2-1/2` or `*`; None if the text is no result."""
    worded = (result for result, words in _WORDS.items() if re.fullmatch(words, text.strip()))
    return next(worded, None) or parse_result(text)
