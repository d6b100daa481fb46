"""Bytes to text, for every text file that a user brings."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from pathlib import Path

from scoresheet.errors import InputError, LimitError, OptionError

MAX_TEXT_BYTES = 50_000_000
"""About 60,000 games of PGN."""

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = ("äöüßé", "àâçéèêëîïôùûœ", "áéíóúñüªº", "áàâãçéêíóôõúªº", "àèéìíòóùúçï", "åäöæøé", "áðéíóúþæö")
_CODE_PAGES = {
    "cp1252": _WESTERN,
    "cp1254": ("çğıöşüâ",),
    "cp1250": ("ąćęłńóśźż", "áäčďéěíľĺňóôřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž", "äöüß"),
    **dict.fromkeys(["cp1251", "cp1253", "gb18030", "cp950"], ()),
    **dict.fromkeys(["cp850", "mac_roman"], _WESTERN),
}
"""What editors save as "ANSI", each with the accented letters of its languages: a word draws on only one.

The order settles ties."""
_SIGNS = "\xa0½×†‡±–—…‘’“”„«»°€§·•©№、，。：；（）！？　"
_SAMPLE_CHARS = 200_000


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    """A file's content. Raises InputError or LimitError, naming the file."""
    try:
        with path.open("rb") as file:
            data = b"" if (large := path.stat().st_size > limit) else file.read(limit + 1)
    except FileNotFoundError as error:
        raise InputError("no such file", source=path, remedy="check the name") from error
    except OSError as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise InputError(f"cannot be read ({cause})", source=path, remedy="give a readable file") from error
    if large or len(data) > limit:
        raise LimitError(
            f"is larger than the limit of {limit / 1000000.0:g} MB", source=path, remedy="split it"
        )
    return data


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """The likeliest text of `data`, with `\\n` line ends. Raises InputError, naming `source`."""
    return decodings(data, source, encoding)[0]


def decodings(data: bytes, source: str, encoding: str | None = None) -> list[str]:
    """Every text that `data` may be, the likeliest first. There is one unless it is in a legacy code page.

    A general detector needs more text than a name or two, so code pages are ranked by how their words look.
    """
    encoding = encoding or _unicode_encoding(data)
    try:
        texts = [data.decode(encoding)] if encoding else _legacy_texts(data)
    except LookupError as error:
        raise OptionError(f"{encoding!r} is not a known encoding", remedy="try utf-8 or cp1252") from error
    except UnicodeError as error:
        raise InputError(
            f"is cut short or is not {encoding} text", source=source, remedy="save it as UTF-8"
        ) from error
    texts = list(dict.fromkeys(map(_tidy, texts)))
    if not texts or re.search(r"[\x00-\x08]|\A(%PDF-|\{\\rtf)", texts[0]):
        raise InputError("is not a text file", source=source, remedy="save it as plain text")
    return texts


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 without its mark: the high byte of every ASCII character is zero.
    head = data.rstrip(b"\0")[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    with suppress(UnicodeError):
        data.decode("utf-8")
        return "utf-8"
    return None


def _legacy_texts(data: bytes) -> list[str]:
    if b"\0" in data.rstrip(b"\0"):
        return []
    ranked = []
    for code_page, alphabets in _CODE_PAGES.items():
        with suppress(UnicodeError):
            ranked.append((_oddness(text := data.decode(code_page), alphabets), text))
    # Files joined from several sources mix lines of UTF-8 with lines in a code page.
    with suppress(UnicodeError):
        text = "\n".join(_utf8_or(line, "cp1252") for line in data.split(b"\n"))
        ranked.append((_oddness(text, _WESTERN), text))
    return [text for _, text in sorted(ranked, key=lambda each: each[0])]


def _utf8_or(line: bytes, code_page: str) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeError:
        return line.decode(code_page)


def _tidy(text: str) -> str:
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    return unicodedata.normalize("NFC", re.sub(r"\r*\n|\r", "\n", text))


def _oddness(text: str, alphabets: tuple[str, ...]) -> int:
    sample = "\n".join(line for line in text.split("\n") if not line.isascii())[:_SAMPLE_CHARS]
    strays = sum(char not in _SIGNS for char in re.findall(r"[^\x00-\x7f\w]|[¹²³¼¾]", sample))
    # Words with a digit are moves, which mix scripts; the rules judge those.
    words = Counter(re.findall(r"(?<![\w:])[^\W\d_½]+(?![\w:])", sample))
    return 2 * strays + sum(count * _word_oddness(word, alphabets) for word, count in words.items())


def _word_oddness(word: str, alphabets: tuple[str, ...]) -> int:
    if word.isascii():
        return 0
    scripts = {unicodedata.name(char, "?").split()[0] for char in word if char not in "ªº"}
    if scripts == {"CJK"}:
        return sum(not (char.encode("gb2312", "ignore") or _is_common_big5(char)) for char in word)
    lower = word.replace("İ", "i").lower()
    accents = [char for char in lower if not char.isascii()]
    faults = [len(scripts) > 1, not (word.isupper() or word[1:] == word[1:].lower())]
    if scripts == {"GREEK"}:
        unstressed = len(word) > 3 and not word.isupper() and not re.search("[άέήίόύώ]", lower)
        faults += [unstressed, bool(re.search("ς.|[ΰΐ]|[βγδζθκλμπτφχ]$", word))]
    elif scripts == {"CYRILLIC"}:
        faults += [
            bool(
                re.search("^[ъыь]|[аеиоуыэюяъь][ъыь]|[ђѓѕќџ]|[^аеёиоуыэюяіїє]{5}|[бвгджзклмнпрстфх]й", lower)
            )
        ]
    else:
        faults += [len(accents) == len(word) > 2, not any(set(accents) <= set(each) for each in alphabets)]
    return sum(faults)


def _is_common_big5(char: str) -> bool:
    return b"\xa4\x40" <= char.encode("big5", "ignore") <= b"\xc6\x7e"
