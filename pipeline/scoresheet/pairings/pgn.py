"""Pairings from PGN: the tags of each game, whether or not it has moves."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from scoresheet.errors import PairingsError
from scoresheet.forms.code import NAMES
from scoresheet.pairings.pairing import Pairing, board_number, full_date, is_player, known
from scoresheet.tags import parse_result

_TAG = re.compile(r'\[\s*(\w+)\s+["“”„]((?:[^\n\\]|\\.){0,500}?)["“”]\s*\]')
_NAMES = {name.lower(): name for name in (*NAMES, "Table") if name not in ("Opening", "Arbiter")}


def is_pgn(text: str) -> bool:
    return any(tag[1].lower() in ("white", "red", "black") for tag in _TAG.finditer(text))


def read_pgn(text: str, source: str, dated: bool) -> list[Pairing]:
    """`dated` is false when the caller has the date from elsewhere."""
    games = [
        (line, known(tags))
        for line, tags in _headers(text)
        if is_player(tags.get("White", tags.get("Red", ""))) and is_player(tags.get("Black", ""))
    ]
    uses = Counter(_place(tags) for _, tags in games)
    pairings = []
    for line, tags in games:
        shared = uses[_place(tags)] > 1 or "WhiteTeam" in tags
        round, _, rest = tags.pop("Round", "").partition(".")
        table, board = (board_number(text) for text in (tags.pop("Table", rest), tags.pop("Board", "")))
        # In a team event the boards of each match start again at 1, and the table is the match.
        board = (
            f"{table}.{board}" if table and board and shared and "." not in table + board else board or table
        )
        try:
            date = full_date(tags.get("Date", "") if dated else "")
        except ValueError as error:
            raise PairingsError(f"{source} line {line}: the date {error}") from error
        result = parse_result(tags.pop("Result", ""))
        tags |= {"Round": round.lstrip("0"), "Board": board or "", "Date": date}
        pairings.append(Pairing(known(tags), None if result == "*" else result))
    return pairings


def _place(tags: dict[str, str]) -> tuple[str | None, ...]:
    return tags.get("Event"), tags.get("Section"), tags.get("Round", "").partition(".")[0], tags.get("Board")


def _headers(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each game's first line and tags. A game ends at its movetext, or where one of its tags comes again."""
    tags: dict[str, str] = {}
    start = 1
    for number, line in enumerate(text.split("\n"), 1):
        found = _TAG.findall(line) if line.lstrip().startswith("[") else []
        if tags and not found and line.strip() and line.lstrip()[0] not in "[%;":
            yield start, tags
            tags = {}
        for key, value in found:
            if name := _NAMES.get(key.lower()):
                if name in tags:
                    yield start, tags
                    tags = {}
                start = start if tags else number
                tags[name] = re.sub(r'\\(["\\])', r"\1", value).strip()
    if tags:
        yield start, tags
