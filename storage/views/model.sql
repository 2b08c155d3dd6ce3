-- What the engine tells the views of a world's model. The SQL of this folder has no figure of the
-- model. Where a rule brings several records together, as colour and the readings do, SQL has the
-- shape of its sum, and the seeded tests hold the two equal. Otherwise it knows four operations:
--
--   fade      an amount halves every so many milliseconds
--   follow    a curve in shown_curves
--   sum       or take the greatest
--   saturate  limit * tanh(sum / limit), which nears the limit and never passes it
--
-- An INTEGER column that holds an amount is in hundred millionths, which takes half the bytes of a
-- REAL. `model` is a hash, so worlds that have the same model share its rows.

-- A mood within `arrived` of its default is there, one within `neutral` of 0 has no corner, and
-- concerns shift it up to `shift_limit`. An authored opinion counts up to `surest` either way.
-- Provocations halve every cooling_ms, and below `calm` they are over.
CREATE TABLE shown_models (
  world INTEGER PRIMARY KEY, model INTEGER,
  arrived REAL, shift_limit REAL, neutral REAL, surest REAL, cooling_ms REAL, calm REAL);

-- From `start` to the next row's, the curve is a cubic in x - start. A numbered curve is what is
-- left of a feeling with that decay, by the share of its life that has gone. 'hold' and 'against'
-- are the most that an opinion's evidence may sum to, by the hold of the gravest wrong and by the
-- evidence against. Those two are packed between -1 and 1, as model_rows.c tells.
CREATE TABLE shown_curves (
  model INTEGER, curve, start REAL, c0 REAL, c1 REAL, c2 REAL, c3 REAL,
  PRIMARY KEY (model, curve, start)) WITHOUT ROWID;

-- The schema's enums, and the list 'corner': a mood's word, by a bit for each axis that is below 0.
CREATE TABLE shown_words (
  model INTEGER, list TEXT, number INTEGER, word TEXT,
  PRIMARY KEY (model, list, number)) WITHOUT ROWID;

-- What a concern of intensity 1 adds to the shift of a mood.
CREATE TABLE shown_pulls (
  model INTEGER, emotion INTEGER, p REAL, a REAL, d REAL,
  PRIMARY KEY (model, emotion)) WITHOUT ROWID;

-- The temper of a character whose provocations have reached `least` times its patience.
CREATE TABLE shown_temper_steps (
  model INTEGER, is_passive INTEGER, provokes INTEGER, least REAL, word TEXT,
  PRIMARY KEY (model, is_passive, provokes, least)) WITHOUT ROWID;

-- Constants of core/model/constants.h and core/rules/memory, under their own names.
CREATE TABLE shown_figures (
  model INTEGER PRIMARY KEY, day_ms REAL, member_share REAL, colour_limit REAL, parting_days REAL,
  attachment_days REAL, attached_from REAL, company_attachment REAL, company_days REAL,
  close_from REAL, close_at REAL, estrangement REAL, onlooker_share REAL, company_trust REAL,
  meeting_weight REAL,
  hearsay_familiarity REAL, day_familiarity REAL, tie_familiarity REAL, doer_limit REAL,
  days_marked INTEGER);

-- The tables of core/rules/emotion/demeanour.h.
CREATE TABLE shown_bearings (
  model INTEGER, way INTEGER, p REAL, a REAL, d REAL, when_unwell REAL, mood_say REAL,
  PRIMARY KEY (model, way)) WITHOUT ROWID;
CREATE TABLE shown_bearing_steps (
  model INTEGER, way INTEGER, least REAL, word TEXT,
  PRIMARY KEY (model, way, least)) WITHOUT ROWID;
CREATE TABLE shown_showings (
  model INTEGER, emotion INTEGER, way INTEGER, share REAL,
  PRIMARY KEY (model, emotion)) WITHOUT ROWID;

-- Left to guess, the planner takes a world for ten rows, and scans it again for each row of a join.
-- Each entry is a table's rows, then how many share each longer prefix of the index.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 VALUES ('stored_worlds', NULL, '4'), ('shown_models', NULL, '4');

CREATE VIEW shown_clocks AS
SELECT id, name, position,
  anchor_ms + CAST(max(0, wall_ms - anchor_wall_ms) * rate AS INTEGER) AS time_ms, wall_ms
FROM (SELECT *, CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER) AS wall_ms
      FROM stored_worlds);

CREATE VIEW shown_worlds AS
SELECT w.id, w.name, w.time_ms, m.* FROM shown_clocks w JOIN shown_models m ON m.world = w.id;
