-- The tables of history.db. Only `contents` is large, and it is encrypted. So to be rid of a part's
-- bytes it is enough to overwrite its key, and an erase never has to read the whole file.

CREATE TABLE rules (version INTEGER);

-- Whole snapshots. history.h describes the columns.
CREATE TABLE bases (
  id INTEGER PRIMARY KEY AUTOINCREMENT, world INTEGER, birth_ms INTEGER, kind INTEGER,
  position INTEGER, time_ms INTEGER, wall_ms INTEGER, parent INTEGER, replaced_ms INTEGER,
  record_bytes INTEGER DEFAULT 0, is_sealed INTEGER DEFAULT 0);
CREATE INDEX bases_world ON bases (world);

-- A run of commands, whose `place` is its last position, or a piece of the base with that id.
CREATE TABLE parts (
  id INTEGER PRIMARY KEY AUTOINCREMENT, world INTEGER, kind INTEGER, place INTEGER, bytes INTEGER,
  key BLOB);
CREATE INDEX parts_place ON parts (world, kind, place);
CREATE TABLE contents (id INTEGER PRIMARY KEY, content BLOB);

-- Contents that have lost their key, and are deleted a few at a time.
CREATE TABLE waste (id INTEGER PRIMARY KEY, bytes INTEGER);
CREATE TRIGGER part_gone AFTER DELETE ON parts BEGIN
  INSERT INTO waste VALUES (old.id, old.bytes);
END;

-- `name` is there only until the alias stands for it in all that came before the erase. That has
-- been done up to the position `reached`.
CREATE TABLE erasures (
  world INTEGER, position INTEGER, event INTEGER, alias TEXT, name TEXT, reached INTEGER DEFAULT 0,
  PRIMARY KEY (world, position, event)) WITHOUT ROWID;
