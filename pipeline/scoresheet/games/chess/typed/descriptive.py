"""Typed descriptive notation: what a move of it looks like, and what it says."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import chess

from scoresheet.games.chess.descriptive import spelling
from scoresheet.games.chess.descriptive.spelling import DIALECTS, ENGLISH, SPANISH, Name
from scoresheet.games.chess.typed.fitting import Pattern
from scoresheet.games.chess.typed.signs import EN_PASSANT

STRAY_CAPTURE = r"(?:(?:Kt|[KQRNBPCATD]){1,3}[x×](?:Kt|[KQRNBPCATD]){1,3})"
"""As an algebraic game may have it: QxKP."""

_TAKES, _TO = "[x×:]|takes", "--?|to"
_IN_SMALL_LETTERS = {
    ENGLISH: r"(?:p ?-?|(?:kt|[nbrqk]) ?-) ?[kq](?: ?kt| ?[rnb])? ?[1-8]",
    SPANISH: r"p[ -]?[34] ?[rd]\b",
}
"""Moves that are surely descriptive without their capitals, as nb3 and a4 d5 are not."""


class _Expressions:
    """The parts of a move in English or Spanish, with `gap` wherever a space may stand."""

    def __init__(self, spanish: bool, gap: str) -> None:
        if spanish:
            file, piece = f"(?:[TCA](?:{gap}[RD])?|[RD])", "[DTCA]"
            man, self.square = f"(?:P(?:{gap}{file})?|{file})", f"[1-8]{gap and ' ?'}{file}"
        else:
            file, piece = f"(?:(?:[KQ]{gap})?(?:Kt|[RNB])|[KQ])", "(?:Kt|[QRNB])"
            man, self.square = f"(?:{file}(?:{gap}P)?|P)", f"{file}{gap}(?:[1-8]|sq)"
        where = f"(?:{self.square}|{file}|[1-8])"
        self.file, self.man = file, rf"{man}(?: ?\({where}\)|/{where})?"
        self.promotion = rf"(?: ?= ?{piece}|/?{piece}| ?\(=?{piece}\))"


def _moves(spanish: bool, gap: str = " ?") -> tuple[str, str]:
    """Expressions for a quiet move and for a capture. `gap` is for the spaces after the hyphen or sign."""
    mover, then, tight = (
        _Expressions(spanish, " ?").man,
        _Expressions(spanish, gap),
        _Expressions(spanish, ""),
    )
    last_rank = f"(?=8){then.square}" if spanish else f"{then.square}(?<=8)"
    quiet = f"{mover}(?:[1-8]? ?(?:{_TO}))? ?(?:{last_rank}{then.promotion}|{then.square})"
    if not spanish:
        quiet = f"(?:{quiet}|{mover} ?- ?{then.file})"
    return quiet, f"{mover}[1-8]? ?(?:{_TAKES}) ?(?:{tight.square}|{then.man}){then.promotion}?"


def dialects_in(text: str) -> tuple[str, ...]:
    """Those of which the text has a move that cannot be algebraic."""
    return tuple(code for code in _IN_SMALL_LETTERS if _telltale(code).search(text))


@cache
def _telltale(code: str) -> re.Pattern[str]:
    quiet = _moves(code == SPANISH)[0]
    located = rf"{STRAY_CAPTURE}\({_Expressions(code == SPANISH, '').square}\)"
    return re.compile(rf"(?<![\w/])(?:{quiet}|{located}|(?i:{_IN_SMALL_LETTERS[code]}))(?!\d)")


def move_expression(code: str) -> str:
    """Any move. A space within it is one that no whole move follows, so `B x Q R - K 1` is two."""
    spanish = code == SPANISH
    quiet, capture = _moves(spanish, rf"(?: (?!{'|'.join(_moves(spanish))}|\d\d|{EN_PASSANT}))?")
    return f"(?i:{quiet}|{capture}(?: ?{EN_PASSANT})?)"


def patterns(text: str, code: str) -> tuple[Pattern, ...]:
    """The meanings of a move in a dialect, whatever its spaces and capitals."""
    text, en_passant = re.subn(f"{EN_PASSANT}$", "", text)
    text = re.sub(_TAKES, "x", re.sub(_TO, "-", re.sub(r"\s", "", text.lower())))
    if code != SPANISH:
        text, code = text.replace("kt", "n"), ENGLISH
    names, found = _names(code), []
    for cut in range(1, len(text)):
        joint = text[cut] if text[cut] in "x-" else ""
        for mover in (name for name in names.get(text[:cut], ()) if name.piece):
            for target, promotion in _targets(text[cut + len(joint) :], code, joint, mover.piece):
                pattern = Pattern(
                    mover.piece,
                    mover.squares,
                    target.squares,
                    captures=joint == "x",
                    victim=target.piece,
                    promotion=promotion,
                    lettered=mover.piece != chess.PAWN,
                    described=True,
                    wings=(mover.wing, target.wing),
                    en_passant=bool(en_passant),
                )
                found.append(pattern)
    # Some count the square of a man that is taken from that man's side.
    turned = (
        each._replace(targets=chess.flip_vertical(each.targets), cost=1) for each in found if each.victim
    )
    return (*found, *(each for each in turned if each._replace(cost=0) not in found))


def _targets(text: str, code: str, joint: str, piece: int) -> Iterator[tuple[Name, int]]:
    """The squares or victims that the end of a move can name, each with the piece promoted to."""
    names = _names(code)
    for ending, promotion in (_promotions(code) if piece == chess.PAWN else {"": 0}).items():
        if text.endswith(ending):
            target = text.removesuffix(ending)
            texts = [target]
            if code != SPANISH and (joint == "-" or target.endswith("sq")):
                texts += (
                    target.removesuffix(one) + "1" for one in spelling.FIRST_RANK if target.endswith(one)
                )
            found = [name for each in dict.fromkeys(texts) for name in names.get(each, ())]
            if fitting := [name for name in found if not name.piece or joint == "x"]:
                yield from ((name, promotion) for name in fitting)
                # PxR(Q) makes a queen, and says nothing of the queen's file.
                if "(" in ending:
                    return


@cache
def _promotions(code: str) -> dict[str, int]:
    letters = DIALECTS[code].pieces
    pieces = range(chess.KNIGHT, chess.KING)
    found = {
        shape.format(letters[piece - 1].lower()): piece for shape in spelling.PROMOTIONS for piece in pieces
    }
    return found | {"": 0}


@cache
def _names(code: str) -> dict[str, list[Name]]:
    """By their text in small letters. R(1) may also be typed R/1 or R1."""
    found = defaultdict(list)
    for name in spelling.names(code):
        text = name.text.lower()
        others = (
            [text.replace("(", slash).rstrip(")") for slash in ("/", "")] if re.search(r"\d", text) else []
        )
        for each in dict.fromkeys([text, *others]):
            found[each].append(name)
    return found
