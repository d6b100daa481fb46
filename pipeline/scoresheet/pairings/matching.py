"""Which pairing a sheet surely belongs to."""

import re
from collections.abc import Mapping, Sequence

from anyascii import anyascii

from scoresheet.forms.code import SIDES
from scoresheet.pairings.clues import Clues, plain_tags, weigh
from scoresheet.pairings.pairing import Pairing

_TELLING = ("Board", "White", "Black")


def match_pairing(
    pairings: Sequence[Pairing], tags: Mapping[str, str], guesses: Mapping[str, str] | None = None
) -> Pairing | None:
    """The one pairing that fits what is known of a sheet, or None: a wrong name is worse than none.

    No sure round, board or name in `tags` may contradict it. One sure board or name is enough to pick it.
    The header's `guesses` never pick one, but can cast doubt on it. A file with a single game fits any
    sheet that does not differ.
    """
    sure = plain_tags(tags)
    if "Round" in sure and any(pairing.round for pairing in pairings):
        pairings = [one for one in pairings if plain_tags(one.tags).get("Round") == sure["Round"]]
    if section := tags.get("Section", "").casefold():
        pairings = [pairing for pairing in pairings if pairing.section.casefold() == section] or pairings
    fitting: dict[int, list[int]] = {}
    for index, pairing in enumerate(pairings):
        own = plain_tags(pairing.tags)
        shared = [tag for tag in _TELLING if tag in own and tag in sure]
        if (shared or len(pairings) == 1) and all(_same(tag, own[tag], sure[tag]) for tag in shared):
            fitting.setdefault(len(shared), []).append(index)
    best = fitting[max(fitting)] if fitting else []
    if len(best) != 1:
        return None
    if (
        guesses
        and max(fitting) == 1
        and (scores := weigh([Clues(tags, guesses)], pairings)[0])[best[0]] < scores.max()
    ):
        return None
    return pairings[best[0]]


def player_names(pairings: Sequence[Pairing]) -> list[str]:
    return list(
        dict.fromkeys(pairing.tags[side] for pairing in pairings for side in SIDES if side in pairing.tags)
    )


def _same(tag: str, listed: str, given: str) -> bool:
    if tag == "Board":
        return listed == given
    # "Surname" and "Given Surname" both name "Surname, Given".
    whole, part = (set(re.findall(r"\w\w+|\w$", anyascii(name).lower())) for name in (listed, given))
    return listed == given or (bool(part) and part <= whole)
