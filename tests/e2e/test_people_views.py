"""The views agree with the daemon on ties, groups, deaths, set opinions and the readings."""

import json
import random

import pytest
from agreement import (
    assert_minds_agree,
    assert_readings_agree,
    assert_tempers_agree,
    assert_ties_agree,
    assert_views_agree,
    column,
    play,
)
from rig import LONG
from test_erase import files_with
from test_view_curves import some_constants
from wire import Client

WORLD = """
world: w
clock: manual
acts:
  maim: {effect: -0.8}
  rob: {effect: -0.5, trust: -0.7}
  jeer: {effect: -0.2, respect: -0.3}
  shelter: {effect: 0.6, trust: 0.5}
  treat: {effect: 0.3}
  kiss: {effect: 0.3, appeal: 0.6, intimate: true}
  repay: {effect: 0.4, undoes: [rob], trust: 0.3}
  sorry: {effect: 0.1, apology: true}
groups:
  realm:
    shared_blame: 0.2
    label: the Realm
    remembers: [{id: war, about: outlaws, opinion: -0.3}]
  watch: {within: [realm], opinions: {outlaws: -0.6, p1: 0.2}}
  guild: {within: [realm], shared_blame: 0.6, remembers: [{id: war, about: p1, opinion: 0.4}]}
  outlaws: {shared_blame: 0.5, opinions: {realm: -0.4}}
  gang: {within: [outlaws], members: [p2, p3], shared_blame: 0.9}
archetypes:
  folk: {vary: 0.5, memory: {capacity: 8, per_subject: 3}}
characters:
  ann: {archetype: folk, groups: [watch], ties: {bob: spouse, p1: child}, pronouns: she}
  bob: {archetype: folk, groups: [guild], opinions: {cy: 0.9, gang: 0.1}, label: Old Bob}
  cy: {archetype: folk, groups: [gang], ties: {ann: friend}}
"""
CAST = ["ann", "bob", "cy"]
NAMES = CAST + ["p1", "p2", "p3"]
GROUPS = ["watch", "guild", "gang", "outlaws", "realm"]
ACTS = "maim rob jeer shelter treat kiss repay sorry".split()


def some_event(dice):
    by, to = dice.sample(NAMES, 2)
    who, group = dice.choice(CAST), dice.choice(GROUPS)
    deed = {"act": dice.choice(ACTS), "by": by, "to": to, "seen_by": dice.sample(CAST, 2)}
    deed |= dice.choice(
        [{}, {}, {"times": 3, "every": "1d"}, {"accident": True}, {"alleged": True}]
        + [{"with": "ring", "at": "inn"}, {"on_behalf_of": group}]
    )
    others = [
        {"join": group, "who": by},
        {"leave": dice.choice(GROUPS[:3]), "who": by},
        {"tie": dice.choice(["lover", "friend", "parent"]), "who": by, "to": to},
        {"untie": "spouse", "who": "ann", "to": "bob"},
        {"opinion": dice.choice([-0.5, 0.9]), "who": who, "of": dice.choice([by, group])},
        {"opinion": 0.3, "who": who, "of": by, "for": "5d"},
        {"away": by},
        {"back": by},
        {"die": by, "seen_by": [who]},
        {"revive": by},
        {"label": f"Sir {by}", "who": by, "pronouns": "he"},
        {"pardon": by, "among": who},
        {"wait": dice.choice(["1m", "3h", "2d"])},
    ]
    return deed if dice.random() < 0.55 else dice.choice(others)


def assert_all_agree(daemon, client):
    assert_views_agree(daemon, client)
    assert_ties_agree(daemon, client, NAMES)
    assert_minds_agree(daemon, client)
    assert_readings_agree(daemon, client, NAMES + GROUPS)
    assert_tempers_agree(daemon, client, NAMES)


@pytest.mark.parametrize("seed", range(40 if LONG else 4))
def test_the_views_agree_over_a_random_history(daemon, seed):
    dice = random.Random(seed)
    daemon.apply(WORLD + f"model: {json.dumps({'constants': some_constants(dice)})}" * (seed % 2))
    client = Client(daemon)
    for last in "{wait: 1h}", "{wait: 9d}", "{remove: cy}", "{wait: 300d}":
        for _ in range(20):  # Some are refused, such as an end to a tie that has ended.
            daemon.run("send", "-", input=json.dumps(some_event(dice)))
        play(daemon, last)
        assert_all_agree(daemon, client)


def test_groups_labels_the_dead_and_jealousy_are_listed(daemon):
    daemon.apply(WORLD)
    play(daemon, "{act: kiss, by: p2, to: bob, seen_by: [ann]}\n{die: p3}\n{away: p1}")
    assert column(daemon, "SELECT DISTINCT toward FROM feelings WHERE emotion = 'jealousy'") == [
        "p2"
    ]
    assert column(daemon, "SELECT name FROM dead UNION ALL SELECT name FROM away") == ["p3", "p1"]
    gang = "SELECT within, shared_blame FROM groups WHERE name = 'gang'"
    assert column(daemon, gang) == ['["outlaws"]', 0.9]
    implied = "SELECT \"group\" FROM memberships WHERE member = 'p2' AND implied"
    assert column(daemon, implied) == ["outlaws"]
    labels = column(daemon, "SELECT name, label, pronouns FROM labels ORDER BY name")
    assert labels == ["ann", None, "she", "bob", "Old Bob", None, "realm", "the Realm", None]


def test_an_erase_leaves_no_label_thing_or_tie_of_the_name(daemon):
    daemon.apply(WORLD)
    play(
        daemon,
        """{spawn: zorblax, label: Quillfeather, ties: {ann: sibling}}
{spawn: squire, ties: {zorblax: friend}}
{label: Marrowgate, who: zorblax}
{tie: lover, who: cy, to: zorblax}
{act: treat, by: p1, to: ann, with: zorblax, at: zorblax}""",
    )
    texts = "zorblax", "Quillfeather", "Marrowgate"
    assert all(files_with(daemon, text) for text in texts)
    assert column(daemon, "SELECT count(*) FROM ties WHERE who = 'zorblax'") == [3]
    daemon.affect("send", "-", input="{erase: zorblax}")
    assert [files_with(daemon, text) for text in texts] == [[], [], []]
    daemon.affect("sync")
    assert column(daemon, "SELECT count(*) FROM ties WHERE who = 'squire'") == [0]
    assert_all_agree(daemon, Client(daemon))


def test_the_views_agree_on_the_trust_of_long_company(daemon):
    daemon.apply(WORLD)
    client = Client(daemon)
    for step in "{act: treat, by: p1, to: ann, times: 40, every: 1d}", "{wait: 100d}":
        play(daemon, step)
        assert_all_agree(daemon, client)


def test_the_views_agree_on_the_limit_of_talk(daemon):
    daemon.apply("{world: w, clock: manual, include: standard_acts, characters: {ann: {}}}")
    acts = ["flirt", "persuade", "kiss", "teach"]
    daemon.affect("send", *(f"{{act: {act}, by: p1, to: ann, times: 30}}" for act in acts[:2]))
    daemon.affect("send", *(f"{{act: {act}, by: p1, to: ann}}" for act in acts[2:]))
    daemon.affect("sync")
    [row] = daemon.sql("SELECT * FROM readings WHERE subject = 'p1'")
    for reading in ("respect", "attraction"):
        assert 0.3 < row[reading] < 0.6
        assert row[reading] == pytest.approx(daemon.number(f"{reading}(ann, p1)"), abs=1e-4)
