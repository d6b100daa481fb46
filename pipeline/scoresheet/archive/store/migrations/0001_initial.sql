-- Files, pages, pairings, decisions and edits are the archive.
-- Marks, records and the listed columns of games are worked out from them.

CREATE TABLE files (
    hash TEXT PRIMARY KEY,  -- SHA-256 of the original, which is also its name under originals/
    name TEXT NOT NULL,     -- as it was first given
    added TEXT NOT NULL
);

CREATE TABLE pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,  -- chess, othello or xiangqi
    round TEXT NOT NULL,
    first TEXT NOT NULL,  -- the player who moves first
    second TEXT NOT NULL,
    event TEXT NOT NULL,
    board TEXT NOT NULL,
    tags TEXT NOT NULL,  -- JSON
    result TEXT,
    forfeit INTEGER NOT NULL
);

CREATE INDEX pairings_by_players ON pairings (first, second);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 1,  -- rises whenever its pages or decisions change
    status TEXT NOT NULL DEFAULT 'pending',  -- pending, ready, review, unreadable; empty once it has no pages
    pairing INTEGER REFERENCES pairings,
    event TEXT NOT NULL DEFAULT '',
    round TEXT NOT NULL DEFAULT '',
    board TEXT NOT NULL DEFAULT '',
    first TEXT NOT NULL DEFAULT '',
    second TEXT NOT NULL DEFAULT '',
    result TEXT NOT NULL DEFAULT '*',
    plies INTEGER NOT NULL DEFAULT 0,
    doubts INTEGER NOT NULL DEFAULT 0,
    dispute TEXT NOT NULL DEFAULT '',  -- who says what, when the results disagree
    problem TEXT NOT NULL DEFAULT '',  -- why it is unreadable
    place TEXT NOT NULL DEFAULT '',    -- sorts by event, round and board
    breaks TEXT,  -- JSON: the plies at which a copy fills its last page, so that another may follow
    joined INTEGER NOT NULL DEFAULT 0  -- its pages have been tried as, and for, continuation pages
);
CREATE INDEX games_by_status ON games (status);
CREATE INDEX games_by_pairing ON games (pairing);

CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games,
    pages TEXT NOT NULL,  -- JSON: the ids of the pages that the report's page indexes stand for
    report TEXT NOT NULL,  -- JSON, as `scoresheet read --json` writes it
    results TEXT NOT NULL  -- JSON: the result that each witness gives
);

CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    file TEXT NOT NULL REFERENCES files,
    number INTEGER NOT NULL,  -- within the file, from 0
    name TEXT NOT NULL,
    options TEXT NOT NULL,    -- JSON: the game, language and tags given when it was ingested
    corners TEXT,             -- JSON: the grid's corners, if a person marked them
    game INTEGER REFERENCES games,
    placed INTEGER NOT NULL DEFAULT 0,  -- a person put it in its game, or in none
    state TEXT NOT NULL DEFAULT 'new',  -- new, read, blank or unreadable
    problem TEXT NOT NULL DEFAULT '',
    kind TEXT,
    code TEXT,  -- the game that the sheet's own code names
    pairing INTEGER,  -- the pairing that its header fits
    starts INTEGER NOT NULL DEFAULT 1,  -- it begins with the game's first move
    grouped INTEGER NOT NULL DEFAULT 0,  -- its other copies have been looked for
    UNIQUE (file, number)
);
CREATE INDEX pages_by_game ON pages (game);
CREATE INDEX pages_by_state ON pages (state);
CREATE INDEX pages_by_code ON pages (code);
CREATE INDEX pages_by_pairing ON pages (pairing);

-- Short runs of plain readings, to find a page's other copy without comparing it with every page.
CREATE TABLE marks (
    mark INTEGER NOT NULL,
    page INTEGER NOT NULL,
    PRIMARY KEY (mark, page)
) WITHOUT ROWID;

-- What people have decided about each game: `move 23`, `tag White`...
CREATE TABLE decisions (
    game INTEGER NOT NULL REFERENCES games,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (game, key)
) WITHOUT ROWID;

-- The log. Rows are only ever added.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    game INTEGER REFERENCES games,
    description TEXT NOT NULL,
    changes TEXT NOT NULL,  -- JSON: subject, id, key, before and after of each
    undoes INTEGER UNIQUE REFERENCES edits
);
CREATE INDEX edits_by_game ON edits (game);
