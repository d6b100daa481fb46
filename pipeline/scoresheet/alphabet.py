"""The characters that the handwriting model tells apart."""

import string
import unicodedata

ALPHABET = string.digits + string.ascii_letters + "+#=-:/().,!?" + "ФЛПДЦΣβγδεζηθ"
"""Class 0 of the model is the CTC blank; class i + 1 is ALPHABET[i]."""

_LOOKALIKES = str.maketrans("АВЕКМНОРСТХаерсхΑΒΙΚΠΡΤα×–—†", "ABEKMHOPCTXaepcxABIKПPTax--+")


def fold(text: str) -> str:
    """Spell text as the model would: one class for letters that look alike, no accents and no spaces."""
    plain = unicodedata.normalize("NFD", text.replace("½", "1/2")).translate(_LOOKALIKES)
    return "".join(char for char in plain if not unicodedata.combining(char) and not char.isspace())
