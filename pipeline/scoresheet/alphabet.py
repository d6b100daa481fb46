"""The characters that the handwriting model tells apart."""

import string
import unicodedata

ALPHABET = string.digits + string.ascii_letters + "+#=-:/().,!?" + "ФЛПДЦΣβγδεζηθ"
"""Class 0 of the model is the CTC blank; class i + 1 is ALPHABET[i]."""

_LOOKALIKES = str.maketrans("АВЕКМНОРСТХаерсхΑΒΙΚΠΡΤα×–—†", "ABEKMHOPCTXaepcxABIKПPTax--+")
_CHINESE_AS_WXF = str.maketrans(
    "一二三四五六七八九帅将仕士相象马车炮兵卒进退平前中后", "123456789ggaaeehrcss+-=+=-"
)


def fold(text: str) -> str:
    """Spell text as the model would: one class for letters that look alike, no accents and no spaces."""
    plain = unicodedata.normalize("NFD", text.replace("½", "1/2")).translate(_LOOKALIKES)
    return "".join(char for char in plain if not unicodedata.combining(char) and not char.isspace())


def comparable(text: str) -> str:
    """Text without what two players' copies of a move may differ in: letter case and script."""
    return text.lower().translate(_CHINESE_AS_WXF)
