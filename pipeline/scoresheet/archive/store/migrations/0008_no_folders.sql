-- Files are named without their folders. without_folders.py converts the rows that are there.

-- One row: random text that goes into each origin, so that two archives' origins cannot be compared
CREATE TABLE salt (
    salt TEXT NOT NULL
);
INSERT INTO salt (salt) VALUES (lower(hex(randomblob(16))));

-- A digest of the path that it was given under. It tells a file that comes again from another of its name
ALTER TABLE files ADD COLUMN origin TEXT NOT NULL DEFAULT '';
CREATE INDEX files_by_name ON files (name);
CREATE INDEX files_by_origin ON files (origin);

ALTER TABLE refusals RENAME TO refusals_with_folders;
CREATE TABLE refusals (
    origin TEXT NOT NULL,  -- of the file, or of the ZIP file that it is in
    line TEXT NOT NULL,    -- the file's name and the cause
    time TEXT NOT NULL,
    PRIMARY KEY (origin, line)
);
