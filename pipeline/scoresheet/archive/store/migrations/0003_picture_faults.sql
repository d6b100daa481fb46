-- A picture that may hide moves, as when the grid is cut off, keeps its game from being ready.

-- JSON: what is wrong with each such picture of the game
ALTER TABLE games ADD COLUMN faults TEXT;
-- A person has found that this page's fault, if it has one, hides no move
ALTER TABLE pages ADD COLUMN fault_accepted INTEGER NOT NULL DEFAULT 0;

-- A game that was ready stays ready when it is next searched.
UPDATE pages SET fault_accepted = 1 WHERE game IN (SELECT id FROM games WHERE status = 'ready');
