"""Results in words, typed or read from a sheet. White and Red move first, and Black second."""

import re

from scoresheet.tags.results import DRAW, DRAW_WORDS

WHITE = r"white|wei(?:ß|ss)|(?:les )?blancs|(?:las )?blancas|wit|белые"
RED = r"red|[红紅]方?先?|先"
BLACK = r"black|schwarz|(?:les )?noirs|(?:las )?negras|zwart|ч[её]рные|黑方?"
WINS = r"wins|won|is victorious|gewinnt|gagnent|ganan|[胜勝]"
LOSES = (
    r"resign(?:s|ed)?|res\.|aufgegeben|aufg\.|g[ia]bt? auf|abandon(?:s|ne|nent|a|an|am)?|abbandona"
    r"|opgegeven|geeft op|rinden?|сдал(?:ся|ась|ись)|loses|lost|forfeits|[负負]|[认認][输輸]"
)
ENDING = (
    rf"(?P<and>and |und |et )?(?:(?:(?P<first>{WHITE}|{RED})|(?P<second>{BLACK})) ?)?"
    rf"(?:(?P<wins>{WINS})|{LOSES}|(?P<draw>{DRAW_WORDS}))"
)
"""A statement of the result, such as `Black resigns`, as a regular expression."""

# What is left of a result when the reader, which knows moves and no words, has misread it.
_LABEL = re.compile(r"^(?:res.?lt(?:at|ado)?|resu[a-z]*|ergebnis)\W*")
_RESIGNS = re.compile(r"resi|esign|^res|aufg|aband|^rinde")
_MISREAD = {
    DRAW: re.compile(r"^[-1l27/:=.]{0,6}/2\W*$|draw|remis|tablas|nulle|patta|empate"),
    "1-0": re.compile(r"^\W*[1li][-:=.]+[0o]\W*$"),
    "0-1": re.compile(r"^\W*[0o][-:=.]+[1li]\W*$"),
}


def worded_result(text: str, first_to_move: bool | None = None) -> str | None:
    """The result that an ending states. A loss that names no side is that of the side to move, if given."""
    said = re.fullmatch(ENDING, text.strip(" ."), re.IGNORECASE)
    if said is None or said["draw"]:
        return DRAW if said else None
    if said["first"] or said["second"]:
        return "1-0" if bool(said["first"]) == bool(said["wins"]) else "0-1"
    # After "and", it may be the player who has just moved.
    is_unsaid = said["wins"] or said["and"] or first_to_move is None
    return None if is_unsaid else "0-1" if first_to_move else "1-0"


def handwritten_result(text: str, first_to_move: bool) -> str | None:
    """The result in the reading of a cell, in words or figures, of which a part may be misread."""
    words = _LABEL.sub("", text.lower())
    if resigns := _RESIGNS.search(words):
        side = re.search(f"{WHITE}|{BLACK}", words[: resigns.start()])
        words = f"{side[0] if side else ''} resigns"
    misread = (result for result, pattern in _MISREAD.items() if pattern.search(words))
    return worded_result(words, first_to_move) or next(misread, None)
