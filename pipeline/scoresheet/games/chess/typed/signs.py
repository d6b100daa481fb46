"""Regular expressions for the signs and words that every notation of chess shares."""

import re
from collections.abc import Iterable

from scoresheet.games.chess import spelling


def any_of(texts: Iterable[str]) -> str:
    """A regular expression for any of the texts, the longest first, with spaces and dots optional."""
    escaped = (re.escape(text.strip()) for text in sorted(filter(None, texts), key=len, reverse=True))
    return "(?:" + "|".join(re.sub(r"\\[ .]", r"\\.? ?", text) for text in escaped) + ")"


TAKES = any_of([*spelling.CAPTURE_SIGNS, *spelling.TYPED_CAPTURE_SIGNS])
CHECK = (
    "(?i:"
    + any_of([*spelling.CHECKS, *spelling.MATES, *spelling.TYPED_MATES, *spelling.TYPED_CHECKS])
    + r"\.?)"
)
EN_PASSANT = "(?i:" + any_of([*spelling.EN_PASSANT, *spelling.TYPED_EN_PASSANT]) + ")"

_NEXT_MOVE = r" ?(?:(?:kt|[rnbp]) ?){0,2}(?:[-x×](?![-+/])|[(/][kqrnbt ]*\d(?![\d.]))| [kqrnb]+t?\d"
"""What shows that the K or Q after "Castles" starts Black's descriptive move."""
CASTLING = (
    r"(?i:[0oоο](?P<dash> - |--?|_|)[0oоο](?P<long>(?P=dash)[0oоο])?"
    r"|(?:castl(?:es?|ed|ing)|enroque)"
    r"(?: (?P<wing>(?:king|queen|[kq])(?:'s)?[ -]?side|short|long|corto|largo"
    rf"|[kq] ?r\b(?! ?[-x×])|[kq]\b(?!{_NEXT_MOVE})))?)"
)
