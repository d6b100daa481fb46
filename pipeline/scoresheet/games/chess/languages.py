"""The letters that each language gives to pieces and files."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    """`pieces` holds the letters of the pawn, knight, bishop, rook, queen and king."""

    name: str
    pieces: tuple[str, ...]
    files: str


def _language(name: str, pieces: str, files: str = "abcdefgh") -> Language:
    return Language(name, tuple(pieces.split()), files)


LANGUAGES = {
    "en": _language("English", "P N B R Q K"),
    "de": _language("German", "B S L T D K"),
    "es": _language("Spanish", "P C A T D R"),
    "fr": _language("French", "P C F T D R"),
    "pt": _language("Portuguese", "P C B T D R"),
    "it": _language("Italian", "P C A T D R"),
    "nl": _language("Dutch", "O P L T D K"),
    "da": _language("Danish", "B S L T D K"),
    "no": _language("Norwegian", "B S L T D K"),
    "sv": _language("Swedish", "B S L T D K"),
    "fi": _language("Finnish", "S R L T D K"),
    "is": _language("Icelandic", "P R B H D K"),
    "pl": _language("Polish", "P S G W H K"),
    "cs": _language("Czech", "P J S V D K"),
    "hu": _language("Hungarian", "G H F B V K"),
    "ro": _language("Romanian", "P C N T D R"),
    "tr": _language("Turkish", "P A F K V Ş"),
    "ru": _language("Russian", "П К С Л Ф Кр"),
    "el": _language("Greek", "Σ Ι Α Π Β Ρ", "αβγδεζηθ"),
}
