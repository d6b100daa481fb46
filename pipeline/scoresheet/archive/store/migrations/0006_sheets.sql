-- A picture may hold several sheets, and each is a page. The first keeps the picture's number, and the
-- others are numbered on from the file's last.

-- The number within the file of the picture that it is cut from; NULL if it is a whole picture
ALTER TABLE pages ADD COLUMN picture INTEGER;
-- JSON: the sheet's four corners in that picture
ALTER TABLE pages ADD COLUMN outline TEXT;
