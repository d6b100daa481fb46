import random
import zlib
from contextlib import suppress
from dataclasses import replace

import pytest

from scoresheet.forms.code import MAGIC, NAMES, CodeError, SheetCode, decode, encode
from scoresheet.forms.geometry import Box, Geometry, Table

TABLE = Table("list", Box(0, 50, 190, 200), 2, 30, 4, ((9, 42), (51, 42)))
GEOMETRY = Geometry(
    190, 280, 7, TABLE, {"Date": Box(100, 9, 40, 8.5)}, {"White": Box(90, 255, 40, 10)}, Box(15, 255, 69, 14)
)
CODE = SheetCode("chess", GEOMETRY, {"White": "Игрок, А", "Round": "3", "WhiteElo": "2100"}, 2, 1, 61)
VERSION_1 = (
    "a7530100000202003d00021e076c0af00046000001f4076c07d00028005a01a401fe01a4030203e8005a019000"
    "554a038409f60190006480009609f602b2008c0ad098d0b3d180d0bed0ba2c20d09003330b32313030"
)


def unpacked(code):
    data = encode(code)
    return MAGIC + b"\x01\x00" + (zlib.decompress(data[4:], -15) if data[3] else data[4:])


def test_a_code_carries_the_geometry_page_copy_and_tags():
    assert decode(encode(CODE)) == CODE


def test_sheets_already_printed_stay_readable():
    assert decode(bytes.fromhex(VERSION_1)) == CODE


@pytest.mark.parametrize("data", [b"", b"https://example.org", MAGIC, MAGIC + b"\x02" + encode(CODE)[3:]])
def test_other_codes_and_later_versions_are_refused(data):
    with pytest.raises(CodeError):
        decode(data)


@pytest.mark.parametrize(
    "geometry",
    [
        replace(GEOMETRY, width=6000),
        replace(GEOMETRY, table=replace(TABLE, rows=0)),
        replace(GEOMETRY, table=replace(TABLE, blocks=255, rows=255)),
        replace(GEOMETRY, fields={"Date": Box(100, 9, 6000, 6000)}),
        replace(GEOMETRY, results=Box(0, 0, 0, 0)),
    ],
)
def test_an_impossible_geometry_is_refused(geometry):
    with pytest.raises(CodeError, match="impossible"):
        decode(encode(replace(CODE, geometry=geometry)))


def test_tags_come_out_as_plain_bounded_text_of_the_expected_form():
    def tag(name, text):
        return bytes([NAMES.index(name)]) + text.encode()

    hostile = tag("Event", "A\u202eB\x9b\u2028C") + tag("Date", "soon") + tag("Site", "x" * 500) + b"\x1fFEN"
    assert decode(unpacked(CODE) + hostile).tags == {**CODE.tags, "Event": "AB C"}


def test_a_compression_bomb_is_not_unpacked():
    bomb = zlib.compress(unpacked(CODE)[4:] + b"\x00" + b"x" * 2_000_000, wbits=-15)
    assert decode(MAGIC + b"\x01\x01" + bomb).tags == CODE.tags


def test_damaged_bytes_give_a_sound_code_or_a_code_error():
    rng, sound = random.Random(0), 0
    for _ in range(600):
        data = bytearray(unpacked(CODE))
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(3, len(data))] = rng.randrange(256)
        with suppress(CodeError):
            code = decode(bytes(data[: rng.choice([None, rng.randrange(len(data))])]))
            assert len(code.geometry.table.cells()) <= 1200
            assert set(code.tags) <= set(NAMES)
            sound += 1
    assert 0 < sound < 600


def test_a_code_carries_a_position():
    code = replace(CODE, tags={"Variant": "Chess960", "FEN": "rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1"})
    assert decode(encode(code)) == code


@pytest.mark.parametrize(
    "start",
    [
        b"\x1d8/8/8/8/8/8/8/K7 w - - 0 1",
        b"\x1dk7/8/8 w - - 0 1",
        b"\x1dk7/8/8/8/8/8/8/K7 w - - 0 99999",
        b"\x1dk7/8/8/8/8/8/8/K7 w - - 0 1\x1eAtomic",
        b"\x1eChess960",
    ],
)
def test_a_position_that_cannot_be_played_from_is_left_out(start):
    assert decode(unpacked(CODE) + start).tags == CODE.tags
