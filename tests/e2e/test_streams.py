"""Subscriptions and watches, over a plain socket."""

import pytest
from wire import Client, affect, feel, wait

CAST = {
    "characters": {"ann": {"groups": ["watch"]}, "bob": {}},
    "groups": {"watch": {"members": ["p1"]}},
}


@pytest.fixture
def client(daemon):
    client = Client(daemon)
    client.apply(**CAST)
    return client


def since(client, stream):
    """All that a stream has sent by now. A small world serves them after each request."""
    client.ask(query={})
    return list(client.unread.pop(stream, []))


def news(client, stream):
    """The dominant intensity of each character that was sent, and None for those that are gone."""
    latest = {}
    for reply in since(client, stream):
        latest.update({state.name: round(state.intensity, 3) for state in reply.update.characters})
        latest.update(dict.fromkeys(reply.update.gone))
    return latest


def subscribe(client, **request):
    stream = client.send(subscribe=request)
    assert client.reply(stream).update.snapshot_end
    return stream


def snapshot(client, stream):
    updates = [client.reply(stream).update]
    while not updates[-1].snapshot_end:
        updates.append(client.reply(stream).update)
    assert all(update.snapshot for update in updates)
    return [state.name for update in updates for state in update.characters]


def test_a_snapshot_holds_each_character_once(client):
    client.apply("crowd", characters={"extra": {"count": 3000}})
    names = snapshot(client, client.send(world="crowd", subscribe={}))
    assert sorted(names) == sorted(f"extra{n}" for n in range(1, 3001))
    assert snapshot(client, client.send(subscribe={"who": ["watch", "ann", "ann"]})) == ["ann"]
    client.apply("empty")
    assert snapshot(client, client.send(world="empty", subscribe={})) == []


def test_changes_are_sent_once_they_add_up_to_the_threshold(client):
    """Surprise changes no demeanour, which is sent at any threshold."""
    stream = subscribe(client, who=["ann"], threshold=0.3)
    client.publish(feel("ann", "surprise", 0.2), feel("bob", "joy", 1))
    assert news(client, stream) == {}
    client.publish(feel("ann", "surprise", 0.35))
    assert news(client, stream) == {"ann": 0.35}
    client.publish(feel("ann", "surprise", 0.6))
    assert news(client, stream) == {}


def test_a_manual_clock_brings_fading_and_the_end_of_a_feeling(client):
    client.apply(characters={"ann": {"mood": {"inertia_ms": 10**11}}})
    client.publish(feel("ann", "fear", 1))
    stream = subscribe(client, threshold=0.3)
    heard = []
    for _ in range(14):
        client.publish(wait(12000))
        heard += news(client, stream).values()
    assert heard == [0.7, 0.5, 0.2, 0.1, 0], "at 0.5 she is only uneasy, and at 0.1 calm"


def test_a_realtime_clock_brings_changes_with_no_request(client):
    client.apply(clock="CLOCK_REALTIME_", **CAST)
    client.publish({"clock": {"paused": True, "scale": 300}}, feel("ann", "fear", 1))
    stream = subscribe(client, who=["ann"])
    watch = client.send(watch={"expression": "fear(ann) < 0.5"})
    client.publish({"spawn": {"name": "wolf", "expires_ms": 60000}})
    wolf = subscribe(client, who=["wolf"])
    client.publish({"clock": {"paused": False}})
    heard = [1]
    while heard[-1]:
        heard.append(client.reply(stream).update.characters[0].intensity)
    assert heard == sorted(heard, reverse=True)
    assert [client.reply(watch).fired.truth for _ in range(2)] == [False, True]
    assert client.reply(wolf).update.gone == ["wolf"]


def test_toward_counts_only_the_feelings_toward_that_name(client):
    stream = subscribe(client, toward="newcomer")
    client.publish(feel("ann", "surprise", 0.9, by="p1"))
    assert news(client, stream) == {}
    client.publish(feel("ann", "fear", 0.4, by="newcomer"))
    assert news(client, stream) == {"ann": 0.4}


def test_a_group_is_followed_as_members_come_and_go(client):
    stream = subscribe(client, who=["watch"])
    client.publish({"join": {"group": "watch", "who": "bob"}}, {"spawn": {"name": "p1"}})
    assert news(client, stream) == {"bob": 0, "p1": 0}
    client.publish({"leave": {"group": "watch", "who": "ann"}}, {"remove": "p1"})
    assert news(client, stream) == {"ann": None, "p1": None}
    client.publish(feel("ann", "joy", 1), feel("bob", "joy", 1))
    assert news(client, stream) == {"bob": 1}


def test_a_character_that_is_gone_is_sent_again_when_it_returns(client):
    streams = [subscribe(client), subscribe(client, who=["bob"])]
    client.publish({"remove": "bob"})
    assert [news(client, stream) for stream in streams] == [{"bob": None}] * 2
    client.publish({"spawn": {"name": "cat"}}, {"spawn": {"name": "bob"}})
    assert [news(client, stream) for stream in streams] == [{"bob": 0, "cat": 0}, {"bob": 0}]


def test_nothing_comes_after_a_cancel_and_the_id_is_free_again(client):
    stream = subscribe(client)
    assert client.reply(client.send(id=stream, subscribe={}) - 1).error.code == affect.CODE_CONFLICT
    client.ask(cancel={"id": stream})
    client.publish(feel("ann", "joy", 1))
    assert since(client, stream) == []
    client.send(id=stream, subscribe={"who": ["bob"]})
    assert snapshot(client, stream) == ["bob"]


def test_a_slow_reader_gets_the_latest_state_and_no_backlog(daemon, client):
    crowd = {"x" * 240: {"count": 400, "groups": ["all"]}}
    client.apply("crowd", saved=False, groups={"all": {}}, characters=crowd)
    slow = Client(daemon, world="crowd")
    stream = subscribe(slow)
    for turn in range(400):
        client.publish(feel("all", "joy", 0.2 + turn % 2 / 2), world="crowd")
    client.publish(feel("all", "joy", 1), world="crowd")
    states, latest = 0, set()
    while len(latest) < 400:
        characters = slow.reply(stream).update.characters
        states += len(characters)
        latest |= {state.name for state in characters if state.intensity == 1}
    assert states < 400 * 200  # What the sockets had room for.


def test_dropping_a_world_ends_its_streams(daemon, client):
    streams = [subscribe(client), client.send(watch={"expression": "true"})]
    assert client.reply(streams[1]).fired.initial
    Client(daemon).ask(drop_world={})
    assert all("was dropped" in client.reply(stream).error.message for stream in streams)
    client.apply(**CAST)
    assert [since(client, stream) for stream in streams] == [[], []]


def test_a_watch_fires_at_each_change_of_its_truth(client):
    watch = client.send(watch={"expression": "anger(ann) > 0.5 and joy(bob) == 0"})
    for event in [0.4, 0.6, 0.9, feel("bob", "joy", 0.1), wait(12000), wait(1000), wait(60000)]:
        event = feel("ann", "anger", event) if isinstance(event, float) else event
        client.send(publish={"events": [event]})
    fired = [(r.fired.time_ms, r.fired.truth, r.fired.initial) for r in since(client, watch)]
    assert fired == [
        (0, False, True),
        (0, True, False),
        (0, False, False),
        (12000, True, False),
        (73000, False, False),
    ]


def test_a_watch_follows_a_groups_opinion_as_it_forms_and_fades(client):
    client.apply(**CAST, acts={"steal": {"effect": -0.6, "lasts_ms": 60_000}})
    stream = client.send(watch={"expression": "opinion(watch, p2) < -0.2"})
    client.publish({"act": {"act": "steal", "by": "p2", "to": ["ann"]}})
    client.publish(wait(600_000))
    assert [reply.fired.truth for reply in since(client, stream)] == [False, True, False]


def test_a_watch_follows_a_group_and_ends_when_its_subject_goes(client):
    client.publish({"mood": {"to": ["bob"], "mood": {"pleasure": -1}}})
    group = client.send(watch={"expression": "pleasure(watch) < -0.4"})
    one = client.send(watch={"expression": "joy(bob) > 0"})
    client.publish({"join": {"group": "watch", "who": "bob"}})
    client.publish({"remove": "bob"})
    assert [reply.fired.truth for reply in since(client, group)] == [False, True, False]
    assert 'unknown character "bob"' in since(client, one)[-1].error.message
