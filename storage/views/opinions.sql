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
-- Rows are written in the order of `who`. Without its first column, each would change another page
-- of this index. A search skips through the values of that column, as the figures below tell it to.
CREATE INDEX shown_bonds_subject ON shown_bonds (who >> 8, world, subject, who, page);

-- evidence, stake, harm and weight are as of as_of, and halve every lasts_ms. A wrong that sets a
-- ceiling holds it with all its gravity for `held` half-lives, and then that halves too.
--
-- What is forgotten has no `act`. learnt_ms counts back from as_of, and happened_ms
-- from that. `tellers` is a JSON array; it and `belief` are NULL if the deed was seen. The shares
-- from felt_intensity to discount are in thousandths.
--
-- While its doer is away it stays frozen_ms old. `ruled` is the opinion that the game set, if that
-- is what the row stands for. Only a trace that `colours` counts toward its doer's groups. The
-- columns from done_to on are for readings.sql, where `deed` is the act, forgotten or not.
CREATE TABLE shown_traces (
  world INTEGER, who INTEGER, subject INTEGER, place INTEGER,
  as_of INTEGER, lasts_ms REAL, evidence INTEGER, stake INTEGER, harm INTEGER,
  gravity INTEGER, held REAL,
  act INTEGER, target INTEGER, id INTEGER, count INTEGER, learnt_ms INTEGER, happened_ms INTEGER,
  tellers TEXT, belief INTEGER, weight INTEGER, felt INTEGER,
  felt_intensity INTEGER, excused INTEGER, discount INTEGER,
  accident INTEGER, pardoned INTEGER, mended INTEGER, thing INTEGER, site INTEGER, alleged INTEGER,
  frozen_ms INTEGER, ruled REAL, colours INTEGER, is_wrong INTEGER,
  done_to INTEGER, deed INTEGER, habit INTEGER, warmth INTEGER, span_ms REAL, days REAL,
  is_own_lie INTEGER,
  PRIMARY KEY (world, who, subject, place)) WITHOUT ROWID;
CREATE INDEX shown_traces_colouring ON shown_traces (world, who, subject) WHERE colours;

-- The dropped worlds that still have rows in those two tables.
CREATE TABLE shown_dropped (world INTEGER PRIMARY KEY);

INSERT INTO sqlite_stat1 VALUES
  ('shown_ratings', 'shown_ratings', '400000 100000 4 1'),
  ('shown_backstory', 'shown_backstory', '400000 100000 4 1'),
  ('shown_bonds', 'shown_bonds', '3200000 800000 8 1'),
  ('shown_bonds', 'shown_bonds_subject', '3200000 8000 8000 8 1 1'),
  ('shown_traces', 'shown_traces', '12800000 3200000 32 4 1');

CREATE VIEW shown_named_ratings AS
SELECT r.* FROM shown_ratings r
CROSS JOIN shown_pages p ON p.key = r.page
CROSS JOIN shown_names n ON n.world = r.world AND n.id = r.subject AND n.born <= p.snapshot;

CREATE VIEW shown_faded_traces AS
SELECT *, pow(0.5, halvings) / 1e8 AS fading,
  gravity / 1e8 * pow(0.5, max(0, halvings - held)) AS hold
FROM (
  SELECT t.*, p.snapshot, w.name AS world_name, w.model,
    coalesce(frozen_ms, max(0, w.time_ms - as_of)) AS idle_ms,
    coalesce(frozen_ms, max(0, w.time_ms - as_of)) / lasts_ms AS halvings
  FROM shown_worlds w
  JOIN shown_bonds b ON b.world = w.id
  JOIN shown_pages p ON p.key = b.page
  JOIN shown_traces t ON t.world = w.id AND t.who = b.who AND t.subject = b.subject);

-- A character comes to its direct groups by their names, and from each to those that it lies in.
CREATE VIEW shown_turns AS
SELECT m.*,
  (SELECT min(d.group_name) FROM shown_named_memberships d
   CROSS JOIN shown_lineages l ON l.world = d.world AND l.id = d."group" AND l.lies_in = m."group"
   WHERE d.world = m.world AND d.member = m.member AND NOT d.is_implied) AS through
FROM shown_named_memberships m;

-- A character's own backstory, then that of its groups in their turn; each id once. The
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
    SELECT 1 FROM shown_turns m
    CROSS JOIN shown_backstory e ON e.world = m.world AND e.holder = -m."group" AND e.id = s.id
    WHERE m.world = c.world AND m.member = c.id
      AND m."group" != -s.holder AND (m.through, m.is_implied, m.group_name) < (
        SELECT through, is_implied, group_name FROM shown_turns
        WHERE world = c.world AND member = c.id AND "group" = -s.holder)));

-- This stands for a function: ask for the row whose `given` is [[model, favour, against, hold]].
-- `weighed` is [evidence, ceiling]. The evidence in favour saturates at the room under the ceiling.
-- An OFFSET, here and below, keeps SQLite from working a column out again at each use.
CREATE VIEW shown_weighings AS
SELECT json AS given,
  (SELECT json_array(
     CASE WHEN most IS NULL THEN favour
          WHEN most + against > 0 THEN (most + against) * tanh(favour / (most + against))
          ELSE 0 END - against, nullif(round(tanh(most), 6), 1))
   FROM (
     SELECT *, CASE WHEN packed < 0 THEN atanh(max(-1, packed))
                    WHEN packed < 1 THEN packed / (1 - packed) END AS most
     FROM (
       SELECT favour, against, iif(hold IS NULL, NULL, max(
         (SELECT c0 + (hold - start) * (c1 + (hold - start) * (c2 + (hold - start) * c3))
          FROM shown_curves WHERE model = e.model AND curve = 'hold' AND start <= hold
          ORDER BY start DESC LIMIT 1),
         (SELECT c0 + (against - start) * (c1 + (against - start) * (c2 + (against - start) * c3))
          FROM shown_curves WHERE model = e.model AND curve = 'against' AND start <= against
          ORDER BY start DESC LIMIT 1))) AS packed
       FROM (SELECT json_extract(value, '$[0]') AS model, json_extract(value, '$[1]') AS favour,
               json_extract(value, '$[2]') AS against, json_extract(value, '$[3]') AS hold) e
       LIMIT 1 OFFSET 0))) AS weighed
FROM json_each;

-- Every character and every name. A pair's rows lie in several records, and most pairs have none of
-- their own, so it is here that they are brought together. Of the ratings that apply to a pair, one
-- that is more particular on either side hides the others.
--
-- `start` is [opinion, whether by a group of the subject's, whether by a tie], and `told` is the
-- evidence of backstory: [favour, against].
CREATE VIEW shown_pairs AS
SELECT c.world, c.id AS who, o.id AS subject, c.world_name, c.name, o.name AS subject_name,
  c.overrides, max(c.born, o.born) AS born, o.born AS subject_born, c.surest, c.time_ms, f.*,
  (SELECT tie FROM shown_ties WHERE world = c.world AND who = c.id AND other = o.id) AS tie,
  (SELECT iif(NOT is_own AND by_tie * (by_tie - leaning) > 0,
              json_array(by_tie, 0, 1), json_array(leaning, by_group, 0))
   FROM (
     SELECT coalesce(max(0, max(opinion)) + min(0, min(opinion)), 0) AS leaning,
       total(holder > 0 AND subject = o.id) AS is_own,
       max(abs(opinion)) > max(iif(subject = o.id, abs(opinion), 0)) AS by_group,
       (SELECT k.opinion FROM shown_ties t
        CROSS JOIN shown_tie_kinds k ON k.world = t.world AND k.name = t.tie
        WHERE t.world = c.world AND t.who = c.id AND t.other = o.id) AS by_tie
     FROM shown_named_ratings r
     WHERE world = c.world
       AND holder IN (
         SELECT c.overrides UNION ALL
         SELECT -"group" FROM shown_named_memberships WHERE world = c.world AND member = c.id)
       AND subject IN (
         SELECT o.id UNION ALL
         SELECT "group" FROM shown_stints
         WHERE world = c.world AND member = o.id AND until_ms = 1e999)
       AND NOT EXISTS (
         SELECT 1 FROM shown_named_ratings
         WHERE world = c.world AND holder IN (c.overrides, r.holder)
           AND subject IN (o.id, r.subject) AND (holder != r.holder OR subject != r.subject))))
    AS start,
  iif(NOT EXISTS (SELECT 1 FROM shown_backstory WHERE world = c.world), '[0, 0]',
  (SELECT json_array(total(max(0, evidence)), total(max(0, -evidence)))
   FROM shown_backstory_by_character s
   WHERE s.world = c.world AND s.who = c.id AND s.evidence != 0
     AND (s.about = o.id AND o.born <= s.snapshot OR s.about IN (
       SELECT "group" FROM shown_stints
       WHERE world = c.world AND member = o.id AND until_ms = 1e999)))) AS told
FROM shown_named_characters c JOIN shown_names o ON o.world = c.world
CROSS JOIN shown_figures f ON f.model = c.model;

-- The ways by which one doer's deeds reach a subject, as core/rules/memory/colour.c has them: the
-- subject is his group, they share a group, or the doer is a group of the subject's. Each is
-- [doer, share, the subject's time in the group, the doer's].
CREATE VIEW shown_channels AS
SELECT p.*,
  (SELECT json_group_array(json_array(doer, share,
                                      nullif(way_from, -1e999), nullif(way_until, 1e999),
                                      nullif(from_ms, -1e999), nullif(until_ms, 1e999)))
   FROM (
     WITH doers AS (
       SELECT DISTINCT subject AS doer FROM shown_traces INDEXED BY shown_traces_colouring
       WHERE world = p.world AND who = p.who AND colours AND subject NOT IN (0, p.who, p.subject))
     SELECT doer, share * shared_blame AS share, way_from, way_until, s.from_ms, s.until_ms
     FROM (SELECT p.subject AS "group", 1 AS share, NULL AS way_from, NULL AS way_until
           UNION ALL
           SELECT "group", p.member_share, from_ms, until_ms FROM shown_stints
           WHERE world = p.world AND member = p.subject LIMIT -1 OFFSET 0) way
     CROSS JOIN shown_groups g ON g.world = p.world AND g.id = way."group" AND shared_blame > 0
     CROSS JOIN doers ON -- Most fail this, which is much quicker than listing their stints.
       EXISTS (SELECT 1 FROM shown_memberships
               WHERE world = p.world AND member = doer AND "group" = g.id)
       OR EXISTS (SELECT 1 FROM shown_lineages WHERE world = p.world AND id = doer)
       OR EXISTS (SELECT 1 FROM shown_notes WHERE world = p.world AND owner = doer
                  AND kind IN ('former', 'tenure') AND (kind = 'former' OR flag))
     CROSS JOIN shown_stints s ON s.world = p.world AND s.member = doer AND s."group" = g.id
     WHERE NOT EXISTS (SELECT 1 FROM shown_named_memberships
                       WHERE world = p.world AND member = p.who AND "group" = g.id)
     UNION ALL
     SELECT "group", p.member_share, from_ms, until_ms, NULL, NULL FROM shown_stints
     WHERE world = p.world AND member = p.subject AND "group" NOT IN (p.who, p.subject)
       AND EXISTS (SELECT 1 FROM shown_traces
                   WHERE world = p.world AND who = p.who AND subject = "group" AND colours)))
    AS channels
FROM shown_pairs p;

-- The share of each trace that counts by a channel. Ask for the rows whose `given` is the channel,
-- within an array.
CREATE VIEW shown_channelled AS
SELECT *,
  CASE WHEN last_ms < from_ms OR first_ms > until_ms OR first_ms >= way_until THEN 0
       WHEN is_wrong THEN 1
       WHEN way_until < 1e999 THEN 0
       ELSE max(0, min(last_ms, until_ms) - max(first_ms, from_ms, way_from) + 1.0)
         / (last_ms - first_ms + 1) END AS counted
FROM (
  SELECT t.*, way.json AS given, as_of - learnt_ms - happened_ms AS last_ms,
    as_of - learnt_ms - happened_ms - CAST(span_ms AS INTEGER) AS first_ms,
    coalesce(json_extract(way.value, '$[2]'), -1e999) AS way_from,
    coalesce(json_extract(way.value, '$[3]'), 1e999) AS way_until,
    coalesce(json_extract(way.value, '$[4]'), -1e999) AS from_ms,
    coalesce(json_extract(way.value, '$[5]'), 1e999) AS until_ms
  FROM json_each way CROSS JOIN shown_faded_traces t
  WHERE t.subject = json_extract(way.value, '$[0]') AND colours);

-- `colour` is [favour, against] before they saturate at `most`. Each doer counts once, by the
-- channel that carries the most.
CREATE VIEW shown_colours AS
SELECT p.*,
  colour_limit * iif(EXISTS (SELECT 1 FROM shown_groups WHERE world = p.world AND id = p.subject),
                     1, member_share) AS most,
  (SELECT json_array(total(max(0, evidence)), total(max(0, -evidence))) FROM (
     SELECT evidence, max(abs(evidence)) FROM (
       SELECT json_extract(way.value, '$[0]') AS doer, json_extract(way.value, '$[1]') * (
         SELECT (SELECT p.doer_limit * tanh(json_extract(weighed, '$[0]') / p.doer_limit)
                 FROM shown_weighings
                 WHERE given = json_array(json_array(p.model, favour, against, hold)))
         FROM (
           SELECT total(max(0, counted * evidence * fading)) AS favour,
             total(max(0, -counted * evidence * fading)) AS against, max(hold) AS hold
           FROM shown_channelled
           WHERE given = '[' || way.value || ']' AND world = p.world AND who = p.who AND counted > 0
             AND subject = json_extract(way.value, '$[0]') -- Or all its traces would be read.
             AND snapshot >= (SELECT born FROM shown_names WHERE world = p.world AND id = p.who)
             AND as_of - learnt_ms >= coalesce((
               SELECT as_of - learnt_ms FROM shown_faded_traces
               WHERE world = p.world AND who = p.who AND subject = p.subject
                 AND snapshot >= p.born AND ruled IS NOT NULL), -1e999)))
         AS evidence
       FROM json_each(p.channels) way LIMIT -1 OFFSET 0)
     GROUP BY doer)) AS colour
FROM shown_channels p;

-- `weighed` is as in shown_weighings. While the game holds an opinion, nothing else counts.
CREATE VIEW shown_opinions AS
SELECT world, who, subject, world_name, name, subject_name, overrides, born, subject_born,
  coalesce(
    (SELECT json_array(atanh(max(-surest, min(surest, value))), NULL) FROM shown_sound_notes
     WHERE world = p.world AND kind = 'truce' AND owner = p.who AND a = p.subject
       AND at_ms > p.time_ms),
    (SELECT (SELECT weighed FROM shown_weighings
             WHERE given = json_array(json_array(p.model, favour, against, hold)))
     FROM (
       SELECT total(max(0, evidence)) AS favour, total(max(0, -evidence)) AS against,
         max(hold) AS hold
       FROM (
         SELECT atanh(max(-surest, min(surest, json_extract(p.start, '$[0]')))) AS evidence,
           NULL AS hold
         UNION ALL
         SELECT iif(key, -value, value), NULL FROM json_each(p.told)
         UNION ALL
         SELECT p.most * tanh(iif(key, -value, value) / p.most), NULL
         FROM json_each(iif(p.who != p.subject AND EXISTS (
           SELECT 1 FROM shown_traces INDEXED BY shown_traces_colouring
           WHERE world = p.world AND who = p.who AND colours AND subject != p.subject),
           p.colour, NULL))
         WHERE value
         UNION ALL
         SELECT evidence * fading, hold FROM shown_faded_traces
         WHERE world = p.world AND who = p.who AND subject = p.subject AND snapshot >= p.born
         LIMIT -1 OFFSET 0)))) AS weighed,
  (SELECT round(tanh(total(stake * fading)), 6) FROM shown_faded_traces
   WHERE world = p.world AND who = p.who AND subject = p.subject AND snapshot >= p.born)
    AS usefulness,
  (SELECT round(tanh(total(harm * fading)), 6) FROM shown_faded_traces
   WHERE world = p.world AND who = p.who AND subject = p.subject AND snapshot >= p.born)
    AS threat,
  (SELECT count(act) FROM shown_faded_traces
   WHERE world = p.world AND who = p.who AND subject = p.subject AND snapshot >= p.born)
    AS memories
FROM shown_colours p;

-- The documented views: docs/reference/programming/sql.md.

CREATE VIEW all_opinions AS
SELECT world_name AS world, name AS character, subject_name AS subject,
  round(tanh(json_extract(weighed, '$[0]')), 6) AS opinion, usefulness, threat, memories,
  json_extract(weighed, '$[1]') AS ceiling
FROM shown_opinions;

-- The join with json_each weighs a pair once for both columns.
CREATE VIEW opinions AS
SELECT r.world_name AS world, r.name AS character, r.subject_name AS subject,
  round(tanh(json_extract(once.value, '$[0]')), 6) AS opinion, r.usefulness, r.threat, r.memories,
  json_extract(once.value, '$[1]') AS ceiling
FROM shown_opinions r
JOIN shown_bonds b ON b.world = r.world AND b.who = r.who AND b.subject = r.subject
JOIN shown_pages p ON p.key = b.page AND p.snapshot >= r.born
CROSS JOIN json_each('[' || weighed || ']') once
UNION ALL
SELECT r.world_name, r.name, r.subject_name,
  round(tanh(json_extract(once.value, '$[0]')), 6), r.usefulness, r.threat, r.memories,
  json_extract(once.value, '$[1]')
FROM shown_opinions r
JOIN shown_ratings own ON own.world = r.world AND own.holder = r.overrides
  AND own.subject = r.subject
JOIN shown_pages p ON p.key = own.page AND p.snapshot >= r.subject_born
CROSS JOIN json_each('[' || weighed || ']') once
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
  CAST(lasts_ms AS INTEGER) AS half_life_ms,
  (SELECT name FROM shown_names WHERE world = t.world AND id = t.thing AND born <= t.snapshot)
    AS "with",
  (SELECT name FROM shown_names WHERE world = t.world AND id = t.site AND born <= t.snapshot) AS at,
  alleged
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
  0.0, 0.0, 0.0, CAST(0 AS INTEGER), CAST(NULL AS INTEGER),
  CAST(NULL AS TEXT), CAST(NULL AS TEXT), CAST(0 AS INTEGER)
FROM shown_backstory_by_character s
JOIN shown_names id ON id.world = s.world AND id.id = s.id AND id.born <= s.snapshot
LEFT JOIN shown_names about
  ON about.world = s.world AND about.id = s.about AND about.born <= s.snapshot;
