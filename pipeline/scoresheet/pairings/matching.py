"""Which pairing a sheet belongs to."""

import re
from collections.abc import Mapping, Sequence

from anyascii import anyascii

from scoresheet.forms.code import SIDES
from scoresheet.pairings.pairing import Pairing


def match_pairing(
    pairings: Sequence[Pairing], tags: Mapping[str, str], guesses: Mapping[str, str] | None = None
) -> Pairing | None:
    """The one pairing that fits what is known of a sheet, or None: a wrong name is worse than none.

    No sure round, board or name in `tags` may contradict it. One sure board or name is enough to pick it,
    and so are two of the header's `guesses`. A file with a single game fits any sheet that does not differ.
    """
    sure, unsure = _keys(tags), _keys(guesses or {})
    if "Round" in sure and any(pairing.round for pairing in pairings):
        pairings = [pairing for pairing in pairings if _keys(pairing.tags).get("Round") == sure["Round"]]
    if section := tags.get("Section", "").casefold():
        pairings = [pairing for pairing in pairings if pairing.section.casefold() == section] or pairings
    scored = []
    for pairing in pairings:
        own = _keys(pairing.tags)
        shared = [tag for tag in own if tag in sure and tag != "Round"]
        if all(_same(tag, own[tag], sure[tag]) for tag in shared):
            hints = sum(tag not in sure and _same(tag, own[tag], unsure.get(tag, "")) for tag in own)
            scored.append((2 * len(shared) + hints, pairing))
    scored.sort(key=lambda entry: -entry[0])
    if not scored or (len(pairings) > 1 and scored[0][0] < 2):
        return None
    return scored[0][1] if len(scored) == 1 or scored[0][0] > scored[1][0] else None


def player_names(pairings: Sequence[Pairing]) -> list[str]:
    return list(
        dict.fromkeys(pairing.tags[side] for pairing in pairings for side in SIDES if side in pairing.tags)
    )


def _keys(tags: Mapping[str, str]) -> dict[str, str]:
    keys = {tag: tags[tag].strip() for tag in ("Round", "Board", *SIDES) if tags.get(tag, "").strip("?- ")}
    round, _, board = keys.get("Round", "").partition(".")
    return {"Board": board, **keys, "Round": round} if board else keys


def _same(tag: str, listed: str, given: str) -> bool:
    if tag not in SIDES:
        return listed == given
    # "Surname" and "Given Surname" both name "Surname, Given".
    whole, part = (set(re.findall(r"\w\w+|\w$", anyascii(name).lower())) for name in (listed, given))
    return listed == given or (bool(part) and part <= whole)
