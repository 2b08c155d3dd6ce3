-- What the daemon loads. core/record.h describes the records.

CREATE TABLE stored_checkpoint (batch INTEGER, owes_purge INTEGER);
INSERT INTO stored_checkpoint VALUES (0, 0);

CREATE TABLE stored_worlds (
  id INTEGER PRIMARY KEY, name TEXT, position INTEGER,
  anchor_ms INTEGER, anchor_wall_ms INTEGER, rate REAL);

CREATE TABLE stored_records (key INTEGER PRIMARY KEY, checksum INTEGER, content BLOB);
CREATE TABLE stored_texts (key INTEGER PRIMARY KEY, checksum INTEGER, content BLOB);

-- The records again as rows, for the views alone. Names are ids; `cut` is when a row was written.

CREATE TABLE shown_pages (key INTEGER PRIMARY KEY, stirred INTEGER, hashes BLOB);
CREATE TABLE shown_backlog (key INTEGER PRIMARY KEY, is_names INTEGER, since_wall_ms INTEGER);
CREATE INDEX shown_backlog_order ON shown_backlog (is_names DESC, since_wall_ms);

CREATE TABLE shown_names (
  world INTEGER, id INTEGER, born INTEGER, name TEXT,
  PRIMARY KEY (world, id)) WITHOUT ROWID;
CREATE INDEX shown_names_name ON shown_names (name, world);

CREATE TABLE shown_memberships (
  world INTEGER, id INTEGER, cut INTEGER, "group" INTEGER, member INTEGER,
  PRIMARY KEY (world, id)) WITHOUT ROWID;
CREATE INDEX shown_memberships_member ON shown_memberships (world, member);

-- p, a, d: the mood at as_of. From calm_ms no feeling is live, and the mood halves its way from
-- calm_p to default_p. feelings: [[emotion, decay, onset_ms, life_ms, peak, floor, cause, by,
-- toward], ...], with amounts in ten millionths.
CREATE TABLE shown_characters (
  world INTEGER, id INTEGER, cut INTEGER, archetype INTEGER,
  openness REAL, conscientiousness REAL, extraversion REAL, agreeableness REAL, neuroticism REAL,
  lifetime_ms INTEGER, decay TEXT, influence REAL, baseline REAL,
  step_ms INTEGER, inertia_ms INTEGER, half_life_ms INTEGER,
  as_of INTEGER, p REAL, a REAL, d REAL,
  calm_ms INTEGER, calm_p REAL, calm_a REAL, calm_d REAL,
  default_p REAL, default_a REAL, default_d REAL, feelings TEXT,
  PRIMARY KEY (world, id)) WITHOUT ROWID;

-- Left to guess, the planner takes a world for ten rows, and scans it again for each row of a join.
-- Each entry is a table's rows, then how many share each longer prefix of the index.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 VALUES
  ('stored_worlds', NULL, '4'),
  ('shown_names', 'shown_names', '400000 100000 1'),
  ('shown_names', 'shown_names_name', '400000 1 1'),
  ('shown_memberships', 'shown_memberships', '400000 100000 1'),
  ('shown_memberships', 'shown_memberships_member', '400000 100000 2'),
  ('shown_characters', 'shown_characters', '400000 100000 1');

CREATE VIEW shown_clocks AS
SELECT id, name, position,
  anchor_ms + CAST(max(0, wall_ms - anchor_wall_ms) * rate AS INTEGER) AS time_ms, wall_ms
FROM (SELECT *, CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER) AS wall_ms
      FROM stored_worlds);

CREATE VIEW shown_feelings AS
SELECT world, id, cut, emotion, onset_ms, onset_ms + life_ms AS ends_ms, peak, floor,
  floor + (peak - floor) * CASE decay
    WHEN 'exponential' THEN pow(0.004, age)
    WHEN 'hyperbolic' THEN (1 - tanh(5 * (age - 0.5))) / 2
    ELSE 1 - age END AS intensity,
  cause, "by", toward
FROM (
  SELECT c.world, c.id, c.cut, json_extract(f.value, '$[0]') AS emotion,
    json_extract(f.value, '$[1]') AS decay, json_extract(f.value, '$[2]') AS onset_ms,
    json_extract(f.value, '$[3]') AS life_ms, json_extract(f.value, '$[4]') / 1e7 AS peak,
    json_extract(f.value, '$[5]') / 1e7 AS floor, json_extract(f.value, '$[6]') AS cause,
    json_extract(f.value, '$[7]') AS "by", json_extract(f.value, '$[8]') AS toward,
    max(0.0, w.time_ms - json_extract(f.value, '$[2]')) * 1.0 / json_extract(f.value, '$[3]') AS age
  FROM shown_clocks w JOIN shown_characters c ON c.world = w.id AND c.calm_ms > w.time_ms,
    json_each(c.feelings) f)
WHERE age < 1;

-- The documented views: docs/sql.md.

CREATE VIEW worlds AS
SELECT name AS world, time_ms, position AS commands,
  coalesce((SELECT max(1, wall_ms - min(since_wall_ms)) FROM shown_backlog
            WHERE key BETWEEN w.id << 34 AND (w.id + 1 << 34) - 1), 0) AS behind_ms
FROM shown_clocks w;

CREATE VIEW memberships AS
SELECT w.name AS world, g.name AS "group", n.name AS member
FROM stored_worlds w
JOIN shown_memberships m ON m.world = w.id
JOIN shown_names g ON g.world = w.id AND g.id = m."group" AND g.born <= m.cut
JOIN shown_names n ON n.world = w.id AND n.id = m.member AND n.born <= m.cut;

CREATE VIEW feelings AS
SELECT w.name AS world, n.name AS character, emotion, round(intensity, 6) AS intensity,
  round(peak, 6) AS peak, onset_ms, ends_ms,
  (SELECT name FROM shown_names WHERE world = w.id AND id = f.cause AND born <= f.cut) AS cause,
  (SELECT name FROM shown_names WHERE world = w.id AND id = f."by" AND born <= f.cut) AS actor,
  (SELECT name FROM shown_names WHERE world = w.id AND id = f.toward AND born <= f.cut) AS toward
FROM stored_worlds w
JOIN shown_feelings f ON f.world = w.id
JOIN shown_names n ON n.world = w.id AND n.id = f.id AND n.born <= f.cut;

CREATE VIEW characters AS
SELECT world_name AS world, name,
  (SELECT name FROM shown_names WHERE world = c.world AND id = c.archetype AND born <= c.cut)
    AS archetype,
  (SELECT group_concat(g.name, ', ') FROM shown_memberships m
   JOIN shown_names g ON g.world = m.world AND g.id = m."group" AND g.born <= m.cut
   WHERE m.world = c.world AND m.member = c.id AND c.born <= m.cut) AS groups,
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
  step_ms, inertia_ms, half_life_ms
FROM (
  SELECT *,
    coalesce(default_p + (calm_p - default_p) * kept * (abs(calm_p - default_p) * kept >= 1e-5), p)
      AS now_p,
    coalesce(default_a + (calm_a - default_a) * kept * (abs(calm_a - default_a) * kept >= 1e-5), a)
      AS now_a,
    coalesce(default_d + (calm_d - default_d) * kept * (abs(calm_d - default_d) * kept >= 1e-5), d)
      AS now_d
  FROM (
    SELECT c.*, w.name AS world_name, w.time_ms, n.name, n.born,
      iif(w.time_ms >= calm_ms,
          pow(0.5, ((w.time_ms - calm_ms) / step_ms + 1) * step_ms * 1.0 / half_life_ms), NULL)
        AS kept
    FROM shown_clocks w
    JOIN shown_characters c ON c.world = w.id
    JOIN shown_names n ON n.world = w.id AND n.id = c.id AND n.born <= c.cut)) c;
