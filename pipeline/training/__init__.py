"""Data synthesis, training and export. Not in the wheel."""
