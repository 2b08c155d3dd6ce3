-- What a cluster keeps in PostgreSQL; functions.sql has what it does there. Each table has a
-- primary key, without which a publication would forbid changes to it.
--
-- While any transaction in the database is open, a row's old versions stay, and a search for its key
-- visits them all. So in `standings`, `heads` and `snapshots`, which change all the time, each update
-- also raises the key. A search from the highest key down meets the live version first.
CREATE TABLE cluster (
    format bigint PRIMARY KEY,
    tokens_version bigint NOT NULL,
    tokens bytea NOT NULL
);

-- One run of one daemon. Its lease is that of all its worlds.
CREATE TABLE nodes (
    id bigint PRIMARY KEY,
    address text NOT NULL UNIQUE,
    http text NOT NULL,
    daemon text NOT NULL,
    lease interval NOT NULL,
    draining boolean NOT NULL DEFAULT false
);

-- Each node's lease and load. Whoever changes it must hold() it first.
CREATE TABLE standings (
    node bigint REFERENCES nodes ON DELETE CASCADE,
    version bigint DEFAULT 0,
    renewed timestamptz NOT NULL DEFAULT now(),
    steady_since timestamptz NOT NULL DEFAULT now(), -- It has not been late since.
    server_started timestamptz NOT NULL DEFAULT pg_postmaster_start_time(), -- Where it renewed.
    worlds bigint NOT NULL DEFAULT 0,
    characters bigint NOT NULL DEFAULT 0,
    batch bigint NOT NULL DEFAULT 0, -- The last that it has appended.
    PRIMARY KEY (node, version)
) WITH (vacuum_truncate = false);

-- Nodes that remember which world a request without one means, and must hear of each new world.
CREATE TABLE default_keepers (node bigint PRIMARY KEY REFERENCES nodes ON DELETE CASCADE);

-- An epoch is one node's ownership of one world. They start above a node's own numbers for worlds.
CREATE SEQUENCE epochs START 1000000000000;

CREATE TABLE worlds (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE,
    owner bigint REFERENCES nodes,
    epoch bigint NOT NULL UNIQUE DEFAULT nextval('epochs'),
    given timestamptz NOT NULL DEFAULT now(),
    taken boolean NOT NULL DEFAULT false, -- Its owner knows of it.
    is_fork boolean NOT NULL DEFAULT false,
    saved boolean NOT NULL DEFAULT false -- It has a head.
) WITH (fillfactor = 50);
CREATE INDEX ON worlds (owner, taken);

-- One for each saved world: the position of its last command.
CREATE TABLE heads (
    world bigint REFERENCES worlds ON DELETE CASCADE,
    head bigint,
    PRIMARY KEY (world, head)
) WITH (vacuum_truncate = false);

CREATE TABLE journal (
    world bigint REFERENCES worlds ON DELETE CASCADE,
    head bigint,
    checksum bigint NOT NULL,
    commands bytea NOT NULL,
    PRIMARY KEY (world, head)
);

-- At most one for each world. It is a run of pieces: those of a whole snapshot, then those of the
-- changes since.
CREATE TABLE snapshots (
    world bigint REFERENCES worlds ON DELETE CASCADE,
    epoch bigint,
    first bigint NOT NULL,
    last bigint,
    head bigint NOT NULL,
    characters bigint NOT NULL,
    PRIMARY KEY (world, epoch, last)
);

CREATE TABLE pieces (
    world bigint REFERENCES worlds ON DELETE CASCADE,
    epoch bigint,
    number bigint,
    checksum bigint NOT NULL,
    records bytea NOT NULL,
    PRIMARY KEY (world, epoch, number)
);

-- Rows live for seconds: compressing them is a waste, and vacuum must keep up.
ALTER TABLE journal ALTER commands SET STORAGE EXTERNAL,
    SET (autovacuum_vacuum_cost_delay = 0, toast.autovacuum_vacuum_cost_delay = 0);
ALTER TABLE pieces ALTER records SET STORAGE EXTERNAL,
    SET (autovacuum_vacuum_cost_delay = 0, toast.autovacuum_vacuum_cost_delay = 0);

-- Data folders that may still hold a copy of a world that they no longer own.
CREATE TABLE leftovers (
    world bigint REFERENCES worlds ON DELETE CASCADE,
    address text,
    PRIMARY KEY (world, address)
);

-- When each name was last erased in a world, or in those of a pattern. See storage/base/erasures.h.
CREATE TABLE erasures (
    hash bytea,
    worlds bytea,
    wall_ms bigint NOT NULL,
    checksum bigint NOT NULL,
    PRIMARY KEY (hash, worlds)
);
CREATE INDEX ON erasures (wall_ms);

-- Messages between nodes, each for a world or for a node.
CREATE TABLE letters (
    id bigint PRIMARY KEY,
    sender bigint NOT NULL REFERENCES nodes ON DELETE CASCADE,
    world text NOT NULL,
    node bigint NOT NULL,
    client text NOT NULL,
    request bytea NOT NULL,
    reply bytea,
    visited bigint NOT NULL DEFAULT 0
);
