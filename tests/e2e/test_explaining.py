"""Ceilings, excuses, repeats, amends, threats and concerns, in words and as figures."""

import json
import math
import re

import pytest

WORLD = """
world: w
clock: manual
include: standard_acts
model: {constants: {comfort: 0.1}}
acts:
  kill: {effect: -1}
  punch: {effect: -0.5, provokes: danger}
  steal: {effect: -0.6}
  repay: {effect: 0.5, undoes: [steal]}
  gift: {effect: 0.4, counts_as: present}
characters:
  mara: {opinions: {pip: 0.9}}
  nun: {opinions: {cad: -0.6}}
  guard: {}
"""
KILLING = "{act: kill, by: p1, to: pip, seen_by: [mara, guard]}"


@pytest.fixture
def town(daemon):
    daemon.apply(WORLD)
    return daemon


def as_json(daemon, *arguments):
    return json.loads(daemon.affect(*arguments, "--json"))


def memory_of(town, who, act):
    [memory] = as_json(town, "memories", who, "--act", act)["memories"]
    return memory


def test_a_ceiling_is_a_part_of_the_opinion_under_the_act_that_sets_it(town):
    town.affect("send", KILLING, "{act: gift, by: p1, to: mara, times: 9}")
    parts = as_json(town, "why", "mara", "p1")["opinion"]
    [ceiling] = [part for part in parts if "ceiling" in part]
    opinion = town.number("opinion(mara, p1)")
    assert ceiling["weight"] < -0.005 and opinion <= ceiling["ceiling"] < 0
    assert sum(part["weight"] for part in parts) == pytest.approx(opinion, abs=1e-5)
    for act in ("kill", "gift"):
        owed = sum(part["weight"] for part in parts if part["memory"]["act"] == act)
        assert owed == pytest.approx(town.number(f"because(mara, p1, {act})"), abs=1e-5)
    assert (
        "p1 killed pip, which sets a ceiling: no goodwill can lift the opinion above "
        f"{ceiling['ceiling']:+.2f} until it is pardoned"
    ) in town.affect("why", "mara", "p1")


def test_a_ceiling_is_told_before_any_goodwill_and_goes_with_a_pardon(town):
    town.affect("send", KILLING, "{act: insult, by: p2, to: mara}", "{act: gift, by: p2, to: mara}")
    assert "sets a ceiling" in town.affect("why", "mara", "p1")
    assert "ceiling" not in town.affect("why", "mara", "p2")
    town.affect("send", "{pardon: p1}")
    assert "ceiling" not in town.affect("why", "mara", "p1")
    assert "cannot forgive" not in town.affect("describe", "mara", "p1", "--ratings")


def test_an_excuse_is_told_with_its_ground(town):
    town.affect(
        "send",
        "{act: punch, by: lout, to: bo, seen_by: guard}",
        "{act: punch, by: bo, to: lout, seen_by: guard}",
        "{act: steal, by: p2, to: cad, seen_by: nun}",
    )
    assert "guard excuses it, since lout started it." in town.affect("why", "guard", "bo")
    assert "excuses" not in town.affect("why", "guard", "lout")
    assert "since cad had it coming." in town.affect("memories", "nun")
    assert memory_of(town, "nun", "steal")["excused"] > 0.5
    assert "There was cause for it." in town.affect("describe", "nun", "--long")


def test_a_discount_is_what_the_last_repeat_lost(town):
    worths = []
    for _ in range(2):
        assert "repeat" not in town.affect("memories", "guard")
        town.affect("send", "{act: gift, by: p1, to: guard}")
        worths.append(math.atanh(memory_of(town, "guard", "gift")["worth"]))
    memory = memory_of(town, "guard", "gift")
    assert memory["discount"] == pytest.approx(2 - worths[1] / worths[0], abs=0.01)
    assert f"As a repeat, the last counted for {memory['discount']:.0%} less" in memory["text"]


def test_amends_are_told_on_the_wrong_and_on_the_repair(town):
    town.affect("send", "{act: steal, by: p2, to: guard}", "{act: repay, by: p2, to: guard}")
    theft = memory_of(town, "guard", "steal")
    assert theft["mended"] and theft["text"].endswith(". p2 has made up for part of it.")
    assert "earn nothing of their own" in memory_of(town, "guard", "repay")["text"]
    town.affect("send", KILLING, "{act: apologise, by: p1, to: mara}")
    killing = memory_of(town, "mara", "kill")
    assert "made up for" not in killing["text"] and killing["gravity"] > theft["gravity"] > 0
    assert int(killing["half_life_ms"]) > int(theft["half_life_ms"])


def test_a_concern_is_told_apart_from_the_passing_feeling(town):
    town.affect("send", KILLING)
    angers = as_json(town, "why", "mara", "anger")["feelings"]
    texts = {reason["feeling"]["concern"]: reason["text"] for reason in angers}
    assert re.search(r", and passes in \w+ (second|minute)s?\.$", texts[False])
    assert re.search(r"It stays as a concern, and fades over about \w+ (day|week)s", texts[True])
    days = int(re.search(r"anger .* concern, (\d+)d.* left", town.affect("show", "mara"))[1])
    town.affect("send", f"{{wait: {days - 1}d}}")
    assert town.number("anger(mara)") > 0
    town.affect("send", "{wait: 2d}")
    assert town.number("anger(mara)") == 0


def test_a_mood_that_a_concern_lowers_says_so(town):
    town.affect("send", KILLING, "{wait: 10d}")
    assert re.search(
        r"distress .* This concern lowers the mood", town.affect("why", "mara", "mood")
    )
    state = as_json(town, "show", "mara")
    assert state["mood_shift"]["pleasure"] == pytest.approx(state["pleasure"], abs=1e-4)
    assert state["pleasure"] < -0.1 and "concerns add" in town.affect("show", "mara")
    town.affect("send", "{wait: 1y}")
    assert "concern" not in town.affect("show", "mara") + town.affect("why", "mara")


def test_a_threat_and_anger_held_name_their_deeds(town):
    town.affect("send", KILLING, "{act: punch, by: p1, to: mara}", "{act: gift, by: p1, to: mara}")
    town.affect("send", "{wait: 1d}")
    parts = as_json(town, "why", "mara", "p1")["threat"]
    assert sorted(part["memory"]["act"] for part in parts) == ["kill", "punch"]
    threat = town.number("threat(mara, p1)")
    assert sum(part["weight"] for part in parts) == pytest.approx(threat, abs=1e-5)
    text = town.affect("why", "mara", "p1")
    assert f"Threat from p1: {threat:.2f}" in text
    assert "of anger against p1, because p1 killed pip." in text


def test_a_failing_story_says_what_held_the_opinion_and_the_mood_down(desk):
    desk.write("w.yaml", WORLD)
    for expectation, words in [
        ("opinion(mara, p1) > 0", "sets a ceiling"),
        ("pleasure(mara) >= 0", "This concern lowers the mood"),
        ("threat(mara, p1) == 0", ": mara was there when p1 killed pip"),
    ]:
        story = desk.story(KILLING, "wait: 1d", f"expect: {expectation}", world="w.yaml")
        assert words in "".join(desk.run("test", story, status=1))


def test_the_bereaved_and_a_witness_speak_of_a_killing_as_grave(town):
    town.affect("send", KILLING, "{wait: 7d}")
    assert "distress for pip. It does not leave me." in town.affect("describe", "mara", "--ratings")
    town.affect("send", "{act: compliment, by: p1, to: mara, times: 10}", "{wait: 23d}")
    said = town.affect("describe", "mara", "p1", "--ratings")
    assert said.startswith("I dislike p1. I cannot forgive p1.")
    for who in ("mara", "guard"):
        assert not re.search("safe|harmless", town.affect("describe", who, "p1", "--ratings"))


def test_a_goal_that_someone_destroys_is_spoken_of_as_a_grave_wrong(daemon):
    daemon.apply(
        "{world: w, clock: manual, facts: {pip.alive: {value: true}},"
        " characters: {mara: {goals: {pip_lives: {want: pip.alive, importance: 1}}}}}"
    )
    daemon.affect("send", "{set: {pip.alive: false}, by: p1}", "{wait: 30d}")
    said = daemon.affect("describe", "mara", "p1", "--ratings")
    assert "I cannot forgive p1." in said and "safe" not in said
    assert "goal pip_lives, which sets a ceiling" in daemon.affect("why", "mara", "p1")
    daemon.affect("send", "{set: {pip.alive: true}, by: p1}")
    assert "earn nothing of their own" in daemon.affect("why", "mara", "p1")


def test_only_a_vital_goal_that_is_destroyed_for_good_makes_a_threat(daemon):
    def wanting(fact, importance):
        return {"goals": {"keep": {"want": fact, "importance": importance}}}

    facts = {"alive": {"value": True, "irreversible": True}, "free": {"value": True}}
    cast = {"mara": wanting("alive", 1), "aunt": wanting("alive", 0.6), "bo": wanting("free", 1)}
    daemon.apply(json.dumps({"world": "w", "clock": "manual", "facts": facts, "characters": cast}))
    daemon.affect("send", "{set: {alive: false, free: false}, by: p1}", "{wait: 30d}")
    assert daemon.number("threat(mara, p1)") > 0.2
    assert re.search("wary|dangerous", daemon.affect("describe", "mara", "p1", "--ratings"))
    assert daemon.number("threat(aunt, p1) + threat(bo, p1)") == 0


def test_surprise_and_regret_go_where_the_other_emotions_do(town, desk):
    feeling = "{feel: {surprise: 0.5, regret: 0.4}, to: nun}"
    town.affect("send", feeling)
    assert town.affect("eval", "surprise(nun)", "regret(nun)").split() == ["0.5", "0.4"]
    assert "nun feels regret (0.40)" in town.affect("why", "nun", "regret")
    assert re.search(
        "I'm surprised. I'm sorry about how things went", town.affect("describe", "nun")
    )
    desk.write("w.yaml", WORLD)
    story = desk.story(feeling, "expect: surprise(nun) > 0", world="w.yaml")
    assert any("regret" in row["emotions"] for row in desk.trace(story))
    assert "emotions: 2 of 27" in desk.out("test", story, "--coverage")


@pytest.mark.parametrize("output, fact", [("surprise", "regret"), ("regret", "surprise")])
def test_a_worlds_own_surprise_and_regret_keep_their_meaning(daemon, output, fact):
    world = {
        "world": "w",
        "clock": "manual",
        "facts": {fact: {"value": 3}},
        "outputs": {output: f"{fact} + 4", "twice": f"2 * {output}(self)"},
        "acts": {output: {"effect": 0.4}},
        "characters": {"ann": {"goals": {fact: {"want": f"{fact} < 5", "importance": 0.5}}}},
    }
    daemon.apply(json.dumps(world))
    assert daemon.affect("eval", fact, f"{output}(ann)", "twice(ann)").split() == ["3", "7", "14"]
    daemon.affect("send", f"{{act: {output}, by: p1, to: ann}}", f"{{set: {{{fact}: 9}}}}")
    assert daemon.number(f"because(ann, p1, {output})") > 0
    assert f"over the goal {fact}" in daemon.affect("why", "ann")
    daemon.affect("send", "{feel: {surprise: 0.5, regret: 0.5}, to: ann}")
    assert daemon.number(f"{fact}(ann)") == daemon.number(f"{output.title()}(ann)") == 0.5


def test_the_new_keys_are_printed_and_read_back(town):
    printed = town.affect("export")
    assert all(key in printed for key in ("undoes: [steal]", "counts_as: present", "comfort: 0.1"))
    town.apply(printed)
    assert town.affect("export") == printed
    assert "grief_days" in as_json(town, "describe", "--tables")["model"]["constants"]
