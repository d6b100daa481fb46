import pytest

from scoresheet.errors import InputError, LimitError, MoveError, OptionError
from scoresheet.files.text import decode, read_bytes
from scoresheet.reading.typed import convert


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_known_with_or_without_its_mark(encoding):
    assert decode("1. ♘f3 ½\r\nb\rc\n".encode(encoding), "a.txt") == "1. ♘f3 ½\nb\nc\n"


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Müller", "Søren García", "François", "Þórður", "João", "Åström", "Weiß – “gut” ½"]),
        ("cp1250", ["Dvořák", "Wałęsa", "Łódź", "Šťastný"]),
        ("cp1254", ["Yılmaz Şahin", "Doğan Işık"]),
        ("cp1251", ["Иванов", "Петров, А.", "Москва", "Шевченко"]),
        ("cp1253", ["Παπαδόπουλος", "Αθήνα", "Γιώργος"]),
        ("gbk", ["炮二平五 马８进７", "全国象棋个人赛"]),
        ("big5", ["炮二平五 馬８進７", "全國象棋個人賽"]),
    ],
)
def test_a_word_or_two_is_enough_to_tell_the_code_page(encoding, words):
    for text in (f'[White "{word}"]' for word in words):
        assert decode(text.encode(encoding), "a.pgn") == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "1.e4 e5 2.Кf3 Кc6 3.Крe2"),
        ("cp1253", "1.ε4 ε5 2.Ιζ3 Ιγ6 3.Ρε2"),
        ("cp1254", "1.e4 e5 2.Af3 Ac6 3.Şe2"),
    ],
)
def test_the_rules_tell_the_code_page_of_moves(encoding, text):
    assert convert(text.encode(encoding))[0].text("san") == "e4 e5 Nf3 Nc6 Ke2\n"


def test_a_refusal_quotes_the_move_in_its_own_letters():
    with pytest.raises(MoveError, match=r"3.Фe5 is illegal"):
        convert("1.e4 e5 2.Кf3 Кc6 3.Фe5".encode("cp1251"))


def test_files_joined_from_two_encodings_keep_both_names():
    assert decode("Müller\n".encode() + "Sørensen\n".encode("cp1252"), "a.pgn") == "Müller\nSørensen\n"


def test_a_given_encoding_is_obeyed():
    assert decode("Иванов".encode("koi8-r"), "a.txt", "koi8-r") == "Иванов"
    with pytest.raises(OptionError, match="not a known encoding"):
        decode(b"a", "a.txt", "nonsense")


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7", b"{\\rtf1 e4}", b"\xff\xfea"]
)
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"^a.txt: "):
        decode(data, "a.txt")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"12345")
    with pytest.raises(LimitError, match=r"a.txt: is larger"):
        read_bytes(tmp_path / "a.txt", limit=4)
