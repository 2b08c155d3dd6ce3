"""Outputs, watches over pairs, live applies and bad input, in a world with deeds."""

import pytest
from village import DAY, VILLAGE, cast, deed, refusal, spawn
from wire import Client, affect, feel, wait


@pytest.fixture
def client(daemon):
    client = Client(daemon)
    client.apply(**VILLAGE)
    return client


def member(verb, group, who):
    return {verb: {"group": group, "who": who}}


def outputs_of(states):
    return {s.name: (round(s.outputs[0].value.number, 3), s.outputs[1].value.truth) for s in states}


def half_life_of_theft(client):
    answer = client.ask(query={"questions": [{"memories": {"who": "baker"}}]}).answers[0]
    return answer.memories.memories[0].half_life_ms


def test_a_query_a_list_and_a_subscription_give_the_same_outputs(client):
    asked = {"outputs": ["price", "hostile"]}
    stream = client.send(subscribe={"toward": "p1", **asked})
    assert set(outputs_of(client.reply(stream).update.characters).values()) == {(1, False)}
    client.publish(deed("steal", "p1", "baker"))
    [opinion] = client.values("opinion(baker, p1)")
    robbed = {"baker": (round(1 - 0.3 * opinion, 3), True)}
    assert outputs_of(client.reply(stream).update.characters) == robbed

    everyone = {"miller": (1, False), "guard": (1, False), **robbed}
    questions = [{"who": name, "toward": "p1"} for name in everyone]
    answers = client.ask(query={"questions": questions, **asked}).answers
    assert outputs_of(answer.state for answer in answers) == everyone
    assert outputs_of(client.ask(list={"toward": "p1", **asked}).characters) == everyone

    client.publish(wait(half_life_of_theft(client)))
    [faded] = client.values("opinion(baker, p1)")
    assert faded == pytest.approx(opinion / 2, abs=0.03)
    softened = {"baker": (round(1 - 0.3 * faded, 3), False)}
    assert outputs_of(client.reply(stream).update.characters) == softened


class Watch:
    def __init__(self, client, expression, **request):
        self.client = client
        self.id = client.send(watch={"expression": expression, **request})
        self.initial = []
        while (fired := client.reply(self.id).fired).who:
            self.initial.append((fired.who, fired.toward))

    def after(self, *events):
        """What it fires for these. A small world serves its streams after each request."""
        self.client.publish(*events)
        self.client.ask(query={})
        replies = self.client.unread.pop(self.id, [])
        return sorted((reply.fired.who, reply.fired.toward, reply.fired.truth) for reply in replies)


@pytest.mark.parametrize("toward", ["p1", ""])
def test_a_watch_follows_deeds_and_fading_with_hysteresis(client, toward):
    watch = Watch(client, "hostile(self, other)", toward=toward, hysteresis=0.1)
    assert watch.initial == []
    assert watch.after(deed("steal", "p1", "baker")) == [("baker", "p1", True)]
    step = wait(half_life_of_theft(client) // 4)
    assert watch.after(step) == []
    assert client.values("hostile(baker, p1)") == [False]
    assert watch.after(step, step) == [("baker", "p1", False)]
    assert watch.after(deed("steal", "p2", "guard")) == [("guard", "p2", True)] * (not toward)


@pytest.mark.parametrize("toward", ["p1", ""])
def test_a_watch_follows_the_membership_of_either_side(client, toward):
    watch = Watch(client, "hostile(self, other)", toward=toward)
    assert watch.after(member("join", "bandits", "p1")) == [("guard", "p1", True)]
    assert Watch(client, "hostile(self, other)", who=["watch"]).initial == [("guard", "p1")]
    assert watch.after(member("join", "watch", "baker")) == [("baker", "p1", True)]
    assert watch.after({"remove": "baker"}) == [("baker", "p1", False)]
    assert watch.after(member("leave", "bandits", "p1")) == [("guard", "p1", False)]


def test_a_watch_toward_anyone_misses_none_of_a_crowd(client):
    watch = Watch(client, "hostile(self, other)", who=["guard"])
    joins = [member("join", "bandits", f"p{n}") for n in range(100)]
    thefts = [deed("steal", f"p{n}", "guard") for n in range(100, 6000)]
    for events in (joins, thefts):
        client.publish(*events)
        assert len({client.reply(watch.id).fired.toward for _ in events}) == len(events)


def test_fading_turns_a_watch_for_someone_long_forgotten(client):
    client.publish(spawn("fish", archetype="villager", memory={"capacity": 0}))
    client.publish(deed("steal", "p1", "fish"))
    watch = Watch(client, "opinion(self, other) < 0 and not hostile(self, other)", who=["fish"])
    assert watch.after(wait(2 * DAY)) == [("fish", "p1", True)]


@pytest.mark.parametrize("afraid", ["self", "guard"])
def test_a_watch_toward_anyone_follows_what_it_reads_besides(client, afraid):
    client.publish(deed("steal", "p1", "baker"), {"reset": {"to": ["baker"]}})
    watch = Watch(client, f"hostile(self, other) and fear({afraid}) > 0.5", who=["baker"])
    fright = feel(afraid.replace("self", "baker"), "fear", 1)
    assert watch.after(fright) == [("baker", "p1", True)]


def test_applying_the_file_again_leaves_what_the_game_has_changed(client):
    client.publish(
        deed("steal", "p1", "baker"),
        spawn("wolf"),
        member("join", "bandits", "p2"),
        member("join", "watch", "baker"),
        member("leave", "watch", "guard"),
        {"remove": "miller"},
        {"rename": {"who": "baker", "to": "cook"}},
    )
    before = client.digest()
    applied = client.ask(apply={"definition": {"clock": "CLOCK_MANUAL", **VILLAGE}})
    assert not applied.changes and not applied.characters_changed
    assert client.digest() == before and cast(client) == ["cook", "guard", "wolf"]
    hostile = client.values("hostile(cook, p1)", "hostile(cook, p2)", "hostile(guard, p2)")
    assert hostile == [True, True, False]


@pytest.mark.parametrize(
    "change",
    [
        {"acts": {"gift": VILLAGE["acts"]["gift"]}},
        {"archetypes": {"villager": {"values": {"property": 0.6}, "memory": {"capacity": 1}}}},
    ],
)
def test_an_apply_drops_memories_only_when_that_is_allowed(client, change):
    client.publish(deed("steal", "p1", "baker"), deed("gift", "p2", "baker"))
    before, request = client.digest(), {
        "definition": {"clock": "CLOCK_MANUAL", **VILLAGE, **change}
    }
    assert client.ask(apply={"dry_run": True, **request}).memories_removed == 1
    error = client.call(apply=request).error
    assert error.code == affect.CODE_CONFLICT and "--allow-drop" in error.message
    assert client.digest() == before
    assert client.ask(apply={"allow_drop": True, **request}).memories_removed == 1
    assert client.values("memories(baker)") == [1]


def merging(**definition):
    return {"apply": definition}


BAD_EVENTS = [
    (deed("steel", "p1", "baker"), 'unknown act "steel"; did you mean "steal"'),
    (deed("gift", "p1", "baker", id="theft"), "the id of another deed"),
    (deed("gift", "watch", "baker"), "is a group"),
    ({"talk": {"by": "baker", "to": ["wach"]}}, 'did you mean "watch"'),
    (deed("gift", "p1", "baker", intensity=2), "intensity is 2"),
    ({"tell": {"id": "thief", "by": "baker", "to": ["guard"]}}, 'unknown deed id "thief"'),
    ({"reveal": "thefts"}, 'did you mean "theft"'),
    ({"retract": "nothing"}, "unknown deed id"),
    ({"pardon": {"who": "p1", "for": "steel"}}, "unknown act"),
    ({"pardon": {"who": "p1", "among": ["guild"]}}, "unknown character or group"),
    ({"erase": "watch"}, "is a group"),
    ({"rename": {"who": "p1", "to": "guard"}}, "already"),
    (member("join", "guild", "p1"), 'unknown group "guild"'),
    (merging(acts={"lie": {"breaks": "honsety"}}), 'unknown value "honsety"'),
    (merging(characters={"baker": {"values": {"proprty": 1}}}), 'did you mean "property"'),
    (merging(archetypes={"a": {"extends": "b"}, "b": {"extends": "a"}}), "cycle"),
    (merging(outputs={"a": "b(self)", "b": "a(self)"}), "cycle"),
    (merging(outputs={"a": "1 / (2 - 2)"}), "zero"),
]


def test_bad_input_names_its_cause_and_changes_nothing(client):
    client.publish(deed("steal", "p1", "baker", id="theft"))
    for event, words in BAD_EVENTS:
        assert words in refusal(client, event).message


def test_an_output_that_divides_by_zero_fails_alone(client):
    client.publish(merging(outputs={"ratio": "1 / opinion(self, other)"}))
    question = {"questions": [{"who": "baker", "toward": "p1"}], "outputs": ["ratio", "price"]}
    ratio, price = client.ask(query=question).answers[0].state.outputs
    assert "divides by zero" in ratio.error.message and price.value.number == 1
    assert 'did you mean "price"' in client.call(list={"outputs": ["prize"]}).error.message
