-- The views and functions over tables.sql. Nodes send single statements, so one that freezes
-- holds no transaction open, and each may be sent again if its outcome is unknown.
--
-- A function that runs all the time forbids scans: its plans are kept, and may be made while a table
-- is still one page.
CREATE VIEW current_nodes AS
SELECT n.*, renewed, steady_since, server_started, worlds, characters
FROM nodes n, LATERAL (SELECT * FROM standings WHERE node = id ORDER BY version DESC LIMIT 1) s;

CREATE VIEW prompt_nodes AS SELECT * FROM current_nodes WHERE renewed > now() - lease / 2;

-- The worlds that exist. The other rows only reserve a name for an Apply.
CREATE VIEW made_worlds AS SELECT * FROM worlds WHERE taken OR saved;

CREATE VIEW current_heads AS
SELECT id AS world, name,
    coalesce((SELECT head FROM heads WHERE world = id ORDER BY head DESC LIMIT 1), 0) AS head
FROM worlds;

CREATE VIEW current_snapshots AS
SELECT id AS world, epoch, first, last, head, characters FROM (SELECT id FROM worlds) w,
    LATERAL (SELECT * FROM snapshots WHERE world = id ORDER BY epoch DESC, last DESC LIMIT 1) s;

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

-- Locks a node, and gives its standing; all NULL if it is gone.
CREATE FUNCTION hold(holder bigint) RETURNS standings LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    PERFORM FROM nodes WHERE id = holder FOR NO KEY UPDATE;
    RETURN (SELECT s FROM standings s WHERE node = holder ORDER BY version DESC LIMIT 1);
END $$;

CREATE FUNCTION add_load(holder bigint, more_worlds bigint, more_characters bigint)
RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    held standings := hold(holder);
BEGIN
    UPDATE standings SET version = version + 1, worlds = worlds + more_worlds,
        characters = characters + more_characters
    WHERE node = holder AND version = held.version;
END $$;

-- A world counts as 1,000 characters: our guess at what a busy instance is worth.
CREATE FUNCTION least_loaded(but bigint) RETURNS bigint LANGUAGE sql AS $$
    SELECT id FROM prompt_nodes WHERE NOT draining AND id <> but
    ORDER BY characters + 1000 * worlds, address LIMIT 1
$$;

CREATE FUNCTION give(gift bigint, heir bigint) RETURNS void LANGUAGE sql AS $$
    UPDATE worlds SET owner = heir, epoch = nextval('epochs'), given = now(), taken = false
    WHERE id = gift;
    SELECT add_load(heir, 1, coalesce((SELECT characters FROM current_snapshots WHERE world = gift), 0));
    SELECT ring(heir);
$$;

CREATE FUNCTION evict(node bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(owners_lock());
    SELECT FROM nodes WHERE id = node FOR UPDATE;
    DELETE FROM worlds WHERE owner = node AND NOT saved;
    INSERT INTO leftovers SELECT w.id, n.address FROM worlds w JOIN nodes n ON n.id = w.owner
    WHERE n.id = node AND w.taken ON CONFLICT DO NOTHING;
    UPDATE worlds SET owner = NULL, taken = false WHERE owner = node;
    DELETE FROM nodes WHERE id = node;
    SELECT ring(id) FROM nodes;
$$;

-- It may have renewed its lease by the time that it is locked.
CREATE FUNCTION evict_if_lapsed(node bigint) RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(owners_lock());
    SELECT FROM nodes WHERE id = node FOR UPDATE;
    SELECT evict(id) FROM current_nodes WHERE id = node AND renewed < now() - lease;
$$;

-- For a node that has wiped its folder.
CREATE FUNCTION leave(node bigint, place text) RETURNS void LANGUAGE sql AS $$
    SELECT evict(node);
    DELETE FROM leftovers WHERE address = place;
$$;

-- A lapsed lease may be renewed: until an eviction, nobody else has its worlds.
CREATE FUNCTION renew(me bigint, population bigint)
RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    held standings := hold(me);
BEGIN
    UPDATE standings SET version = version + 1, renewed = now(), characters = population,
        server_started = pg_postmaster_start_time(),
        steady_since = CASE WHEN renewed < now() - lease / 2
            OR server_started <> pg_postmaster_start_time() THEN now() ELSE steady_since END
    FROM nodes WHERE id = me AND node = me AND version = held.version;
    RETURN FOUND;
END $$;

-- False while the lease of another with that address lasts, and if the format has changed since the
-- node looked.
CREATE FUNCTION enter(me bigint, place text, web text, release text, lease_ms bigint, known bigint)
RETURNS boolean LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(owners_lock());
    SELECT evict_if_lapsed(id) FROM current_nodes WHERE address = place AND renewed < now() - lease;
    WITH entered AS (
        INSERT INTO nodes SELECT me, place, web, release, lease_ms * interval '1 ms'
        FROM cluster WHERE format = known ON CONFLICT DO NOTHING RETURNING id)
    INSERT INTO standings SELECT id FROM entered;
    SELECT renew(me, 0);
    DELETE FROM leftovers WHERE address = place AND EXISTS (SELECT FROM nodes WHERE id = me);
    SELECT ring(id) FROM nodes;
    SELECT EXISTS (SELECT FROM nodes WHERE id = me);
$$;

-- Only a node that has itself been in touch throughout may judge another's lease. So after the
-- database has been away, every node has a whole lease in which to come back. One that is still with
-- an earlier server has longer, as it may be waiting out a connection to that.
CREATE VIEW verdicts AS
SELECT judge.id AS judge, n.id AS lapsed FROM prompt_nodes judge JOIN current_nodes n
    ON n.renewed < now() - n.lease AND judge.steady_since < now() - n.lease -
        CASE n.server_started WHEN judge.server_started THEN interval '0' ELSE '5 s' END;

-- Deletes the names that were reserved for an Apply which has not come.
CREATE FUNCTION free_names(me bigint, given_before timestamptz) RETURNS void LANGUAGE sql AS $$
    WITH unused AS (DELETE FROM worlds WHERE owner = me AND NOT taken AND NOT saved
                    AND given < given_before RETURNING id)
    SELECT add_load(me, -count(*), 0) FROM unused HAVING count(*) > 0
$$;

CREATE FUNCTION tidy(me bigint) RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$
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
    PERFORM evict_if_lapsed(lapsed) FROM verdicts WHERE judge = me;
    -- A few at a time, since leases wait for the rows that this locks.
    FOR orphan IN SELECT id FROM worlds WHERE owner IS NULL
        ORDER BY (SELECT characters FROM current_snapshots WHERE world = id) DESC NULLS LAST LIMIT 256
    LOOP
        node := least_loaded(0);
        EXIT WHEN node IS NULL;
        PERFORM give(orphan, node);
    END LOOP;
    PERFORM free_names(me, now() - interval '30 s');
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
        UPDATE worlds w SET taken = true, is_fork = beside <> '' AND NOT saved OR taken AND is_fork
        WHERE name = wanted AND owner = me AND (making OR taken OR saved)
        RETURNING w.epoch, (SELECT h.head FROM current_heads h WHERE world = w.id) INTO epoch, head;
        IF FOUND OR NOT EXISTS (SELECT FROM worlds w WHERE name = wanted AND owner = me
                                AND NOT taken AND NOT saved) THEN
            RETURN NEXT;
        END IF;
    END IF;
END $$;

-- Gives the world's new place. A draining node takes it only if the operator has named that node.
CREATE FUNCTION hand_over(me bigint, wanted text, held bigint, place text, named text,
                          OUT address text, OUT http text) LANGUAGE plpgsql AS $$
DECLARE
    gift bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(owners_lock());
    SELECT id INTO gift FROM worlds WHERE epoch = held AND owner = me;
    IF FOUND THEN
        PERFORM add_load(me, -1, 0);
        INSERT INTO leftovers SELECT gift, n.address FROM nodes n WHERE id = me
        ON CONFLICT DO NOTHING;
        PERFORM give(gift, coalesce((SELECT id FROM prompt_nodes n WHERE n.address = place
                                     AND (place = named OR NOT draining)),
                                    least_loaded(me), me));
    END IF;
    SELECT * INTO address, http FROM locate(me, wanted, false, '');
END $$;

-- An empty name, then those of its worlds. No row if no other node could take them.
CREATE FUNCTION drain(me bigint) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(owners_lock());
    IF least_loaded(me) IS NOT NULL THEN
        PERFORM free_names(me, 'infinity');
        UPDATE nodes SET draining = true WHERE id = me;
        RETURN QUERY SELECT '' UNION ALL SELECT name FROM worlds WHERE owner = me;
    END IF;
END $$;

-- A bundle is bytes, and a JSON list that says which of them belong to which world.
CREATE TYPE slice AS (epoch bigint, since bigint, until bigint, checksum bigint, at int, size int);

-- Fences and appends, all or nothing. False if any of the worlds is no longer this node's, at that
-- epoch and head. A slice until 0 drops its world.
CREATE FUNCTION append(me bigint, number bigint, slices json, bytes bytea)
RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    held standings := hold(me);
    s slice;
    target bigint;
BEGIN
    IF held.batch IS DISTINCT FROM number AND (held.batch IS DISTINCT FROM number - 1 OR EXISTS (
        SELECT FROM json_populate_recordset(NULL::slice, slices) part WHERE
        (SELECT owner = me AND since = coalesce(
            (SELECT head FROM heads WHERE world = id ORDER BY head DESC LIMIT 1), 0)
         FROM worlds WHERE epoch = part.epoch) IS NOT true
        AND until > 0))
    THEN
        RETURN false;
    END IF;
    -- A repeat writes too, so that its commit waits until the standbys have the first.
    UPDATE standings SET version = version + 1, batch = number
    WHERE node = me AND version = held.version;
    FOR s IN SELECT * FROM json_populate_recordset(NULL::slice, slices) WHERE held.batch < number LOOP
        IF s.until = 0 THEN
            DELETE FROM worlds WHERE epoch = s.epoch AND owner = me;
            PERFORM add_load(me, -1, 0) WHERE FOUND;
            CONTINUE;
        END IF;
        INSERT INTO journal SELECT id, s.until, s.checksum, substr(bytes, s.at, s.size)
        FROM worlds WHERE epoch = s.epoch RETURNING world INTO STRICT target;
        IF s.since > 0 THEN
            UPDATE heads SET head = s.until WHERE world = target AND head = s.since;
        ELSE
            UPDATE worlds SET saved = true WHERE id = target;
            INSERT INTO heads VALUES (target, s.until);
        END IF;
    END LOOP;
    RETURN true;
END $$;

-- A slice's `until` is its piece's number. A repeat writes, as above. One that a node gave up on may
-- still arrive after the seal, and must not bring back what has been trimmed.
CREATE FUNCTION add_pieces(slices json, bytes bytea)
RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    s slice;
BEGIN
    FOR s IN SELECT * FROM json_populate_recordset(NULL::slice, slices) ORDER BY epoch LOOP
        INSERT INTO pieces SELECT id, epoch, s.until, s.checksum, substr(bytes, s.at, s.size)
        FROM worlds w WHERE epoch = s.epoch AND NOT EXISTS (
            SELECT FROM snapshots WHERE world = w.id AND epoch = s.epoch AND last >= s.until)
        FOR KEY SHARE
        ON CONFLICT (world, epoch, number) DO UPDATE SET checksum = excluded.checksum;
    END LOOP;
END $$;

-- Makes those pieces each world's snapshot, and trims what it covers. The trimming starts where the
-- last ended, so as not to visit the dead rows before. A repeat writes its lock.
CREATE FUNCTION seal(seals json) RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    s snapshots;
    prior snapshots;
    journalled bigint;
BEGIN
    FOR s IN SELECT * FROM json_populate_recordset(NULL::snapshots, seals) ORDER BY epoch LOOP
        SELECT id INTO s.world FROM worlds WHERE epoch = s.epoch FOR KEY SHARE;
        CONTINUE WHEN NOT FOUND;
        SELECT * INTO prior FROM current_snapshots WHERE world = s.world;
        CONTINUE WHEN (prior.epoch, prior.last) >= (s.epoch, s.last);
        DELETE FROM snapshots WHERE (world, epoch, last) = (s.world, prior.epoch, prior.last);
        INSERT INTO snapshots SELECT (s).* ON CONFLICT DO NOTHING;
        IF prior.epoch = s.epoch THEN
            DELETE FROM pieces WHERE world = s.world AND epoch = s.epoch
                AND number >= prior.first AND number < s.first;
        ELSE
            DELETE FROM pieces WHERE world = s.world AND (epoch, number) < (s.epoch, s.first);
        END IF;
        DELETE FROM journal WHERE world = s.world AND head > coalesce(prior.head, 0) AND head <= s.head;
        -- A restored or rewound world has a position that no command has had.
        SELECT head INTO journalled FROM heads WHERE world = s.world ORDER BY head DESC LIMIT 1;
        IF NOT FOUND THEN
            UPDATE worlds SET saved = true WHERE id = s.world;
            INSERT INTO heads VALUES (s.world, s.head);
        ELSIF journalled < s.head THEN
            UPDATE heads SET head = s.head WHERE world = s.world AND head = journalled;
        END IF;
    END LOOP;
END $$;

-- A bundle of messages: each one's world, client and request lie end to end, from `at`.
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

-- Each entry's hash of 16 bytes and its worlds lie end to end, from `at`. The later time is kept. A
-- repeat writes its locks, which are taken in order so that two nodes cannot deadlock.
CREATE FUNCTION add_erasures(slices json, bytes bytea) RETURNS void LANGUAGE sql AS $$
    INSERT INTO erasures AS e
    SELECT DISTINCT ON (1, 2) substr(bytes, at, 16), substr(bytes, at + 16, size), wall_ms, checksum
    FROM json_to_recordset(slices) AS s (wall_ms bigint, checksum bigint, at int, size int)
    ORDER BY 1, 2, wall_ms DESC
    ON CONFLICT (hash, worlds) DO UPDATE SET wall_ms = excluded.wall_ms, checksum = excluded.checksum
    WHERE e.wall_ms < excluded.wall_ms
$$;

-- What makes up each world, to be read in the order of `part` and `number`.
CREATE VIEW contents AS
SELECT w.name, w.head, 0 AS part, p.number, p.checksum, p.records AS bytes, s.last - s.first + 1 AS pieces
FROM current_heads w JOIN current_snapshots s USING (world)
JOIN pieces p ON p.world = w.world AND p.epoch = s.epoch AND p.number BETWEEN s.first AND s.last
UNION ALL
SELECT w.name, w.head, 1, j.head, j.checksum, j.commands, 0
FROM current_heads w JOIN journal j USING (world);
