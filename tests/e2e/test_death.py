"""Death through the protocol: refusals, races, streams and travel. The rules are in stories."""

import pytest
from village import DAY, move, refusal
from wire import Client, affect, wait

FAMILY = {
    "characters": {
        "hob": {"groups": ["mill"], "opinions": {"p1": -0.8}},
        "joan": {"groups": ["mill"], "ties": {"hob": "spouse"}},
    },
    "groups": {"mill": {}},
    "acts": {"slay": {"effect": -1, "kills": True}},
}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**FAMILY)
    return client


def die(who, **more):
    return {"die": {"who": who, **more}}


def revive(who, **more):
    return {"revive": {"who": who, **more}}


@pytest.mark.parametrize(
    "event, code, says",
    [
        (revive("hob"), "CONFLICT", "is alive"),
        (revive("nobody", id="new"), "CONFLICT", "is alive"),
        (die(""), "INVALID", "who"),
        (die("mill"), "INVALID", "is a group"),
        (die("hob", by="mill"), "INVALID", "is a group"),
        (die("hob", id="fall"), "CONFLICT", "another deed"),
        ({"act": {"act": "deadly deed", "by": "p1", "to": ["hob"]}}, "NOT_FOUND", "unknown act"),
        ({"spawn": {"name": "wolf", "profile": {"talks": 0}}}, "CONFLICT", "exists already"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(client, event, code, says):
    client.publish(die("rat", id="fall", seen_by=["joan"]), {"spawn": {"name": "wolf"}})
    error = refusal(client, event)
    assert affect.Code.Name(error.code) == f"CODE_{code}" and says in error.message


def test_races_bring_no_notice(client):
    killing = {"act": {"act": "slay", "by": "p1", "to": ["hob"], "seen_by": ["hob", "joan"]}}
    talk = {"talk": {"by": "hob", "to": ["joan"]}}
    wolf = {"spawn": {"name": "wolf"}}
    events = [killing, killing, die("hob"), talk, {"reset": {"to": ["hob"]}}, wolf, wolf]
    published = client.ask(publish={"events": events})
    assert not published.refusals and not published.notices
    assert client.values("memories(joan, p1)") == [1]


@pytest.mark.parametrize(
    "who, when",
    [("hob", "not alive(hob)"), ("p1", "not alive(p1)"), ("hob", "opinion(mill, p1) == 0")],
)
def test_a_watch_sees_a_death(client, who, when):
    stream = client.send(watch={"expression": when})
    assert not client.reply(stream).fired.truth
    client.publish(die(who))
    assert client.reply(stream).fired.truth


def test_a_subscription_sends_a_death_and_a_revival(client):
    stream = client.send(subscribe={"who": ["hob"]})
    assert not client.reply(stream).update.characters[0].dead
    client.publish(die("hob"))
    assert client.reply(stream).update.characters[0].dead
    client.publish(revive("hob"))
    assert not client.reply(stream).update.characters[0].dead


def test_the_dead_and_their_mourners_travel(daemon, client):
    client.ask(world="crypt", apply={"from": "w", "without_cast": True, "definition": {}})
    client.publish(die("hob", seen_by=["joan"]), wait(DAY))
    client.publish(move("hob", "crypt"), move("joan", "crypt"))
    assert client.values("not alive(hob)") == [True]
    daemon.kill()
    crypt = Client(daemon.start(), world="crypt")
    assert crypt.values("not alive(hob)", "condition(joan) is grieving") == [True, True]
    crypt.publish(revive("hob", seen_by=["joan"]), move("hob", "w"), move("joan", "w"))
    assert Client(daemon).values("alive(hob)", "condition(joan) is well") == [True, True]


def test_a_retune_keeps_the_memory_of_a_death_and_why_names_it(client):
    client.publish(die("hob", by="p1", seen_by=["joan"], id="deed"))
    client.apply(characters=FAMILY["characters"], groups=FAMILY["groups"])
    assert client.values("knows(joan, deed)", "not alive(hob)") == [True, True]
    why = client.ask(query={"questions": [{"why": "joan"}]})
    assert "grieving over the death of their spouse hob" in str(why)


def test_watch_says_who_is_dead(daemon, client):
    daemon.affect("send", "{die: hob}")
    assert daemon.affect("watch", "hob", "--count", 1).split()[1:] == ["hob", "dead"]
