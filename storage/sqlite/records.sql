-- The tables of state.db from which the daemon loads its worlds.
-- core/base/record.h describes the records.

-- `batch` is the last of the journal that the records hold in full. `seal` is a checksum of this
-- row, and of the ids and names in stored_worlds.
CREATE TABLE stored_checkpoint (batch INTEGER, owes_purge INTEGER, seal INTEGER);
INSERT INTO stored_checkpoint VALUES (0, 0, 1);

-- All the access tokens as one blob, in the server's encoding.
CREATE TABLE stored_tokens (checksum INTEGER, tokens BLOB);

-- When each name was last erased in a world, or in those of a pattern. See storage/base/erasures.h.
CREATE TABLE stored_erasures (
  hash BLOB, worlds TEXT, wall_ms INTEGER, checksum INTEGER,
  PRIMARY KEY (hash, worlds)) WITHOUT ROWID;

CREATE TABLE stored_worlds (
  id INTEGER PRIMARY KEY, name TEXT, position INTEGER,
  anchor_ms INTEGER, anchor_wall_ms INTEGER, rate REAL);

CREATE TABLE stored_records (key INTEGER PRIMARY KEY, checksum INTEGER, content BLOB);
CREATE TABLE stored_texts (key INTEGER PRIMARY KEY, checksum INTEGER, content BLOB);

-- A large snapshot's records lie in a file of their own, snapshot-NUMBER.db, which never changes.
-- A record that has a place there has no row in stored_records. `bytes` counts all the records in a
-- file, and `live` those that no later snapshot has replaced.
CREATE TABLE stored_files (number INTEGER PRIMARY KEY, world INTEGER, bytes INTEGER, live INTEGER);
CREATE INDEX stored_files_world ON stored_files (world);
CREATE TABLE stored_places (key INTEGER PRIMARY KEY, checksum INTEGER, file INTEGER, size INTEGER);
CREATE TRIGGER stored_place_left AFTER DELETE ON stored_places BEGIN
  UPDATE stored_files SET live = live - old.size WHERE number = old.file;
END;
