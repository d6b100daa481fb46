-- An archive of samples/ with two corrections, as version 0.1.0 wrote it in format 1.
PRAGMA journal_mode = wal;
PRAGMA application_id = 1396920146;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE decisions (
    game INTEGER NOT NULL REFERENCES games,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (game, key)
) WITHOUT ROWID;
INSERT INTO "decisions" VALUES(1,'move 5','d4');
INSERT INTO "decisions" VALUES(1,'tag Site','Club room');
CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    game INTEGER REFERENCES games,
    description TEXT NOT NULL,
    changes TEXT NOT NULL,  -- JSON: subject, id, key, before and after of each
    undoes INTEGER UNIQUE REFERENCES edits
);
INSERT INTO "edits" VALUES(1,'2026-12-26T01:33:07+00:00',1,'3w d4 accepted','[{"subject": "game", "id": 1, "key": "move 5", "before": null, "after": "d4"}]',NULL);
INSERT INTO "edits" VALUES(2,'2026-12-26T01:33:07+00:00',1,'Site Club room','[{"subject": "game", "id": 1, "key": "tag Site", "before": null, "after": "Club room"}]',NULL);
CREATE TABLE files (
    hash TEXT PRIMARY KEY,  -- SHA-256 of the original, which is also its name under originals/
    name TEXT NOT NULL,     -- as it was first given
    added TEXT NOT NULL
);
INSERT INTO "files" VALUES('ced52607525c4550095207171d848806affa508b384a9b71161597886cbfa4db','samples/photo.jpg','2026-12-26T01:33:04+00:00');
INSERT INTO "files" VALUES('d714300b3242cac87e44f75362b09884f10ed63e8935833465dbc11c437e587e','samples/scan.png','2026-12-26T01:33:04+00:00');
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
INSERT INTO "games" VALUES(1,'chess',4,'ready',1,'Sample Open','3','1','Player A','Player B','1-0',33,0,'','','0sample open000000003000000001',NULL,0);
CREATE TABLE marks (
    mark INTEGER NOT NULL,
    page INTEGER NOT NULL,
    PRIMARY KEY (mark, page)
) WITHOUT ROWID;
INSERT INTO "marks" VALUES(443797933,1);
INSERT INTO "marks" VALUES(443797933,2);
INSERT INTO "marks" VALUES(602615168,1);
INSERT INTO "marks" VALUES(606819430,1);
INSERT INTO "marks" VALUES(606819430,2);
INSERT INTO "marks" VALUES(758739253,1);
INSERT INTO "marks" VALUES(758739253,2);
INSERT INTO "marks" VALUES(1066196699,2);
INSERT INTO "marks" VALUES(1666128983,1);
INSERT INTO "marks" VALUES(1666128983,2);
INSERT INTO "marks" VALUES(1953484922,1);
INSERT INTO "marks" VALUES(1953484922,2);
INSERT INTO "marks" VALUES(2110802134,1);
INSERT INTO "marks" VALUES(2110802134,2);
INSERT INTO "marks" VALUES(2295602872,1);
INSERT INTO "marks" VALUES(2295602872,2);
INSERT INTO "marks" VALUES(2431250492,1);
INSERT INTO "marks" VALUES(2431250492,2);
INSERT INTO "marks" VALUES(2551186211,1);
INSERT INTO "marks" VALUES(2551186211,2);
INSERT INTO "marks" VALUES(2710109966,1);
INSERT INTO "marks" VALUES(2710109966,2);
INSERT INTO "marks" VALUES(3014935887,1);
INSERT INTO "marks" VALUES(3014935887,2);
INSERT INTO "marks" VALUES(3345812934,1);
INSERT INTO "marks" VALUES(3345812934,2);
INSERT INTO "marks" VALUES(3397945525,2);
INSERT INTO "marks" VALUES(3606019054,1);
INSERT INTO "marks" VALUES(4107275646,1);
INSERT INTO "marks" VALUES(4107275646,2);
INSERT INTO "marks" VALUES(4375065736,1);
INSERT INTO "marks" VALUES(4442193475,2);
INSERT INTO "marks" VALUES(4454553034,1);
INSERT INTO "marks" VALUES(4598803331,2);
INSERT INTO "marks" VALUES(4605819772,2);
INSERT INTO "marks" VALUES(4642026982,2);
INSERT INTO "marks" VALUES(4790297723,1);
INSERT INTO "marks" VALUES(4790297723,2);
INSERT INTO "marks" VALUES(5234860757,1);
INSERT INTO "marks" VALUES(5234860757,2);
INSERT INTO "marks" VALUES(5531868709,2);
INSERT INTO "marks" VALUES(5635451476,1);
INSERT INTO "marks" VALUES(5635451476,2);
INSERT INTO "marks" VALUES(5654312717,2);
INSERT INTO "marks" VALUES(5767690622,2);
INSERT INTO "marks" VALUES(6350019720,1);
INSERT INTO "marks" VALUES(6350019720,2);
INSERT INTO "marks" VALUES(6431538970,1);
INSERT INTO "marks" VALUES(6431538970,2);
INSERT INTO "marks" VALUES(6806153176,1);
INSERT INTO "marks" VALUES(6806153176,2);
INSERT INTO "marks" VALUES(7057973554,1);
INSERT INTO "marks" VALUES(7057973554,2);
INSERT INTO "marks" VALUES(7200051700,1);
INSERT INTO "marks" VALUES(7364633650,1);
INSERT INTO "marks" VALUES(7461521483,2);
INSERT INTO "marks" VALUES(7753830611,1);
INSERT INTO "marks" VALUES(8029969758,1);
INSERT INTO "marks" VALUES(8279008672,1);
INSERT INTO "marks" VALUES(8413096003,1);
INSERT INTO "marks" VALUES(8420025125,1);
INSERT INTO "marks" VALUES(8559123458,2);
INSERT INTO "marks" VALUES(8632651716,1);
INSERT INTO "marks" VALUES(8632651716,2);
INSERT INTO "marks" VALUES(8651934879,1);
INSERT INTO "marks" VALUES(8651934879,2);
INSERT INTO "marks" VALUES(8862457898,1);
INSERT INTO "marks" VALUES(8862457898,2);
INSERT INTO "marks" VALUES(9212571587,1);
INSERT INTO "marks" VALUES(9212571587,2);
INSERT INTO "marks" VALUES(9290069920,1);
INSERT INTO "marks" VALUES(9523757101,2);
INSERT INTO "marks" VALUES(9818097347,1);
INSERT INTO "marks" VALUES(9818097347,2);
INSERT INTO "marks" VALUES(10293948298,2);
INSERT INTO "marks" VALUES(10385103232,1);
INSERT INTO "marks" VALUES(10499903342,1);
INSERT INTO "marks" VALUES(10499903342,2);
INSERT INTO "marks" VALUES(10562927900,1);
INSERT INTO "marks" VALUES(10562927900,2);
INSERT INTO "marks" VALUES(10588815460,1);
INSERT INTO "marks" VALUES(10588815460,2);
INSERT INTO "marks" VALUES(10766302944,1);
INSERT INTO "marks" VALUES(10766302944,2);
INSERT INTO "marks" VALUES(11265820416,1);
INSERT INTO "marks" VALUES(11842711748,1);
INSERT INTO "marks" VALUES(12033910951,1);
INSERT INTO "marks" VALUES(12070176462,2);
INSERT INTO "marks" VALUES(12310669600,1);
INSERT INTO "marks" VALUES(12310669600,2);
INSERT INTO "marks" VALUES(13019871178,1);
INSERT INTO "marks" VALUES(13019871178,2);
INSERT INTO "marks" VALUES(13333616676,1);
INSERT INTO "marks" VALUES(13333616676,2);
INSERT INTO "marks" VALUES(13548480744,2);
INSERT INTO "marks" VALUES(13777815302,2);
INSERT INTO "marks" VALUES(13810872802,1);
INSERT INTO "marks" VALUES(13810872802,2);
INSERT INTO "marks" VALUES(14078253007,1);
INSERT INTO "marks" VALUES(14153195483,1);
INSERT INTO "marks" VALUES(14153195483,2);
INSERT INTO "marks" VALUES(14320711713,1);
INSERT INTO "marks" VALUES(15238105838,1);
INSERT INTO "marks" VALUES(15238105838,2);
INSERT INTO "marks" VALUES(15291700008,1);
INSERT INTO "marks" VALUES(15291700008,2);
INSERT INTO "marks" VALUES(15551866112,1);
INSERT INTO "marks" VALUES(15551866112,2);
INSERT INTO "marks" VALUES(15699165417,2);
INSERT INTO "marks" VALUES(16371888012,1);
INSERT INTO "marks" VALUES(16599122018,1);
INSERT INTO "marks" VALUES(16698656897,2);
INSERT INTO "marks" VALUES(16943212399,2);
INSERT INTO "marks" VALUES(16976280849,1);
INSERT INTO "marks" VALUES(16976280849,2);
INSERT INTO "marks" VALUES(17064654637,1);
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
INSERT INTO "pages" VALUES(1,'ced52607525c4550095207171d848806affa508b384a9b71161597886cbfa4db',0,'samples/photo.jpg','{"game": null, "language": null, "tags": {"Round": "3"}}',NULL,1,0,'read','','chess','["chess", "Player A", "Player B", "Sample Open", "2026.05.16", "3", "1"]',1,1,1);
INSERT INTO "pages" VALUES(2,'d714300b3242cac87e44f75362b09884f10ed63e8935833465dbc11c437e587e',0,'samples/scan.png','{"game": null, "language": null, "tags": {"Round": "3"}}',NULL,1,0,'read','','chess','["chess", "Player A", "Player B", "Sample Open", "2026.05.16", "3", "1"]',1,1,1);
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
INSERT INTO "pairings" VALUES(1,'chess','3','Player A','Player B','','1','{"Black": "Player B", "White": "Player A", "Board": "1", "Round": "3"}','1-0',0);
INSERT INTO "pairings" VALUES(2,'chess','3','Player C','Player D','','2','{"Round": "3", "Black": "Player D", "White": "Player C", "Board": "2"}',NULL,0);
CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games,
    pages TEXT NOT NULL,  -- JSON: the ids of the pages that the report's page indexes stand for
    report TEXT NOT NULL,  -- JSON, as `scoresheet read --json` writes it
    results TEXT NOT NULL  -- JSON: the result that each witness gives
);
INSERT INTO "records" VALUES(1,'[1, 2]','{"format": 1, "game": "chess", "language": "de", "tags": {"Event": "Sample Open", "Site": "Club room", "Date": "2026.05.16", "Round": "3", "White": "Player A", "Black": "Player B", "Result": "1-0", "ECO": "C41", "Opening": "Philidor Defense", "Board": "1"}, "complete": true, "warnings": [], "moves": [{"ply": 1, "move": "e4", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 0}, {"page": 0, "cell": 0}]}, {"ply": 2, "move": "e5", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 1}, {"page": 0, "cell": 1}]}, {"ply": 3, "move": "Nf3", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 2}, {"page": 0, "cell": 2}]}, {"ply": 4, "move": "d6", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 3}, {"page": 0, "cell": 3}]}, {"ply": 5, "move": "d4", "confidence": 1.0, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 4}, {"page": 0, "cell": 4}]}, {"ply": 6, "move": "Bg4", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 5}, {"page": 0, "cell": 5}]}, {"ply": 7, "move": "dxe5", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 6}, {"page": 0, "cell": 6}]}, {"ply": 8, "move": "Bxf3", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 7}, {"page": 0, "cell": 7}]}, {"ply": 9, "move": "Qxf3", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 8}, {"page": 0, "cell": 8}]}, {"ply": 10, "move": "dxe5", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 9}, {"page": 0, "cell": 9}]}, {"ply": 11, "move": "Bc4", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 10}, {"page": 0, "cell": 10}]}, {"ply": 12, "move": "Nf6", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 11}, {"page": 0, "cell": 11}]}, {"ply": 13, "move": "Qb3", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 12}, {"page": 0, "cell": 12}]}, {"ply": 14, "move": "Qe7", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 13}, {"page": 0, "cell": 13}]}, {"ply": 15, "move": "Nc3", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [{"move": "Na3", "confidence": 0.0}], "cells": [{"page": 1, "cell": 14}, {"page": 0, "cell": 14}]}, {"ply": 16, "move": "c6", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 15}, {"page": 0, "cell": 15}]}, {"ply": 17, "move": "Bg5", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 16}, {"page": 0, "cell": 16}]}, {"ply": 18, "move": "b5", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 17}, {"page": 0, "cell": 17}]}, {"ply": 19, "move": "Nxb5", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 18}, {"page": 0, "cell": 18}]}, {"ply": 20, "move": "cxb5", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 19}, {"page": 0, "cell": 19}]}, {"ply": 21, "move": "Bxb5+", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 20}, {"page": 0, "cell": 20}]}, {"ply": 22, "move": "Nbd7", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 21}, {"page": 0, "cell": 21}]}, {"ply": 23, "move": "O-O-O", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 22}, {"page": 0, "cell": 22}]}, {"ply": 24, "move": "Rd8", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 23}, {"page": 0, "cell": 23}]}, {"ply": 25, "move": "Rxd7", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 24}, {"page": 0, "cell": 24}]}, {"ply": 26, "move": "Rxd7", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 25}, {"page": 0, "cell": 25}]}, {"ply": 27, "move": "Rd1", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 26}, {"page": 0, "cell": 26}]}, {"ply": 28, "move": "Qe6", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 27}, {"page": 0, "cell": 27}]}, {"ply": 29, "move": "Bxd7+", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 28}, {"page": 0, "cell": 28}]}, {"ply": 30, "move": "Nxd7", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 29}, {"page": 0, "cell": 29}]}, {"ply": 31, "move": "Qb8+", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 30}, {"page": 0, "cell": 30}]}, {"ply": 32, "move": "Nxb8", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 31}, {"page": 0, "cell": 31}]}, {"ply": 33, "move": "Rd8#", "confidence": 0.9994, "flagged": false, "draw_offer": false, "alternatives": [], "cells": [{"page": 1, "cell": 32}, {"page": 0, "cell": 32}]}], "unplaced": [], "given_tags": {"ECO": "C41", "Opening": "Philidor Defense", "Result": "1-0", "Event": "Sample Open", "Round": "3", "Board": "1", "White": "Player A", "Black": "Player B", "Date": "2026.05.16", "Site": "Club room"}, "tag_guesses": {}, "sources": ["samples/photo.jpg", "samples/scan.png"], "copies": [[1], [0]], "comments": []}','{"the final position": "1-0", "the pairings": "1-0", "samples/photo.jpg": "1-0", "samples/scan.png": "1-0"}');
CREATE INDEX pairings_by_players ON pairings (first, second);
CREATE INDEX games_by_status ON games (status);
CREATE INDEX games_by_pairing ON games (pairing);
CREATE INDEX pages_by_game ON pages (game);
CREATE INDEX pages_by_state ON pages (state);
CREATE INDEX pages_by_code ON pages (code);
CREATE INDEX pages_by_pairing ON pages (pairing);
CREATE INDEX edits_by_game ON edits (game);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('pairings',2);
COMMIT;
