"""Cells to character probabilities."""
