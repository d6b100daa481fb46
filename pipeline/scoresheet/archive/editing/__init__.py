"""People's corrections to an archive's games."""
