"""The bytes in a sheet's QR code.

Anybody can print a QR code, so `decode` trusts nothing: it takes only known tags, of bounded length and of
the expected pattern, only a position that can be played from, and only a geometry that could lie on a sheet.
Nothing in it is used as a file name or an address.

A page has four ArUco markers, 4x4, with the ids 0 to 3 clockwise from the top left. In version 1, numbers are
unsigned and big-endian. A length is 2 bytes, in tenths of a millimetre from the top left marker's outer
corner. A box is its left, top, width and height.

3       A7 53, then the version
1       1 if the rest is raw DEFLATE, 0 if it is not
3       the game's place in GAMES; the page from 1; the copy (0 none, 1 the first mover's, 2 the other's)
2       the number of the first row
3       the kind (0 list, 1 diagram), blocks, rows
6       the frame's width and height, and a marker's side
10      the table's box, and the gap between blocks
8       each move column's left edge within its block, and its width
1       the number of boxes
9 each  a role and a box. The role is a tag's number for a blank field, 64 + a tag's number for a signature,
        or 128 for the three results
rest    for each tag, its number and then its value in UTF-8

A tag's number is its place in NAMES, from 0. FEN is 29 and Variant 30. Unknown numbers are skipped.
"""

import re
import struct
import unicodedata
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from scoresheet.errors import ScoresheetError
from scoresheet.forms.geometry import Box, Geometry, Kind, Table
from scoresheet.games import START_TAGS, check_start, get_game

MAGIC = b"\xa7S"
VERSION = 1

SIDES = ("White", "Black", "Red")
DETAILS = ("Elo", "FideId", "Title", "Team")
"""What a tag can say of a side's player, as in WhiteElo."""
NAMES = (
    *("Event", "Site", "Date", "Round", "Board", "TimeControl", "Section", "Result", "Opening", "Arbiter"),
    *(side + detail for side in SIDES for detail in ("", *DETAILS)),
)
"""The tags that a sheet can have a field for. Their order is part of the format: add at the end, up to 28."""
_NUMBERS = {name: number for number, name in (*enumerate(NAMES), *enumerate(START_TAGS, 29))}
"""The tags that a code can carry."""
GAMES = ("chess", "othello", "xiangqi")
"""In the order of the format."""

MAX_TAG_CHARS = 120
MAX_BLOCKS, MAX_ROWS, MAX_PAGES = 10, 60, 99
_MAX_BODY_BYTES = 4096
_SIDE_MM = (80.0, 450.0)
_MIN_CELL_MM = 2.0
_UNITS_PER_MM = 10

_PATTERNS = {
    "Date": r"[\d?]{4}\.[\d?]{2}\.[\d?]{2}",
    "Result": r"\d{1,2}-\d{1,2}|1/2-1/2",
    "Elo": r"\d{1,4}",
    "FideId": r"\d{1,12}",
    "FEN": r"[1-8/PNBRQKpnbrqk]+ [wb] [-A-HKQa-hkq]+ [-a-h36]+ \d{1,3} \d{1,3}",
}
_HEAD = struct.Struct(">BBBHBBB12HB")
_BOX = struct.Struct(">B4H")
_SIGNATURE, _RESULTS = 0x40, 0x80
_KINDS: tuple[Kind, ...] = get_args(Kind)


class CodeError(ValueError):
    """The bytes are not a sheet code that this version can use."""


@dataclass(frozen=True)
class SheetCode:
    """What a printed page says of itself."""

    game: str
    geometry: Geometry
    tags: Mapping[str, str]
    page: int = 1
    copy: int | None = None
    """0 for the copy of the side that moves first, 1 for the other's."""
    first_number: int = 1


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """One line, without control or direction characters. The two joiners stay: some scripts need them."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in "\u200c\u200d" or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def carries(name: str, value: str) -> bool:
    """Whether a code may hold this tag."""
    pattern = next((pattern for ending, pattern in _PATTERNS.items() if name.endswith(ending)), ".+")
    return name in _NUMBERS and len(value) <= MAX_TAG_CHARS and bool(re.fullmatch(pattern, value, re.ASCII))


def encode(code: SheetCode) -> bytes:
    """Tags that a code cannot carry are left out."""
    geometry, table = code.geometry, code.geometry.table
    boxes = [(NAMES.index(name), box) for name, box in geometry.fields.items() if name in NAMES]
    boxes += [(_SIGNATURE + NAMES.index(name), box) for name, box in geometry.signatures.items()]
    boxes += [(_RESULTS, geometry.results)] if geometry.results else []
    columns = [length for column in table.moves for length in column] or [0.0] * 4
    lengths = _units(geometry.width, geometry.height, geometry.marker, *table.box, table.gap, *columns)
    copy = 0 if code.copy is None else code.copy + 1
    page = GAMES.index(code.game), code.page, copy, code.first_number
    body = _HEAD.pack(*page, _KINDS.index(table.kind), table.blocks, table.rows, *lengths, len(boxes))
    body += b"".join(_BOX.pack(role, *_units(*box)) for role, box in boxes)
    for name, value in code.tags.items():
        if carries(name, value := plain(value)):
            body += bytes([_NUMBERS[name]]) + value.encode()
    packed = zlib.compress(body, 9, wbits=-15)
    return MAGIC + bytes([VERSION, len(packed) < len(body)]) + min(body, packed, key=len)


def decode(data: bytes) -> SheetCode:
    """Raises CodeError, and nothing else, on bytes that are not a sound code."""
    if not data.startswith(MAGIC + bytes([VERSION])) or len(data) < 4:
        raise CodeError("not a sheet code of this version")
    try:
        body = zlib.decompressobj(-15).decompress(data[4:], _MAX_BODY_BYTES) if data[3] else data[4:]
        code = _parse(body)
    except (zlib.error, struct.error, IndexError, UnicodeDecodeError) as error:
        raise CodeError("a damaged sheet code") from error
    if not (_fits_a_sheet(code.geometry) and 1 <= code.page <= MAX_PAGES and code.first_number >= 1):
        raise CodeError("a sheet code with an impossible layout")
    return code


def _units(*lengths: float) -> list[int]:
    return [round(length * _UNITS_PER_MM) for length in lengths]


def _parse(body: bytes) -> SheetCode:
    game, page, copy, first_number, kind, blocks, rows, *lengths, count = _HEAD.unpack_from(body)
    width, height, marker, x, y, across, down, gap, *columns = (units / _UNITS_PER_MM for units in lengths)
    moves = ((columns[0], columns[1]), (columns[2], columns[3])) if _KINDS[kind] == "list" else ()
    table = Table(_KINDS[kind], Box(x, y, across, down), blocks, rows, gap, moves)
    end = _HEAD.size + count * _BOX.size
    boxes = {
        role: Box(*(units / _UNITS_PER_MM for units in box))
        for role, *box in _BOX.iter_unpack(body[_HEAD.size : end])
    }
    fields = {name: boxes[role] for role, name in enumerate(NAMES) if role in boxes}
    signatures = {name: boxes[role] for role, name in enumerate(NAMES, _SIGNATURE) if role in boxes}
    geometry = Geometry(width, height, marker, table, fields, signatures, boxes.get(_RESULTS))
    return SheetCode(
        GAMES[game], geometry, _parse_tags(body[end:], GAMES[game]), page, (None, 0, 1)[copy], first_number
    )


def _parse_tags(data: bytes, game: str) -> dict[str, str]:
    """A byte below the space starts a tag. One that this version does not know is skipped."""
    names = {number: name for name, number in _NUMBERS.items()}
    found = (
        (names[start[0]], plain(value.decode()))
        for start, value in re.findall(rb"([\x00-\x1f])([^\x00-\x1f]*)", data)
        if start[0] in names
    )
    tags = {name: value for name, value in found if carries(name, value)}
    start = {name: tags.pop(name) for name in START_TAGS if name in tags}
    with suppress(ScoresheetError):
        tags |= check_start(get_game(game), start).start_tags if "FEN" in start else {}
    return tags


def _fits_a_sheet(geometry: Geometry) -> bool:
    table = geometry.table
    if not (1 <= table.blocks <= MAX_BLOCKS and 1 <= table.rows <= MAX_ROWS):
        return False
    boxes = [*table.cells(), *geometry.markers(), *geometry.fields.values(), *geometry.signatures.values()]
    boxes += geometry.result_boxes().values()
    return all(_SIDE_MM[0] <= side <= _SIDE_MM[1] for side in (geometry.width, geometry.height)) and all(
        min(box.width, box.height) >= _MIN_CELL_MM
        and min(box.x, box.y) >= 0
        and box.right <= geometry.width + 1
        and box.bottom <= geometry.height + 1
        for box in boxes
    )
