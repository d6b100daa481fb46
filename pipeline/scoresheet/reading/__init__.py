"""The one path from pages, or typed text, to a game."""
