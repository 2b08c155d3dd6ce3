"""The views follow the engine's own curves, whatever the history and the constants."""

import json
import math
import random
import re
import sqlite3
from contextlib import closing

import pytest
from agreement import assert_minds_agree, assert_tempers_agree, assert_views_agree, column, play
from programs import ROOT
from rig import LONG
from samples import Samples
from test_upgrade import daemon_on
from wire import Client

WORLD = """
world: w
clock: manual
include: standard_acts
facts:
  pip.alive: {value: true, irreversible: true}
  "*.purse": {value: 0, range: [0, 100]}
acts:
  slay: {effect: -1}
  raise: {effect: 0.9, undoes: [slay]}
  maim: {effect: -0.75}
  rob: {effect: -0.62, breaks: property}
  jeer: {effect: -0.2, lasts: 1d}
  block: {effect: -0.15, provokes: goal}
  shelter: {effect: 0.6}
  treat: {effect: 0.3}
  sorry: {effect: 0.1, apology: true}
groups:
  watch:
    opinions: {bandits: -0.9, traders: 0.2, p2: 0.5}
    remembers: [{id: siege, about: bandits, opinion: -0.2}]
  traders: {opinions: {bandits: 0.4, watch: 0.3, p1: 1, p2: -0.1}}
  bandits: {members: [p2], opinions: {watch: -1, traders: -0.5, p1: 0.3}}
archetypes:
  folk:
    vary: 0.6
    memory: {capacity: 6, per_subject: 3}
    goals: {rich: {want: self.purse >= 100, importance: high}}
characters:
  ann:
    archetype: folk
    groups: [watch, traders]
    opinions: {bob: 0.9}
    goals: {pip_lives: {want: pip.alive, importance: 1}}
    emotions: {baseline: 0.2}
  bob:
    archetype: folk
    groups: [watch]
    opinions: {ann: 0.8, bandits: 0.3}
    remembers: [{id: fair, about: p1, opinion: 0.6}]
    emotions: {decay: exponential}
    temper: {threshold: low}
  cy:
    archetype: folk
    groups: [traders, bandits]
    emotions: {decay: hyperbolic}
    mood: {half_life: 2d}
    temper: {expressiveness: 0.1}
"""
CAST = ["ann", "bob", "cy"]
NAMES = CAST + ["p1", "p2"]
ACTS = "slay raise maim rob jeer block shelter treat sorry".split()
WAITS = "1s 20s 3m 11m 2h 1d 6d 30d 400d 9000d".split()
TRAGEDY = """{act: shelter, by: ann, to: p1}
{act: shelter, by: p1, to: [ann, bob], times: 3, every: 1h}
{may_set: {cy.purse: 100}, likelihood: 0.1}
{act: maim, by: p1, to: ann, seen_by: [bob, cy]}
{act: slay, by: p2, to: bob, seen_by: [ann]}
{set: {pip.alive: false, cy.purse: 100}, by: p2}
"""


def some_step(dice):
    by, to, other = dice.sample(NAMES, 3)
    who, group = dice.choice(CAST), dice.choice(["watch", "traders", "bandits"])
    deed = {
        "act": dice.choice(ACTS),
        "by": by,
        "to": to,
        "seen_by": dice.sample(CAST, 2),
        "intensity": round(dice.uniform(0.5, 1), 2),
        "accident": dice.random() < 0.1,
        "times": dice.choice([1, 1, 2, 5]),
    }
    others = [
        {"join": group, "who": other},
        {"leave": group, "who": other},
        {"may_set": {f"{who}.purse": 100}, "likelihood": dice.choice([0.1, 0.9])},
        {"set": {f"{who}.purse": dice.choice([0, 20, 100])}, "by": by},
        {"may_set": {"pip.alive": False}, "likelihood": 0.8, "by": by},
        {"pardon": by, "among": who},
        {"sense": [0.5, -0.5, 0], "to": who, "intensity": 0.3, "cause": "ale"},
        {"tag": "GoodEventForBadOther", "for": "p2", "to": who, "times": 3, "every": "1h"},
        {"wait": dice.choice(WAITS[:6])},
    ]
    return json.dumps(deed if dice.random() < 0.6 else dice.choice(others))


def assert_all_agree(daemon, client):
    assert_views_agree(daemon, client)
    assert_minds_agree(daemon, client)
    assert_tempers_agree(daemon, client, NAMES)


def with_constants(constants):
    return f"{WORLD}model: {json.dumps({'constants': constants})}"


def some_constants(dice):
    """Every constant of the engine, from a half to one and a half times its default."""
    table = re.findall(
        r"X\((\w+), (.+), (.+), (.+?)\)", (ROOT / "core/model/constants.h").read_text()
    )
    constants = {
        name: min(max(float(usual) * dice.uniform(0.5, 1.5), float(low)), float(high))
        for name, usual, low, high in table
    }
    for name in constants:
        if (start := name.removesuffix("_at") + "_from") in constants:
            constants[start], constants[name] = sorted([constants[start], constants[name]])
    return constants


@pytest.mark.parametrize("seed", range(40 if LONG else 6))
def test_the_views_agree_over_a_random_history(daemon, seed):
    dice = random.Random(seed)
    daemon.apply(with_constants(some_constants(dice) if seed % 2 else {}))
    client = Client(daemon)
    for _ in range(4):
        play(daemon, "\n".join(some_step(dice) for _ in range(15)))
        assert_all_agree(daemon, client)
        for span in sorted(dice.sample(WAITS, 3), key=WAITS.index):
            play(daemon, f"{{wait: {span}}}")
            assert_all_agree(daemon, client)


def test_ceilings_and_concerns_run_their_course_with_no_row_written(daemon):
    daemon.apply(WORLD)
    client = Client(daemon)
    play(daemon, TRAGEDY)
    assert {"surprise", "regret"} <= set(column(daemon, "SELECT emotion FROM feelings"))
    assert_all_agree(daemon, client)
    play(daemon, "{wait: 1h}")
    rows = "SELECT * FROM shown_traces", "SELECT * FROM shown_characters WHERE condition = 1"
    written = daemon.sql(rows[0]), daemon.sql(rows[1])
    ceilings, pleasures = [], []
    for span in ["1d"] * 3 + ["20d"] * 3 + ["2000d"] * 20:
        ceilings += column(
            daemon, "SELECT ceiling FROM opinions WHERE character = 'ann' AND subject = 'p1'"
        )
        pleasures += column(daemon, "SELECT pleasure FROM characters WHERE name = 'bob'")
        play(daemon, f"{{wait: {span}}}")
        assert_all_agree(daemon, client)
    assert ceilings[0] < 0.5 and ceilings[-1] is None
    assert pleasures[0] < pleasures[3] < pleasures[-1]
    assert daemon.sql(rows[0]) == written[0]
    assert written[1] and all(row in daemon.sql(rows[1]) for row in written[1])


@pytest.mark.parametrize(
    "constants",
    [
        {"ceiling_from": 0, "ceiling_at": 2},
        {"ceiling_from": 0.7, "ceiling_at": 0.71, "ceiling_depth": 1},
        {"ceiling_half_lives": 0, "ceiling_depth": 0.01},
        {"concern_mood": 10},
    ],
)
def test_new_constants_show_though_nobody_has_changed(daemon, constants):
    daemon.apply(WORLD)
    client = Client(daemon)
    play(daemon, TRAGEDY + "{wait: 2d}")
    both = "SELECT * FROM opinions", "SELECT * FROM characters"
    before = [daemon.sql(query) for query in both]
    daemon.apply(with_constants(constants))
    daemon.affect("sync")
    assert [daemon.sql(query) for query in both] != before
    assert_all_agree(daemon, client)
    for span in "10d", "1000d", "9000d":
        play(daemon, f"{{wait: {span}}}")
        assert_all_agree(daemon, client)


def test_worlds_share_the_rows_of_a_model_until_the_last_has_left_it(daemon):
    def models():
        daemon.affect("sync")
        return column(daemon, "SELECT count(DISTINCT model) FROM shown_curves")

    daemon.apply(WORLD)
    daemon.apply(WORLD.replace("world: w", "world: other"))
    assert models() == [1]
    daemon.apply(with_constants({"ceiling_depth": 0.9}))
    assert models() == [2]
    daemon.apply(WORLD)
    assert models() == [1]
    daemon.affect("drop", "other", "--yes")
    play(daemon, TRAGEDY)
    assert_all_agree(daemon, Client(daemon))


def test_the_sql_has_no_figure_of_the_model():
    """What is left: a half, units of storage, places to round to, keys' bits, and the clock."""
    for path in (ROOT / "storage/views").glob("*.sql"):
        code = re.sub(r"--.*|'[^']*'|pow\(0\.5,", "", path.read_text())
        figures = {float(figure) for figure in re.findall(r"\b\d[\d.e]*", code)}
        assert figures <= {0, 1, 2, 6, 1e3, 1e8, 8, 34, 2440587.5, 86400000, math.inf}, path


@pytest.mark.parametrize("sample", ["stopped", "crashed"])
def test_the_views_of_an_upgraded_folder_are_made_anew(tmp_path, sample):
    samples = Samples(tmp_path)
    with daemon_on(samples, tmp_path, sample) as daemon:
        client = samples.admin(daemon)
        client.ask(sync={})
        assert daemon.sql("SELECT * FROM memories WHERE world = 'w' AND gravity > 0")
        assert_views_agree(daemon, client)
        assert_minds_agree(daemon, client)


def test_an_upgrade_keeps_a_view_of_ones_own_that_is_named_concerns(tmp_path):
    daemon = daemon_on(Samples(tmp_path), tmp_path, "stopped")
    with closing(sqlite3.connect(daemon.data / "state.db")) as state:
        state.execute("CREATE VIEW concerns AS SELECT 1 AS mine")
    with daemon:
        assert daemon.sql("SELECT * FROM concerns") == [{"mine": 1}]
