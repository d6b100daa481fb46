"""Probabilities and a game's rules to moves with confidence. Knows no particular game, and no pixels."""
