-- What a whole event needs: sections, corrected pairings, games with no sheet, and removing.
-- sections.py sorts the games again.

ALTER TABLE games ADD COLUMN section TEXT NOT NULL DEFAULT '';
UPDATE games SET section = coalesce(
    (SELECT trim(json_extract(report, '$.tags.Section')) FROM records WHERE game = games.id), ''
);

-- JSON: the tags that it had before each correction, under which its sheets may have been printed
ALTER TABLE pairings ADD COLUMN former TEXT NOT NULL DEFAULT '[]';

-- A game from a PGN file, or one that was typed in, is a page whose state is `typed`. Its original is that one
-- game as PGN. A game whose typed page has a result and no moves has the status `result`.
CREATE TABLE typed_games (
    page INTEGER PRIMARY KEY REFERENCES pages,
    report TEXT NOT NULL  -- JSON, as `scoresheet convert --json` writes it
);
-- It has been held against the typed games, or the sheets, that may be the same game
ALTER TABLE games ADD COLUMN compared INTEGER NOT NULL DEFAULT 0;

-- A person has removed it. It is in no game and no list, and is kept so that this can be undone
ALTER TABLE pages ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- The decisions table has more keys:
--   comment PLACE N  `PLY TEXT`: a person's comment on that ply
--   played PLACE N   `PLY TEXT`: the illegal move that was played after that ply
--   moves            JSON, on a typed page: its moves as a person has corrected them
