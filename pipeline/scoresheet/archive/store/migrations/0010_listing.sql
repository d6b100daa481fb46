ALTER TABLE games ADD COLUMN date TEXT NOT NULL DEFAULT '';
-- its ECO code and its name
ALTER TABLE games ADD COLUMN opening TEXT NOT NULL DEFAULT '';
-- the event's name, if a person gave it one
ALTER TABLE archive ADD COLUMN title TEXT NOT NULL DEFAULT '';
