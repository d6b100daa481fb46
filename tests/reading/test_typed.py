import random

from scoresheet.errors import ScoresheetError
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
