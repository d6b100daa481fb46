-- The lists of players that were given, against which written names are read and typed ones completed.
CREATE TABLE players (
    name TEXT PRIMARY KEY
);
