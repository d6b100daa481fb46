"""The games: rules, spellings, move priors and file formats. Imports no stage."""
