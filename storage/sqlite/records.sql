-- The tables of state.db from which the daemon loads its worlds.
-- core/base/record.h describes the records.

-- `batch` is the last of the journal that the records hold in full. `seal` is a checksum of this
-- row, and of the ids and names in stored_worlds.
CREATE TABLE stored_checkpoint (batch INTEGER, owes_purge INTEGER, seal INTEGER);
INSERT INTO stored_checkpoint VALUES (0, 0, 1);

-- All the access tokens as one blob, in the server's encoding.
CREATE TABLE stored_tokens (checksum INTEGER, tokens BLOB);

CREATE TABLE stored_worlds (
  id INTEGER PRIMARY KEY, name TEXT, position INTEGER,
  anchor_ms INTEGER, anchor_wall_ms INTEGER, rate REAL);

CREATE TABLE stored_records (key INTEGER PRIMARY KEY, checksum INTEGER, content BLOB);
CREATE TABLE stored_texts (key INTEGER PRIMARY KEY, checksum INTEGER, content BLOB);
