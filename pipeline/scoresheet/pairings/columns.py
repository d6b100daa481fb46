"""What each column of a pairings table holds, from its label."""

import re
from collections.abc import Sequence
from functools import lru_cache

from scoresheet.forms.code import DETAILS
from scoresheet.forms.labels import bare, vocabulary

_SIDES = ("White", "Black")
_LONGEST_LABEL = 30


@lru_cache(maxsize=4096)
def meaning(label: str) -> str | None:
    """A tag's name, `Name`, or a detail such as `Elo` that does not say whose it is."""
    if len(label) > _LONGEST_LABEL:
        return None
    word, known = bare(label), vocabulary("in_tables")
    if word in known:
        return known[word]
    for cut in range(1, len(word)):
        for first, second in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
            one, other = known.get({"w": "white", "b": "black"}.get(first, first)), known.get(second)
            if one in _SIDES and other in ("Name", *DETAILS):
                return one + other.removeprefix("Name")
            if one in ("Board", "Round") and second in ("no", "nr", "number"):
                return one
    return None


def count_labels(cells: Sequence[str]) -> int:
    return sum(meaning(cell) is not None for cell in cells if cell and not re.search(r"\d\d", cell))


def find_columns(cells: Sequence[str]) -> dict[str, int] | None:
    """Tag -> column, if this row is a table's heading."""
    if next(filter(None, cells), "")[:1].isdigit():
        return None  # a game, though its players may be called White and Black
    meanings = [meaning(cell) for cell in cells]
    names = [at for at, found in enumerate(meanings) if found == "Name"]
    columns = {found: at for at, found in reversed(list(enumerate(meanings))) if found}
    if not all(side in columns for side in _SIDES):
        if len(names) != 2:
            return None
        columns |= dict(zip(_SIDES, names, strict=True))
    left, right = sorted(_SIDES, key=columns.__getitem__)
    for detail in DETAILS:
        places = [at for at, found in enumerate(meanings) if found == detail]
        # Of several ratings for each player, the first; a lone one goes to the name before it.
        if len(places) % 2 == 0:
            owners = dict(zip((left, right), places[:: len(places) // 2 or 1], strict=False))
        else:
            owners = {right if at > columns[right] else left: at for at in reversed(places)}
        columns = {side + detail: at for side, at in owners.items()} | columns
    return {tag: at for tag, at in columns.items() if tag not in ("Name", *DETAILS)}


def find_match(cells: Sequence[str]) -> tuple[dict[str, int], tuple[str, str]] | None:
    """The columns and teams of a team match's heading: `Bo. 1 Rooks Rtg - 2 Pawns Rtg 2:2`."""
    meanings = [meaning(cell) for cell in cells]
    ratings = [at for at, found in enumerate(meanings) if found == "Elo"]
    if "Board" not in meanings or len(ratings) != 2 or not all(at and cells[at - 1] for at in ratings):
        return None
    if any(meanings[at - 1] for at in ratings):
        return None
    columns = {"Board": meanings.index("Board"), "Result": ratings[1] + 1}
    for side, at in zip(_SIDES, ratings, strict=True):
        columns |= {side: at - 1, f"{side}Elo": at}
    return columns, (cells[ratings[0] - 1], cells[ratings[1] - 1])
