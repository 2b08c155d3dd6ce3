
-- The views of facts, goals, tempers and thoughts, and the rows behind them. It follows
-- characters.sql, which explains `born` and `snapshot`.

-- a to d are its names, as core/world/notes.h lists them for each kind. The `flag` of envy is
-- the grudge that it makes, and at_ms is when it lapses, as is that of a truce.
CREATE TABLE shown_notes (
  world INTEGER, kind TEXT, owner INTEGER, place INTEGER, page INTEGER,
  a INTEGER, b INTEGER, c INTEGER, d INTEGER, value REAL, flag INTEGER, at_ms INTEGER,
  PRIMARY KEY (world, kind, owner, place)) WITHOUT ROWID;

CREATE TABLE shown_facts (
  world INTEGER, id INTEGER, page INTEGER, is_truth INTEGER, irreversible INTEGER,
  initial REAL, low REAL, high REAL,
  PRIMARY KEY (world, id)) WITHOUT ROWID;

CREATE TABLE shown_goals (
  world INTEGER, overrides INTEGER, id INTEGER, page INTEGER, importance REAL, want TEXT,
  PRIMARY KEY (world, overrides, id)) WITHOUT ROWID;

-- Only for the overrides that set a threshold or are passive.
CREATE TABLE shown_thresholds (
  world INTEGER, overrides INTEGER, patience REAL, is_passive INTEGER,
  PRIMARY KEY (world, overrides)) WITHOUT ROWID;

-- Of a bond that was not calm at at_ms, or had bouts. They count for grudge_ms after that.
CREATE TABLE shown_tempers (
  world INTEGER, who INTEGER, subject INTEGER,
  at_ms INTEGER, count REAL, provokes INTEGER, bouts INTEGER, grudge INTEGER, grudge_ms REAL,
  PRIMARY KEY (world, who, subject)) WITHOUT ROWID;

INSERT INTO sqlite_stat1 VALUES
  ('shown_notes', 'shown_notes', '400000 100000 20000 4 1'),
  ('shown_facts', 'shown_facts', '400 100 1'),
  ('shown_goals', 'shown_goals', '400000 100000 4 1'),
  ('shown_thresholds', 'shown_thresholds', '400000 100000 1'),
  ('shown_tempers', 'shown_tempers', '400000 100000 4 1');

CREATE VIEW shown_named_notes AS
SELECT t.*, w.name AS world_name, w.time_ms, o.name,
  a.name AS a_name, b.name AS b_name, c.name AS c_name, d.name AS d_name
FROM shown_clocks w
JOIN shown_notes t ON t.world = w.id
JOIN shown_pages p ON p.key = t.page
JOIN shown_names o ON o.world = w.id AND o.id = t.owner AND o.born <= p.snapshot
LEFT JOIN shown_names a ON a.world = w.id AND a.id = t.a AND a.born <= p.snapshot
LEFT JOIN shown_names b ON b.world = w.id AND b.id = t.b AND b.born <= p.snapshot
LEFT JOIN shown_names c ON c.world = w.id AND c.id = t.c AND c.born <= p.snapshot
LEFT JOIN shown_names d ON d.world = w.id AND d.id = t.d AND d.born <= p.snapshot;

-- Values and beliefs, kept within the declaration, which may have changed since they were set.
CREATE VIEW shown_fact_values AS
SELECT t.*, f.id AS declared, f.initial, f.irreversible, f.irreversible AND flag AS final,
  iif(f.is_truth, 1.0 * (value != 0), max(f.low, min(f.high, value))) AS current_value
FROM shown_named_notes t
CROSS JOIN shown_facts f ON f.world = t.world
  AND f.id = iif(kind = 'fact', iif(t.a, t.a, t.owner), iif(t.b, t.b, t.a));

-- A note may name a memory that has been forgotten, and is then left out. A note with one name
-- and no such memory is about a concept.
CREATE VIEW shown_thoughts AS
SELECT *, iif(is_memory, NULL, a_name) AS concept, iif(is_memory, a_name, NULL) AS act
FROM (
  SELECT *, EXISTS (
    SELECT 1 FROM shown_traces m WHERE m.world = t.world AND m.who = t.owner AND m.subject = t.b
      AND m.act = t.a AND m.target = t.c AND m.id = t.d) AS is_memory
  FROM shown_named_notes t WHERE a_name IS NOT NULL)
WHERE is_memory OR b + c + d = 0;

CREATE VIEW shown_provocations AS
SELECT w.id AS world, w.name AS world_name, t.who, n.name, s.name AS toward,
  t.count * pow(0.5, max(0, w.time_ms - t.at_ms) / cooling_ms) AS count, provokes,
  iif(w.time_ms - t.at_ms < grudge_ms OR away.owner, bouts, 0) AS bouts, 0 AS envy,
  iif(w.time_ms - t.at_ms < grudge_ms OR away.owner, grudge, 0) AS grudge
FROM shown_worlds w
JOIN shown_tempers t ON t.world = w.id
CROSS JOIN shown_bonds b ON b.world = t.world AND b.who = t.who AND b.subject = t.subject
JOIN shown_pages p ON p.key = b.page
JOIN shown_names n ON n.world = w.id AND n.id = t.who AND n.born <= p.snapshot
JOIN shown_names s ON s.world = w.id AND s.id = t.subject AND s.born <= p.snapshot
LEFT JOIN shown_notes away ON away.world = w.id AND away.kind = 'away' AND away.owner = t.subject
UNION ALL
SELECT world, world_name, owner, name, a_name, 0, NULL, 0, CAST(value AS INTEGER), flag
FROM shown_named_notes
WHERE kind = 'envy' AND a_name IS NOT NULL AND time_ms < at_ms;

-- The documented views: docs/reference/programming/sql.md.

CREATE VIEW facts AS
SELECT w.name AS world, n.name AS fact, CAST(NULL AS TEXT) AS owner, initial AS value, initial,
  irreversible, 0 AS final, NULL AS set_ms
FROM stored_worlds w
JOIN shown_facts f ON f.world = w.id
JOIN shown_pages p ON p.key = f.page
JOIN shown_names n ON n.world = w.id AND n.id = f.id AND n.born <= p.snapshot
WHERE NOT EXISTS (
  SELECT 1 FROM shown_named_notes WHERE world = w.id AND kind = 'fact' AND owner = f.id AND a = 0)
UNION ALL
SELECT world_name, name || iif(a, substr(a_name, 2), ''), iif(a, name, NULL),
  current_value, initial,
  irreversible, final, at_ms
FROM shown_fact_values WHERE kind = 'fact';

CREATE VIEW beliefs AS
SELECT world_name AS world, name AS character, a_name || iif(b, substr(b_name, 2), '') AS fact,
  current_value AS value, final,
  coalesce((SELECT current_value FROM shown_fact_values
            WHERE world = s.world AND kind = 'fact' AND owner = s.a AND a = s.b), initial) AS truth
FROM shown_fact_values s WHERE kind = 'belief' AND a_name IS NOT NULL;

-- The first test spares a world without goals a look at every character.
CREATE VIEW goals AS
SELECT c.world_name AS world, c.name AS character, n.name AS goal, g.want,
  round(g.importance, 6) AS importance, NULL AS added_ms
FROM shown_named_characters c
CROSS JOIN shown_goals g ON g.world = c.world AND g.overrides = c.overrides
JOIN shown_pages p ON p.key = g.page
JOIN shown_names n ON n.world = g.world AND n.id = g.id AND n.born <= p.snapshot
WHERE EXISTS (SELECT 1 FROM shown_goals WHERE world = c.world_id)
  AND NOT EXISTS (
    SELECT 1 FROM shown_notes WHERE world = c.world AND kind = 'goal' AND owner = c.id AND a = g.id)
UNION ALL
SELECT world_name, name, a_name, b_name, round(value, 6), at_ms
FROM shown_named_notes WHERE kind = 'goal' AND value > 0 AND a_name IS NOT NULL;

CREATE VIEW tempers AS
SELECT world_name AS world, name AS character, toward,
  iif(count < calm, 'calm',
      (SELECT word FROM shown_temper_steps
       WHERE model = t.model AND is_passive = t.is_passive AND provokes = t.provokes
         AND least * patience <= count ORDER BY least DESC LIMIT 1)) AS temper,
  (SELECT word FROM shown_words WHERE model = t.model AND list = 'grudge' AND number = t.grudge)
    AS grudge,
  round(count, 6) AS provocations, bouts AS anger_bouts, envy AS envy_bouts
FROM (
  SELECT t.world_name, t.name, toward, max(count) AS count, max(provokes) AS provokes,
    max(bouts) AS bouts, max(envy) AS envy, max(grudge) AS grudge, model, calm,
    coalesce(is_passive, 0) AS is_passive, coalesce(s.patience, c.patience / 1e8) AS patience
  FROM shown_provocations t
  CROSS JOIN shown_models m ON m.world = t.world
  CROSS JOIN shown_characters c ON c.world = t.world AND c.id = t.who
  LEFT JOIN shown_thresholds s ON s.world = c.world AND s.overrides = c.overrides
  GROUP BY t.world_name, t.name, toward) t
WHERE count >= calm OR bouts OR envy;

CREATE VIEW in_mind AS
SELECT world_name AS world, name AS character, iif(kind = 'held', 'working', 'focus') AS place,
  concept, act, b_name AS actor, c_name AS target, d_name AS id,
  iif(kind = 'held', round(value, 6), NULL) AS activation, at_ms AS as_of
FROM shown_thoughts WHERE kind IN ('focus', 'held');

CREATE VIEW thoughts AS
SELECT world_name AS world, name AS character,
  concept, act, b_name AS actor, c_name AS target, d_name AS id,
  CAST(value AS INTEGER) AS uses, at_ms AS last_used_ms
FROM shown_thoughts WHERE kind = 'use';

CREATE VIEW links AS
SELECT world_name AS world, name AS character, a_name AS one, b_name AS one_actor,
  c_name AS other, d_name AS other_actor, round(value, 6) AS strength, at_ms AS as_of
FROM shown_named_notes WHERE kind = 'link' AND a_name IS NOT NULL AND c_name IS NOT NULL;
