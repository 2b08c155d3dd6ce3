-- The views of opinions and memories, and the rows behind them. It follows characters.sql, which
-- explains `born` and `snapshot`.

-- Authored attitudes. `holder` is the id of a character's overrides, or a group's id with a minus
-- sign.
CREATE TABLE shown_ratings (
  world INTEGER, holder INTEGER, subject INTEGER, page INTEGER, opinion REAL,
  PRIMARY KEY (world, holder, subject)) WITHOUT ROWID;

CREATE TABLE shown_backstory (
  world INTEGER, holder INTEGER, id INTEGER, page INTEGER, about INTEGER,
  opinion REAL, evidence REAL, text TEXT,
  PRIMARY KEY (world, holder, id)) WITHOUT ROWID;

CREATE TABLE shown_bonds (
  world INTEGER, who INTEGER, subject INTEGER, page INTEGER,
  PRIMARY KEY (world, who, subject)) WITHOUT ROWID;
CREATE INDEX shown_bonds_subject ON shown_bonds (world, subject, who, page);

-- evidence, stake, harm and weight are as of as_of, and halve every lasts_ms. A wrong that sets a
-- ceiling holds it with all its gravity for `held` half-lives, and then that halves too.
--
-- What is forgotten has nothing from `act` on. learnt_ms counts back from as_of, and happened_ms
-- from that. `tellers` is a JSON array; it and `belief` are NULL if the deed was seen. The shares
-- from felt_intensity to discount are in thousandths.
CREATE TABLE shown_traces (
  world INTEGER, who INTEGER, subject INTEGER, place INTEGER,
  as_of INTEGER, lasts_ms REAL, evidence INTEGER, stake INTEGER, harm INTEGER,
  gravity INTEGER, held REAL,
  act INTEGER, target INTEGER, id INTEGER, count INTEGER, learnt_ms INTEGER, happened_ms INTEGER,
  tellers TEXT, belief INTEGER, weight INTEGER, felt INTEGER,
  felt_intensity INTEGER, excused INTEGER, discount INTEGER,
  accident INTEGER, pardoned INTEGER, mended INTEGER,
  PRIMARY KEY (world, who, subject, place)) WITHOUT ROWID;

INSERT INTO sqlite_stat1 VALUES
  ('shown_ratings', 'shown_ratings', '400000 100000 4 1'),
  ('shown_backstory', 'shown_backstory', '400000 100000 4 1'),
  ('shown_bonds', 'shown_bonds', '3200000 800000 8 1'),
  ('shown_bonds', 'shown_bonds_subject', '3200000 800000 80 1 1'),
  ('shown_traces', 'shown_traces', '12800000 3200000 32 4 1');

CREATE VIEW shown_named_ratings AS
SELECT r.* FROM shown_ratings r
CROSS JOIN shown_pages p ON p.key = r.page
CROSS JOIN shown_names n ON n.world = r.world AND n.id = r.subject AND n.born <= p.snapshot;

-- The groups that a character was in when it went: core/world/former_members.h.
CREATE VIEW shown_former_members AS
SELECT t.world, t.a AS "group", t.owner AS member
FROM shown_notes t
JOIN shown_pages p ON p.key = t.page
JOIN shown_names g ON g.world = t.world AND g.id = t.a AND g.born <= p.snapshot
JOIN shown_names n ON n.world = t.world AND n.id = t.owner AND n.born <= p.snapshot
WHERE t.kind = 'former';

CREATE VIEW shown_faded_traces AS
SELECT *, pow(0.5, halvings) / 1e8 AS fading,
  gravity / 1e8 * pow(0.5, max(0, halvings - held)) AS hold
FROM (
  SELECT t.*, p.snapshot, w.name AS world_name, w.model,
    max(0, w.time_ms - as_of) / lasts_ms AS halvings
  FROM shown_worlds w
  JOIN shown_bonds b ON b.world = w.id
  JOIN shown_pages p ON p.key = b.page
  JOIN shown_traces t ON t.world = w.id AND t.who = b.who AND t.subject = b.subject);

-- A character's own backstory, then that of its groups by their names; each id once. The
-- test of world_id spares a world without backstory a look at every character.
CREATE VIEW shown_backstory_by_character AS
SELECT c.world_name, c.id AS who, c.name, s.*, p.snapshot
FROM shown_named_characters c
CROSS JOIN shown_backstory s ON s.world = c.world AND s.holder IN (
  SELECT c.overrides UNION ALL
  SELECT -"group" FROM shown_named_memberships WHERE world = c.world AND member = c.id)
JOIN shown_pages p ON p.key = s.page
WHERE EXISTS (SELECT 1 FROM shown_backstory WHERE world = c.world_id)
  AND (s.holder > 0 OR NOT EXISTS (
    SELECT 1 FROM shown_backstory WHERE world = c.world AND holder = c.overrides AND id = s.id
    UNION ALL
    SELECT 1 FROM shown_named_memberships m
    CROSS JOIN shown_backstory e ON e.world = m.world AND e.holder = -m."group" AND e.id = s.id
    WHERE m.world = c.world AND m.member = c.id
      AND m.group_name < (SELECT name FROM shown_names
                          WHERE world = c.world AND id = -s.holder)));

-- Every character and every name. A pair's rows lie in several records, and most pairs have none of
-- their own, so it is here that they are brought together. Of the ratings that apply to a pair, one
-- that is more particular on either side hides the others.
--
-- `weighed` is [opinion, ceiling]. The evidence in favour saturates at the room under the ceiling.
-- The OFFSET keeps SQLite from following the curves again at each use of `packed`.
CREATE VIEW shown_opinions AS
SELECT c.world, c.id AS who, o.id AS subject, c.world_name, c.name, o.name AS subject_name,
  c.overrides, max(c.born, o.born) AS born, o.born AS subject_born,
  (SELECT json_array(
     tanh(CASE WHEN most IS NULL THEN favour
               WHEN most + against > 0 THEN (most + against) * tanh(favour / (most + against))
               ELSE 0 END - against), nullif(round(tanh(most), 6), 1))
   FROM (
     SELECT *, CASE WHEN packed < 0 THEN atanh(max(-1, packed))
                    WHEN packed < 1 THEN packed / (1 - packed) END AS most
     FROM (
       SELECT favour, against, iif(hold IS NULL, NULL, max(
         (SELECT c0 + (hold - start) * (c1 + (hold - start) * (c2 + (hold - start) * c3))
          FROM shown_curves WHERE model = c.model AND curve = 'hold' AND start <= hold
          ORDER BY start DESC LIMIT 1),
         (SELECT c0 + (against - start) * (c1 + (against - start) * (c2 + (against - start) * c3))
          FROM shown_curves WHERE model = c.model AND curve = 'against' AND start <= against
          ORDER BY start DESC LIMIT 1))) AS packed
       FROM (
         SELECT total(max(0, evidence)) AS favour, total(max(0, -evidence)) AS against,
           max(hold) AS hold
         FROM (
           SELECT atanh(max(-c.surest, min(c.surest, max(0, max(opinion)) + min(0, min(opinion)))))
             AS evidence, NULL AS hold
           FROM shown_named_ratings r
           WHERE world = c.world
             AND holder IN (
               SELECT c.overrides UNION ALL
               SELECT -"group" FROM shown_named_memberships WHERE world = c.world AND member = c.id)
             AND subject IN (
               SELECT o.id UNION ALL
               SELECT "group" FROM shown_named_memberships WHERE world = c.world AND member = o.id
               UNION ALL
               SELECT "group" FROM shown_former_members WHERE world = c.world AND member = o.id)
             AND NOT EXISTS (
               SELECT 1 FROM shown_named_ratings
               WHERE world = c.world AND holder IN (c.overrides, r.holder)
                 AND subject IN (o.id, r.subject) AND (holder != r.holder OR subject != r.subject))
           UNION ALL
           SELECT evidence, NULL FROM shown_backstory_by_character s
           WHERE s.world = c.world AND s.who = c.id AND s.evidence != 0
             AND (s.about = o.id AND o.born <= s.snapshot OR s.about IN (
               SELECT "group" FROM shown_named_memberships WHERE world = c.world AND member = o.id
               UNION ALL
               SELECT "group" FROM shown_former_members WHERE world = c.world AND member = o.id))
           UNION ALL
           SELECT evidence * fading, hold FROM shown_faded_traces
           WHERE world = c.world AND who = c.id AND subject = o.id
             AND snapshot >= max(c.born, o.born)))
       LIMIT 1 OFFSET 0))) AS weighed,
  (SELECT round(tanh(total(stake * fading)), 6) FROM shown_faded_traces
   WHERE world = c.world AND who = c.id AND subject = o.id AND snapshot >= max(c.born, o.born))
    AS usefulness,
  (SELECT round(tanh(total(harm * fading)), 6) FROM shown_faded_traces
   WHERE world = c.world AND who = c.id AND subject = o.id AND snapshot >= max(c.born, o.born))
    AS threat,
  (SELECT count(act) FROM shown_faded_traces
   WHERE world = c.world AND who = c.id AND subject = o.id AND snapshot >= max(c.born, o.born))
    AS memories
FROM shown_named_characters c JOIN shown_names o ON o.world = c.world;

-- The documented views: docs/sql.md.

CREATE VIEW all_opinions AS
SELECT world_name AS world, name AS character, subject_name AS subject,
  round(json_extract(weighed, '$[0]'), 6) AS opinion, usefulness, threat, memories,
  json_extract(weighed, '$[1]') AS ceiling
FROM shown_opinions;

CREATE VIEW opinions AS
SELECT r.world_name AS world, r.name AS character, r.subject_name AS subject,
  round(json_extract(weighed, '$[0]'), 6) AS opinion, r.usefulness, r.threat, r.memories,
  json_extract(weighed, '$[1]') AS ceiling
FROM shown_opinions r
JOIN shown_bonds b ON b.world = r.world AND b.who = r.who AND b.subject = r.subject
JOIN shown_pages p ON p.key = b.page AND p.snapshot >= r.born
UNION ALL
SELECT r.world_name, r.name, r.subject_name,
  round(json_extract(weighed, '$[0]'), 6), r.usefulness, r.threat, r.memories,
  json_extract(weighed, '$[1]')
FROM shown_opinions r
JOIN shown_ratings own ON own.world = r.world AND own.holder = r.overrides
  AND own.subject = r.subject
JOIN shown_pages p ON p.key = own.page AND p.snapshot >= r.subject_born
WHERE NOT EXISTS (
  SELECT 1 FROM shown_bonds b JOIN shown_pages p ON p.key = b.page AND p.snapshot >= r.born
  WHERE b.world = r.world AND b.who = r.who AND b.subject = r.subject);

-- The casts give both halves the same affinities, or SQLite may not take conditions into them.
CREATE VIEW memories AS
SELECT t.world_name AS world, n.name AS character, iif(tellers IS NULL, 'seen', 'heard') AS kind,
  id.name AS id, act.name AS act, actor.name AS actor, target.name AS target,
  count, CAST(as_of - learnt_ms - happened_ms AS INTEGER) AS happened_ms,
  CAST(as_of - learnt_ms AS INTEGER) AS learnt_ms,
  (SELECT name FROM shown_names
   WHERE world = t.world AND id = json_extract(t.tellers, '$[#-1]')
     AND born <= t.snapshot) AS told_by,
  (SELECT json_group_array(
     (SELECT name FROM shown_names
      WHERE world = t.world AND id = teller.value AND born <= t.snapshot))
   FROM json_each(t.tellers) teller) AS tellers,
  round(coalesce(belief / 1e8, 1), 6) AS belief,
  (SELECT word FROM shown_words
   WHERE model = t.model AND list = 'emotion' AND number = nullif(t.felt, 0)) AS felt,
  felt_intensity / 1e3 AS felt_intensity, round(weight * fading, 6) AS weight,
  round(tanh(evidence * fading), 6) AS worth, accident, pardoned, CAST(NULL AS TEXT) AS text,
  round(gravity / 1e8, 6) AS gravity, excused / 1e3 AS excused, discount / 1e3 AS discount, mended,
  CAST(lasts_ms AS INTEGER) AS half_life_ms
FROM shown_faded_traces t
JOIN shown_names n ON n.world = t.world AND n.id = t.who AND n.born <= t.snapshot
JOIN shown_names act ON act.world = t.world AND act.id = t.act AND act.born <= t.snapshot
LEFT JOIN shown_names actor
  ON actor.world = t.world AND actor.id = t.subject AND actor.born <= t.snapshot
LEFT JOIN shown_names target
  ON target.world = t.world AND target.id = t.target AND target.born <= t.snapshot
LEFT JOIN shown_names id ON id.world = t.world AND id.id = t.id AND id.born <= t.snapshot
WHERE t.subject = 0 OR actor.name IS NOT NULL
UNION ALL
SELECT s.world_name, s.name, 'backstory', id.name, CAST(NULL AS TEXT), about.name,
  CAST(NULL AS TEXT), CAST(1 AS INTEGER), CAST(NULL AS INTEGER), CAST(NULL AS INTEGER),
  CAST(NULL AS TEXT), '[]', 1.0, CAST(NULL AS TEXT), 0.0, 1.0,
  round(s.opinion, 6), CAST(0 AS INTEGER), CAST(0 AS INTEGER), s.text,
  0.0, 0.0, 0.0, CAST(0 AS INTEGER), CAST(NULL AS INTEGER)
FROM shown_backstory_by_character s
JOIN shown_names id ON id.world = s.world AND id.id = s.id AND id.born <= s.snapshot
LEFT JOIN shown_names about
  ON about.world = s.world AND about.id = s.about AND about.born <= s.snapshot;
