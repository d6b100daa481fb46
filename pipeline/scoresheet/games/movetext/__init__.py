"""Typed games and PGN, for every game and for pairings: text -> `tokens` -> `reader` -> `tree` -> `records`.

A game adds the shape of its moves, in a subclass of the reader, and its rules.
"""
