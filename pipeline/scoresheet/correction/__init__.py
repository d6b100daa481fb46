"""From each cell's character probabilities to a legal game. Knows no particular game, and no pixels."""

from scoresheet.correction.corrector import Correction, continuation, correct, legibility
from scoresheet.correction.likeness import affinity, same_ink
from scoresheet.correction.pins import NO_PINS, Pins

__all__ = [
    "NO_PINS",
    "Correction",
    "Pins",
    "affinity",
    "continuation",
    "correct",
    "legibility",
    "same_ink",
]
