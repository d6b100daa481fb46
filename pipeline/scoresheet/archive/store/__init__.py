"""All that is kept on disk: the database, the originals and the cache. No SQL is written elsewhere."""
