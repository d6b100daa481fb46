"""The texts by which games and pairings are named, sorted and searched."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import lru_cache

from scoresheet.tags import known, round_and_board

_UNMARKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
"""Letters whose mark Unicode does not split off."""
_RESPELLED = 0.8
"""The share of their letters that two spellings of one name have in common: one slip in five letters."""


def describe(round: str, board: str, first: str, second: str, section: str = "") -> str:
    """`round 3, Open, board 12, A - B`, or as much of it as is known."""
    players = f"{first or '?'} - {second or '?'}" if first or second else ""
    return ", ".join(filter(None, (round and f"round {round}", section, board and f"board {board}", players)))


def seat_of(kind: str, pairing: int | None, tags: Mapping[str, str]) -> str:
    """The same for two games on one board: by their pairing, or else their tags. Empty if not known."""
    if pairing is not None:
        return f"pairing {pairing}"
    where = [fold(known(tags, "Event")), fold(known(tags, "Section")), *round_and_board(tags)]
    return "\x01".join([kind, *where]) if all(where[2:]) else ""


def sort_key(*where: str) -> str:
    """Text that sorts by each part in turn, with 2 before 10 and the unknown last."""
    parts = (re.sub(r"\d+", lambda n: n[0].zfill(8), fold(part)) for part in where)
    return "\x01".join(f"0{part}" if part else "1" for part in parts)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Text without case or accents, for searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNMARKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def name_key(name: str) -> tuple[str, ...]:
    """The same for `Surname, Given` and `given surname`."""
    return tuple(sorted(re.findall(r"\w+", fold(name))))


def are_alike(one: str, other: str) -> bool:
    """Two spellings, or `Surname` and `Surname, Given`. Not names that differ in a number."""
    ours, theirs = name_key(one), name_key(other)
    if re.findall(r"\d+", " ".join(ours)) != re.findall(r"\d+", " ".join(theirs)):
        return False
    short, long = sorted((ours, theirs), key=lambda words: len("".join(words)))
    if all(any(whole.startswith(word) for whole in long) for word in short):
        return True
    return SequenceMatcher(None, " ".join(ours), " ".join(theirs)).ratio() >= _RESPELLED


def may_be_one_player(one: str, other: str) -> bool:
    """Names that are alike, unless each has an initial that the other lacks."""
    keys = name_key(one), name_key(other)
    lone = (
        {word for word in ours if len(word) == 1} - {word[0] for word in theirs}
        for ours, theirs in (keys, keys[::-1])
    )
    return all(keys) and are_alike(one, other) and not all(lone)
