"""An event's scans, games and corrections, kept in a folder."""
