"""The requests of an archive's page, by what they concern."""
