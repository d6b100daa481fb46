"""From each cell's character probabilities to a legal game. Knows no particular game, and no pixels."""

from scoresheet.correction.corrector import Correction, continuation, correct, legibility, move_chances
from scoresheet.correction.likeness import affinity, hand_likeness, same_ink
from scoresheet.correction.pins import NO_PINS, Pins

__all__ = [
    "NO_PINS",
    "Correction",
    "Pins",
    "affinity",
    "continuation",
    "correct",
    "hand_likeness",
    "legibility",
    "move_chances",
    "same_ink",
]
