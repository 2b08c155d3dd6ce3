"""The memory network through the protocol: its queries, its noise, and a long life."""

import math
import subprocess
from statistics import mean, pstdev

import pytest
from programs import BIN
from village import DAY, deed, refusal
from wire import Client, frame, wait

MINUTE = 60_000
KNOWN = {"uses": 10_000}  # Always in working memory.
UNKNOWN = {"last_used_ms": 365 * DAY}  # Never.


@pytest.fixture
def client(daemon):
    return Client(daemon)


def think(*who, **more):
    return {"think": {"who": who, **more}}


def set_mood(pleasure, *to):
    return {"mood": {"to": to, "mood": {"pleasure": pleasure}}}


def answer(client, **question):
    return client.ask(query={"questions": [question], "detail": "DETAIL_FULL"}).answers[0]


def thoughts(client, who="ann", **asked):
    return answer(client, associate={"who": who, **asked}).thoughts.thoughts


def names(found):
    return [thought.name for thought in found]


def strengths(client, cue, who="ann"):
    return {thought.name: thought.strength for thought in thoughts(client, who, cue=cue)}


def everyone(client):
    return client.ask(list={"detail": "DETAIL_FULL", "limit": 16384}).characters


def crowd(count, **profile):
    return {
        "groups": {"all": {}},
        "characters": {"s": dict(count=count, groups=["all"], **profile)},
    }


def test_a_query_follows_tagged_links_either_way(client):
    concepts = {"rupture": {"causes": ["leak"]}, "seal": {"negates": ["leak"]}, "leak": {}}
    client.apply(characters={"ann": {}}, concepts=concepts)
    assert names(thoughts(client, cue="rupture", link="LINK_CAUSES")) == ["leak"]
    assert names(thoughts(client, cue="leak", link="LINK_CAUSES")) == []
    assert names(thoughts(client, cue="leak", link="LINK_CAUSED_BY")) == ["rupture"]
    assert names(thoughts(client, cue="seal", link="LINK_NEGATES")) == ["leak"]
    assert names(thoughts(client, cue="leak", link="LINK_NEGATED_BY")) == ["seal"]
    assert names(thoughts(client, cue="leak")) == []
    error = answer(client, associate={"who": "ann", "cue": "leek", "link": "LINK_CAUSES"}).error
    assert 'did you mean "leak"' in error.message and error.path == ["cue"]


def test_more_features_come_before_more_activation(client):
    concepts = {
        "apple": {"features": ["red", "round"], **UNKNOWN},
        "blood": {"features": ["red"], **KNOWN},
        "brick": {"features": ["red"]},
        "grass": {"features": ["green"]},
    }
    client.apply(characters={"ann": {}}, concepts=concepts, acts={"wave": {}})
    client.publish(deed("wave", "p1", "ann"), deed("wave", "p2", "ann"))
    assert names(thoughts(client, features=["red", "round"])) == ["apple", "blood", "brick"]
    found = thoughts(client, features=["wave", "p2"])
    assert [(each.memory.actor, each.features) for each in found] == [("p2", 2), ("p1", 1)]


def test_a_choice_gives_judged_chances_and_worth_and_changes_nothing(client):
    fix = [{"if": "rupture", "chance": "0.35", "value": "-4"}, {"value": "-14"}]
    options = {"fix": {"outcomes": fix}, "shut": {"outcomes": [{"value": "-10"}]}}
    client.apply(
        characters={"ann": {}},
        concepts={"rupture": {"valence": -0.6}},
        decisions={"alarm": {"options": options}},
    )
    client.publish(set_mood(-0.4, "ann"))
    before = client.digest()
    choice = answer(client, choose={"who": "ann", "decision": "alarm"}).choice
    assert choice.option == "fix"
    assert [each.judged for each in choice.options[0].outcomes] == pytest.approx([0.42, 0.58])
    assert [each.worth for each in choice.options] == pytest.approx([-9.8, -10])
    assert thoughts(client) and client.values("recalls(ann)") == ["rupture"]
    assert client.digest() == before


def test_links_follow_presence_in_mind_and_drift_back(client):
    concepts = {"a": {**KNOWN, "links": {"b": 0.5, "far": 0.5}}, "b": KNOWN, "c": KNOWN}
    client.apply(characters={"ann": {}, "bob": {}}, concepts={**concepts, "far": UNKNOWN})
    client.publish(think("ann", steps=100))
    authored = {"b": 0.5, "far": 0.5}
    learnt = {"b": 1 - 0.5 * 0.995**100, "c": 1 - 0.995**100, "far": 0.5 * 0.99875**100}
    assert strengths(client, "a") == pytest.approx(learnt)
    assert strengths(client, "c")["a"] == pytest.approx(learnt["c"])
    assert strengths(client, "a", who="bob") == authored
    client.publish(wait(7 * DAY))
    halfway = {name: (value + authored.get(name, 0)) / 2 for name, value in learnt.items()}
    assert strengths(client, "a") == pytest.approx(halfway)


def test_a_link_to_an_act_grows_while_any_memory_of_it_is_in_mind(client):
    client.apply(characters={"ann": {}}, concepts={"inn": KNOWN}, acts={"wave": {}})
    client.publish(deed("wave", "p1", "ann", id="long_ago"), wait(365 * DAY))
    client.publish(*[deed("wave", "p1", "ann")] * 1000, think("ann", steps=100))
    assert [each.strength for each in thoughts(client, cue="inn")] == pytest.approx(
        [1 - 0.995**100] * 2
    )


def test_a_step_adds_spread_want_and_noise_to_the_base_level(client):
    concepts = {"a": {**KNOWN, "links": {"b": 0.5}}, "b": {**KNOWN, "links": {"c": 1}}, "c": KNOWN}
    client.apply(concepts=concepts, **crowd(2000))
    client.publish(think("all", want="a"), think("all", want="c"))
    found = {name: [] for name in concepts}
    for state in everyone(client):
        for thought in state.in_mind:
            found[thought.name].append(thought.activation)

    def base(uses, newest):
        return math.log(1 / newest**0.5 + 2 * (uses - 1) / (1001**0.5 + newest**0.5))

    expected = {
        "a": base(10_001, 1) + 2 * 0.5 / 5,
        "b": base(10_000, 101) + 2 * (0.5 + 1 / 5),
        "c": base(10_000, 101) + 2 * 1 / 5 + 0.5,
    }
    assert {name: mean(each) for name, each in found.items()} == pytest.approx(expected, abs=0.06)
    assert pstdev(found["a"]) == pytest.approx(0.4 * math.pi / math.sqrt(3), abs=0.06)


@pytest.mark.parametrize(
    "gains, share", [({}, 0.65), ({"attention": 0.4}, 0.8), ({"attention": 0}, 0.5)]
)
def test_a_happy_mind_turns_to_a_percept_more_often(client, gains, share):
    client.apply(concepts={"work": KNOWN, "bell": {}}, **crowd(2000, mood_gains=gains))
    client.publish(set_mood(0.75, "all"), think("all", want="work", percept="bell"))
    turned = [state.attention.name == "bell" for state in everyone(client)]
    assert mean(turned) == pytest.approx(share, abs=0.04)


@pytest.mark.parametrize("state", ["calm", "bereaved", "wretched", "elated"])
def test_a_strong_mood_colours_the_mind_and_leaves_room_for_a_task(client, state):
    stages = ["fetch", "knead", "bake", "sell"]
    kin = [f"kin{n}" for n in range(6)]
    concepts = {stage: {"uses": 20} for stage in stages}
    for n in range(6):
        concepts[f"sorrow{n}"] = {"uses": 5, "valence": -0.5 - n / 10}
        concepts[f"delight{n}"] = {"uses": 5, "valence": 0.5 + n / 10}
    people = crowd(200, opinions=dict.fromkeys(kin, 0.95))
    client.apply(concepts=concepts, acts={"kill": {"effect": -1}}, **people)
    if state == "bereaved":
        client.publish(*[deed("kill", f"foe_of_{each}", each, seen_by=["all"]) for each in kin])
    client.publish(wait(DAY))
    if state in ("wretched", "elated"):
        client.publish(set_mood(1 if state == "elated" else -1, "all"))

    on_task, in_mind = [], []
    for stage in stages:
        client.publish(*[think("all", want=stage), wait(1000)] * 5)
        minds = everyone(client)
        on_task += [mind.attention.name == stage for mind in minds]
        in_mind += [name.rstrip("012345") for mind in minds for name in names(mind.in_mind)]
    assert mean(on_task) > 0.8
    if state == "bereaved":
        assert in_mind.count("kill") >= len(on_task)
    if state != "calm":
        fitting, other = ("delight", "sorrow") if state == "elated" else ("sorrow", "delight")
        assert in_mind.count(fitting) > 2 * in_mind.count(other)


def test_too_long_a_thought_is_refused(client):
    client.apply(characters={"ann": {}}, concepts={"inn": {}})
    error = refusal(client, think("ann", steps=1001))
    assert "0 to 1000" in error.message and error.path == ["steps"]


def test_noisy_thinking_goes_on_alike_after_a_crash_or_a_restart(daemons):
    # So many thoughts pass through working memory that the oldest links are dropped.
    concepts = {f"c{n}": {"uses": 20, "valence": n / 100 - 1} for n in range(200)}
    stint = [think("all", percept="c1", steps=20), {"recall": {"who": ["all"]}}, wait(MINUTE)] * 10

    def life(seed, *interruptions):
        daemon = daemons()
        client = Client(daemon)
        client.apply(seed=seed, concepts=concepts, acts={"wave": {}}, **crowd(3))
        for interruption in interruptions:
            client.publish(deed("wave", "p1", "all"), *stint)
            if interruption:
                getattr(daemon, interruption)()
                client = Client(daemon.start())
        minds = {state.name: names(state.in_mind) for state in everyone(client)}
        return minds, client.digest()

    minds, digest = life(1, None, None, None)
    assert life(1, "stop", "kill", None) == (minds, digest)
    assert life(2, None, None, None)[0] != minds
    assert minds["s1"] != minds["s2"]


def test_a_year_of_brooding_locks_nobody_into_one_mood(client):
    """One has a wrong that fades, one a wrong that does not, and one a grim idea."""
    cast = ["cheated", "scarred", "haunted"]
    client.apply(
        saved=False,
        characters={
            "cheated": {},
            "scarred": {},
            "stoic": {},
            "haunted": {"concepts": {"doom": {"valence": -1}}},
        },
        acts={
            "cheat": {"effect": -1, "lasts_ms": 7 * DAY},
            "maim": {"effect": -1, "lasts_ms": 36500 * DAY},
        },
    )
    client.publish(deed("cheat", "p1", "cheated"), deed("maim", "p1", "scarred", "stoic"))
    client.publish(set_mood(-1, *cast))
    evening = [wait(MINUTE), {"recall": {"who": cast}}] * 120 + [think(*cast)]
    day = frame(client.encode(publish={"events": [wait(DAY - 120 * MINUTE), *evening]}))
    day_id = client.last_id
    moods = [f"pleasure({name})" for name in cast]
    for number in range(365):
        client.write(day)
        assert client.reply(day_id).published.applied == 1 + len(evening)
        brooding = client.values(*moods)
        # Until its grief is over, a wrong so grave lowers the mood of one who never recalls it too.
        assert min(brooding) > client.values("pleasure(stoic)")[0] - 0.1, f"on day {number}"
        assert number < 60 or min(brooding) > -0.1, f"on day {number}"

    assert client.values(*[f"recalls({name})" for name in cast]) == ["cheat", "maim", "doom"]
    cheer = {"tag": {"to": cast, "tags": ["TAG_GOOD_EVENT"], "intensity": 0.5}}
    client.publish(*[cheer, wait(MINUTE), {"recall": {"who": cast}}] * 20)
    assert min(client.values(*moods)) > 0.1


@pytest.mark.parametrize(
    "arguments, status, complaint",
    [
        (["--seed", "x"], 2, "--seed"),
        (["plant"], 2, "too many"),
        (["--svg", "missing"], 1, "cannot write in missing"),
    ],
)
def test_the_experiments_refuse_wrong_usage_at_once(tmp_path, arguments, status, complaint):
    command = [BIN / "affect-experiments", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (status, "") and complaint in done.stderr
