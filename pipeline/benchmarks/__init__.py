"""Every figure in the docs. Not in the wheel."""
