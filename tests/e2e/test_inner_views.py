"""The SQL views of facts, goals, tempers and thoughts tell what `affect` tells."""

import json

import pytest

WORLD = """
world: w
clock: manual
facts:
  anna.alive: {value: true, irreversible: true}
  grain: {value: 80, range: [0, 100]}
  "*.health": {value: 90, range: [0, 100]}
acts:
  jeer: {effect: -0.2, lasts: 1d}
  block: {effect: -0.15, provokes: goal}
  maim: {effect: -0.9}
concepts:
  pressure: {uses: 20}
  rupture: {uses: 10, valence: -0.6, links: {pressure: 0.5}}
groups: {town: {}}
archetypes:
  folk:
    groups: [town]
    goals: {eat: grain >= 50, live: {want: self.health > 60, importance: high}}
characters:
  ann: {archetype: folk, goals: {protect: anna.alive}}
  bob: {archetype: folk, temper: {threshold: low}}
  cy: {archetype: folk, temper: {expressiveness: 0.1}, goals: {eat: {importance: 0}}}
  Zoë: {archetype: folk, personality: {agreeableness: 0.7, neuroticism: -0.3}}
"""
CAST = ["ann", "bob", "cy", "Zoë"]
VIEWS = ["facts", "beliefs", "goals", "tempers", "in_mind", "thoughts", "links"]
TABLES = ["notes", "facts", "goals", "thresholds", "tempers"]
LIFE = """{act: maim, by: Mallory, to: town, id: raid}
{set: {Mallory.health: 10, grain: 20}, seen_by: ann}
{set: {bob.health: 30}, seen_by: ann}
{goal: mourn, to: cy, want: not anna.alive, importance: 0.25}
{drop_goal: eat, to: Zoë}
{think: ann, percept: rupture, primes: [pressure, Mallory], steps: 3}
"""


@pytest.fixture
def town(daemon):
    daemon.apply(WORLD)
    return daemon


def play(daemon, steps):
    daemon.affect("send", "-", input=steps)
    daemon.affect("sync")


def rows(daemon, query, *values):
    return [tuple(row.values()) for row in daemon.sql(query, *values)]


def shown(daemon, who):
    return json.loads(daemon.affect("show", who, "--json"))


def everything(daemon):
    return {view: sorted(rows(daemon, f"SELECT * FROM {view}"), key=str) for view in VIEWS}


def assert_goals_and_facts_agree(daemon):
    for who in CAST:
        state = shown(daemon, who)
        goals = state.get("goals", [])
        listed = rows(daemon, "SELECT goal, want, importance FROM goals WHERE character = ?", who)
        assert sorted(listed) == sorted(
            (goal["name"], goal["want"], round(goal["importance"], 6)) for goal in goals
        )
        outdated = {
            belief["fact"]: float(*belief["value"].values())
            for goal in goals
            for belief in goal["beliefs"]
            if belief.get("outdated")
        }
        query = "SELECT fact, value FROM beliefs WHERE character = ? AND value != truth"
        assert dict(rows(daemon, query, who)) == outdated
        query = "SELECT condition FROM characters WHERE name = ?"
        assert rows(daemon, query, who) == [(state["condition"],)]
    for fact, owner, value in rows(daemon, "SELECT fact, owner, value FROM facts"):
        written = fact.replace(owner, f'"{owner}"') if owner else fact.replace("*", "nobody")
        assert json.loads(daemon.affect("eval", written)) == value


def test_goals_facts_and_beliefs_follow_steps_and_applies(town):
    play(town, LIFE + "{set: {anna.alive: false}}")
    assert_goals_and_facts_agree(town)
    assert rows(town, "SELECT fact, owner, value, final FROM facts ORDER BY 1") == [
        ("*.health", None, 90, 0),
        ("Mallory.health", "Mallory", 10, 0),
        ("anna.alive", None, 0, 1),
        ("bob.health", "bob", 30, 0),
        ("grain", None, 20, 0),
    ]
    assert rows(town, "SELECT fact, value, truth FROM beliefs WHERE character = 'bob'") == [
        ("grain", 80, 20),
        ("bob.health", 90, 30),
    ]
    assert rows(town, "SELECT name FROM characters WHERE condition = 'grieving'") == [("ann",)]
    town.apply(
        WORLD.replace("80, range: [0,", "80, range: [40,").replace(">= 50", ">= 45"), "--allow-drop"
    )
    play(town, "{wait: 4d}")
    assert rows(town, "SELECT value FROM facts WHERE fact = 'grain'") == [(40,)]
    assert_goals_and_facts_agree(town)


def test_tempers_and_grudges_agree_with_eval_as_they_rise_and_cool(town):
    pairs = [(who, toward) for who in CAST for toward in ("p1", "p2", "p3")]
    probes = [f'{probe}("{a}", {b})' for a, b in pairs for probe in ("temper", "grudge")]
    bouts = "{times: 3, every: 1h, steps: [{act: jeer, by: p1, to: town, times: 4}]}"
    envy = "{tag: GoodEventForBadOther, for: p3, to: ann, times: 3, every: 1h}"
    steps = ["{act: jeer, by: p1, to: town}\n{act: block, by: p2, to: town}"] * 3
    steps += ["{wait: 4m}", "{wait: 1h}", "{act: maim, by: p2, to: town}", bouts, bouts, bouts]
    steps += [envy, "{pardon: p1, among: bob}", "{wait: 5d}", envy, "{wait: 30d}"]
    seen = set()
    for step in steps:
        play(town, step)
        listed = {row[1:3]: row[3:5] for row in rows(town, "SELECT * FROM tempers")}
        words = [word for pair in pairs for word in listed.get(pair, ("calm", "none"))]
        assert words == town.affect("eval", *probes).split(), step
        seen.update(words)
    assert seen == {"calm", "annoyed", "irritated", "frustrated", "angry", "passive_aggressive"} | {
        "none",
        "envy",
        "hate",
        "contempt",
        "disgust",
    }


def test_what_is_in_mind_agrees_with_show_and_goes_with_its_memory(town):
    for steps, count in ((LIFE, 3), ("{retract: raid}", 2)):
        play(town, steps)
        state = shown(town, "ann")
        query = "SELECT coalesce(concept, act), activation FROM in_mind WHERE place = ?"
        held = {thought["name"]: thought["activation"] for thought in state["in_mind"]}
        assert dict(rows(town, query, "working")) == pytest.approx(held, abs=1e-5)
        assert len(held) >= count and ("maim" in held) == (count == 3)
        focus = [(state["attention"]["name"], None)] if "attention" in state else []
        assert rows(town, query, "focus") == focus


def test_uses_and_links_are_listed_for_those_who_thought(town):
    play(town, "{wait: 5s}\n{think: bob, primes: [pressure, rupture], steps: 0}")
    query = "SELECT character, concept, uses, last_used_ms FROM thoughts ORDER BY 2"
    assert rows(town, query) == [("bob", "pressure", 21, 5000), ("bob", "rupture", 11, 5000)]
    play(town, "{think: bob}")
    ((who, *ends, strength),) = rows(town, "SELECT character, one, other, strength FROM links")
    assert (who, sorted(ends), strength) == ("bob", ["pressure", "rupture"], 0.5025)


def test_the_rows_outlast_a_restart_follow_a_rename_and_go_with_their_world(town):
    play(town, LIFE)
    before = everything(town)
    assert all(before.values())
    town.stop()
    town.start()
    play(town, "{rename: Mallory, to: Mal}\n{rename: ann, to: anne}")
    renamed = str(before).replace("Mallory", "Mal").replace("'ann'", "'anne'")
    assert str(everything(town)) == renamed
    town.affect("drop", "w", "--yes")
    town.affect("sync")
    assert not any(rows(town, f"SELECT * FROM shown_{table}") for table in TABLES)


def test_an_erased_name_and_its_own_goals_are_in_no_file(town):
    spawn = "{spawn: Mallory, archetype: folk, goals: {Hoard: grain > 77.125}}\n"
    play(town, spawn + LIFE + "{act: maim, by: ann, to: Mallory}\n{think: Mallory}")
    secrets = ("Mallory", "Hoard", "77.125")
    assert all(secret in str(everything(town)) for secret in secrets)
    play(town, "{erase: Mallory}")
    for secret in secrets:
        assert secret not in str(everything(town))
        assert not [path for path in town.data.iterdir() if secret.encode() in path.read_bytes()]


def test_added_goals_about_a_player_follow_a_rename_and_go_with_an_erase(town):
    want = "(Mallory.health) > 50 and grain > 5 and min(Mallory.health, self.health) > 1"
    for step in (
        f"{{goal: guard, to: town, want: '{want}'}}",
        "{goal: see, to: town, want: Mallory.health > 0}",
        "{goal: other, to: bob, want: Mallory2.health > 0}",
        "{set: {Mallory.health: 10}, seen_by: ann}",
        "{rename: Mallory, to: 'Mal:42'}",
    ):
        play(town, step)
    renamed = want.replace("Mallory", '"Mal:42"')
    assert rows(town, "SELECT DISTINCT want FROM goals WHERE goal = 'guard'") == [(renamed,)]
    assert len(rows(town, "SELECT * FROM beliefs WHERE fact = 'Mal:42.health'")) == 3
    assert_goals_and_facts_agree(town)
    play(town, "{set: {'Mal:42.health': 5}}")
    assert town.number("distress(bob)") > 0
    digest = town.affect("digest")
    town.kill()
    town.start()
    assert town.affect("digest") == digest
    play(town, "{erase: 'Mal:42'}")
    assert rows(town, "SELECT goal FROM goals WHERE added_ms IS NOT NULL") == [("other",)]
    assert not [path for path in town.data.iterdir() if b"Mal:42" in path.read_bytes()]


def test_a_world_that_uses_none_of_it_has_no_rows(daemon):
    daemon.apply("{world: w, acts: {gift: {effect: 0.3}}, characters: {folk: {count: 50}}}")
    play(daemon, "{act: gift, by: p1, to: folk1}")
    assert rows(daemon, "SELECT count(*) FROM memories") == [(1,)]
    assert not any(rows(daemon, f"SELECT * FROM shown_{table}") for table in TABLES)
