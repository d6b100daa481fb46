"""Template to PDF."""
