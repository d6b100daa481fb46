-- The index of what is written on each page is named for what it holds.

ALTER TABLE marks RENAME TO fingerprints;
ALTER TABLE fingerprints RENAME COLUMN mark TO fingerprint;
