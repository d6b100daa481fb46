"""Boards from the way that the scans were filed: by their names, or in order."""

import re
from collections.abc import Sequence
from pathlib import PureWindowsPath

from scoresheet.event.board import Board
from scoresheet.event.clues import Clues, Scales
from scoresheet.event.formats.pairing import board_number
from scoresheet.forms.labels import bare, vocabulary

_INITIALS = {"r": "Round", "b": "Board", "t": "Board"}
_NUMBERED = re.compile(r"([^\W\d_]+)[\s_.#-]*(\d+(?:\.\d\d?(?!\d))?)")
_BARE_BOARD = re.compile(r"(\d{1,3})(?:[\s_-]*[^\W\d_]+)?")
"""Such as `7`, `07a` or `7 white`."""
_CLEAR = 3.0
"""In nats: clues that are this much for or against a board confirm it, or rule it out."""


def place_in_name(name: str) -> dict[str, str]:
    """The Board, and any Round, in a file's name such as `R2B7.jpg`, `Runde 2 Brett 7.pdf` or `07.jpg`."""
    stem = PureWindowsPath(name).stem
    found: dict[str, str] = {}
    for word, number in _NUMBERED.findall(stem):
        tag = _INITIALS.get(word.lower()) or vocabulary("in_tables").get(bare(word))
        if tag in ("Round", "Board") and (value := board_number(number)):
            found.setdefault(tag, value)
    if "." in found.get("Round", ""):
        found["Round"], board = found["Round"].split(".")
        found.setdefault("Board", board)
    if bare_board := _BARE_BOARD.fullmatch(stem):
        found = {"Board": str(int(bare_board[1]))}
    return found if found.get("Board", "0") != "0" else {}


def stack_order(names: Sequence[str]) -> list[int]:
    """The indexes of pages as given, but with names that differ only in their numbers in order of those.

    Folders and shells list `scan10` before `scan2`.
    """
    series = [re.sub(r"\d+", "", name) for name in names]
    starts = {one: index for index, one in reversed(list(enumerate(series)))}
    numbers = [[int(number) for number in re.findall(r"\d+", name)] for name in names]
    return sorted(range(len(names)), key=lambda index: (starts[series[index]], numbers[index]))


def games_in_order(games: Sequence[Clues], boards: Sequence[Board], has_gap: bool = False) -> int:
    """How many of a stack's first games can be taken for the first boards.

    One missing sheet shifts all that follow. So where a game's clues rule its board out, the order is
    trusted only up to the last game whose clues confirmed it. So it is with more games than boards,
    and in a stack that `has_gap` somewhere.
    """
    if not games or not boards:
        return 0
    confirmed = 0
    for count, score in enumerate(Scales(boards).weigh(games).diagonal().tolist(), 1):
        if score < -_CLEAR:
            return confirmed
        confirmed = count if score > _CLEAR else confirmed
    return len(games) if len(games) <= len(boards) and not has_gap else confirmed
