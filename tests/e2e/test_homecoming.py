"""Visitors come home when the world that they visit ends."""

import random
import time

import pytest
from village import HOUR, VILLAGE, cast, deed, move, refusal, spawn
from wire import Client, wait

LEARNT = "opinion(baker, p2) > 0"
GIFT = deed("gift", "p2", "baker")
SAVED = pytest.mark.parametrize("saved", [True, False])


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    client.publish(deed("steal", "p1", "baker", id="theft"))
    return client


def instance(client, world="crypt", source="w", **definition):
    request = {"from": source, "without_cast": True, "definition": definition}
    client.ask(world=world, apply=request)


def visit(client, world="crypt", source="w", **definition):
    instance(client, world, source, **definition)
    client.publish(move("baker", world), world=source)
    client.publish(GIFT, world=world)


def drop(client, world="crypt"):
    client.ask(world=world, drop_world={})


def whereabouts(client, who="baker"):
    return [world for world in client.worlds() if who in cast(client, world)]


def gifts(client, who="baker", world="w"):
    question = {"questions": [{"memories": {"who": who}}]}
    memories = client.ask(world=world, query=question).answers[0].memories.memories
    return sum(memory.count for memory in memories if memory.act == "gift")


@SAVED
@pytest.mark.parametrize("end", ["expiry", "drop"])
def test_a_visitor_comes_home_with_what_happened(daemon, client, eventually, saved, end):
    visit(client, saved=saved, expires_ms=HOUR)
    if end == "expiry":
        client.publish(wait(HOUR), world="crypt")
        eventually(lambda: list(client.worlds()) == ["w"])
    else:
        drop(client)
    daemon.kill()
    client = Client(daemon.start())
    assert client.values(LEARNT, "knows(baker, theft)") == [True, True]


def test_a_clean_stop_brings_visitors_home_from_an_unsaved_world(daemon, client):
    visit(client, saved=False)
    daemon.stop()
    assert Client(daemon.start()).values(LEARNT) == [True]


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_a_saved_instance_still_knows_the_way_home_after_a_restart(daemon, client, end):
    visit(client)
    getattr(daemon, end)()
    client = Client(daemon.start())
    assert whereabouts(client) == ["crypt"]
    drop(client)
    assert client.values(LEARNT) == [True]


@SAVED
@pytest.mark.parametrize("order", [("crypt", "vault"), ("vault", "crypt")])
def test_a_chain_of_visits_ends_at_home_in_either_order(client, saved, order):
    visit(client)
    visit(client, "vault", "crypt", saved=saved)
    drop(client, order[0])
    assert len(whereabouts(client)) == 1
    drop(client, order[1])
    assert gifts(client) == 2


def test_a_long_chain_does_not_forget_where_it_began(client):
    worlds = ["w"] + [f"level{n}" for n in range(6)]
    for source, world in zip(worlds, worlds[1:]):
        visit(client, world, source)
    for world in worlds[1:]:
        drop(client, world)
    assert gifts(client) == 6


@SAVED
def test_a_visitor_whose_home_is_gone_ends_with_the_instance(daemon, client, saved):
    visit(client, saved=saved)
    drop(client, "w")
    assert whereabouts(client) == ["crypt"]
    drop(client)
    assert not client.worlds() and "no home left" in daemon.log.read_text()


def test_an_apply_at_home_does_not_double_a_visitor(client):
    visit(client)
    client.apply(**VILLAGE)
    assert whereabouts(client) == ["crypt"]
    drop(client)
    assert cast(client) == ["baker", "guard", "miller"] and gifts(client) == 1


def test_a_visitor_whose_name_was_taken_comes_home_under_another(daemon, client):
    visit(client)
    client.publish(spawn("baker"))
    drop(client)
    assert "a number was added" in daemon.log.read_text()
    daemon.kill()
    client = Client(daemon.start())
    assert (gifts(client), gifts(client, "baker-2")) == (0, 1)


@SAVED
def test_a_visitor_that_was_removed_stays_gone(client, saved):
    visit(client, saved=saved)
    client.publish({"remove": "baker"}, spawn("baker"), world="crypt")
    drop(client)
    assert cast(client) == ["guard", "miller"]
    client.publish(spawn("baker"))


@SAVED
def test_a_forks_copy_of_a_visitor_stays_there(client, saved):
    visit(client, saved=saved)
    client.ask(world="trial", apply={"from": "crypt", "with_state": True})
    client.publish(move("miller", "trial"))
    drop(client, "trial")
    assert cast(client) == ["guard", "miller"]
    drop(client)
    assert cast(client) == ["baker", "guard", "miller"] and gifts(client) == 1


def test_one_who_settles_in_a_lasting_world_belongs_there(client):
    client.apply("city", acts=VILLAGE["acts"])
    client.publish(move("baker", "city"))
    visit(client, source="city")
    drop(client)
    assert whereabouts(client) == ["city"]
    drop(client, "city")
    assert whereabouts(client) == []


@SAVED
def test_a_kill_while_an_instance_closes_loses_and_doubles_nobody(
    daemon, client, eventually, saved
):
    dice, wolves = random.Random(1), [f"wolf{n}" for n in range(40)]
    client.publish(*map(spawn, wolves))
    for turn in range(1, 9):
        instance(client, saved=saved)
        client.publish(*[move(wolf, "crypt") for wolf in wolves])
        client.publish(deed("gift", "p2", *wolves), world="crypt")
        client.send(world="crypt", drop_world={})
        time.sleep(dice.random() * dice.choice([0.002, 0.01, 0.04]))
        daemon.kill()
        client = Client(daemon.start())
        client.call(world="crypt", drop_world={})
        eventually(lambda: len(cast(client)) >= 43)
        assert cast(client) == sorted(wolves + ["baker", "guard", "miller"])
        assert not saved or {gifts(client, wolf) for wolf in wolves} == {turn}


def test_a_crowd_comes_home(client):
    instance(client)
    client.publish({"apply": {"characters": {"extra": {"count": 3000}}}})
    client.publish(*[move(f"extra{n}", "crypt") for n in range(1, 3001)])
    drop(client)
    assert client.worlds()["w"].characters == 3003


def test_a_visitor_keeps_its_name_at_home_and_its_way_home_under_a_new_one(client):
    visit(client)
    rename = {"rename": {"who": "baker", "to": "cook"}}
    assert "away from home" in refusal(client, rename).message
    client.publish(rename, world="crypt")
    drop(client)
    assert gifts(client, "cook") == 1
