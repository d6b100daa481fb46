"""Typed text as lines of tokens. Knows the shape of a move, but no language and no position."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from scoresheet.games.chess import spelling
from scoresheet.tags import RESULT_PATTERN


class Token(NamedTuple):
    """`kind` is a key of `_kinds`. `start` and `end` index the whole text, and `line` counts from 1."""

    kind: str
    text: str
    start: int
    end: int
    line: int


def any_of(texts: Iterable[str]) -> str:
    """A regular expression for any of the texts, the longest first, with spaces and dots optional."""
    escaped = (re.escape(text.strip()) for text in sorted(filter(None, texts), key=len, reverse=True))
    return "(?:" + "|".join(re.sub(r"\\[ .]", r"\\.? ?", text) for text in escaped) + ")"


EVALUATIONS = {
    **{"□": 7, "=": 10, "∞": 13, "⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16},
    **{"+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19, "N": 146, "TN": 146},
}
"""The numeric annotation glyph of each sign that books put after a move."""
MATE_WORDS = ("checkmate", "mat", "matt", "matto", "мат", "X", "x", "х", "×")
CHECK_WORDS = ("check", "chk", "disc ch", "discovered check", "double check", "dbl check", "dis check", "шах")
_EN_PASSANT_WORDS = ("e.p.", "en passant", "i.p.", "a.p.")

RESIGNS = (
    r"resign(?:s|ed)?|res\.|aufgegeben|aufg\.|g[ia]bt? auf|abandon(?:s|ne|nent|a|an|am)?|abbandona"
    r"|opgegeven|geeft op|rinden?|сдал(?:ся|ась|ись)|loses|lost|forfeits"
)
WINS = r"wins|won|is victorious|gewinnt|gagnent|ganan"
DRAWS = r"draw(?:n| agreed)?|stalemate|remise?|patta?|pat|tablas|nulle|empate|ничья"
WHITE = r"white|wei(?:ß|ss)|(?:les )?blancs|(?:las )?blancas|wit|белые"
BLACK = r"black|schwarz|(?:les )?noirs|(?:las )?negras|zwart|ч[её]рные"

_LETTER = rf"(?:[^\W\d_½]|[{''.join(spelling.FIGURINES)}])"
_PIECE = rf"(?:(?i:[кk][рp]|kt)|{_LETTER})"
_FILE = r"(?i:[a-hα-θабвсцдефгх])"
_TAKES = r"[xXхХχ×:]"
_CHECK = "(?i:" + any_of([*spelling.CHECKS, *spelling.MATES, *MATE_WORDS, *CHECK_WORDS]) + r"\.?)"
_EN_PASSANT = "(?i:" + any_of([*spelling.EN_PASSANT, *_EN_PASSANT_WORDS]) + ")"
_ENDS = rf"(?!{_LETTER}|\d)"
_PROMOTION = rf"(?:(?: ?= ?|/)?(?![xXхХ]){_LETTER}|=?\({_LETTER}\))"
CASTLING = (
    r"(?i:[0oоο](?P<dash> - |--?|_|)[0oоο](?P<long>(?P=dash)[0oоο])?"
    r"|castl(?:es?|ed|ing)(?: (?P<wing>(?:king|queen)(?:'s)?[ -]?side|short|long|[kq]r?\b))?)"
)

_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufe0e\ufe0f"))
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(odd): ord(plain)
    for odds, plain in (("‐‑‒–—−", "-"), ("\xa0\u2009\u202f\u3000", " "), ("✕✖⨯", "×"), ("⁄", "/"))
    for odd in odds
}
_PAIRED = re.compile(r"(?<![\w.])1\W{0,3}(?:[a-h][34]|\S[acfh]3) ?- ?(?:[a-h][56]|\S[acfh]6)")
"""1. e4-e5 cannot be the long form, so its writer joins White's move to Black's with a hyphen."""


def visible(text: str) -> str:
    """Text without the invisible characters that web pages and word processors leave in it."""
    return text.translate(_INVISIBLE)


def token_lines(text: str) -> Iterator[list[Token]]:
    """The tokens of each line that has any. A comment in braces does not end its line."""
    plain = text.translate(_PLAIN)
    line: list[Token] = []
    number = 1
    for match in _lexer("FEN" not in plain and bool(_PAIRED.search(plain))).finditer(plain):
        kind, (start, end) = match.lastgroup or "", match.span()
        if kind == "newline":
            if line:
                yield line
            line, number = [], number + 1
        elif kind != "gap":
            as_typed = kind in ("tag", "comment", "remark", "word")
            line.append(Token(kind, text[start:end] if as_typed else match[0], start, end, number))
            number += match[0].count("\n")
    if line:
        yield line


def _move(paired: bool) -> str:
    joint = rf"{_TAKES}| {_TAKES} |(?<!\d)[xX×] " + ("" if paired else "|-| - ")
    piece = rf"(?:{_PIECE}|(?![a-zα-ωа-я]){_PIECE} )"
    start = rf"(?![\d (-]|(?<=\d):){piece}?(?:{_FILE}?[1-8]?|\({_FILE}?[1-8]?\))"
    shapes = (
        CASTLING,
        rf"P?(?:[a-h][27]?[x:-]?)?[a-h][18] (?:(?![a-zX]){_LETTER}(?! [x:-] |[-:×(]\w)|\({_LETTER}\))",
        rf"{start}(?:(?:{joint}){_PIECE}?)?{_FILE}(?:[18]:?{_PROMOTION}|[1-8]):?",
        rf"{start}(?:{_TAKES}| [xX×] )(?!{_EN_PASSANT}){_PIECE}{_PROMOTION}?",
        rf"(?!ch){_FILE}{_FILE}:?(?:(?![a-zа-яα-ω]){_PROMOTION})?",
    )
    # The next move's number may follow without a space, where lines were run together: e52.Nf3.
    follows = rf"{_ENDS}|(?:{_CHECK}|{_EN_PASSANT}){{1,2}}{_ENDS}|(?<=[2-7])N{_ENDS}|\d+\.\s?\S"
    return rf"(?:{'|'.join(shapes)})(?![:×]{_LETTER})(?={follows})"


def _kinds(paired: bool) -> dict[str, str]:
    """Each kind of token's pattern. Where two match, the earlier wins."""
    label = r"(?i:(?:result(?:at|ado)?|ergebnis|score)[ \t:,;]+)?"
    side = rf"(?:and |und |et )?(?:(?:{WHITE}|{BLACK}) )?"
    quote = "[\"“”„«»']"
    return {
        "newline": r"\n",
        "gap": r"[^\S\n]+|^%.*|^[|+][-|+:= ]*$|\*{2,}|-{3,}|={3,}|_{3,}|\b(?i:move) (?=\d)",
        "tag": (
            r'\[ *\w+\s*"(?:[^"\\\n]|\\.)*" *\]'
            rf"|\[ *\w+[ :=]*{quote}.{{0,999}}?{quote} *(?:\]|$)"
            r"|^ *\[(?![A-Z][a-h]?x?[a-h]\d)[A-Z][A-Za-z]{2,}:? [^\]\n]*\](?= *$)"
        ),
        "comment": r"\{[^}]*\}?",
        "remark": r"(?:^|(?<=\s))//.*",
        "semicolon": ";",
        "offer": r"\( ?= ?\)|(?i:\(?draw offer(?:ed)?\)?)",
        "nag": r"\$\d{1,3}",
        "result": rf"{label}(?:{RESULT_PATTERN})(?![\w/]|-[0O]|:\d)",
        "clock": r"\d+:\d\d(?::\d\d)?(?:\.\d+)?\b|\d+(?:\.\d+)?(?:s|min)\b|(?<![^\s(])[+-]\d+\.\d+(?:/\d+)?",
        "en_passant": rf"(?:{_EN_PASSANT}(?={_ENDS}|{_CHECK})|\({_EN_PASSANT}\))",
        "move": _move(paired),
        "null": r"--|\bZ0\b",
        "number": r"\d{1,3}(?![\d/]|\.\d\d?\.\d|(?:st|nd|rd|th)\b)(?: ?\.(?!\.))?",
        "ellipsis": r"\.(?: ?\.)+|…\.*",
        "ending": rf"(?i:{side}(?:{RESIGNS}|{WINS}|{DRAWS})){_ENDS}",
        "side": rf"(?i:{WHITE}|{BLACK}):",
        "mark": r"[!?]+|[‼⁇⁈⁉]",
        "evaluation": rf"{any_of(EVALUATIONS)}(?!\w)",
        "check": rf"{_CHECK}(?:(?<!\w)|{_ENDS}|(?={_EN_PASSANT}))|\({_CHECK}\)",
        "open": r"[(\[]",
        "close": r"[)\]]",
        "punctuation": r"[-.,:|/\"'“”‘’`•·>_]",
        "word": r"[^\s,;|(){}\[\]\"]+|.",
    }


@cache
def _lexer(paired: bool) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{kind}>{shape})" for kind, shape in _kinds(paired).items()), re.M)
