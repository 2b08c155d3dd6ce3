-- Trust, respect, attraction, attachment and familiarity, which are summed as in readings.c and
-- attachment.c of core/rules/memory. It follows opinions.sql.

-- What a deed shows: `stated` for each unit of habit or, if that is NULL, `implied` for each unit
-- of evidence. `company` is the share of its warmth that counts. Act 0 stands for any other.
CREATE TABLE shown_acts (
  world INTEGER, id INTEGER, is_wrong INTEGER, reading TEXT,
  stated REAL, implied REAL, company REAL, is_amends INTEGER, is_for_target INTEGER,
  PRIMARY KEY (world, id, is_wrong, reading)) WITHOUT ROWID;
INSERT INTO sqlite_stat1 VALUES ('shown_acts', 'shown_acts', '2400 600 6 2 1');

-- A reading starts from a written opinion, and for a partner. Its gains saturate at `most`, or else
-- at most_daily times the root of their days. Those from talk first saturate at most_by_talk.
CREATE TABLE shown_reading_kinds (
  model INTEGER, reading TEXT, of_opinion REAL, of_partner REAL, onlooker REAL,
  gain REAL, loss REAL, most REAL, most_daily REAL, most_by_talk REAL,
  PRIMARY KEY (model, reading)) WITHOUT ROWID;

-- Traces that end on one day, or begin on one, have that day once: see core/model/days.h.
CREATE VIEW shown_deeds AS
SELECT t.*, a.reading, a.stated, a.implied, a.company, a.is_amends, a.is_for_target,
  CAST(max(0, as_of - learnt_ms) / day_ms AS INTEGER) % days_marked AS last_day,
  iif(days >= 2, CAST(max(0, as_of - learnt_ms - span_ms) / day_ms AS INTEGER) % days_marked, NULL)
    AS first_day,
  days - 1 - (days >= 2) AS inner_days,
  a.is_amends AND t.evidence = 0 AS is_spent,
  a.company > 0 AND a.company < 1 AS is_talk, -- Only a pleasantry is company in part.
  as_of - learnt_ms AS last_ms, pow(0.5, idle_ms / day_ms / attachment_days) AS kept,
  (SELECT c0 + (hold - start) * (c1 + (hold - start) * (c2 + (hold - start) * c3))
   FROM shown_curves WHERE model = t.model AND curve = 'unforgivable' AND start <= hold
   ORDER BY start DESC LIMIT 1) AS unforgivable
FROM shown_faded_traces t
CROSS JOIN shown_figures f ON f.model = t.model
CROSS JOIN shown_acts a ON a.world = t.world AND a.is_wrong = t.is_wrong
  AND a.id = coalesce((SELECT id FROM shown_acts WHERE world = t.world AND id = t.deed), 0);

-- `written` is the opinion that it was given and did not earn.
CREATE VIEW shown_givens AS
SELECT p.*,
  coalesce(
    (SELECT ruled FROM shown_faded_traces WHERE world = p.world AND who = p.who
       AND subject = p.subject AND snapshot >= p.born AND ruled IS NOT NULL),
    (SELECT iif(told = 0, start, tanh(atanh(max(-surest, min(surest, start))) + told))
     FROM (SELECT json_extract(p.start, '$[0]') AS start,
             json_extract(p.told, '$[0]') - json_extract(p.told, '$[1]') AS told
           LIMIT 1 OFFSET 0))) AS written,
  max(coalesce((SELECT attachment FROM shown_tie_kinds WHERE world = p.world AND name = p.tie), 0),
      coalesce((SELECT left_over FROM (
                  SELECT value * pow(0.5, max(0, p.time_ms - at_ms) / p.day_ms / p.parting_days)
                    AS left_over, owner != p.who AS turn
                  FROM shown_sound_notes WHERE world = p.world AND kind = 'tie'
                    AND owner IN (p.who, p.subject) AND a = p.who + p.subject - owner)
                ORDER BY turn LIMIT 1), 0)) AS by_tie
FROM shown_pairs p;

-- The attachments before any wrong lessens them: `given` by a tie or an opinion, and `grown` by
-- company.
CREATE VIEW shown_attachments AS
SELECT g.*, iif(who = subject, 0, max(
  by_tie,
  (SELECT iif(near = 0 OR iif(json_extract(start, '$[2]'),
                             json_extract(start, '$[0]') = written, 0), 0, near * sqrt(near))
   FROM (SELECT *, max(0, min(1, (written - attached_from) / (1 - attached_from))) AS near
         FROM (SELECT json_extract(json_array(g.written), '$[0]') AS written LIMIT 1 OFFSET 0)))))
    AS given,
  iif(who = subject, 0, (SELECT coalesce(company_attachment * warm / (warm + company_days), 0) FROM (
     SELECT min(total(worth * days), max(worth) * min(
       total(inner_days) + count(DISTINCT first_day) + count(DISTINCT last_day),
       1 + (max(last_ms) - min(last_ms - span_ms)) / day_ms)) AS warm
     FROM (SELECT *, warmth / 1e8 * company * kept AS worth FROM shown_deeds
           WHERE world = g.world AND who = g.who AND subject = g.subject AND snapshot >= g.born
             AND reading = 'trust' AND NOT is_spent)
     WHERE worth > 0))) AS grown
FROM shown_givens g;

CREATE VIEW shown_readings AS
SELECT g.world, g.who, g.subject, k.reading,
  (SELECT tanh(start * iif(start > 0, kept, 1) + losses
               + iif(gains > 0 AND most > 0, kept * most * tanh(gains / most), 0))
   FROM (
     SELECT iif(k.of_opinion, k.of_opinion * atanh(max(-surest, min(surest, g.written))),
                k.of_partner * EXISTS (SELECT 1 FROM shown_tie_kinds
                                       WHERE world = g.world AND name = g.tie AND is_partner))
         AS start,
       k.gain * total(max(0, amount)) FILTER (WHERE NOT is_talk) + k.most_by_talk
         * tanh(k.gain * total(max(0, amount)) FILTER (WHERE is_talk) / k.most_by_talk) AS gains,
       k.loss * total(min(0, amount)) AS losses,
       1 - coalesce(max(unforgivable), 0) AS kept,
       coalesce(k.most, k.most_daily * sqrt(1 + min(
         total(inner_days) FILTER (WHERE amount > 0)
           + count(DISTINCT first_day) FILTER (WHERE amount > 0)
           + count(DISTINCT last_day) FILTER (WHERE amount > 0),
         1 + (max(last_ms) FILTER (WHERE amount > 0)
              - min(last_ms - span_ms) FILTER (WHERE amount > 0)) / day_ms))) AS most
     FROM (
       SELECT *, fading * CASE WHEN stated IS NULL THEN implied * evidence
                               WHEN stated > 0 AND is_spent THEN 0
                               WHEN is_for_target AND NOT done_to THEN 0
                               ELSE stated * habit * iif(done_to, 1, k.onlooker)
                                 * iif(stated < 0, 1 - excused / 1e3, 1) END
         + iif(reading = 'trust' AND stated IS NULL AND implied * evidence > 0 AND NOT is_amends,
               g.company_trust * warmth / 1e8 * (days - 1) * kept, 0) AS amount
       FROM shown_deeds
       WHERE world = g.world AND who = g.who AND subject = g.subject AND snapshot >= g.born
         AND reading = k.reading AND ruled IS NULL))) AS amount
FROM shown_givens g CROSS JOIN shown_reading_kinds k ON k.model = g.model;

-- The documented view: sql.md. A file from an earlier format may have a view of its owner's
-- with this name.

CREATE VIEW IF NOT EXISTS readings AS
SELECT world_name AS world, name AS character, subject_name AS subject,
  (SELECT round(amount, 6) FROM shown_readings WHERE world = a.world AND who = a.who
     AND subject = a.subject AND reading = 'trust') AS trust,
  (SELECT round(amount, 6) FROM shown_readings WHERE world = a.world AND who = a.who
     AND subject = a.subject AND reading = 'respect') AS respect,
  (SELECT round(amount, 6) FROM shown_readings WHERE world = a.world AND who = a.who
     AND subject = a.subject AND reading = 'attraction') AS attraction,
  (SELECT round(max(a.given * (1 - a.estrangement * lost), a.grown * (1 - lost)), 6) FROM (
    SELECT coalesce(max(unforgivable * iif(done_to, 1, (
      SELECT max(0, min(1, (max(given, grown) - close_from) / (close_at - close_from)))
      FROM shown_attachments
      WHERE world = d.world AND who = d.who AND subject = d.target AND born <= d.snapshot))), 0)
      AS lost
    FROM shown_deeds d
    WHERE world = a.world AND who = a.who AND subject = a.subject AND snapshot >= a.born
      AND reading = 'trust' AND held IS NOT NULL)) AS attachment,
  round(tanh(
    max(iif(tie IS NULL, 0, tie_familiarity) + by_tie,
        iif(json_extract(start, '$[1]'), 0, abs(json_extract(start, '$[0]'))))
    + (SELECT iif(gains > 0, most * tanh(gains / most), 0) FROM (
         SELECT total(amount) AS gains, day_familiarity * sqrt(1 + min(
           total(inner_days) + count(DISTINCT first_day) + count(DISTINCT last_day),
           1 + (max(last_ms) - min(last_ms - span_ms)) / day_ms)) AS most
         FROM (
           SELECT *, meeting_weight * count * kept
             * CASE WHEN tellers IS NOT NULL THEN hearsay_familiarity
                    WHEN done_to OR target = a.subject THEN 1 ELSE onlooker_share END AS amount
           FROM shown_deeds
           WHERE world = a.world AND who = a.who AND subject IN (a.subject, a.who)
             AND (subject = a.subject OR target = a.subject) AND snapshot >= a.born
             AND reading = 'trust' AND ruled IS NULL AND NOT is_own_lie)
         WHERE amount > 0))), 6) AS familiarity
FROM shown_attachments a WHERE a.who != a.subject;
