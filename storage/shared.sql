-- What a cluster keeps in PostgreSQL. Nodes send single statements, so one that freezes holds no
-- transaction open, and each may be sent again if its outcome is unknown.
CREATE SCHEMA affect;

CREATE TABLE cluster (format bigint NOT NULL, tokens_version bigint NOT NULL, tokens bytea NOT NULL);

-- One run of one daemon. Its lease is that of all its worlds.
CREATE TABLE nodes (
    id bigint PRIMARY KEY,
    address text NOT NULL UNIQUE,
    http text NOT NULL,
    daemon text NOT NULL,
    lease interval NOT NULL,
    renewed timestamptz NOT NULL DEFAULT now(),
    steady_since timestamptz NOT NULL DEFAULT now(), -- It has not been late since.
    draining boolean NOT NULL DEFAULT false,
    worlds bigint NOT NULL DEFAULT 0,
    characters bigint NOT NULL DEFAULT 0,
    batch bigint NOT NULL DEFAULT 0 -- The last that it has appended.
) WITH (fillfactor = 10);

CREATE VIEW prompt_nodes AS SELECT * FROM nodes WHERE renewed > now() - lease / 2;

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
    head bigint NOT NULL DEFAULT 0 -- The position of its last command; 0 if it is not saved.
) WITH (fillfactor = 50);
CREATE INDEX ON worlds (owner, taken);

-- The others are only names that are set aside for an Apply.
CREATE VIEW made_worlds AS SELECT * FROM worlds WHERE taken OR head > 0;

CREATE TABLE journal (
    world bigint REFERENCES worlds ON DELETE CASCADE,
    head bigint,
    checksum bigint NOT NULL,
    commands bytea NOT NULL,
    PRIMARY KEY (world, head)
);

-- A snapshot is a run of pieces: those of a whole cut, then those of the changes since.
CREATE TABLE snapshots (
    world bigint PRIMARY KEY REFERENCES worlds ON DELETE CASCADE,
    epoch bigint NOT NULL,
    first bigint NOT NULL,
    last bigint NOT NULL,
    head bigint NOT NULL,
    characters bigint NOT NULL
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

-- Requests between nodes, each for a world or for a node.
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

CREATE VIEW addressed_letters AS
SELECT l.*, w.id IS NOT NULL OR n.id IS NOT NULL AS deliverable, coalesce(w.owner, n.id) AS recipient
FROM letters l LEFT JOIN made_worlds w ON w.name = l.world LEFT JOIN nodes n ON n.id = l.node;

CREATE FUNCTION ring(node bigint) RETURNS void LANGUAGE sql STRICT AS $$
    SELECT pg_notify('affect_' || node, '')
$$;

-- Taken by all that changes owners. Appends never wait for it.
CREATE FUNCTION owners_lock() RETURNS bigint LANGUAGE sql AS $$
    SELECT 'worlds'::regclass::oid::bigint
$$;

-- A world counts as 1,000 characters: our guess at what a busy instance is worth.
CREATE FUNCTION least_loaded(but bigint) RETURNS bigint LANGUAGE sql AS $$
    SELECT id FROM prompt_nodes WHERE NOT draining AND id <> but
    ORDER BY characters + 1000 * worlds, address LIMIT 1
$$;

CREATE FUNCTION give(gift bigint, heir bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE worlds SET owner = heir, epoch = nextval('epochs'), given = now(), taken = false
    WHERE id = gift;
    UPDATE nodes SET worlds = worlds + 1,
        characters = characters + coalesce((SELECT characters FROM snapshots WHERE world = gift), 0)
    WHERE id = heir;
    SELECT ring(heir);
$$;

CREATE FUNCTION evict(node bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(owners_lock());
    SELECT FROM nodes WHERE id = node FOR UPDATE;
    DELETE FROM worlds WHERE owner = node AND head = 0;
    INSERT INTO leftovers SELECT w.id, n.address FROM worlds w JOIN nodes n ON n.id = w.owner
    WHERE n.id = node AND w.taken ON CONFLICT DO NOTHING;
    UPDATE worlds SET owner = NULL, taken = false WHERE owner = node;
    DELETE FROM nodes WHERE id = node;
    SELECT ring(id) FROM nodes;
$$;

-- For a node that has wiped its folder.
CREATE FUNCTION leave(node bigint, place text) RETURNS void LANGUAGE sql AS $$
    SELECT evict(node);
    DELETE FROM leftovers WHERE address = place;
$$;

-- False while the lease of another with that address lasts.
CREATE FUNCTION enter(me bigint, place text, web text, version text, lease_ms bigint)
RETURNS boolean LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(owners_lock());
    SELECT evict(id) FROM (SELECT id FROM nodes WHERE address = place AND renewed < now() - lease
                           FOR UPDATE) lapsed;
    INSERT INTO nodes (id, address, http, daemon, lease)
    VALUES (me, place, web, version, lease_ms * interval '1 ms') ON CONFLICT DO NOTHING;
    DELETE FROM leftovers WHERE address = place AND EXISTS (SELECT FROM nodes WHERE id = me);
    SELECT ring(id) FROM nodes;
    SELECT EXISTS (SELECT FROM nodes WHERE id = me);
$$;

-- A lapsed lease may be renewed: until an eviction, nobody else has its worlds.
CREATE FUNCTION renew(me bigint, population bigint) RETURNS boolean LANGUAGE sql AS $$
    UPDATE nodes SET renewed = now(), characters = population,
        steady_since = CASE WHEN renewed < now() - lease / 2 THEN now() ELSE steady_since END
    WHERE id = me RETURNING true
$$;

-- Only a node that has itself been in touch throughout may judge another's lease. So after the
-- database has been away, every node has a whole lease in which to come back.
CREATE VIEW verdicts AS
SELECT judge.id AS judge, n.id AS lapsed FROM prompt_nodes judge JOIN nodes n
    ON n.renewed < now() - n.lease AND judge.steady_since < now() - n.lease;

CREATE FUNCTION tidy(me bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    node bigint;
    orphan bigint;
BEGIN
    -- It may have frozen in the middle of a statement.
    PERFORM pg_terminate_backend(pid) FROM verdicts JOIN pg_stat_activity
        ON application_name = 'affectd ' || lapsed AND usename = current_user WHERE judge = me;
    IF NOT pg_try_advisory_xact_lock(owners_lock()) THEN
        RETURN;
    END IF;
    FOR node IN SELECT lapsed FROM verdicts WHERE judge = me LOOP
        PERFORM FROM nodes WHERE id = node AND renewed < now() - lease FOR UPDATE;
        IF FOUND THEN
            PERFORM evict(node);
        END IF;
    END LOOP;
    -- A few at a time, since leases wait for the rows that this locks.
    FOR orphan IN SELECT id FROM worlds LEFT JOIN snapshots ON world = id WHERE owner IS NULL
                  ORDER BY characters DESC NULLS LAST LIMIT 256 LOOP
        node := least_loaded(0);
        EXIT WHEN node IS NULL;
        PERFORM give(orphan, node);
    END LOOP;
    WITH unused AS (DELETE FROM worlds WHERE owner = me AND NOT taken AND head = 0
                    AND given < now() - interval '30 s' RETURNING id)
    UPDATE nodes SET worlds = worlds - (SELECT count(*) FROM unused)
    WHERE id = me AND EXISTS (SELECT FROM unused);
END $$;

-- No row if there is no such world. The place is empty while it has no prompt owner.
CREATE FUNCTION locate(me bigint, wanted text, making boolean, beside text)
RETURNS TABLE (address text, http text) LANGUAGE plpgsql AS $$
DECLARE
    made bigint;
    heir bigint;
BEGIN
    IF making AND NOT EXISTS (SELECT FROM worlds WHERE name = wanted) THEN
        PERFORM pg_advisory_xact_lock(owners_lock());
        SELECT owner INTO heir FROM worlds WHERE name = beside;
        IF FOUND AND heir IS NULL THEN
            RETURN QUERY SELECT '', '';
            RETURN;
        END IF;
        INSERT INTO worlds (name, is_fork) VALUES (wanted, beside <> '')
        ON CONFLICT DO NOTHING RETURNING id INTO made;
        IF FOUND THEN
            PERFORM give(made, coalesce(heir, least_loaded(0), me));
        END IF;
    END IF;
    RETURN QUERY SELECT coalesce(n.address, ''), coalesce(n.http, '')
    FROM worlds w LEFT JOIN prompt_nodes n ON n.id = w.owner WHERE w.name = wanted;
END $$;

-- As locate, and with its epoch and head if it is this node's. It always writes then, so that the
-- standbys have the head that is trusted.
CREATE FUNCTION take(me bigint, wanted text, making boolean, beside text,
                     OUT address text, OUT http text, OUT epoch bigint, OUT head bigint)
RETURNS SETOF record LANGUAGE plpgsql AS $$
BEGIN
    SELECT * INTO address, http FROM locate(me, wanted, making, beside);
    IF FOUND THEN
        UPDATE worlds w SET taken = true, is_fork = beside <> '' AND w.head = 0 OR taken AND is_fork
        WHERE name = wanted AND owner = me AND (making OR taken OR w.head > 0)
        RETURNING w.epoch, w.head INTO epoch, head;
        IF FOUND OR NOT EXISTS (SELECT FROM worlds w WHERE name = wanted AND owner = me
                                AND NOT taken AND w.head = 0) THEN
            RETURN NEXT;
        END IF;
    END IF;
END $$;

-- Gives the world's new place.
CREATE FUNCTION hand_over(me bigint, wanted text, held bigint, place text,
                          OUT address text, OUT http text) LANGUAGE plpgsql AS $$
DECLARE
    gift bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(owners_lock());
    SELECT id INTO gift FROM worlds WHERE epoch = held AND owner = me;
    IF FOUND THEN
        UPDATE nodes SET worlds = worlds - 1 WHERE id = me;
        INSERT INTO leftovers SELECT gift, n.address FROM nodes n WHERE id = me
        ON CONFLICT DO NOTHING;
        PERFORM give(gift, coalesce((SELECT id FROM prompt_nodes n WHERE n.address = place),
                                    least_loaded(me), me));
    END IF;
    SELECT * INTO address, http FROM locate(me, wanted, false, '');
END $$;

-- An empty name, then those of its worlds. No row if no other node could take them.
CREATE FUNCTION drain(me bigint) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(owners_lock());
    IF least_loaded(me) IS NOT NULL THEN
        WITH unused AS (DELETE FROM worlds WHERE owner = me AND NOT taken AND head = 0 RETURNING id)
        UPDATE nodes SET draining = true, worlds = worlds - (SELECT count(*) FROM unused)
        WHERE id = me;
        RETURN QUERY SELECT '' UNION ALL SELECT name FROM worlds WHERE owner = me;
    END IF;
END $$;

-- A bundle is bytes, and a JSON list that says which of them belong to which world.
CREATE TYPE slice AS (epoch bigint, since bigint, until bigint, checksum bigint, at int, size int);

-- Fences and appends, all or nothing. False if any of the worlds is no longer this node's, at that
-- epoch and head. A slice until 0 drops its world.
CREATE FUNCTION append(me bigint, number bigint, slices json, bytes bytea)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    last bigint;
    s slice;
BEGIN
    SELECT batch INTO last FROM nodes WHERE id = me FOR NO KEY UPDATE;
    IF last IS DISTINCT FROM number AND (last IS DISTINCT FROM number - 1 OR EXISTS (
        SELECT FROM json_populate_recordset(NULL::slice, slices) part WHERE
        (SELECT owner = me AND head = since FROM worlds WHERE epoch = part.epoch) IS NOT true
        AND until > 0))
    THEN
        RETURN false;
    END IF;
    -- A repeat writes too, so that its commit waits until the standbys have the first.
    UPDATE nodes SET batch = number WHERE id = me;
    FOR s IN SELECT * FROM json_populate_recordset(NULL::slice, slices) WHERE last < number LOOP
        IF s.until > 0 THEN
            WITH world AS (UPDATE worlds SET head = s.until WHERE epoch = s.epoch RETURNING id)
            INSERT INTO journal SELECT id, s.until, s.checksum, substr(bytes, s.at, s.size) FROM world;
        ELSE
            WITH world AS (DELETE FROM worlds WHERE epoch = s.epoch AND owner = me RETURNING id)
            UPDATE nodes SET worlds = worlds - (SELECT count(*) FROM world) WHERE id = me;
        END IF;
    END LOOP;
    RETURN true;
END $$;

-- A slice's `until` is its piece's number. A repeat writes, as above.
CREATE FUNCTION add_pieces(slices json, bytes bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s slice;
BEGIN
    FOR s IN SELECT * FROM json_populate_recordset(NULL::slice, slices) ORDER BY epoch LOOP
        INSERT INTO pieces SELECT id, epoch, s.until, s.checksum, substr(bytes, s.at, s.size)
        FROM worlds WHERE epoch = s.epoch
        ON CONFLICT (world, epoch, number) DO UPDATE SET checksum = excluded.checksum;
    END LOOP;
END $$;

-- Makes those pieces each world's snapshot, and trims what it covers.
CREATE FUNCTION seal(seals json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    s snapshots;
BEGIN
    FOR s IN SELECT * FROM json_populate_recordset(NULL::snapshots, seals) ORDER BY epoch LOOP
        SELECT id INTO s.world FROM worlds WHERE epoch = s.epoch FOR KEY SHARE;
        CONTINUE WHEN NOT FOUND;
        INSERT INTO snapshots SELECT (s).* ON CONFLICT (world) DO UPDATE
        SET (epoch, first, last, head, characters) = (s.epoch, s.first, s.last, s.head, s.characters)
        WHERE (snapshots.epoch, snapshots.last) <= (s.epoch, s.last);
        DELETE FROM pieces WHERE world = s.world AND (epoch, number) < (s.epoch, s.first);
        DELETE FROM journal WHERE world = s.world AND head <= s.head;
    END LOOP;
END $$;

-- A bundle of letters: each one's world, client and request lie end to end, from `at`.
CREATE FUNCTION send_letters(me bigint, slices json, bytes bytea) RETURNS void LANGUAGE sql AS $$
    WITH sent AS (
        INSERT INTO letters
        SELECT id, me, convert_from(substr(bytes, at, world), 'UTF8'), node,
            convert_from(substr(bytes, at + world, client), 'UTF8'),
            substr(bytes, at + world + client, request)
        FROM json_to_recordset(slices)
            AS s (id bigint, node bigint, at int, world int, client int, request int)
        ON CONFLICT DO NOTHING RETURNING world, node)
    SELECT count(ring(coalesce((SELECT owner FROM made_worlds WHERE name = world), nullif(node, 0), me)))
    FROM (SELECT DISTINCT * FROM sent) recipients
$$;

CREATE FUNCTION send_replies(me bigint, slices json, bytes bytea) RETURNS void LANGUAGE sql AS $$
    WITH answered AS (
        UPDATE letters l SET reply = substr(bytes, at, size), visited = s.visited
        FROM json_to_recordset(slices) AS s (id bigint, visited bigint, at int, size int)
        WHERE l.id = s.id AND reply IS NULL AND EXISTS (SELECT FROM nodes WHERE nodes.id = me)
        RETURNING sender)
    SELECT count(ring(sender)) FROM answered
$$;

-- What makes up each world, to be read in the order of `part` and `number`.
CREATE VIEW contents AS
SELECT w.name, w.head, 0 AS part, p.number, p.checksum, p.records AS bytes, s.last - s.first + 1 AS pieces
FROM worlds w JOIN snapshots s ON s.world = w.id
JOIN pieces p ON p.world = w.id AND p.epoch = s.epoch AND p.number BETWEEN s.first AND s.last
UNION ALL
SELECT w.name, w.head, 1, j.head, j.checksum, j.commands, 0
FROM worlds w JOIN journal j ON j.world = w.id;
