"""Pairings, batches and the archive."""
