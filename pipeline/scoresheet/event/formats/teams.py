"""The games of a team match, whose table has each team on one side, whatever its players' colours."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoresheet.event.formats.names import BLACK_MARK, WHITE_MARK
from scoresheet.event.formats.pairing import Pairing, listed_result
from scoresheet.event.formats.scores import joined_cells
from scoresheet.event.result import Result

_NOTE = "the table gives no colours, so the team named first has White on the odd boards"


def match_result(cells: Sequence[str], columns: Mapping[str, int]) -> str:
    """A game's result as written. Its column is headed by the match's score, after any number of others."""
    rest = [cell for cell in cells[columns["Black"] + 1 :] if cell]
    return next(filter(listed_result, (joined_cells(rest[-3:]), *reversed(rest))), "")


def in_match(pairing: Pairing, teams: tuple[str, str], first_cell: str) -> Pairing:
    """With its teams, and with the sides changed if the player in `first_cell` has Black."""
    tags = {**pairing.tags, **dict(zip(("WhiteTeam", "BlackTeam"), teams, strict=True))}
    marked = first_cell.startswith((WHITE_MARK, BLACK_MARK))
    pairing = replace(pairing, tags=tags, notes=pairing.notes if marked else (*pairing.notes, _NOTE))
    if first_cell.startswith(WHITE_MARK) if marked else int(tags["Board"].rpartition(".")[2]) % 2:
        return pairing
    swap = {"White": "Black", "Black": "White"}
    tags = {swap.get(tag[:5], tag[:5]) + tag[5:]: value for tag, value in tags.items()}
    return replace(pairing, tags=tags, result=pairing.result and Result.of(pairing.result).reversed().text)
