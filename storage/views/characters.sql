-- The views of characters, feelings, opinions and memories, and the rows behind them. These rows
-- repeat what the records hold, and nothing but the views reads them.
--
-- A row holds the ids of names, and an id is used again once its name is gone. Rows may lag, so an
-- id in a row means the name in shown_names only if that name was `born` no later than the
-- `snapshot` from which the row's `page` was written. Both count the world's snapshots.

-- `hashes` says what each part's rows were made from. views.c has the values of `staleness`.
CREATE TABLE shown_pages (key INTEGER PRIMARY KEY, snapshot INTEGER, staleness INTEGER, hashes BLOB);

-- The records that have changed since their rows were written.
CREATE TABLE shown_backlog (key INTEGER PRIMARY KEY, urgency INTEGER, since_wall_ms INTEGER);
CREATE INDEX shown_backlog_order ON shown_backlog (urgency DESC, since_wall_ms);

CREATE TABLE shown_names (
  world INTEGER, id INTEGER, born INTEGER, name TEXT,
  PRIMARY KEY (world, id)) WITHOUT ROWID;
CREATE INDEX shown_names_name ON shown_names (name, world);

CREATE TABLE shown_memberships (
  world INTEGER, id INTEGER, page INTEGER, "group" INTEGER, member INTEGER,
  PRIMARY KEY (world, id)) WITHOUT ROWID;
CREATE INDEX shown_memberships_member ON shown_memberships (world, member, "group", page);
CREATE INDEX shown_memberships_group ON shown_memberships (world, "group");

-- p, a, d: the mood at as_of. From calm_ms no feeling is live, and the mood decays from calm_p
-- to default_p. feelings: [[emotion, decay, onset_ms, life_ms, peak, floor, cause, by,
-- toward], ...], with decay as numbered in the schema and amounts in ten millionths.
CREATE TABLE shown_characters (
  world INTEGER, id INTEGER, page INTEGER, overrides INTEGER, archetype INTEGER,
  openness REAL, conscientiousness REAL, extraversion REAL, agreeableness REAL, neuroticism REAL,
  lifetime_ms INTEGER, decay TEXT, influence REAL, baseline REAL,
  step_ms INTEGER, inertia_ms INTEGER, half_life_ms INTEGER,
  as_of INTEGER, p REAL, a REAL, d REAL,
  calm_ms INTEGER, calm_p REAL, calm_a REAL, calm_d REAL,
  default_p REAL, default_a REAL, default_d REAL, feelings TEXT, condition INTEGER,
  PRIMARY KEY (world, id)) WITHOUT ROWID;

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

-- The amounts are as of as_of, and halve every lasts_ms. `share` is its part of the bond's
-- evidence, and `alone` what it would be without the others. What is forgotten has no `act`.
-- `tellers` is a JSON array, or NULL if it was seen. felt_intensity is in thousandths.
CREATE TABLE shown_traces (
  world INTEGER, who INTEGER, subject INTEGER, place INTEGER,
  as_of INTEGER, lasts_ms REAL, share REAL, stake REAL, harm REAL,
  act INTEGER, target INTEGER, id INTEGER, count INTEGER, happened_ms INTEGER, learnt_ms INTEGER,
  tellers TEXT, belief REAL, felt TEXT, felt_intensity INTEGER, weight REAL, alone REAL,
  accident INTEGER, pardoned INTEGER,
  PRIMARY KEY (world, who, subject, place)) WITHOUT ROWID;

-- Left to guess, the planner takes a world for ten rows, and scans it again for each row of a join.
-- Each entry is a table's rows, then how many share each longer prefix of the index.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 VALUES
  ('stored_worlds', NULL, '4'),
  ('shown_names', 'shown_names', '400000 100000 1'),
  ('shown_names', 'shown_names_name', '400000 1 1'),
  ('shown_memberships', 'shown_memberships', '400000 100000 1'),
  ('shown_memberships', 'shown_memberships_member', '400000 100000 2 1 1'),
  ('shown_memberships', 'shown_memberships_group', '400000 100000 1000'),
  ('shown_characters', 'shown_characters', '400000 100000 1'),
  ('shown_pages', NULL, '400000'),
  ('shown_ratings', 'shown_ratings', '400000 100000 4 1'),
  ('shown_backstory', 'shown_backstory', '400000 100000 4 1'),
  ('shown_bonds', 'shown_bonds', '3200000 800000 8 1'),
  ('shown_bonds', 'shown_bonds_subject', '3200000 800000 80 1 1'),
  ('shown_traces', 'shown_traces', '12800000 3200000 32 4 1');

CREATE VIEW shown_clocks AS
SELECT id, name, position,
  anchor_ms + CAST(max(0, wall_ms - anchor_wall_ms) * rate AS INTEGER) AS time_ms, wall_ms
FROM (SELECT *, CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER) AS wall_ms
      FROM stored_worlds);

CREATE VIEW shown_named_characters AS
SELECT c.*, p.snapshot, n.name, n.born, w.id AS world_id, w.name AS world_name, w.time_ms
FROM shown_clocks w
JOIN shown_characters c ON c.world = w.id
JOIN shown_pages p ON p.key = c.page
JOIN shown_names n ON n.world = w.id AND n.id = c.id AND n.born <= p.snapshot;

CREATE VIEW shown_named_memberships AS
SELECT m.world, m."group", m.member, g.name AS group_name, n.name AS member_name
FROM shown_memberships m
JOIN shown_pages p ON p.key = m.page
JOIN shown_names g ON g.world = m.world AND g.id = m."group" AND g.born <= p.snapshot
JOIN shown_names n ON n.world = m.world AND n.id = m.member AND n.born <= p.snapshot;

-- The groups that a character was in when it went: core/world/former_members.h.
CREATE VIEW shown_former_members AS
SELECT t.world, t.a AS "group", t.owner AS member
FROM shown_notes t
JOIN shown_pages p ON p.key = t.page
JOIN shown_names g ON g.world = t.world AND g.id = t.a AND g.born <= p.snapshot
JOIN shown_names n ON n.world = t.world AND n.id = t.owner AND n.born <= p.snapshot
WHERE t.kind = 'former';

CREATE VIEW shown_feelings AS
SELECT world, world_name, id, name, snapshot, emotion, onset_ms, onset_ms + life_ms AS ends_ms,
  peak, floor,
  floor + (peak - floor) * CASE decay
    WHEN 2 THEN pow(0.004, age)
    WHEN 3 THEN (1 - tanh(5 * (age - 0.5))) / 2
    ELSE 1 - age END AS intensity,
  cause, "by", toward
FROM (
  SELECT c.world, c.world_name, c.id, c.name, c.snapshot, json_extract(f.value, '$[0]') AS emotion,
    json_extract(f.value, '$[1]') AS decay, json_extract(f.value, '$[2]') AS onset_ms,
    json_extract(f.value, '$[3]') AS life_ms, json_extract(f.value, '$[4]') / 1e7 AS peak,
    json_extract(f.value, '$[5]') / 1e7 AS floor, json_extract(f.value, '$[6]') AS cause,
    json_extract(f.value, '$[7]') AS "by", json_extract(f.value, '$[8]') AS toward,
    max(0.0, c.time_ms - json_extract(f.value, '$[2]')) * 1.0 / json_extract(f.value, '$[3]') AS age
  FROM shown_named_characters c, json_each(c.feelings) f WHERE c.calm_ms > c.time_ms)
WHERE age < 1;

CREATE VIEW shown_faded_traces AS
SELECT t.*, p.snapshot, w.name AS world_name,
  pow(0.5, max(0, w.time_ms - as_of) / lasts_ms) AS fading
FROM shown_clocks w
JOIN shown_bonds b ON b.world = w.id
JOIN shown_pages p ON p.key = b.page
JOIN shown_traces t ON t.world = w.id AND t.who = b.who AND t.subject = b.subject;

-- As af_backstory_visit: its own, then that of its groups by their names; each id once. The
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

-- As core/rules/memory/opinion.c, for every character and every name.
CREATE VIEW shown_opinions AS
SELECT c.world, c.id AS who, o.id AS subject, c.world_name, c.name, o.name AS subject_name,
  c.overrides, max(c.born, o.born) AS born, o.born AS subject_born,
  round(tanh(
    atanh(max(-0.99, min(0.99, coalesce(
      (SELECT opinion FROM shown_ratings r JOIN shown_pages p ON p.key = r.page
       WHERE world = c.world AND holder = c.overrides AND subject = o.id AND o.born <= p.snapshot),
      (SELECT avg(opinion) FROM shown_ratings
       WHERE world = c.world AND holder = c.overrides AND subject IN (
         SELECT "group" FROM shown_named_memberships WHERE world = c.world AND member = o.id
         UNION ALL
         SELECT "group" FROM shown_former_members WHERE world = c.world AND member = o.id)),
      (SELECT avg(opinion) FROM shown_named_memberships own
       CROSS JOIN shown_ratings r ON r.world = c.world AND holder = -own."group" AND subject = o.id
       JOIN shown_pages p ON p.key = r.page AND o.born <= p.snapshot
       WHERE own.world = c.world AND own.member = c.id),
      (SELECT avg(opinion) FROM shown_named_memberships own
       CROSS JOIN shown_ratings r ON r.world = c.world AND holder = -own."group"
       WHERE own.world = c.world AND own.member = c.id AND subject IN (
         SELECT "group" FROM shown_named_memberships WHERE world = c.world AND member = o.id
         UNION ALL
         SELECT "group" FROM shown_former_members WHERE world = c.world AND member = o.id)),
      0))))
    + (SELECT total(evidence) FROM shown_backstory_by_character s
       WHERE s.world = c.world AND s.who = c.id AND s.evidence != 0
         AND (s.about = o.id AND o.born <= s.snapshot OR s.about IN (
           SELECT "group" FROM shown_named_memberships WHERE world = c.world AND member = o.id
           UNION ALL
           SELECT "group" FROM shown_former_members WHERE world = c.world AND member = o.id)))
    + (SELECT total(share * fading) FROM shown_faded_traces
       WHERE world = c.world AND who = c.id AND subject = o.id
         AND snapshot >= max(c.born, o.born))), 6)
    AS opinion,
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

CREATE VIEW worlds AS
SELECT name AS world, time_ms, position AS commands,
  coalesce((SELECT max(1, wall_ms - min(since_wall_ms)) FROM shown_backlog
            WHERE key BETWEEN w.id << 34 AND (w.id + 1 << 34) - 1), 0) AS behind_ms
FROM shown_clocks w;

CREATE VIEW memberships AS
SELECT w.name AS world, group_name AS "group", member_name AS member
FROM stored_worlds w JOIN shown_named_memberships m ON m.world = w.id;

CREATE VIEW feelings AS
SELECT world_name AS world, name AS character, emotion, round(intensity, 6) AS intensity,
  round(peak, 6) AS peak, onset_ms, ends_ms,
  (SELECT name FROM shown_names
   WHERE world = f.world AND id = f.cause AND born <= f.snapshot) AS cause,
  (SELECT name FROM shown_names
   WHERE world = f.world AND id = f."by" AND born <= f.snapshot) AS actor,
  (SELECT name FROM shown_names
   WHERE world = f.world AND id = f.toward AND born <= f.snapshot) AS toward
FROM shown_feelings f;

CREATE VIEW characters AS
SELECT world_name AS world, name,
  (SELECT name FROM shown_names WHERE world = c.world AND id = c.archetype AND born <= c.snapshot)
    AS archetype,
  (SELECT group_concat(group_name, ', ') FROM shown_named_memberships
   WHERE world = c.world AND member = c.id)
    AS groups,
  round(openness, 6) AS openness, round(conscientiousness, 6) AS conscientiousness,
  round(extraversion, 6) AS extraversion, round(agreeableness, 6) AS agreeableness,
  round(neuroticism, 6) AS neuroticism,
  CASE
    WHEN now_p * now_p + now_a * now_a + now_d * now_d <= 0.0001 THEN 'neutral'
    ELSE json_extract(
      '["exuberant","dependent","relaxed","docile","hostile","anxious","disdainful","bored"]',
      '$[' || (4 * (now_p < 0) + 2 * (now_a < 0) + (now_d < 0)) || ']') END AS mood,
  round(now_p, 6) AS pleasure, round(now_a, 6) AS arousal, round(now_d, 6) AS dominance,
  coalesce((SELECT emotion FROM shown_feelings f WHERE f.world = c.world AND f.id = c.id
            ORDER BY intensity - floor DESC LIMIT 1), 'none') AS dominant,
  coalesce((SELECT round(intensity, 6) FROM shown_feelings f WHERE f.world = c.world AND f.id = c.id
            ORDER BY intensity - floor DESC LIMIT 1), 0.0) AS intensity,
  iif(kept IS NULL, as_of, time_ms) AS as_of,
  lifetime_ms, decay, round(influence, 6) AS influence, round(baseline, 6) AS baseline,
  step_ms, inertia_ms, half_life_ms,
  CASE condition WHEN 0 THEN 'well' WHEN 1 THEN 'grieving' ELSE 'depressed' END AS condition
FROM (
  SELECT *,
    coalesce(default_p + (calm_p - default_p) * kept * (abs(calm_p - default_p) * kept >= 1e-5), p)
      AS now_p,
    coalesce(default_a + (calm_a - default_a) * kept * (abs(calm_a - default_a) * kept >= 1e-5), a)
      AS now_a,
    coalesce(default_d + (calm_d - default_d) * kept * (abs(calm_d - default_d) * kept >= 1e-5), d)
      AS now_d
  FROM (
    SELECT *,
      iif(time_ms >= calm_ms,
          pow(0.5, ((time_ms - calm_ms) / step_ms + 1) * step_ms * 1.0 / half_life_ms), NULL)
        AS kept
    FROM shown_named_characters)) c;

CREATE VIEW all_opinions AS
SELECT world_name AS world, name AS character, subject_name AS subject,
  opinion, usefulness, threat, memories
FROM shown_opinions;

CREATE VIEW opinions AS
SELECT r.world_name AS world, r.name AS character, r.subject_name AS subject,
  r.opinion, r.usefulness, r.threat, r.memories
FROM shown_opinions r
JOIN shown_bonds b ON b.world = r.world AND b.who = r.who AND b.subject = r.subject
JOIN shown_pages p ON p.key = b.page AND p.snapshot >= r.born
UNION ALL
SELECT r.world_name, r.name, r.subject_name, r.opinion, r.usefulness, r.threat, r.memories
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
  count, happened_ms, learnt_ms,
  (SELECT name FROM shown_names
   WHERE world = t.world AND id = json_extract(t.tellers, '$[#-1]')
     AND born <= t.snapshot) AS told_by,
  (SELECT json_group_array(
     (SELECT name FROM shown_names
      WHERE world = t.world AND id = teller.value AND born <= t.snapshot))
   FROM json_each(t.tellers) teller) AS tellers,
  round(belief, 6) AS belief, felt, felt_intensity / 1e3 AS felt_intensity,
  round(weight * fading, 6) AS weight,
  round(tanh(alone * fading), 6) AS worth, accident, pardoned, CAST(NULL AS TEXT) AS text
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
  round(s.opinion, 6), CAST(0 AS INTEGER), CAST(0 AS INTEGER), s.text
FROM shown_backstory_by_character s
JOIN shown_names id ON id.world = s.world AND id.id = s.id AND id.born <= s.snapshot
LEFT JOIN shown_names about
  ON about.world = s.world AND about.id = s.about AND about.born <= s.snapshot;
