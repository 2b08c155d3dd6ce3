-- The views of groups, ties, labels and the dead, and the rows behind them. It follows
-- characters.sql, which explains `born` and `snapshot`. 1e999 is infinity.

CREATE TABLE shown_groups (
  world INTEGER, id INTEGER, page INTEGER, shared_blame REAL,
  PRIMARY KEY (world, id)) WITHOUT ROWID;

-- Each group lies in itself, too.
CREATE TABLE shown_lineages (
  world INTEGER, id INTEGER, lies_in INTEGER, is_direct INTEGER,
  PRIMARY KEY (world, id, lies_in)) WITHOUT ROWID;

CREATE TABLE shown_tie_kinds (
  world INTEGER, name TEXT, inverse TEXT, attachment REAL, opinion REAL, is_partner INTEGER,
  PRIMARY KEY (world, name)) WITHOUT ROWID;

CREATE TABLE shown_written_ties (
  world INTEGER, overrides INTEGER, other INTEGER, page INTEGER, kind TEXT,
  PRIMARY KEY (world, overrides, other)) WITHOUT ROWID;

-- `holder` is as in shown_ratings.
CREATE TABLE shown_labels (
  world INTEGER, holder INTEGER, label TEXT, pronouns INTEGER,
  PRIMARY KEY (world, holder)) WITHOUT ROWID;

INSERT INTO sqlite_stat1 VALUES
  ('shown_groups', 'shown_groups', '400 100 1'),
  ('shown_lineages', 'shown_lineages', '800 200 2 1'),
  ('shown_tie_kinds', 'shown_tie_kinds', '400 100 1'),
  ('shown_written_ties', 'shown_written_ties', '400000 100000 4 1'),
  ('shown_labels', 'shown_labels', '400000 100000 1');

-- Notes whose owner and first name are still the ones that were meant.
CREATE VIEW shown_sound_notes AS
SELECT t.*, p.snapshot FROM shown_notes t
CROSS JOIN shown_pages p ON p.key = t.page
CROSS JOIN shown_names n ON n.world = t.world AND n.id = t.owner AND n.born <= p.snapshot
WHERE NOT t.a OR (SELECT born FROM shown_names WHERE world = t.world AND id = t.a) <= p.snapshot;

-- The times that a name has spent in a group, or in one within it: core/rules/memory/stints.h.
-- The JSON keeps the union from being made for every name at once.
CREATE VIEW shown_stints AS
SELECT n.world, n.id AS member, l.lies_in AS "group",
  coalesce((SELECT at_ms - value FROM shown_sound_notes
            WHERE world = n.world AND kind = 'tenure' AND owner = n.id AND a = l.id AND value >= 0),
           -1e999) AS from_ms,
  coalesce(json_extract(stint.value, '$[1]'), 1e999) AS until_ms
FROM shown_names n
CROSS JOIN json_each((
  SELECT json_group_array(json_array("group", until_ms)) FROM (
    SELECT "group", NULL AS until_ms FROM shown_named_memberships
    WHERE world = n.world AND member = n.id AND NOT is_implied
    UNION ALL
    SELECT lies_in, NULL FROM shown_lineages WHERE world = n.world AND id = n.id AND is_direct
    UNION ALL
    SELECT a, iif(kind = 'tenure', at_ms, NULL) FROM shown_sound_notes
    WHERE world = n.world AND kind IN ('former', 'tenure') AND owner = n.id
      AND (kind = 'former' OR flag)))) stint
CROSS JOIN shown_lineages l ON l.world = n.world AND l.id = json_extract(stint.value, '$[0]');

CREATE VIEW shown_profile_ties AS
SELECT c.world, c.id AS owner, c.name, t.other, t.kind
FROM shown_named_characters c
CROSS JOIN shown_written_ties t ON t.world = c.world AND t.overrides = c.overrides
CROSS JOIN shown_pages p ON p.key = t.page
CROSS JOIN shown_names o ON o.world = t.world AND o.id = t.other AND o.born <= p.snapshot;

-- Every pair of names, with what the second is to the first, or NULL. Of what either side says of
-- it, the first counts: core/rules/memory/ties.h.
CREATE VIEW shown_ties AS
SELECT n.world, n.id AS who, o.id AS other, n.name, o.name AS other_name,
  iif(EXISTS (SELECT 1 FROM shown_written_ties WHERE world = n.world)
      OR EXISTS (SELECT 1 FROM shown_notes WHERE world = n.world AND kind = 'tie')
      OR EXISTS (SELECT 1 FROM shown_notes WHERE world = n.world AND kind = 'former tie'),
  (SELECT tie FROM (
     SELECT iif(t.kind = 'tie', 0, 2) AS rank, owner != n.id AS turn,
       (SELECT iif(owner = n.id, k.name, k.inverse)
        FROM shown_names b CROSS JOIN shown_names c CROSS JOIN shown_tie_kinds k
        WHERE b.world = t.world AND b.id = t.b AND b.born <= t.snapshot
          AND c.world = t.world AND c.id = t.c AND c.born <= t.snapshot
          AND k.world = t.world AND k.name = b.name AND k.inverse = c.name) AS tie
     FROM shown_sound_notes t
     WHERE world = n.world AND kind IN ('tie', 'former tie') AND owner IN (n.id, o.id)
       AND a = n.id + o.id - owner
     UNION ALL
     SELECT 1, t.name, iif(owner = n.id, k.name, k.inverse)
     FROM shown_profile_ties t CROSS JOIN shown_tie_kinds k ON k.world = t.world AND k.name = t.kind
     WHERE t.world = n.world AND owner IN (n.id, o.id) AND other = n.id + o.id - owner)
   WHERE n.id != o.id ORDER BY rank, turn LIMIT 1), NULL) AS tie
FROM shown_names n JOIN shown_names o ON o.world = n.world;

-- What the game has said goes before a profile or a group. It is stored after a newline.
CREATE VIEW shown_labelled AS
SELECT w.id AS world, w.name AS world_name, n.id, n.name,
  coalesce((SELECT substr(name, 1 + (unicode(name) = unicode(x'0a'))) FROM shown_names
            WHERE world = w.id AND id = given.a AND born <= p.snapshot),
           l.label) AS label,
  (SELECT word FROM shown_words WHERE model = w.model AND list = 'pronouns'
     AND number = coalesce(nullif(given.flag, 0), nullif(l.pronouns, 0))) AS pronouns
FROM shown_worlds w
JOIN shown_names n ON n.world = w.id
LEFT JOIN shown_notes given ON given.world = w.id AND given.kind = 'label' AND given.owner = n.id
  AND n.born <= (SELECT snapshot FROM shown_pages WHERE key = given.page)
LEFT JOIN shown_pages p ON p.key = given.page
LEFT JOIN shown_labels l ON l.world = w.id AND l.holder = coalesce(
  (SELECT overrides FROM shown_named_characters WHERE world = w.id AND id = n.id),
  (SELECT -id FROM shown_groups g WHERE world = w.id AND id = n.id
     AND n.born <= (SELECT snapshot FROM shown_pages WHERE key = g.page)));

-- The documented views: sql.md. A file from an earlier format may have views of its owner's
-- with these names.

CREATE VIEW IF NOT EXISTS ties AS
SELECT w.name AS world, t.name AS who, t.other_name AS other, k.name AS kind,
  k.is_partner AS partner
FROM (
  SELECT DISTINCT world, iif(side.value, owner, other) AS who,
    iif(side.value, other, owner) AS other
  FROM (SELECT world, owner, other FROM shown_profile_ties
        UNION ALL
        SELECT t.world, owner, a FROM stored_worlds w CROSS JOIN shown_sound_notes t
        WHERE t.world = w.id AND kind IN ('tie', 'former tie')), json_each('[0, 1]') side) pair
CROSS JOIN stored_worlds w ON w.id = pair.world
CROSS JOIN shown_ties t ON t.world = pair.world AND t.who = pair.who AND t.other = pair.other
CROSS JOIN shown_tie_kinds k ON k.world = t.world AND k.name = t.tie;

CREATE VIEW IF NOT EXISTS labels AS
SELECT world_name AS world, name, label, pronouns FROM shown_labelled
WHERE label IS NOT NULL OR pronouns IS NOT NULL;

CREATE VIEW IF NOT EXISTS dead AS
SELECT world_name AS world, name, at_ms AS died_ms FROM shown_named_notes WHERE kind = 'dead';

CREATE VIEW IF NOT EXISTS away AS
SELECT world_name AS world, name, at_ms AS since_ms FROM shown_named_notes WHERE kind = 'away';

CREATE VIEW IF NOT EXISTS groups AS
SELECT w.name AS world, n.name, round(shared_blame, 6) AS shared_blame,
  (SELECT json_group_array(name) FROM (
     SELECT o.name FROM shown_lineages l
     CROSS JOIN shown_names o ON o.world = l.world AND o.id = l.lies_in AND o.born <= p.snapshot
     WHERE l.world = g.world AND l.id = g.id AND is_direct ORDER BY 1)) AS within
FROM stored_worlds w
JOIN shown_groups g ON g.world = w.id
JOIN shown_pages p ON p.key = g.page
JOIN shown_names n ON n.world = w.id AND n.id = g.id AND n.born <= p.snapshot;
