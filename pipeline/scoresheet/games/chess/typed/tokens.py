"""Typed chess as lines of tokens. Knows the shape of a move, but no language and no position."""

import re
from collections.abc import Iterator
from functools import cache

from scoresheet.games.chess import spelling
from scoresheet.games.chess.typed import descriptive
from scoresheet.games.chess.typed.signs import CASTLING, CHECK, EN_PASSANT, TAKES, any_of
from scoresheet.games.movetext.tokens import COMMENT, EVALUATIONS, PLAIN, TAG, Token, lexer, token_lines
from scoresheet.games.results import BLACK, ENDING, WHITE
from scoresheet.tags.results import ODD_RESULT_PATTERN, RESULT_PATTERN

_LETTER = rf"(?:[^\W\d_½]|[{''.join(spelling.FIGURINES)}])"
_PIECE = rf"(?:(?i:[кk][рp]|kt)|{_LETTER})"
_FILE = r"(?i:[a-hα-θабвсцдефгх])"
_ENDS = rf"(?!{_LETTER}|\d)"
_PROMOTION = rf"(?:(?: ?= ?|/)?(?![xXхХ]){_LETTER}|=?\({_LETTER}\))"

_OFFER = r"draw (?:offer(?:ed)?,? )?(?:declined|refused)|draw offer(?:ed)?|draw\?"
_NO_ENDING = r"an?|the(?! game)|material|time|tempo|space|control|rejected|abgelehnt|refusée|rechazadas?"
"""Before these, `wins` or `draw` tells of the play and not of its result."""

_FONT = str.maketrans("¢£¦¥¤§\ue024\ue025\ue026\ue027\ue028\ue029²³µ÷™ƒ¹‹", "♔♕♖♗♘♙♔♕♖♗♘♙⩲⩱∓∞□↑  ")
"""What ChessBase's fonts draw for these characters. The last two, "better is" and "worse is", are dropped."""

_PAIRED = re.compile(r"(?<![\w.])1\W{0,3}(?:[a-h][34]|\S[acfh]3) ?- ?(?:[a-h][56]|\S[acfh]6)")
"""1. e4-e5 cannot be the long form, so its writer joins White's move to Black's with a hyphen."""


def chess_tokens(text: str) -> Iterator[list[Token]]:
    plain = text.translate(PLAIN | _FONT)
    paired = "FEN" not in plain and bool(_PAIRED.search(plain))
    return token_lines(text, plain, _lexer(paired, descriptive.dialects_in(plain)))


def _move(paired: bool, dialects: tuple[str, ...]) -> str:
    joint = rf"{TAKES}| {TAKES} |(?<!\d)[xX×] " + ("" if paired else "|-| - ")
    piece = rf"(?:{_PIECE}|(?![a-zα-ωа-я]){_PIECE} )"
    start = rf"(?![\d (-]|(?<=\d):){piece}?(?:{_FILE}?[1-8]?|\({_FILE}?[1-8]?\))"
    shapes = (
        CASTLING,
        *map(descriptive.move_expression, dialects),
        rf"P?(?:[a-h][27]?[x:-]?)?[a-h][18] (?:(?![a-zX]){_LETTER}(?! [x:-] |[-:×(]\w)|\({_LETTER}\))",
        rf"{start}(?:(?:{joint}){_PIECE}?)?{_FILE}(?:[18]:?{_PROMOTION}|[1-8]):?",
        rf"{start}(?:{TAKES}| [xX×] )(?!{EN_PASSANT}){_PIECE}{_PROMOTION}?",
        rf"(?!ch){_FILE}{_FILE}:?(?:(?![a-zа-яα-ω]){_PROMOTION})?",
        descriptive.STRAY_CAPTURE,
    )
    # The next move's number may follow without a space, where lines were run together: e52.Nf3.
    follows = rf"{_ENDS}|(?:{CHECK}|{EN_PASSANT}){{1,2}}{_ENDS}|(?<=[2-7])N{_ENDS}|\d+\.\s?\S"
    return rf"(?:{'|'.join(shapes)})(?![:×]{_LETTER})(?={follows})"


@cache
def _lexer(paired: bool, dialects: tuple[str, ...]) -> re.Pattern[str]:
    label = r"(?i:(?:result(?:at|ado)?|ergebnis|score)[ \t:,;]+)?"
    kinds = {
        "gap": r"(?<=1-0|0-1) ?(?i:ff|def)\b|[^\S\n]+|^%.*|^[|+][-|+:= ]*$|\*{2,}|-{3,}|={3,}|_{3,}"
        r"|\b(?i:move) (?=\d)",
        "tag": TAG,
        "comment": COMMENT,
        "remark": r"(?:^|(?<=\s))//.*|;(?! ?\S*\d)(?=.*\{[^}\n]*$).*",
        "semicolon": ";",
        "offer": rf"\( ?= ?\)|(?i:\(?(?:{_OFFER})\)?)",
        "nag": r"\$\d{1,3}",
        "odd_result": rf"(?<![\w/.-])(?<!\d\. )(?:{ODD_RESULT_PATTERN})(?![\w/+-]|[:.,]\d)",
        "result": rf"{label}(?:{RESULT_PATTERN})(?![\w/]|-[0O]|:\d)",
        "clock": r"\d+:\d\d(?::\d\d)?(?:\.\d+)?\b|\d+(?:\.\d+)?(?:s|min)\b|(?<![^\s(])[+-]\d+\.\d+(?:/\d+)?",
        "en_passant": rf"(?:{EN_PASSANT}(?={_ENDS}|{CHECK})|\({EN_PASSANT}\))",
        "move": _move(paired, dialects),
        "null": r"--|\bZ0\b",
        "number": r"\d{1,3}(?![\d/]|\.\d\d?\.\d|(?:st|nd|rd|th)\b)(?: ?\.(?!\.))?",
        "ellipsis": r"\.(?: ?\.)+|…\.*",
        "ending": rf"(?i:{ENDING}){_ENDS}(?! (?i:{_NO_ENDING})\b)",
        "side": rf"(?i:{WHITE}|{BLACK}):",
        "mark": r"[!?]+|[‼⁇⁈⁉]",
        "evaluation": rf"{any_of(EVALUATIONS)}(?!\w)",
        "check": rf"{CHECK}(?:(?<!\w)|{_ENDS}|(?={EN_PASSANT}))|\({CHECK}\)",
        "open": r"[(\[]",
        "close": r"[)\]]",
        "punctuation": r"[-.,:|/\"'“”‘’`•·>_]",
        "word": r"[^\s,;|(){}\[\]\"]+|.",
    }
    return lexer(kinds)
