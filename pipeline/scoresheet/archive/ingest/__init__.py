"""From files to games: copying, reading, grouping and searching."""
