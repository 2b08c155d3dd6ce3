"""Concerns, ceilings, fear and amends, through all that moves, copies or revises a character."""

import json
import math

import pytest
from pytest import approx
from wire import Client

ACTS = {
    "kill": {"effect": -1, "provokes": "danger"},
    "kidnap": {"effect": -0.9},
    "steal": {"effect": -0.4},
    "gift": {"effect": 0.4},
    "release": {"effect": 0.6, "undoes": ["kidnap"]},
    "sorry": {"apology": True},
}
ANN = {"opinions": {"pip": 0.95, "p1": 0.9}}
KILLING = "{act: kill, by: p1, to: pip, seen_by: ann, id: murder}"
GRIEF, ANGER, FEAR = "distress(ann)", "anger(ann, p1)", "fear(ann, p1)"
OPINION, THREAT, PLEASURE = "opinion(ann, p1)", "threat(ann, p1)", "pleasure(ann)"
STATE = [GRIEF, ANGER, FEAR, OPINION, THREAT, PLEASURE]


class World:
    def __init__(self, daemon, name="w"):
        self.daemon, self.name = daemon, name

    def define(self, *options, acts=None, ann=ANN, constants=None, **more):
        definition = {
            "world": self.name,
            "clock": "manual",
            "acts": {name: act for name, act in (ACTS | (acts or {})).items() if act},
            "characters": {"ann": ann} if ann else {},
            "model": {"constants": constants or {}},
            **more,
        }
        self.daemon.apply(json.dumps(definition), *options)
        return self

    def play(self, *steps):
        self.daemon.affect("--world", self.name, "send", *steps)
        return self

    def read(self, *expressions):
        values = Client(self.daemon, world=self.name).values(*expressions)
        return values if len(values) > 1 else values[0]


@pytest.fixture
def town(daemon):
    return World(daemon).define()


@pytest.fixture
def bereaved(town):
    """The passing feelings are over, so all that she feels is a concern."""
    town.play(KILLING, "{wait: 20m}")
    grief, anger, fear, opinion, threat, pleasure = town.read(*STATE)
    assert min(grief, anger, fear, threat) > 0.02 and max(opinion, pleasure) < -0.1
    return town


def assert_fade_alike(one, other, names=STATE):
    for pause in ("1ms", "1d", "20d", "1y"):
        for world in (one, other):
            world.play(f"{{wait: {pause}}}")
        assert other.read(*names) == approx(one.read(*STATE), abs=0.002)


def twin(daemon, **keys):
    return World(daemon, "twin").define(**keys).play(KILLING, "{wait: 20m}")


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_they_outlast_a_restart(daemon, bereaved, ending):
    getattr(daemon, ending)()
    daemon.start()
    assert_fade_alike(twin(daemon), bereaved)


def test_a_fork_has_them(daemon, bereaved):
    daemon.affect("instance", "fork", "--from", "w", "--with-state")
    assert_fade_alike(bereaved, World(daemon, "fork"))


@pytest.mark.parametrize(
    "keys",
    [{}, {"acts": dict.fromkeys(ACTS)}, {"constants": {"grief_days": 0, "memory_days": 0.01}}],
    ids=["alike", "no acts", "quick fading"],
)
def test_a_traveller_takes_them_there_and_back(daemon, bereaved, keys):
    home = twin(daemon)
    crypt = World(daemon, "crypt").define(ann=None, **keys).play("{wait: 3y}")
    bereaved.play("{move: ann, to_world: crypt}")
    for world in (crypt, home):
        world.play("{wait: 1h}")
    assert crypt.read(*STATE) == approx(home.read(*STATE), abs=0.002)
    crypt.play("{move: ann, to_world: w}")
    assert_fade_alike(home, bereaved)


def test_they_follow_a_rename(daemon, bereaved):
    bereaved.play("{rename: p1, to: p2}", "{rename: ann, to: bea}")
    renamed = [text.replace("p1", "p2").replace("ann", "bea") for text in STATE]
    assert bereaved.read(ANGER.replace("ann", "bea")) == 0
    assert_fade_alike(twin(daemon), bereaved, renamed)


@pytest.mark.parametrize("step", ["{erase: p1}", "{retract: murder}", "{reset: ann}"])
def test_concerns_end_with_their_cause(bereaved, step):
    assert bereaved.play(step).read(GRIEF, ANGER, FEAR) == [0, 0, 0]
    assert bereaved.play("{wait: 1d}").read(PLEASURE) == approx(0, abs=0.001)


def test_a_retracted_killing_leaves_no_ceiling_and_no_threat(bereaved):
    bereaved.play("{retract: murder}", "{meet: p1, to: ann}")
    assert bereaved.read(OPINION, THREAT, FEAR, ANGER) == approx([0.9, 0, 0, 0], abs=1e-5)


def test_an_apply_that_drops_an_act_ends_the_concerns_that_it_caused(bereaved):
    bereaved.define("--allow-drop", acts={"kill": None})
    assert bereaved.read(GRIEF, ANGER, FEAR, OPINION) == approx([0, 0, 0, 0.9], abs=1e-5)


@pytest.mark.parametrize("memory", [{}, {"capacity": 0}], ids=["remembered", "forgotten"])
@pytest.mark.parametrize("label", ["", ", id: murder", ", cause: raid"])
def test_a_pardon_ends_the_ceiling_and_the_anger_but_not_the_grief(daemon, memory, label):
    town = World(daemon).define(ann=ANN | {"memory": memory})
    town.play(f"{{act: kill, by: p1, to: pip, seen_by: ann{label}}}", "{wait: 1d}")
    grief, anger, opinion = town.read(GRIEF, ANGER, OPINION)
    assert grief > 0.3 and anger > 0.1 and opinion < 0  # To forget the deed lifts nothing.
    town.play("{pardon: p1}")
    assert town.read(GRIEF, ANGER, OPINION) == approx([grief, 0, 0.9], abs=1e-5)


@pytest.mark.parametrize("wrong, amends", [("steal", "sorry"), ("kidnap", "release")])
@pytest.mark.parametrize("victim", ["ann", "pip"])
def test_amends_that_are_retracted_have_mended_nothing(daemon, town, wrong, amends, victim):
    def deed(act, more=""):
        return f"{{act: {act}, by: p1, to: {victim}, seen_by: ann{more}}}"

    without = World(daemon, "twin").define().play(deed(wrong), "{wait: 3d}")
    town.play(deed(wrong), "{wait: 1d}", deed(amends, ", id: amends"), "{wait: 2d}")
    assert town.read(OPINION) > without.read(OPINION) + 0.005
    town.play("{retract: amends}")
    assert town.read(OPINION) == approx(without.read(OPINION), abs=0.002)
    for world in (town, without):
        world.play(deed(amends))
    assert town.read(OPINION) == approx(without.read(OPINION), abs=0.002)


def test_retracting_an_apology_that_mended_nothing_changes_nothing(town):
    town.play("{act: steal, by: p1, to: ann}", "{act: sorry, by: p1, to: ann}")
    before = town.read(OPINION)
    town.play("{act: sorry, by: p1, to: ann, id: again}", "{retract: again}")
    assert town.read(OPINION) == approx(before, abs=1e-5)


def evidence(world):
    return math.atanh(world.read("opinion(ann, p2)"))


def test_a_new_effect_or_weight_judges_only_later_deeds(town):
    before = evidence(town.play("{act: steal, by: p2, to: ann}"))
    town.define(acts={"steal": {"effect": -0.8}}, constants={"light_weight": 1})
    assert evidence(town) == before
    assert town.play("{act: steal, by: p3, to: ann}").read("opinion(ann, p3)") < 2 * before


@pytest.mark.parametrize(
    "keys",
    [
        {"acts": {"steal": {"effect": -0.4, "lasts": "1h"}}},
        {"constants": {"memory_days": 1 / 24, "memory_doublings": 0}},
    ],
    ids=["lasts", "constants"],
)
def test_a_new_half_life_applies_from_the_retune_on(town, keys):
    before = evidence(town.play("{act: steal, by: p2, to: ann}", "{wait: 1d}"))
    assert evidence(town.define(**keys)) == approx(before, abs=1e-5)
    assert evidence(town.play("{wait: 1h}")) == approx(before / 2, rel=0.01)
    assert evidence(town.define().play("{wait: 1h}")) == approx(before / 2, rel=0.02)


@pytest.mark.parametrize("act, ratio", [("gift", 0.2), ("gift", 1), ("steal", 0.5)])
def test_a_new_share_for_repeats_applies_at_once(daemon, town, act, ratio):
    retuned = {act: ACTS[act] | {"repeats": ratio}}
    from_the_start = World(daemon, "twin").define(acts=retuned)
    for world in (town, from_the_start):
        world.play(*(f"{{act: {act}, by: p2, to: ann, id: d{n}}}" for n in range(6)), "{wait: 1d}")
    assert evidence(town) != approx(evidence(from_the_start), rel=0.2)
    assert evidence(town.define(acts=retuned)) == approx(evidence(from_the_start), rel=0.05)


def test_a_concern_keeps_the_life_that_it_began_with(daemon, bereaved):
    assert_fade_alike(twin(daemon), bereaved.define(constants={"grief_days": 1, "anger_days": 0}))


FACTS = {"*.alive": {"value": True, "irreversible": True}}
GOAL = {"want": "pip.alive", "importance": 1}
MOTHER = {"goals": {"protect": GOAL}}


@pytest.fixture(params=["{set: {pip.alive: false}}", "{may_set: {pip.alive: false}, cause: fever}"])
def mother(request, daemon):
    town = World(daemon).define(ann=MOTHER, facts=FACTS).play(request.param, "{wait: 1h}")
    assert max(town.read(GRIEF, "fear(ann)")) > 0.1
    return town


def test_an_apply_that_removes_a_goal_ends_its_concern(mother):
    before = mother.read(GRIEF, "fear(ann)")
    mother.define(ann={"goals": {"protect": GOAL | {"importance": 0.9}}}, facts=FACTS)
    assert mother.play("{rename: pip, to: pippa}").read(GRIEF, "fear(ann)") == before
    mother.define("--allow-drop", facts=FACTS)
    assert mother.read(GRIEF, "fear(ann)") == [0, 0]


def test_an_erase_that_takes_a_goal_away_ends_its_concern(mother):
    assert mother.play("{erase: pip}").read(GRIEF, "fear(ann)") == [0, 0]


def test_sorrow_follows_a_new_half_life_from_the_retune_on(daemon):
    town = World(daemon).define(ann=MOTHER, facts=FACTS)
    town.play("{set: {pip.alive: false}}", "{wait: 1d}")
    town.define(ann=MOTHER, facts=FACTS, constants={"sorrow_days": 0.01})
    assert town.play("{wait: 1m}").read("condition(ann)") == "grieving"
    assert town.play("{wait: 2h}").read("condition(ann)") == "well"
