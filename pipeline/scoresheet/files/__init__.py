"""Text in; atomic files out."""
