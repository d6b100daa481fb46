"""Who plays whom, from the files that pairing programs export. Files are known by content."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path

from scoresheet.errors import InputError, PairingsError
from scoresheet.event.formats.delimited import text_table
from scoresheet.event.formats.ids import without_shared_ids
from scoresheet.event.formats.names import is_player
from scoresheet.event.formats.pairing import Pairing, implied_tags, player_names, with_points
from scoresheet.event.formats.pgn import is_pgn, read_pgn
from scoresheet.event.formats.players import NoNamesError, table_names
from scoresheet.event.formats.rows import Table
from scoresheet.event.formats.sections import joined
from scoresheet.event.formats.table import read_tables
from scoresheet.event.formats.trf import is_trf, read_trf, trf_names
from scoresheet.event.formats.web_page import is_web_page, page_table
from scoresheet.event.formats.workbook import workbook_tables
from scoresheet.files.text import Decoder, read_bytes
from scoresheet.tags.time_controls import with_typed_time_control

__all__ = [
    "Pairing",
    "implied_tags",
    "joined",
    "player_names",
    "read_pairings",
    "read_players",
]

MAX_BYTES = 20_000_000
_MOST_NOTES = 10


def read_pairings(
    path: str | PathLike[str],
    round: int | None = None,
    *,
    sides: Sequence[str] = ("White", "Black"),
    date: str | None = None,
    decoder: Decoder | None = None,
) -> list[Pairing]:
    """The games of one round, or of all, without byes: at least one. Raises PairingsError.

    `sides` are the game's tag names, so that xiangqi gets Red for White. `date`, as yyyy.mm.dd, replaces the
    file's dates. A file that does not say which round it is, is taken to be `round`. What was assumed
    or left out goes into the `decoder`'s notes.
    """
    source, decoder = str(Path(path)), decoder or Decoder()
    content = _load(Path(path), decoder)
    with decoder.doubting(source):
        if isinstance(content, str) and is_trf(content):
            pairings = read_trf(content, source)
        elif isinstance(content, str) and is_pgn(content):
            pairings = read_pgn(content, source, dated=date is None)
        else:
            tables = _tables(content, source, decoder)
            pairings = read_tables(tables, source, dated=date is None, first=sides[0])
    if not pairings:
        raise PairingsError(
            "holds no games with two players", source=source, remedy="export it after pairing the round"
        )
    pairings = without_shared_ids(pairings)
    given = {"Date": date} if date else {}
    if round is not None:
        rounds = sorted({pairing.round for pairing in pairings if pairing.round})
        if rounds and round not in rounds:
            raise PairingsError(
                f"has no round {round}, only {', '.join(map(str, rounds))}",
                source=source,
                remedy="check --round",
            )
        pairings = [pairing for pairing in pairings if pairing.round == round or not rounds]
        given["Round"] = str(round)
    pairings = with_points(pairings, two_for_a_win="Red" in sides)
    for note in islice(dict.fromkeys(note for pairing in pairings for note in pairing.notes), _MOST_NOTES):
        decoder.note(source, note)
    light = "Red" if "Red" in sides else "White"
    return [_retag(pairing, light, given) for pairing in pairings]


def read_players(path: str | PathLike[str], *, decoder: Decoder | None = None) -> list[str]:
    """The names in a list of players, one a line, in a table with a column of names, or in pairings."""
    source, decoder = str(Path(path)), decoder or Decoder()
    content = _load(Path(path), decoder)
    if isinstance(content, str) and is_trf(content):
        names = trf_names(content, source)
    elif isinstance(content, str) and is_pgn(content):
        names = player_names(read_pgn(content, source, dated=False))
    else:
        names = [name for table in _tables(content, source, decoder) for name in table_names(table)]
    if not (names := [name for name in dict.fromkeys(names) if is_player(name)]):
        raise NoNamesError("holds no names", source=source, remedy="write one player a line")
    return names


def _load(path: Path, decoder: Decoder) -> str | bytes:
    """Text, or the bytes of a workbook."""
    data = read_bytes(path, MAX_BYTES)
    if not data.strip():
        raise InputError("is empty", source=path, remedy="export the pairings again")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PairingsError(
            "is an old .xls file or has a password", source=path, remedy="save it as XLSX or CSV"
        )
    return data if data.startswith(b"PK\x03\x04") else decoder.decode(data, str(path))


def _tables(content: str | bytes, source: str, decoder: Decoder) -> list[Table]:
    if isinstance(content, bytes):
        return workbook_tables(content, source, decoder.note)
    return [page_table(content, source) if is_web_page(content) else text_table(content, source)]


def _retag(pairing: Pairing, light: str, given: dict[str, str]) -> Pairing:
    tags = {tag.replace("Red", light).replace("White", light): value for tag, value in pairing.tags.items()}
    return replace(pairing, tags=with_typed_time_control(tags) | given)
