import pytest

from scoresheet.errors import InputError, LimitError, OptionError
from scoresheet.files.text import Decoder, read_bytes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_known_with_or_without_its_mark(encoding):
    decoder = Decoder()
    assert decoder.decode("1. ♘f3 ½\r\nb\rc\n".encode(encoding), "a.txt") == "1. ♘f3 ½\nb\nc\n"
    assert decoder.notes == []


def test_ascii_needs_no_note_even_with_the_end_mark_of_dos():
    decoder = Decoder()
    assert (decoder.decode(b"1. e4\r\n\x1a", "a.txt"), decoder.notes) == ("1. e4\n", [])


def test_one_accent_far_down_a_long_file_is_still_utf8():
    text = "1. e4 e5\n" * 40_000 + "Müller"
    assert Decoder().decode(text.encode(), "a.pgn") == text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Müller, Jürgen\nSchäfer, Anna\nWeiß, Jörg\n"),
        ("cp1250", "Dvořák, Jiří\nŠťastný, Tomáš\nČerná, Věra\n"),
        ("cp1254", "Yılmaz, Şahin\nDoğan, Işık\nÇelik, Ayşe\n"),
        ("cp1251", "Иванов, Пётр\nШевченко, Ольга\n"),
        ("cp1253", "Παπαδόπουλος, Γιώργος\nΝικολάου, Μαρία\n"),
        ("gb18030", "全国象棋个人赛\n炮二平五 马８进７\n"),
        ("big5hkscs", "全國象棋個人賽\n炮二平五 馬８進７\n"),
        ("cp932", "山田太郎\n佐藤花子\n"),
    ],
)
def test_a_code_page_is_detected_and_noted_once(encoding, names):
    decoder = Decoder()
    assert [decoder.decode(names.encode(encoding), "a.txt") for _ in range(2)] == [names, names]
    (note,) = decoder.notes
    assert note.startswith("a.txt: ") and encoding in note and "--encoding" in note


def test_a_given_encoding_is_obeyed():
    decoder = Decoder("koi8-r")
    assert (decoder.decode("Иванов".encode("koi8-r"), "a.txt"), decoder.notes) == ("Иванов", [])


@pytest.mark.parametrize("name", ["nonsense", "hex"])
def test_an_unknown_encoding_is_refused_before_any_file_is_read(name):
    with pytest.raises(OptionError, match="not a known encoding"):
        Decoder(name)


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.7", b"{\\rtf1 e4}", b"\xff\xfea"]
)
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"^a.txt: .*--encoding"):
        Decoder().decode(data, "a.txt")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"12345")
    with pytest.raises(LimitError, match=r"a.txt: is larger"):
        read_bytes(tmp_path / "a.txt", limit=4)
