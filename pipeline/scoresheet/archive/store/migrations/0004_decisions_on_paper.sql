-- Decisions move from games to pages, and Ready gets more conditions. on_paper.py converts the rows.

ALTER TABLE decisions RENAME TO game_decisions;

-- What people have decided about each page. A PLACE is `x,y` in the page's pixels, `start`, or `#cell`.
--   ply PLACE N    `PLY MOVE`: the ply written there, or the Nth after it. No move: the cell holds none
--   end PLACE N    `PLY`: that ply is the game's last
--   tag NAME       the tag's value
--   confirm KIND   the subject of a doubt that a person found groundless
CREATE TABLE decisions (
    page INTEGER NOT NULL REFERENCES pages,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (page, key)
) WITHOUT ROWID;

-- The game that was found for each set of pages and verdicts, so that undoing restores it exactly.
CREATE TABLE fits (
    basis TEXT PRIMARY KEY,  -- a digest of them
    reader TEXT NOT NULL,    -- the version that the pages were read with
    fit BLOB NOT NULL        -- compressed JSON
);

-- The pages of the games that each edit touched. A game's log is that of its pages.
CREATE TABLE edited_pages (
    page INTEGER NOT NULL REFERENCES pages,
    edit INTEGER NOT NULL REFERENCES edits,
    PRIMARY KEY (page, edit)
) WITHOUT ROWID;

-- It takes a correction back. One that undoes such an edit makes the correction again, and has 0
ALTER TABLE edits ADD COLUMN takes_back INTEGER NOT NULL DEFAULT 0;

-- Files that could not be taken, until someone dismisses them.
CREATE TABLE refusals (
    line TEXT PRIMARY KEY,  -- the file's name and the cause
    time TEXT NOT NULL
);

-- The same for two games on one board, and empty where the board is not known
ALTER TABLE games ADD COLUMN seat TEXT NOT NULL DEFAULT '';
CREATE INDEX games_by_seat ON games (seat);

-- JSON: the rest of what decides whether the game is ready
ALTER TABLE records ADD COLUMN facts TEXT NOT NULL DEFAULT '{}';
-- The version that the pages were read with, whose cell numbers the report has
ALTER TABLE records ADD COLUMN reader TEXT NOT NULL DEFAULT '';
