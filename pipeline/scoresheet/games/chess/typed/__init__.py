"""Typed chess: text to tokens, to a tree of typed moves, to the one legal game that it can mean."""
