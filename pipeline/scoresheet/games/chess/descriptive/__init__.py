"""Descriptive notation: its table of spellings, and how it is written out and read by hand."""
