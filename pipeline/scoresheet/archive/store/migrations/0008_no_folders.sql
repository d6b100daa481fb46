-- Files are named without their folders. without_folders.py converts the names that are there.
CREATE INDEX files_by_name ON files (name);

-- One row. It tells this event from another that is later put in the same folder.
CREATE TABLE identity (
    id TEXT NOT NULL
);
INSERT INTO identity (id) VALUES (lower(hex(randomblob(16))));
