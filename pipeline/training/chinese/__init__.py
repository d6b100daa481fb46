"""Rendered Chinese handwriting, for xiangqi moves."""
