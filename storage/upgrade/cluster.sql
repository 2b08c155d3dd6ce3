-- Turns the tables of format 1 into those of format 2, and takes its views and functions away. Every
-- lease has ended. The worlds' pieces and commands stay as they are.
SELECT evict(id) FROM nodes;

DROP FUNCTION add_pieces, append, drain, enter, evict, give, hand_over, least_loaded, leave, locate,
    owners_lock, renew, ring, seal, send_letters, send_replies, take, tidy;
DROP VIEW addressed_letters, contents, made_worlds, prompt_nodes, verdicts;
DROP TYPE slice;

ALTER TABLE cluster ADD PRIMARY KEY (format);

ALTER TABLE nodes DROP renewed, DROP steady_since, DROP worlds, DROP characters, DROP batch,
    RESET (fillfactor);
CREATE TABLE standings (
    node bigint REFERENCES nodes ON DELETE CASCADE,
    version bigint DEFAULT 0,
    renewed timestamptz NOT NULL DEFAULT now(),
    steady_since timestamptz NOT NULL DEFAULT now(),
    server_started timestamptz NOT NULL DEFAULT pg_postmaster_start_time(),
    worlds bigint NOT NULL DEFAULT 0,
    characters bigint NOT NULL DEFAULT 0,
    batch bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (node, version)
) WITH (vacuum_truncate = false);
CREATE TABLE default_keepers (node bigint PRIMARY KEY REFERENCES nodes ON DELETE CASCADE);

CREATE TABLE heads (
    world bigint REFERENCES worlds ON DELETE CASCADE,
    head bigint,
    PRIMARY KEY (world, head)
) WITH (vacuum_truncate = false);
INSERT INTO heads SELECT id, head FROM worlds WHERE head > 0;
ALTER TABLE worlds ADD saved boolean NOT NULL DEFAULT false;
UPDATE worlds SET saved = head > 0;
ALTER TABLE worlds DROP head;

ALTER TABLE snapshots DROP CONSTRAINT snapshots_pkey, ADD PRIMARY KEY (world, epoch, last);

CREATE TABLE erasures (
    hash bytea,
    worlds bytea,
    wall_ms bigint NOT NULL,
    checksum bigint NOT NULL,
    PRIMARY KEY (hash, worlds)
);
CREATE INDEX ON erasures (wall_ms);

UPDATE cluster SET format = 2;
