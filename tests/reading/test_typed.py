import random

import pytest

from scoresheet.errors import MoveError, ScoresheetError
from scoresheet.reading.typed import convert

PIECES = [
    *"e4 e5 Nf3 Nc6 Sf3 Bb5 bb5 ed PxP 0-0 e8Q Кf3 ♘f3 1. 2. 1... 2 ( ) [ ] { } ; , -- $1 $999 !? ⁉".split(),  # noqa: SIM905
    *[
        "+",
        "#",
        "(=)",
        "=",
        "N",
        "1-0",
        "½",
        "*",
        "resigns",
        "White:",
        "Result:",
        "two words",
        "//",
        "%",
        "\n",
    ],
    *['[Event "A"]', '[Date "1/2/3"]', '[FEN "?"]', '[Result ""]', '"', "\\", "1:30", "e.p.", "٣", "İ", "²"],
]


def test_one_game_reads_the_same_from_text_bytes_a_path_or_a_file(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(b"1.e4 e5")
    with path.open("rb") as file:
        assert convert("1.e4 e5") == convert(b"1.e4 e5") == convert(path) == convert(file)


def test_jumbled_text_gives_a_one_line_refusal_or_a_game_that_converts_back():
    rng, converted = random.Random(0), 0
    for _ in range(600):
        words = rng.choices(PIECES, k=rng.randint(1, 6))
        text = rng.choice(["", "1.e4 ", "1.e4 e5 2.Nf3 "]) + "".join(
            w + rng.choice(["", " ", " "]) for w in words
        )
        try:
            records = convert(text)
        except ScoresheetError as error:
            assert "\n" not in str(error), text
            continue
        written = "\n".join(record.pgn() for record in records)
        assert "\n".join(record.pgn() for record in convert(written)) == written, text
        converted += 1
    assert converted > 100


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "1.e4 e5 2.Кf3 Кc6 3.Крe2"),
        ("cp1251", "e4 e5 Кf3 Кc6 Крe2"),
        ("cp1253", "1.ε4 ε5 2.Ιζ3 Ιγ6 3.Ρε2"),
        ("cp1254", "1.e4 e5 2.Af3 Ac6 3.Şe2"),
        ("cp1252", "1.e4 e5 2.Nf3 Nc6 3.Ke2 ½-½"),
    ],
)
def test_the_rules_tell_the_letters_of_moves_in_a_code_page(encoding, text):
    assert convert(text.encode(encoding))[0].text("san") == "e4 e5 Nf3 Nc6 Ke2\n"


def test_a_refusal_quotes_the_move_in_its_own_letters():
    with pytest.raises(MoveError, match=r"3.Фe5 is illegal"):
        convert("1.e4 e5 2.Кf3 Кc6 3.Фe5".encode("cp1251"))


def test_shift_jis_names_come_out_right_with_a_note(command, tmp_path):
    path = tmp_path / "game.pgn"
    path.write_text('[White "山田太郎"]\n[Black "佐藤花子"]\n\n1. e4 e5 *\n', "shift_jis")
    detected, given = command("convert", path), command("convert", path, "--encoding", "shift_jis")
    assert '[White "山田太郎"]' in detected.out and detected.out == given.out
    assert "cp932" in detected.err and "--encoding" in detected.err and not given.err
