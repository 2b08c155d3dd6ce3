"""No traveller exists twice or not at all after a rewind or a restore."""

import pytest
from agreement import assert_opinions_agree, assert_views_agree, column
from village import VILLAGE, cast, deed, move, spawn
from wire import Client, wait

SAVED = pytest.mark.parametrize("saved", [True, False])
AT_HOME = {"w": ["baker", "guard", "miller"]}
VISITING = {"w": ["guard", "miller"], "crypt": ["baker"]}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    client.publish(deed("steal", "p1", "baker", id="theft"), wait(1000))
    client.publish(wait(1))
    return client


def open_crypt(client, saved=True):
    request = {"from": "w", "without_cast": True, "definition": {"saved": saved}}
    client.ask(world="crypt", apply=request)
    client.publish(wait(1000), wait(1), world="crypt")


def visit(client, saved=True):
    open_crypt(client, saved)
    client.publish(move("baker", "crypt"))
    client.publish(deed("gift", "p2", "baker"), world="crypt")


def census(client):
    return {world: cast(client, world) for world in client.worlds()}


def rewind(client, world="w"):
    return client.ask(world=world, rewind={"to": {"time_ms": 1000}})


def save(client, world="w"):
    return client.ask(world=world, save={}).data


def restore(client, data, world="w", replace=False):
    return client.ask(world=world, restore={"data": data, "replace": replace})


def drop(client, world="crypt"):
    client.ask(world=world, drop_world={})


def likes(client, player):
    return client.values(f"opinion(baker, {player}) > 0")[0]


@SAVED
def test_who_has_left_stays_away_and_still_comes_home(client, saved):
    visit(client, saved)
    assert rewind(client).stayed_away == ["baker"]
    assert census(client) == VISITING
    client.ask(rewind={"undo": True})
    assert census(client) == VISITING
    rewind(client)
    drop(client)
    assert census(client) == AT_HOME and likes(client, "p2")


@SAVED
def test_a_crash_after_a_rewind_loses_nobody(daemon, client, eventually, saved):
    visit(client, saved)
    rewind(client)
    daemon.kill()
    client = Client(daemon.start())
    eventually(lambda: census(client) == (VISITING if saved else AT_HOME))


def test_a_dungeon_keeps_who_has_come_and_not_who_has_gone_home(client):
    visit(client)
    assert rewind(client, "crypt").stayed_here == ["baker"]
    data = save(client, "crypt")
    client.publish(move("baker", "w"), world="crypt")
    assert restore(client, data, "crypt", replace=True).stayed_away == ["baker"]
    assert census(client) == {**AT_HOME, "crypt": []} and likes(client, "p2")


@SAVED
def test_a_guest_who_was_removed_lives_again_and_comes_home(client, saved):
    visit(client, saved)
    data = save(client, "crypt")
    client.publish({"remove": "baker"}, world="crypt")
    restore(client, data, "crypt", replace=True)
    drop(client)
    assert census(client) == AT_HOME


def test_a_rename_hides_no_traveller(client):
    open_crypt(client)
    client.publish({"rename": {"who": "baker", "to": "rogue"}}, move("rogue", "crypt"))
    rewind(client)
    assert census(client) == {**VISITING, "crypt": ["rogue"]}


@SAVED
def test_a_dropped_home_finds_its_travellers(client, saved):
    data = save(client)
    visit(client, saved)
    drop(client, "w")
    assert restore(client, data).stayed_away == ["baker"]
    client.publish(move("guard", "crypt"))
    assert census(client) == {"w": ["miller"], "crypt": ["baker", "guard"]}
    client.publish({"pardon": {"who": "p1"}})
    drop(client)
    assert census(client) == AT_HOME and likes(client, "p2")
    assert client.values("opinion(baker, p1)") == [pytest.approx(0, abs=0.01)]


def test_a_dropped_dungeon_leaves_its_guests_at_home(client):
    visit(client)
    data = save(client, "crypt")
    drop(client)
    assert restore(client, data, "crypt").stayed_away == ["baker"]
    assert census(client) == {**AT_HOME, "crypt": []}


def test_saves_take_a_visit_to_another_daemon(daemons, client):
    visit(client)
    other = Client(daemons())
    restore(other, save(client))
    restore(other, save(client, "crypt"), "crypt")
    assert census(other) == VISITING
    drop(other)
    assert census(other) == AT_HOME and likes(other, "p2")


@pytest.mark.parametrize("name", ["crypt", "copy"])
def test_a_save_sends_nobody_to_a_world_that_does_not_expect_it(daemons, client, name):
    visit(client)
    other = Client(daemons())
    other.apply()
    restore(other, save(client, "crypt"), name)
    assert census(other) == {"w": [], name: ["baker"]}
    drop(other, name)
    assert census(other) == {"w": []}


def test_the_views_show_the_world_after_a_rewind(daemon, client):
    open_crypt(client)
    crowd = [f"extra{number}" for number in range(40)]
    client.publish(*map(spawn, crowd), *[deed("gift", "p3", who) for who in crowd])
    client.publish(spawn("ghoul"), deed("gift", "p4", "ghoul"), move("ghoul", "w"), world="crypt")
    client.publish(move("guard", "crypt"))
    for request, count in [({"to": {"time_ms": 1000}}, 3), ({"undo": True}, 43)]:
        client.ask(sync={})
        client.ask(rewind=request)
        client.ask(sync={})
        assert len(cast(client)) == count
        assert_views_agree(daemon, client)
        assert_opinions_agree(daemon, client)
        known = column(daemon, "SELECT DISTINCT subject FROM opinions WHERE world = 'w'")
        assert {"p1", "p4"} <= set(known) and ("p3" in known) == (count > 3)
