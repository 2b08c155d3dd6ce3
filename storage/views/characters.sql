-- The views of worlds, characters and their feelings, and the rows behind them. These rows repeat
-- what the records hold, and nothing but the views reads them. It follows model.sql.
--
-- A row holds the ids of names, and an id is used again once its name is gone. Rows may lag, so an
-- id in a row means the name in shown_names only if that name was `born` no later than the
-- `snapshot` from which the row's `page` was written. Both count the world's snapshots.

-- `hashes` says what each part's rows were made from. views.c has the values of `staleness`.
CREATE TABLE shown_pages (
  key INTEGER PRIMARY KEY, snapshot INTEGER, staleness INTEGER, hashes BLOB);

-- The records that have changed since their rows were written. Under the key of a world's header, and
-- with the urgency -1, it has the time of that world's first command that no record holds yet.
CREATE TABLE shown_backlog (key INTEGER PRIMARY KEY, urgency INTEGER, since_wall_ms INTEGER);
CREATE INDEX shown_backlog_order ON shown_backlog (urgency DESC, since_wall_ms);
CREATE INDEX shown_backlog_world ON shown_backlog (key >> 34, urgency DESC, since_wall_ms);

CREATE TABLE shown_names (
  world INTEGER, id INTEGER, born INTEGER, name TEXT,
  PRIMARY KEY (world, id)) WITHOUT ROWID;
CREATE INDEX shown_names_name ON shown_names (name, world);

CREATE TABLE shown_memberships (
  world INTEGER, id INTEGER, page INTEGER, "group" INTEGER, member INTEGER, is_implied INTEGER,
  PRIMARY KEY (world, id)) WITHOUT ROWID;
CREATE INDEX shown_memberships_member
  ON shown_memberships (world, member, "group", page, is_implied);
CREATE INDEX shown_memberships_group ON shown_memberships (world, "group");

-- From calm_ms on, only concerns are live. The mood is then `home`, plus `away` fading in steps,
-- plus the shift of the concerns. Until then it is p, a and d as of as_of, which are NULL if it was
-- calm already. feelings: [[emotion, curve, onset_ms, life_ms, peak, floor, cause, by, toward,
-- is_concern], ...], or NULL.
CREATE TABLE shown_characters (
  world INTEGER, id INTEGER, page INTEGER, overrides INTEGER, archetype INTEGER,
  openness INTEGER, conscientiousness INTEGER, extraversion INTEGER, agreeableness INTEGER,
  neuroticism INTEGER, patience INTEGER,
  lifetime_ms INTEGER, decay INTEGER, influence INTEGER, baseline INTEGER,
  step_ms INTEGER, inertia_ms INTEGER, half_life_ms INTEGER,
  as_of INTEGER, p INTEGER, a INTEGER, d INTEGER,
  calm_ms INTEGER, away_p INTEGER, away_a INTEGER, away_d INTEGER,
  home_p INTEGER, home_a INTEGER, home_d INTEGER,
  feelings TEXT, concerns INTEGER, condition INTEGER,
  rest_p INTEGER, rest_a INTEGER, rest_d INTEGER,
  PRIMARY KEY (world, id)) WITHOUT ROWID;

INSERT INTO sqlite_stat1 VALUES
  ('shown_names', 'shown_names', '400000 100000 1'),
  ('shown_names', 'shown_names_name', '400000 1 1'),
  ('shown_memberships', 'shown_memberships', '400000 100000 1'),
  ('shown_memberships', 'shown_memberships_member', '400000 100000 2 1 1 1'),
  ('shown_memberships', 'shown_memberships_group', '400000 100000 1000'),
  ('shown_characters', 'shown_characters', '400000 100000 1'),
  ('shown_pages', NULL, '400000');

CREATE VIEW shown_named_characters AS
SELECT c.*, p.snapshot, n.name, n.born, w.id AS world_id, w.name AS world_name, w.time_ms,
  w.model, w.arrived, w.shift_limit, w.neutral, w.surest
FROM shown_worlds w
JOIN shown_characters c ON c.world = w.id
JOIN shown_pages p ON p.key = c.page
JOIN shown_names n ON n.world = w.id AND n.id = c.id AND n.born <= p.snapshot;

CREATE VIEW shown_named_memberships AS
SELECT m.world, m."group", m.member, m.is_implied, g.name AS group_name, n.name AS member_name
FROM shown_memberships m
JOIN shown_pages p ON p.key = m.page
JOIN shown_names g ON g.world = m.world AND g.id = m."group" AND g.born <= p.snapshot
JOIN shown_names n ON n.world = m.world AND n.id = m.member AND n.born <= p.snapshot;

CREATE VIEW shown_feelings AS
SELECT *, floor + (peak - floor) * (
    SELECT c0 + (age - start) * (c1 + (age - start) * (c2 + (age - start) * c3)) FROM shown_curves
    WHERE model = f.model AND curve = f.curve AND start <= age ORDER BY start DESC LIMIT 1)
  AS intensity
FROM (
  SELECT *, max(0, time_ms - onset_ms) * 1.0 / life_ms AS age
  FROM (
    SELECT c.world, c.world_name, c.model, c.time_ms, c.id, c.name, c.snapshot,
      json_extract(f.value, '$[0]') AS emotion, json_extract(f.value, '$[1]') AS curve,
      json_extract(f.value, '$[2]') AS onset_ms, json_extract(f.value, '$[3]') AS life_ms,
      json_extract(f.value, '$[4]') / 1e8 AS peak, json_extract(f.value, '$[5]') / 1e8 AS floor,
      json_extract(f.value, '$[6]') AS cause, json_extract(f.value, '$[7]') AS "by",
      json_extract(f.value, '$[8]') AS toward, json_extract(f.value, '$[9]') AS is_concern
    FROM shown_named_characters c, json_each(c.feelings) f
    WHERE c.calm_ms > c.time_ms OR c.concerns)) f
WHERE age < 1;

-- The join with json_each sums the pulls once, however often a query uses them.
CREATE VIEW shown_moods AS
SELECT *,
  iif(kept IS NULL, p / 1e8, max(-1.0, min(1.0,
    home_p / 1e8 + iif(abs(away_p) / 1e8 * kept < arrived, 0, away_p / 1e8 * kept) + shift_p)))
    AS now_p,
  iif(kept IS NULL, a / 1e8, max(-1.0, min(1.0,
    home_a / 1e8 + iif(abs(away_a) / 1e8 * kept < arrived, 0, away_a / 1e8 * kept) + shift_a)))
    AS now_a,
  iif(kept IS NULL, d / 1e8, max(-1.0, min(1.0,
    home_d / 1e8 + iif(abs(away_d) / 1e8 * kept < arrived, 0, away_d / 1e8 * kept) + shift_d)))
    AS now_d
FROM (
  SELECT c.*,
    iif(time_ms >= calm_ms OR as_of IS NULL,
        pow(0.5, (max(0, time_ms - calm_ms) / step_ms + 1) * step_ms * 1.0 / half_life_ms), NULL)
      AS kept,
    shift_limit * tanh(coalesce(json_extract(pull.value, '$[0]'), 0) / shift_limit) AS shift_p,
    shift_limit * tanh(coalesce(json_extract(pull.value, '$[1]'), 0) / shift_limit) AS shift_a,
    shift_limit * tanh(coalesce(json_extract(pull.value, '$[2]'), 0) / shift_limit) AS shift_d
  FROM shown_named_characters c
  LEFT JOIN json_each(iif(c.concerns, (
    SELECT json_array(json_array(total(intensity * u.p), total(intensity * u.a),
                                 total(intensity * u.d)))
    FROM shown_feelings f CROSS JOIN shown_pulls u ON u.model = f.model AND u.emotion = f.emotion
    WHERE f.world = c.world AND f.id = c.id AND is_concern), NULL)) pull);

-- The documented views: docs/reference/programming/sql.md.

CREATE VIEW worlds AS
SELECT name AS world, time_ms, position AS commands,
  coalesce((SELECT max(1, wall_ms - min(since_wall_ms)) FROM shown_backlog
            WHERE key BETWEEN w.id << 34 AND (w.id + 1 << 34) - 1), 0) AS behind_ms
FROM shown_clocks w;

CREATE VIEW memberships AS
SELECT w.name AS world, group_name AS "group", member_name AS member, is_implied AS implied
FROM stored_worlds w JOIN shown_named_memberships m ON m.world = w.id;

CREATE VIEW feelings AS
SELECT world_name AS world, name AS character,
  (SELECT word FROM shown_words WHERE model = f.model AND list = 'emotion' AND number = f.emotion)
    AS emotion,
  round(intensity, 6) AS intensity, round(peak, 6) AS peak, onset_ms, onset_ms + life_ms AS ends_ms,
  (SELECT name FROM shown_names
   WHERE world = f.world AND id = f.cause AND born <= f.snapshot) AS cause,
  (SELECT name FROM shown_names
   WHERE world = f.world AND id = f."by" AND born <= f.snapshot) AS actor,
  (SELECT name FROM shown_names
   WHERE world = f.world AND id = f.toward AND born <= f.snapshot) AS toward,
  is_concern AS concern
FROM shown_feelings f;

-- A file from an earlier format may have a view of its owner's with this name.
CREATE VIEW IF NOT EXISTS concerns AS
SELECT world, character, emotion, intensity, peak, onset_ms, ends_ms, cause, actor, toward
FROM feelings WHERE concern;

CREATE VIEW characters AS
SELECT world_name AS world, name,
  (SELECT name FROM shown_names WHERE world = c.world AND id = c.archetype AND born <= c.snapshot)
    AS archetype,
  (SELECT group_concat(group_name, ', ') FROM shown_named_memberships
   WHERE world = c.world AND member = c.id)
    AS groups,
  round(openness / 1e8, 6) AS openness, round(conscientiousness / 1e8, 6) AS conscientiousness,
  round(extraversion / 1e8, 6) AS extraversion, round(agreeableness / 1e8, 6) AS agreeableness,
  round(neuroticism / 1e8, 6) AS neuroticism,
  iif(pow(now_p, 2) + pow(now_a, 2) + pow(now_d, 2) <= pow(neutral, 2), 'neutral',
      (SELECT word FROM shown_words WHERE model = c.model AND list = 'corner'
         AND number = (now_p < 0) + ((now_a < 0) << 1) + ((now_d < 0) << 2))) AS mood,
  round(now_p, 6) AS pleasure, round(now_a, 6) AS arousal, round(now_d, 6) AS dominance,
  (SELECT word FROM shown_words
   WHERE model = c.model AND list = 'emotion'
     AND number = coalesce(json_extract(strongest, '$[0]'), 0))
    AS dominant,
  round(coalesce(json_extract(strongest, '$[1]'), 0), 6) AS intensity,
  iif(kept IS NULL, as_of, time_ms) AS as_of, lifetime_ms,
  (SELECT word FROM shown_words WHERE model = c.model AND list = 'decay' AND number = c.decay)
    AS decay,
  round(influence / 1e8, 6) AS influence, round(baseline / 1e8, 6) AS baseline,
  step_ms, inertia_ms, half_life_ms,
  (SELECT word FROM shown_words
   WHERE model = c.model AND list = 'condition' AND number = c.condition) AS condition,
  coalesce((
    SELECT word FROM (
      SELECT way, felt + mood_say * moved AS lean,
        (SELECT word FROM shown_bearing_steps WHERE model = c.model AND way = pull.way
           AND least <= max(felt, moved) ORDER BY least DESC LIMIT 1) AS word
      FROM (
        SELECT way, mood_say,
          b.p * (now_p - rest_p / 1e8) + b.a * (now_a - rest_a / 1e8) + b.d * (now_d - rest_d / 1e8)
            AS moved,
          max(when_unwell * (c.condition != (
            SELECT number FROM shown_words
            WHERE model = c.model AND list = 'condition' AND word = 'well')), coalesce((
            SELECT max(share * intensity) FROM shown_feelings f
            CROSS JOIN shown_showings s ON s.model = f.model AND s.emotion = f.emotion
            WHERE f.world = c.world AND f.id = c.id AND s.way = b.way), 0)) AS felt
        FROM shown_bearings b WHERE model = c.model LIMIT -1 OFFSET 0) pull)
    WHERE word IS NOT NULL AND lean > 0 ORDER BY lean DESC, way LIMIT 1), 'calm') AS demeanour,
  EXISTS (SELECT 1 FROM shown_sound_notes WHERE world = c.world AND kind = 'dead' AND owner = c.id)
    AS dead,
  (SELECT label FROM shown_labelled WHERE world = c.world AND id = c.id) AS label,
  (SELECT pronouns FROM shown_labelled WHERE world = c.world AND id = c.id) AS pronouns
FROM (
  SELECT *,
    (SELECT json_array(emotion, intensity)
     FROM (SELECT emotion, max(intensity) AS intensity, floor FROM shown_feelings
           WHERE world = m.world AND id = m.id GROUP BY emotion)
     ORDER BY intensity - floor DESC, emotion LIMIT 1) AS strongest
  FROM shown_moods m) c;

