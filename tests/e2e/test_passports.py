"""Amends reach a traveller once, and only if it missed them. A world is not mistaken for an earlier
one of its name."""

import random
import signal
import time

import pytest
from test_homecoming import GIFT, SAVED, drop, gifts, instance, whereabouts
from village import HOUR, VILLAGE, cast, deed, move, refusal, spawn
from wire import Client, feel, frame, wait

THEFT = deed("steal", "p1", "baker")
PARDON = {"pardon": {"who": "p1"}}
ERASE = {"erase": "p1"}
AMENDS = pytest.mark.parametrize("amends", [PARDON, ERASE], ids=["pardon", "erase"])
FIRST, AGAIN = {"number": 1}, {"number": 1, "age_ms": 50}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    return client


def opinion(daemon, world, of="p1"):
    return Client(daemon, world=world).values(f"opinion(baker, {of})")[0]


def send_at_once(client, *requests):
    client.write(b"".join(frame(client.encode(**request)) for request in requests))
    return range(client.last_id - len(requests) + 1, client.last_id + 1)


@SAVED
@AMENDS
@pytest.mark.parametrize("batched", [True, False])
def test_amends_pass_over_one_who_left_after_them(daemon, client, amends, batched, saved):
    instance(client, saved=saved)
    client.publish(deed("steal", "p1", "miller"), move("miller", "crypt"))
    events = [amends, THEFT, move("baker", "crypt")]
    batches = [events] if batched else [[event] for event in events]
    for sent in send_at_once(client, *[{"publish": {"events": batch}} for batch in batches]):
        assert not client.reply(sent).published.refusals
    assert opinion(daemon, "crypt") < 0
    assert Client(daemon, world="crypt").values("opinion(miller, p1)") == [0]
    daemon.kill()
    assert opinion(daemon.start(), "crypt" if saved else "w") < 0


def test_an_erase_spares_the_next_one_of_that_name(client):
    instance(client)
    client.publish(spawn("dog"))
    client.publish({"erase": "dog"}, spawn("dog"), move("dog", "crypt"))
    assert whereabouts(client, "dog") == ["crypt"]


@AMENDS
@pytest.mark.parametrize("later_in", ["crypt", "vault", "w"])
def test_a_resend_makes_no_amends_again(daemon, client, amends, later_in):
    instance(client)
    instance(client, "vault")
    client.publish(THEFT, move("baker", "crypt"), move("guard", "vault"))
    client.publish(amends, ticket=FIRST)
    assert opinion(daemon, "crypt") == 0
    if later_in != "crypt":
        client.publish(move("baker", later_in), world="crypt")
    client.publish(THEFT, world=later_in)
    daemon.kill()
    assert Client(daemon.start(), "game").publish(amends, ticket=AGAIN).repeated
    assert opinion(daemon, later_in) < 0


def test_a_resent_erase_spares_whoever_has_the_name_now(client):
    instance(client)
    client.publish(move("baker", "crypt"))
    client.publish(move("baker", "w"), world="crypt")
    client.publish(ERASE, ticket=FIRST)
    for world in "w", "crypt":
        client.publish(spawn("p1"), world=world)
    assert client.publish(ERASE, ticket=AGAIN).repeated
    assert whereabouts(client, "p1") == ["crypt", "w"]


def test_a_second_pass_does_not_rename_again(daemon, client):
    instance(client)
    client.publish(deed("steal", "a", "baker"), move("baker", "crypt"), move("guard", "crypt"))
    client.publish({"remove": "guard"}, world="crypt")
    client.publish({"rename": {"who": "b", "to": "c"}}, {"rename": {"who": "a", "to": "b"}})
    assert [opinion(daemon, "crypt", name) < 0 for name in "abc"] == [False, True, False]


@SAVED
def test_a_retraction_reaches_a_traveller_who_alone_knows_the_deed(daemon, client, saved):
    instance(client, saved=saved)
    assert "unknown deed id" in refusal(client, {"retract": "theft"}).message
    client.publish(deed("steal", "p1", "baker", id="theft"), move("baker", "crypt"), wait(2 * HOUR))
    assert len(client.publish({"retract": "theft"}).notices) == saved
    assert opinion(daemon, "crypt") == 0


@SAVED
def test_home_stops_waiting_for_a_visitor_who_is_erased(client, saved):
    instance(client, saved=saved)
    client.publish(move("baker", "crypt"))
    client.publish({"erase": "baker"}, world="crypt")
    drop(client)
    assert whereabouts(client) == []
    client.publish({"rename": {"who": "baker", "to": "cook"}})


def test_a_stream_does_not_change_the_name_that_a_homecomer_gets(daemon, client):
    instance(client)
    client.publish(move("baker", "crypt"))
    client.publish(spawn("baker"))
    watcher = Client(daemon)
    watcher.call(subscribe={"who": ["guard"], "toward": "baker-2"})
    drop(client)
    client.publish(feel("baker-2", "joy", 0.5))
    before = client.digest()
    daemon.kill()
    assert Client(daemon.start()).digest() == before


def test_a_visitor_passes_over_a_new_world_with_the_name_of_a_home(daemon, client):
    instance(client)
    instance(client, "vault")
    client.publish(move("baker", "crypt"))
    client.publish(move("baker", "vault"), world="crypt")
    drop(client)
    instance(client, saved=False)
    drop(client, "vault")
    assert whereabouts(client) == ["w"]


def test_a_visitor_does_not_haunt_a_home_that_was_made_anew(client):
    instance(client)
    client.publish(move("baker", "crypt"))
    drop(client, "w")
    client.apply(**VILLAGE)
    drop(client)
    assert cast(client) == ["baker", "guard", "miller"]


def test_each_fork_of_one_name_can_send_someone_out(client):
    client.apply("city")
    for name in "ann", "bob":
        client.ask(world="fork", apply={"from": "w", "with_state": True})
        client.publish(spawn(name), move(name, "city"), world="fork")
        drop(client, "fork")
    assert cast(client, "city") == ["ann", "bob"]


def test_a_deed_that_is_acknowledged_during_a_stop_comes_home(daemon, client):
    acknowledged = 0
    for _ in range(4):
        instance(client, saved=False)
        client.publish(move("baker", "crypt"))
        daemon.process.send_signal(signal.SIGTERM)
        try:
            while True:
                client.publish(GIFT, world="crypt")
                acknowledged += 1
        except (AssertionError, EOFError, OSError):
            assert daemon.process.wait(60) == 0
        client = Client(daemon.start())
        assert gifts(client) == acknowledged


INSTANCES = ["a", "b", "c", "d"]
TRAVELLERS = [f"x{i}" for i in range(8)]


def random_request(dice):
    draw, instance_name = dice.random(), dice.choice(INSTANCES)
    if draw < 0.2:
        definition = {"saved": dice.random() < 0.6, "expires_ms": HOUR}
        made = {"from": "w", "without_cast": True, "definition": definition}
        return {"world": instance_name, "apply": made}
    if draw < 0.27:
        return {"world": instance_name, "drop_world": {}}
    if draw < 0.32:
        return {"world": instance_name, "publish": {"events": [wait(HOUR)]}}
    worlds = [*INSTANCES, "w"]
    moves = [move(who, dice.choice(worlds)) for who in dice.sample(TRAVELLERS, 4)]
    events = [PARDON] if draw < 0.36 else [*moves, deed("steal", "p1", dice.choice(TRAVELLERS))]
    return {"world": dice.choice(worlds), "publish": {"events": events}}


@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_lost_or_doubled_as_instances_come_and_go(daemon, client, eventually, seed):
    dice = random.Random(seed)
    client.publish(*map(spawn, TRAVELLERS))
    everyone = cast(client)
    for _ in range(12):
        sent = send_at_once(client, *[random_request(dice) for _ in range(25)])
        if dice.random() < 0.3:
            time.sleep(dice.random() * 0.02)
            (daemon.kill if dice.random() < 0.7 else daemon.stop)()
            client = Client(daemon.start(), "game")
        else:
            for request in sent:
                client.reply(request)
    for world in INSTANCES:
        client.call(world=world, drop_world={})
    eventually(lambda: cast(client) == everyone)


@AMENDS
@pytest.mark.parametrize("seed", range(3))
def test_amends_catch_everyone_in_the_midst_of_moves(daemon, client, amends, seed):
    dice, worlds = random.Random(seed), [*INSTANCES, "w"]
    for world in INSTANCES:
        instance(client, world, saved=dice.random() < 0.6)
    client.publish(*map(spawn, TRAVELLERS))

    def moves():
        events = [move(who, dice.choice(worlds)) for who in dice.sample(TRAVELLERS, 5)]
        return {"world": dice.choice(worlds), "publish": {"events": events}}

    for _ in range(10):
        for world in worlds:
            client.publish(deed("steal", "p1", *cast(client, world)), world=world)
        requests = [moves() for _ in range(20)]
        requests.insert(dice.randrange(20), {"publish": {"events": [amends]}})
        for sent in send_at_once(client, *requests):
            client.reply(sent)
        for world in worlds:
            opinions = [f"opinion({who}, p1)" for who in cast(client, world)]
            assert not opinions or not any(Client(daemon, world=world).values(*opinions))
