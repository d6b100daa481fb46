"""The World Xiangqi Federation's file: keyword headers, and the moves between `START{` and `}END`."""

import re

from scoresheet.tags.time_controls import with_typed_time_control

_START = re.compile(r"^[^\S\n]*START ?\{", re.MULTILINE)
_END = re.compile(r"\}\s?END\b")
_HEADER = re.compile(r"^([A-Z]{3,})\b[^\S\n]*(.*)", re.MULTILINE)
_TAGS = {
    "RED": ("Red", "RedElo"),
    "BLACK": ("Black", "BlackElo"),
    "EVENT": ("Event", "TimeControl"),
    "AUTHOR": ("Annotator",),
    **{name.upper(): (name,) for name in ("Result", "Date", "Site", "Round", "FEN")},
}
"""The tag of each of a header's values, which semicolons part."""


def as_pgn(text: str) -> str:
    """The same games with PGN's tags, line for line. Any other text stays as it is."""
    games = (_START.split(game, maxsplit=1) for game in _END.split(text))
    return "".join(_HEADER.sub(_tags, head) + moves[0] if moves else head for head, *moves in games)


def _tags(header: re.Match[str]) -> str:
    values = (re.sub(r'["\\]', r"\\\g<0>", value.strip()) for value in header[2].split(";"))
    named = with_typed_time_control(dict(zip(_TAGS.get(header[1], ()), values, strict=False)))
    return " ".join(f'[{name} "{value}"]' for name, value in named.items() if value)
